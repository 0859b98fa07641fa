//! What is said of the thing under the pointer, and what a click on it does.

use board::Terminal;
use chip::Ports;
use egui::{CursorIcon, PopupAnchor, Pos2, Response, RichText, Tooltip, Ui};
use game::Tile;
use itertools::{Itertools, chain};
use machine::{Hand, Status};
use schematic::Connection;

use super::{
    drawing::{Drawing, Target},
    marks::{BADGE, Mark},
    paint::Scene,
};
use crate::{
    look::{controls::aside, screen::is_touch, theme::strong},
    model::{
        message::{Message, Play},
        place::Tab,
        session::Session,
    },
    net_menu,
    outbox::Outbox,
    stage,
    tabs::Tabs,
    words::sentence,
};

/// The most pins that are named for one net.
const MAX_PINS: usize = 14;

impl Scene<'_> {
    /// What is under the pointer, and the spot that it is at.
    pub(super) fn hit(&self, ui: &Ui, response: &Response) -> Option<(Target, Pos2)> {
        let Self { view, drawing, marks, .. } = self;
        let pointer = response
            .hover_pos()
            .or(response.interact_pointer_pos())
            .filter(|_| !response.dragged())?;
        let is_badge =
            |mark: &Mark| mark.places.iter().any(|&it| view.point(it).distance(pointer) <= BADGE);
        let (spot, reach) =
            (view.spot(pointer), if is_touch(ui) { 14.0 } else { 6.0 } / view.scale);
        let badge = marks.iter().position(is_badge).map(Target::Mark);
        Some((badge.or_else(|| drawing.hit(spot, reach.max(0.4)))?, spot))
    }

    /// Describes what is pointed at, and acts on a click. Returns any net whose menu is to open.
    pub(super) fn respond(&self, response: &Response, target: Target) -> Option<usize> {
        let Self { drawing, session, marks, .. } = self;
        let (contents, ctx) = (&drawing.sheet.contents, &response.ctx);
        let (net, action) = match target {
            Target::Net(net) => (Some(net), None),
            Target::Mark(mark) => (marks[mark].nets.first().copied(), None),
            Target::Part(part) => (None, Action::of(contents.parts[part].terminal, session)),
            Target::Bus(_) => (None, None),
        };
        let net =
            net.filter(|&net| drawing.nets[net].is_some() && contents.nets[net].rail.is_none());
        if net.is_some() || action.is_some() {
            ctx.set_cursor_icon(CursorIcon::PointingHand);
        }
        if response.clicked() || response.secondary_clicked() {
            match action.filter(|_| response.clicked()) {
                Some(Action::Touch(tile)) => stage::touch(tile, response, session),
                Some(Action::Send(play)) => ctx.send(play),
                None => {}
            }
            ctx.request_repaint();
            return net;
        }
        let (heading, lines) = self.describe(target, action.is_some());
        let tip =
            Tooltip::always_open(ctx.clone(), response.layer_id, response.id, PopupAnchor::Pointer);
        tip.gap(16.0).show(|ui| {
            ui.set_max_width(300.0);
            ui.spacing_mut().item_spacing.y = 3.0;
            ui.label(RichText::new(heading).font(strong(14.0)));
            lines.into_iter().for_each(|line| _ = aside(ui, line));
        });
        None
    }

    /// A heading, and the lines below it.
    fn describe(&self, target: Target, can_work: bool) -> (String, Vec<String>) {
        let Self { drawing, session, marks, .. } = self;
        let (contents, circuit) = (&drawing.sheet.contents, session.circuit());
        match target {
            Target::Net(index) => {
                let (label, rail) = (&contents.nets[index].label, contents.nets[index].rail);
                let heading = match (rail, drawing.nets[index], drawing.lamps(index).next()) {
                    (Some(_), ..) => format!("{label} is a supply rail"),
                    (_, Some(live), _) => net_menu::state(circuit, live),
                    (.., Some(_)) => format!("{label} feeds a lamp, and has no logic level"),
                    (.., None) => format!("{label} is not simulated"),
                };
                (heading, net_lines(drawing, index))
            }
            Target::Bus(index) => {
                let bus = &drawing.sheet.buses[index];
                let vectors = bus.name.iter().map(|_| bus.vectors.clone());
                (drawing.reading(circuit, index).join(": "), vectors.collect())
            }
            Target::Part(index) => {
                let (part, is_added) = (&contents.parts[index], index >= contents.first_added);
                let is_reset = part.terminal == Some(Terminal::Input(Ports::RESET));
                let lines = [
                    (!part.job.is_empty(), part.job.as_str()),
                    (is_added, "Added for building, and not simulated."),
                    (part.is_ignored && !is_added, "The simulator leaves it out."),
                    (can_work && !is_reset, "Click to work it."),
                    (is_reset, "Click to start a new game, which also clears the board."),
                ];
                let lines = lines.iter().filter(|(is_said, _)| *is_said);
                let lines = lines.map(|&(_, line)| line.to_owned());
                (format!("{} {}", part.reference, part.value), lines.collect())
            }
            Target::Mark(mark) => {
                let is_here =
                    |it: &&Mark| it.places.iter().any(|at| marks[mark].places.contains(at));
                let others = marks.iter().skip(mark + 1).filter(is_here).map(|it| it.text.clone());
                (marks[mark].text.clone(), others.collect())
            }
        }
    }

    /// The entries of a net's menu.
    pub(super) fn show_menu(&self, ui: &mut Ui, index: usize, tabs: &mut Tabs) {
        let Self { drawing, session, .. } = self;
        let Some(net) = drawing.nets[index] else { return };
        let (circuit, name) = (session.circuit(), drawing.netlist.name(net));
        aside(ui, net_menu::state(circuit, net));
        // A finger cannot hover, so the menu says what the tooltip would.
        if is_touch(ui) {
            ui.set_max_width(260.0);
            aside(ui, net_lines(drawing, index).iter().take(5).join("; "));
        }
        let added = tabs.added_nets();
        if added.iter().any(|it| it == name) {
            if ui.button("Remove from the waveform").clicked() {
                added.retain(|it| it != name);
                ui.close();
            }
        } else if ui.button("Add to the waveform").clicked() {
            added.push(name.to_owned());
            ui.send(Message::ChooseTab(Tab::Waveform));
            ui.close();
            let note =
                format!("{name} is now at the top of the waveform, on the Machine page (M).");
            ui.send(Play::Note(note));
        }
        ui.separator();
        net_menu::hold_buttons(ui, circuit, net);
        ui.menu_button("Miswire", |ui| net_menu::wiring_menu(ui, session.now(), net));
    }
}

