//! Run, pause, the steps in both directions, the viewing speed and the timeline.

use egui::{Rect, Role, Sense, Ui, pos2, vec2};
use machine::{Step, Stride};

use crate::{
    look::{
        canvas::Canvas,
        controls::{Icon, IconButton, arrows, drop_down, named, styled},
        layout::from_right,
        screen::{control_height, is_narrow},
        theme::{Palette, mono},
    },
    model::{
        Model,
        message::{Message, Transport},
        place::Page,
        playback::Speed,
        session::Session,
        settings::Settings,
    },
    outbox::{Outbox, Sends},
    words::thousands,
};

/// The steps, with Run between them.
pub(super) fn show_steps(ui: &mut Ui, session: &Session, speed: Speed) {
    ui.spacing_mut().item_spacing.x = 4.0;
    let cycle = if session.ports().clock.is_some() { "Cycle" } else { "Step" };
    let has_room = ui.available_width() > 420.0;
    step(ui, session, Stride::Move, -2, ("Move", has_room), "↑");
    step(ui, session, Stride::Cycle, -1, (cycle, true), "←");
    let (icon, text) = match session.is_running() {
        true => (Icon::Pause, "Pause"),
        false if speed == Speed::WAITING => (Icon::Run, "Next"),
        false => (Icon::Run, "Run"),
    };
    let button = IconButton {
        min_width: 80.0,
        ..IconButton::new(icon, text, text).coloured(Palette::of(ui.ctx()).accent)
    };
    ui.add(button).on_hover_text(format!("{text} (Space)")).sends(Transport::RunOrPause);
    step(ui, session, Stride::Cycle, 1, (cycle, true), "→");
    step(ui, session, Stride::Move, 2, ("Move", has_room), "↓");
}

pub(super) fn show_speed(ui: &mut Ui, settings: Settings) {
    let menu = drop_down(ui, ("Viewing speed", &settings.speed.to_string()), 146.0, |ui| {
        for speed in Speed::ALL {
            let choice = ui.selectable_label(speed == settings.speed, speed.to_string());
            choice.sends(Message::SetSettings(Settings { speed, ..settings }));
        }
    });
    menu.on_hover_text("How fast the cycles are shown. The simulated clock is not affected (S slower, Shift+S faster)");
}

pub(super) fn show(ui: &mut Ui, model: &Model) {
    let (session, place) = (&model.workspace().session, model.workspace().place);
    let (palette, clocked) = (Palette::of(ui.ctx()), session.ports().clock.is_some());
    show_steps(ui, session, model.settings.speed);
    ui.add_space(8.0);
    show_speed(ui, model.settings);
    ui.add_space(8.0);
    from_right(ui, |ui| {
        let circuit = session.circuit();
        let count = clocked.then(|| format!("cycle {} · ", thousands(circuit.cycle())));
        // Padded, so that the timeline does not change length under the pointer.
        let clock = format!("{:>21}", count.unwrap_or_default() + &circuit.now().to_string());
        if !is_narrow(ui) {
            styled(ui, clock, mono(12.5), palette.soft);
        }
        // The finest steps are for a view that shows single nets.
        if place.page == Page::Machine && !place.tab.is_in_debugger() {
            return timeline(ui, session, ui.available_width());
        }
        step(ui, session, Stride::Change, 1, ("Net change", false), "Shift+→");
        timeline(ui, session, ui.available_width() - control_height(ui) - 8.0);
        step(ui, session, Stride::Change, -1, ("Net change", false), "Shift+←");
    });
}

fn step(
    ui: &mut Ui,
    session: &Session,
    stride: Stride,
    chevrons: i8,
    (unit, is_written): (&str, bool),
    key: &str,
) {
    let (text, unit) = (if is_written { unit } else { "" }, unit.to_lowercase());
    let name = format!("{} one {unit}", if chevrons < 0 { "Back" } else { "Forward" });
    let (record, now) = (session.record(), session.now());
    let has_clock = session.ports().clock.is_some();
    let possible = match chevrons {
        ..0 => record.cursor() > 0,
        _ => record.is_in_past() || now.is_busy() || has_clock && stride != Stride::Move,
    };
    let button = ui.add_enabled(possible, IconButton::new(Icon::Step(chevrons), text, &name));
    let tip = format!("{name} ({key})");
    let message = if chevrons < 0 { Transport::Back(stride) } else { Transport::Forward(stride) };
    button.on_hover_text(&tip).on_disabled_hover_text(&tip).sends(message);
}

/// The whole record as a track, with a mark where each disc landed.
fn timeline(ui: &mut Ui, session: &Session, width: f32) {
    let (rect, response) =
        ui.allocate_exact_size(vec2(width.max(40.0), control_height(ui)), Sense::click_and_drag());
    let response =
        named(response, Role::Slider, "Timeline").on_hover_text("Drag to any moment (Home, End)");
    let track = Rect::from_center_size(rect.center(), vec2(rect.width() - 16.0, 5.0));
    let last = session.record().moments().len() - 1;
    if let Some(pointer) = response.interact_pointer_pos() {
        let share = (pointer.x - track.left()) / track.width();
        ui.send(Transport::Seek((share * last as f32).round() as usize));
    }
    match arrows(ui, &response).0 {
        ..=-1 => ui.send(Transport::Back(Stride::Change)),
        1.. if session.record().is_in_past() => ui.send(Transport::Forward(Stride::Change)),
        _ => {}
    }

    let (canvas, record) = (Canvas::new(ui), session.record());
    let x = |index: usize| track.left() + track.width() * index as f32 / last.max(1) as f32;
    let played = track.with_max_x(x(record.cursor()));
    canvas.plate(track, 3.0, canvas.raised, canvas.line);
    canvas.painter.rect_filled(played, 3.0, canvas.tint(canvas.accent, 0.5));
    for (index, moment) in record.moments().enumerate() {
        if let Step::Disc(player, _) = moment.last_step() {
            canvas.mark(pos2(x(index), track.top() - 9.0), 4.2, player, canvas.ink(player));
        }
    }
    let handle = pos2(x(record.cursor()), track.center().y);
    let rim = if response.has_focus() { canvas.text } else { canvas.page };
    canvas.painter.circle(handle, 6.0, canvas.accent, (1.5, rim));
}
