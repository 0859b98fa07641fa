//! Every IC as its DIP package, drawn from the netlist, with live levels on its pins.

mod package;

use chip::{Circuit, Net, Part, Pin, Wire};
use egui::{Label, Rect, Response, RichText, Role, Sense, Ui};
use machine::Rig;

use self::package::{pin_rect, place};
use crate::{
    look::{
        canvas::Canvas,
        controls::{aside, named, picker},
        layout::{from_right, scroll, toolbar},
        theme::Palette,
    },
    model::session::Session,
    net_menu,
};

#[derive(Default)]
pub(super) struct Chips {
    /// The net that the buttons act on, and the board that it belongs to. A change of wiring numbers the
    /// nets anew, so it goes by its name.
    selected: Option<(String, Rig)>,
}

impl Chips {
    pub(super) fn show(&mut self, ui: &mut Ui, session: &Session) {
        let (machine, circuit) = (session.now(), session.circuit());
        let (netlist, board) = (circuit.netlist(), machine.rig().base());
        let named = self.selected.take().filter(|(_, owner)| owner == board);
        let mut selected = named.and_then(|(name, _)| netlist.find(&name).ok());
        let (bar, mut pointed) = (&mut toolbar(ui), None);
        let height = ui.available_height();
        scroll(ui, "packages", |ui| {
            let packages = place(ui, netlist, height);
            for &(part, rect) in &packages {
                for (pin, wire) in part.pins() {
                    let Wire::Net(net) = wire else { continue };
                    let response = pin_button(ui, rect, (part, pin, net), session);
                    pointed = pointed.or(response.hovered().then_some(net));
                    if response.clicked() || response.secondary_clicked() {
                        selected = Some(net);
                    }
                }
            }
            let (canvas, faulty) = (Canvas::new(ui), net_menu::faulty_nets(machine));
            for (part, rect) in packages {
                package::paint(&canvas, rect, part, circuit, pointed.or(selected), &faulty);
            }
        });
        show_toolbar(bar, session, &mut selected, pointed);
        self.selected = selected.map(|net| (netlist.name(net).to_owned(), board.clone()));
    }
}

fn pin_button(
    ui: &Ui,
    package: Rect,
    (part, pin, net): (&Part, &Pin, Net),
    session: &Session,
) -> Response {
    let (circuit, reference, number) = (session.circuit(), part.reference(), pin.number());
    let (name, level) = (net_menu::name(circuit.netlist(), net), circuit.levels().net(net));
    let name = format!("{reference} pin {number} ({}): net {name} is {level}", pin.name());
    let id = ui.scope_id().with((reference, number));
    let response = ui.interact(pin_rect(package, part, pin), id, Sense::CLICK);
    response.context_menu(|ui| {
        net_menu::hold_buttons(ui, circuit, net);
        net_menu::wiring_menu(ui, session.now(), net);
    });
    named(response, Role::Button, name)
}

fn show_toolbar(ui: &mut Ui, session: &Session, selected: &mut Option<Net>, pointed: Option<Net>) {
    let (machine, circuit) = (session.now(), session.circuit());
    let name = |net| net_menu::name(circuit.netlist(), net);
    picker(ui, "Net", 96.0, &selected.map_or("Net".to_owned(), name), |ui| {
        for net in circuit.netlist().nets() {
            ui.selectable_value(selected, Some(net), name(net));
        }
    });
    if let Some(net) = *selected {
        net_menu::hold_buttons(ui, circuit, net);
        let menu = ui.menu_button("Miswire", |ui| net_menu::wiring_menu(ui, machine, net));
        menu.response.on_hover_text("Swap or bridge this net, or lift one of its pins");
    }
    if let Some(net) = pointed.or(*selected) {
        let text = RichText::new(describe(circuit, net)).size(13.5);
        ui.add(Label::new(text.color(Palette::of(ui.ctx()).accent)).truncate());
    } else {
        aside(ui, "Point at a pin to light its net. Click it to put a fault there.");
        if ui.available_width() > 280.0 {
            from_right(ui, |ui| _ = aside(ui, "1 high · 0 low · z floating · ? unknown"));
        }
    }
}

/// A net's level, and its pins with the driver first.
fn describe(circuit: &Circuit, net: Net) -> String {
    let netlist = circuit.netlist();
    let pins = |driving| netlist.pins_on(net, driving).join(", ");
    let driver = match pins(true) {
        _ if netlist.is_input(net) => "outside".to_owned(),
        drivers if drivers.is_empty() => "no IC".to_owned(),
        drivers => drivers,
    };
    let loads =
        Some(pins(false)).filter(|loads| !loads.is_empty()).map(|loads| format!(" to {loads}"));
    format!("{}: from {driver}{}", net_menu::state(circuit, net), loads.unwrap_or_default())
}
