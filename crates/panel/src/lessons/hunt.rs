//! The faulty board: its discs and its lamps, and a probe for each of its nets.

use chip::{Level, Net};
use egui::{DragValue, Rect, Ui, Vec2, vec2};

use crate::{
    look::{
        board::Board,
        canvas::Canvas,
        controls::{aside, error, hotspot, is_active, styled, title},
        layout::{cells, in_card, is_stacked, region, room_after, scroll, spot},
        screen::{control_height, is_small},
        theme::{Palette, digits, sans, strong},
    },
    model::{
        lessons::hunt::{Hunt, STAGES, lamps, netlist},
        message::Lesson,
        place::Spot,
    },
    outbox::{Outbox, Sends},
    words::plural,
};

pub(super) fn show(ui: &mut Ui, hunt: &Hunt) {
    let all = ui.max_rect();
    let is_below = is_stacked(all);
    let width = if is_below { all.width() } else { (all.width() * 0.24).clamp(200.0, 300.0) };
    let left = all.with_max_x(all.left() + width);
    let side = if is_below { 150.0 } else { (left.height() - 170.0).clamp(150.0, width - 8.0) };
    let square = Rect::from_min_size(all.min, Vec2::splat(side));
    let (discs, lit) = (hunt.position.address(), lamps(&hunt.circuits[0]));
    Board { discs, lit, ..Board::default() }.play(ui, square);
    let rest = room_after(ui, left, square, !is_below, vec2(10.0, 6.0));
    let bottom = scroll(&mut region(ui, "symptom", rest), "symptom", |ui| show_symptom(ui, hunt));
    let left = left.with_max_y(bottom.max(square.bottom()));
    let card = room_after(ui, all, left, is_below, vec2(14.0, 10.0));
    let bottom =
        in_card(ui, "probes", card, |ui| _ = scroll(ui, "probes", |ui| show_probes(ui, hunt)));
    spot(ui, Spot::Work, card.with_max_y(bottom));
}

fn show_symptom(ui: &mut Ui, hunt: &Hunt) {
    if hunt.shows_symptom() {
        error(ui, hunt.sentence());
    } else {
        ui.label(hunt.sentence());
    }
    ui.button("Try another position")
        .on_hover_text("One that a game can reach. Or click the tiles")
        .sends(Lesson::TryAnotherPosition);
    ui.horizontal(|ui| {
        let mut seed = hunt.seed;
        aside(ui, "Fault number");
        ui.add(DragValue::new(&mut seed).speed(0.1).update_while_editing(false))
            .accessible_name("Fault number")
            .on_hover_text("The same number always hides the same fault");
        if seed != hunt.seed {
            ui.send(Lesson::SetSeed(seed));
        }
    });
}

fn show_probes(ui: &mut Ui, hunt: &Hunt) {
    ui.horizontal(|ui| {
        title(ui, "The logic probe");
        aside(ui, format!("{} used", plural(hunt.probes.len(), "probe")));
    });
    aside(
        ui,
        "The signal flows from the top row down. The verdict and the other pages are of a sound board.",
    );
    let across = if ui.available_width() / 18.0 < control_height(ui) { 9 } else { 18 };
    let room = if is_small(ui) || across < 18 { 0.0 } else { ui.available_height() };
    let height =
        ((room - 6.0) / STAGES.len() as f32 - 25.0).clamp(control_height(ui).max(37.0), 56.0);
    let pitch = vec2(((ui.available_width() - 3.0) / across as f32).min(54.0), height + 3.0);
    ui.spacing_mut().item_spacing.y = 0.0;
    for (bus, name, lines) in STAGES {
        styled(ui, name, strong(12.5), Palette::of(ui.ctx()).soft);
        ui.add_space(2.0);
        for nets in netlist().bus(bus)[..lines].chunks(across) {
            for (corner, &net) in cells(ui, nets.len(), pitch, Vec2::ZERO).into_iter().zip(nets) {
                show_probe(ui, Rect::from_min_size(corner, pitch - Vec2::splat(3.0)), net, hunt);
            }
        }
        ui.add_space(5.0);
    }
}

/// A net's name and, once it has been probed, its level on the faulty board.
fn show_probe(ui: &Ui, rect: Rect, net: Net, hunt: &Hunt) {
    let netlist = netlist();
    let (canvas, name, is_probed) =
        (Canvas::new(ui), netlist.name(net), hunt.probes.contains(&net));
    let [found, expected] = hunt.circuits.each_ref().map(|it| it.levels().net(net));
    let text = if is_probed {
        format!("{name} is {found}, and on a sound board is {expected}")
    } else {
        format!("Probe {name}")
    };
    let response = hotspot(ui, rect, name, &text).on_hover_text(text);
    let ink = if found == expected { canvas.text } else { canvas.bad };
    let at = |part: f32| rect.center_top() + vec2(0.0, rect.height() * part);
    if is_probed {
        let digit = |level: Level| level.value().map_or('?', |high| if high { '1' } else { '0' });
        let reading = match digit(found) {
            level if found == expected => level.to_string(),
            level if rect.width() < 46.0 => format!("{level}!"),
            level => format!("{level} not {}", digit(expected)),
        };
        let font = canvas.fitted(&reading, digits(15.0), rect.width() - 4.0);
        canvas.plate(rect, 5.0, canvas.tint(ink, 0.14), ink);
        canvas.centred(at(0.68), reading, font, ink);
    } else {
        canvas.plate(rect, 5.0, canvas.raised, canvas.line);
    }
    let font = canvas.fitted(name, sans(11.5), rect.width() - 3.0);
    canvas.centred(at(0.26), name, font, canvas.soft);
    if is_active(&response) {
        canvas.ring(rect, 5.0, canvas.accent);
    }
    response.sends(Lesson::Probe(net));
}