/// What a net is for, and its pins, with the outputs first.
fn net_lines(drawing: &Drawing, index: usize) -> Vec<String> {
    let (contents, groups) = (&drawing.sheet.contents, &drawing.netlist.ports().groups);
    let mut singles = groups.iter().filter(|it| it.bus.is_none() && !it.meaning.is_empty());
    let own = singles.find(|it| it.nets.first().copied() == drawing.nets[index]);
    let line = |pin: &Connection| {
        let name = pin.model.as_ref().map(|it| format!(" ({})", it.name())).unwrap_or_default();
        let role = if pin.drives() { " drives it" } else { "" };
        format!("{} pin {}{name}{role}", contents.parts[pin.part].reference, pin.number)
    };
    let pins = contents.nets[index].pins.iter().sorted_by_key(|pin| !pin.drives());
    let more = (pins.len() > MAX_PINS).then(|| format!("and {} more", pins.len() - MAX_PINS));
    chain!(own.map(|it| sentence(&it.meaning)), pins.take(MAX_PINS).map(line), more).collect()
}

/// What a click on a switch does.
enum Action {
    Touch(Tile),
    Send(Play),
}

impl Action {
    fn of(terminal: Option<Terminal>, session: &Session) -> Option<Self> {
        let (Some(Terminal::Input(input)), machine) = (terminal, session.now()) else {
            return None;
        };
        let awaits_o =
            machine.hand() == Hand::Manual && matches!(machine.status(), Status::LampLit(_));
        match input {
            Ports::FIRST => Some(Self::Send(Play::SetFirst(machine.first().other()))),
            Ports::RESET => Some(Self::Send(Play::NewGame)),
            // In a pattern, each sensor is worked on its own.
            _ if machine.is_pattern() => Some(Self::Send(Play::Flip(input))),
            _ if (input >= 9) != awaits_o => None,
            _ => Tile::all().nth(input % 9).map(Self::Touch),
        }
    }
}
