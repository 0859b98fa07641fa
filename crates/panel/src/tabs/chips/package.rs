//! The ICs as DIP packages: where they go, and how one is drawn.

use chip::{Circuit, Level, Net, Netlist, Part, Pin, Wire};
use egui::{Align2, Color32, Rect, Ui, pos2, vec2};

use crate::look::{
    canvas::Canvas,
    theme::{digits, mono, sans, strong},
};

const LEG: f32 = 15.0;
const HEADING: f32 = 30.0;
/// The body beyond the first and the last pin, together.
const ENDS: f32 = 9.0;

fn rows(part: &Part) -> usize {
    part.part_type().pins().len().div_ceil(2)
}

/// Lays the packages out in rows, in the order of their references, with the tall EPROM at the right.
pub(super) fn place<'a>(ui: &mut Ui, netlist: &'a Netlist, height: f32) -> Vec<(&'a Part, Rect)> {
    let room = ui.available_width() - 4.0;
    // Sized so that the clocked board's two rows, of seven packages and ten pins a side, just fit.
    let width = (room / 7.0 - 12.0).clamp(124.0, 156.0).floor();
    let pitch = (((height - 8.0) / 2.0 - HEADING - ENDS) / 10.0).clamp(12.0, 18.0).floor();
    let (tall, short): (Vec<_>, Vec<_>) =
        netlist.parts().iter().partition(|&part| Some(part) == netlist.memory());
    let most = ((room / (width + 4.0)) as usize).saturating_sub(tall.len()).max(1);
    let across = short.len().div_ceil(short.len().div_ceil(most).max(1)).max(1);
    let size = |part: &Part| vec2(width, HEADING + pitch * rows(part) as f32 + ENDS);
    let origin = ui.cursor().min;
    let put = |part: &'a Part, column: usize, top: f32| {
        let middle = origin.x + room / (across + tall.len()) as f32 * (column as f32 + 0.5);
        (part, Rect::from_min_size(pos2((middle - width / 2.0).round(), top), size(part)))
    };
    let (mut placed, mut top) = (Vec::new(), origin.y);
    for line in short.chunks(across) {
        placed.extend(line.iter().enumerate().map(|(column, part)| put(part, column, top)));
        top += line.iter().map(|part| size(part).y).fold(0.0, f32::max) + 6.0;
    }
    placed.extend(tall.iter().enumerate().map(|(index, part)| put(part, across + index, origin.y)));
    let bottom = placed.iter().map(|(_, rect)| rect.bottom()).fold(origin.y, f32::max);
    ui.allocate_space(vec2(room, bottom - origin.y));
    placed
}

/// A pin's half of its row. Pins count down the left side and up the right.
pub(super) fn pin_rect(package: Rect, part: &Part, pin: &Pin) -> Rect {
    let index = usize::from(pin.number()) - 1;
    let pitch = (package.height() - HEADING - ENDS) / rows(part) as f32;
    let (row, left) = if index < rows(part) {
        (index, package.left())
    } else {
        (2 * rows(part) - 1 - index, package.center().x)
    };
    let top = package.top() + HEADING + 6.0 + pitch * row as f32;
    Rect::from_min_size(pos2(left, top), vec2(package.width() / 2.0, pitch))
}

pub(super) fn paint(
    canvas: &Canvas,
    rect: Rect,
    part: &Part,
    circuit: &Circuit,
    lit: Option<Net>,
    faulty: &[Net],
) {
    let title = format!("{}  {}", part.reference(), part.value);
    let job = if part.job == part.value { "" } else { &part.job };
    for (text, down, font, ink) in
        [(title.as_str(), 7.0, strong(12.5), canvas.text), (job, 21.0, sans(11.5), canvas.faint)]
    {
        let text = canvas.shortened(text, &font, rect.width());
        canvas.centred(rect.center_top() + vec2(0.0, down), text, font, ink);
    }
    let body = rect.shrink2(vec2(LEG, 0.0)).with_min_y(rect.top() + HEADING);
    canvas.plate(body, 4.0, canvas.raised, canvas.line);
    if !part.part_type().is_transistor() {
        let inside = canvas.clipped(body);
        inside.painter.circle(body.center_top(), 6.0, canvas.card, (1.0, canvas.line));
    }
    let name_font = mono(if rect.width() < 140.0 { 9.5 } else { 11.0 });
    for (pin, wire) in part.pins() {
        let half = pin_rect(rect, part, pin);
        let (edge, inward, anchor) = if half.left() < body.left() {
            (body.left(), 1.0, Align2::LEFT_CENTER)
        } else {
            (body.right(), -1.0, Align2::RIGHT_CENTER)
        };
        let at = |depth: f32| pos2(edge + inward * depth, half.center().y);
        let (fill, number_ink, name_ink) = match wire {
            Wire::Net(net) if lit == Some(net) => (canvas.accent, canvas.card, canvas.card),
            Wire::Net(net) if faulty.contains(&net) => (canvas.bad, canvas.card, canvas.card),
            Wire::Net(_) => (Color32::TRANSPARENT, canvas.faint, canvas.text),
            _ => (Color32::TRANSPARENT, canvas.faint, canvas.faint),
        };
        canvas.painter.rect_filled(half, 3.0, fill);
        canvas.write(at(3.0), anchor, pin.number(), mono(9.5), number_ink);
        canvas.write(at(17.0), anchor, pin.name(), name_font.clone(), name_ink);

        let leg = Rect::from_center_size(at(-LEG / 2.0), vec2(LEG, half.height() - 1.0));
        match wire {
            Wire::Net(net) => {
                let is_held = circuit.held(net).is_some();
                // An output that has let go shows z, though a pull-up may hold its net high.
                let released = pin.output().is_some()
                    && !is_held
                    && circuit.output(part, pin) == Level::Floating;
                let level = if released { Level::Floating } else { circuit.levels().net(net) };
                let colour = if is_held { canvas.bad } else { canvas.good };
                canvas.level(leg, level, colour, Some(digits(10.0)));
            }
            Wire::Ground | Wire::Supply => {
                let rail = if wire == Wire::Ground { "0V" } else { "5V" };
                canvas.painter.rect_filled(leg, 2.0, canvas.raised);
                canvas.centred(leg.center(), rail, mono(9.0), canvas.faint);
            }
            Wire::Open => {
                _ = canvas.painter.rect_filled(leg.shrink2(vec2(0.0, 4.0)), 1.0, canvas.line)
            }
        }
    }
}
