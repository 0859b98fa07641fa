//! Things to try: a faster clock, another EPROM, and any pattern at all.

use chip::{Frequency, SpeedGrade};
use egui::{Slider, Ui};
use machine::Rig;

use crate::{
    chip_menu,
    look::{
        controls::{aside, segmented, styled, title},
        entry::{Edit, Entry},
        layout::is_stacked,
        theme::{Palette, sans},
    },
    model::{
        message::{Hardware, Play, Transport},
        session::Session,
    },
    outbox::{Outbox, Sends},
};

#[derive(Default)]
pub(super) struct Experiments {
    clock: Entry,
    /// The fastest clock for the last board and grade, which takes a dozen scans to find.
    limit: Option<(Rig, SpeedGrade, Frequency)>,
}

impl Experiments {
    pub(super) fn show(&mut self, ui: &mut Ui, session: &Session) {
        if is_stacked(ui.max_rect()) {
            self.show_speed(ui, session);
            return show_discs(ui, session);
        }
        ui.spacing_mut().item_spacing.x = 24.0;
        ui.columns_const(|[speed, discs]| {
            for column in [&mut *speed, &mut *discs] {
                column.spacing_mut().item_spacing.x = 8.0;
            }
            speed.vertical(|ui| self.show_speed(ui, session));
            discs.vertical(|ui| show_discs(ui, session));
        });
    }

    fn show_speed(&mut self, ui: &mut Ui, session: &Session) {
        let palette = Palette::of(ui.ctx());
        let (ports, now) = (session.board().ports(), session.now().setup());
        title(ui, "How fast can it go?");
        ui.add_enabled_ui(ports.clock.is_some(), |ui| {
            ui.horizontal(|ui| self.show_clock(ui, session))
        });
        ui.horizontal_wrapped(|ui| {
            ui.label("EPROM");
            chip_menu::show(ui, session);
            if now.rig.board().grade().is_none() {
                aside(ui, now.access_time().to_string())
                    .on_hover_text("The grade in its part number, or else the slowest");
                return;
            }
            let grades = SpeedGrade::ALL.iter().map(|&grade| (grade, grade.access_time()));
            let tip = "The EPROM's access time";
            if let Some(grade) = segmented(ui, ("Speed grade", tip), now.grade, grades) {
                ui.send(Hardware::SetGrade(grade));
            }
        });
        if ports.clock.is_none() {
            aside(
                ui,
                "This board has no clock to outrun. A faster EPROM only lights the lamp sooner.",
            );
            return;
        }
        let limit = ports.scan.map(|_| {
            self.limit.take_if(|(rig, grade, _)| (&*rig, *grade) != (&now.rig, now.grade));
            let find = || (now.rig.clone(), now.grade, machine::clock_limit(&now.rig, now.grade));
            self.limit.get_or_insert_with(find).2
        });
        let guaranteed = session.timing().map(|timing| timing.guaranteed);
        let mut text = format!("A cycle lasts {}.", now.clock.period());
        text.extend(guaranteed.map(|it| format!(" The datasheets guarantee {it}.")));
        text.extend(
            limit.map(|it| format!(" With every part equally slow, the board keeps up to {it}.")),
        );
        let exceeds = |most: Option<Frequency>| most.is_some_and(|most| now.clock > most);
        let (outlook, ink) = match session.now().circuit().violations().first() {
            Some(violation) => (&*violation.to_string(), palette.bad),
            None if exceeds(limit) => ("The next lookup will fail.", palette.lamp),
            None if exceeds(guaranteed) => {
                ("It plays here, but a real board might not.", palette.lamp)
            }
            None => ("Each change replays the game.", palette.soft),
        };
        styled(ui, format!("{text} {outlook}"), sans(13.0), ink);
        if let Some(timing) = session.timing() {
            aside(ui, timing.to_string());
        }
    }

    fn show_clock(&mut self, ui: &mut Ui, session: &Session) {
        let clock = session.now().circuit().clock();
        ui.label("Clock");
        ui.spacing_mut().slider_width = (ui.available_width() - 150.0).clamp(80.0, 320.0);
        let mut tenths = clock.hertz() / 100_000;
        let slider = Slider::new(&mut tenths, 1..=200)
            .show_value(false)
            .smart_aim(false)
            .clamping(egui::SliderClamping::Edits);
        let slid = ui.add(slider).accessible_name("Clock slider").changed();
        let mut chosen = Frequency::from_hertz(tenths * 100_000).filter(|_| slid);
        let (_, edit) =
            self.clock.show(ui, ("Clock frequency", "11MHz"), &clock.to_string(), 110.0);
        if matches!(edit, Some(Edit::Entered | Edit::Left)) {
            chosen = chosen.or(self.clock.take(|typed| read_frequency(typed, clock)));
        }
        if let Some(chosen) = chosen.filter(|&chosen| chosen != clock) {
            self.clock.clear();
            ui.send(Hardware::SetClock(chosen));
        }
    }
}

/// A bare number is in the unit of the value that it replaces, if that makes a frequency.
fn read_frequency(typed: &str, old: Frequency) -> Result<Frequency, strings::ParseError> {
    let old = old.to_string();
    let unit = old.trim_start_matches(|c: char| !c.is_alphabetic());
    let in_old_unit = typed.parse::<f64>().ok().and_then(|_| format!("{typed}{unit}").parse().ok());
    in_old_unit.map_or_else(|| typed.parse(), Ok)
}

fn show_discs(ui: &mut Ui, session: &Session) {
    title(ui, "Take over");
    let has_discs = !session.ports().has_buttons;
    let mut is_free = session.playback.free_running;
    let tick = ui.checkbox(&mut is_free, "Keep the clock running while the machine waits");
    tick.on_hover_text("As it would in hardware. It scans the same discs again and again")
        .sends(Transport::SetFreeRunning(is_free));
    if !has_discs {
        aside(ui, "Click a tile that is taken to press its button all the same.");
    } else if session.now().is_pattern() {
        ui.button("Back to a game").on_hover_text("Clears the board (N)").sends(Play::NewGame);
        aside(ui, "Click a tile to change it: empty, X, O, then both. Or click any address bit.");
    } else {
        ui.button("Set up any pattern").sends(Play::SetPattern(session.now().discs()));
        aside(
            ui,
            "Ends the game, and lets you put down discs, legal or not, to see their address and byte.",
        );
    }
}
