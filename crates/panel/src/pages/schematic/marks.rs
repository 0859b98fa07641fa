//! What is wrong, or may be, and where it is on the sheet.

use board::Fault;
use chip::{Bus, HazardKind, Problem, Timing};
use egui::{Color32, Pos2, Rect, Vec2, vec2};
use itertools::Itertools;

use super::drawing::Drawing;
use crate::{
    look::{
        canvas::Canvas,
        controls::Icon,
        theme::{Palette, digits},
    },
    model::session::Session,
    net_menu::with_plain_names,
    words::capitalised,
};

/// With more suspects than this, nearly every net would be marked.
pub(super) const MAX_SUSPECTS: usize = 40;
/// The radius of a badge, in points.
pub(super) const BADGE: f32 = 7.5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Fault,
    /// A problem: in the wiring, or in the circuit as it runs.
    Violation,
    Risk,
    Suspect,
    /// The critical path. Nothing is wrong with it, so it shows only when it is asked for.
    Path,
}

pub(super) struct Mark {
    pub(super) kind: Kind,
    /// A few words, and the whole story.
    pub(super) title: String,
    pub(super) text: String,
    /// The sheet's nets that it is on.
    pub(super) nets: Vec<usize>,
    /// Where its badges go.
    pub(super) places: Vec<Pos2>,
}

impl Kind {
    pub(super) fn colour(self, palette: &Palette) -> Color32 {
        match self {
            Self::Fault | Self::Violation => palette.bad,
            Self::Risk | Self::Suspect => palette.lamp,
            Self::Path => palette.accent,
        }
    }

    /// Each kind has a shape of its own, as well as its colour.
    pub(super) fn paint(self, canvas: &Canvas, at: Pos2) {
        let (colour, ink) = (self.colour(canvas), canvas.card);
        let round = |sign| {
            canvas.painter.circle(at, BADGE, colour, (1.0, ink));
            canvas.centred(at, sign, digits(11.0), ink);
        };
        match self {
            Self::Fault => {
                canvas.plate(
                    Rect::from_center_size(at, Vec2::splat(2.0 * BADGE)),
                    3.0,
                    colour,
                    ink,
                );
                Icon::Close.paint(canvas, at, ink);
            }
            Self::Violation => {
                let corners = [vec2(0.0, -1.25), vec2(1.2, 0.9), vec2(-1.2, 0.9)];
                canvas.triangle(corners.map(|it| at + it * BADGE), colour);
                canvas.centred(at + vec2(0.0, 1.0), "!", digits(11.0), ink);
            }
            Self::Risk => round("!"),
            Self::Suspect => round("?"),
            Self::Path => round("t"),
        }
    }
}

pub(super) fn all(drawing: &Drawing, session: &Session, suspects: &[Fault]) -> Vec<Mark> {
    let (circuit, faults) = (session.now().circuit(), session.now().faults());
    let mut marks: Vec<_> = faults.iter().map(|it| of_fault(drawing, it, Kind::Fault)).collect();
    for hazard in circuit.hazards() {
        let names: Vec<_> = hazard.nets.iter().map(|&net| circuit.netlist().name(net)).collect();
        let title = match hazard.kind {
            HazardKind::Oscillation => format!("Loop through {}", names[0]),
            HazardKind::Contention => format!("Outputs fight on {}", names[0]),
            HazardKind::WrongLevel(_) => format!("Wrong level on {}", names[0]),
        };
        marks.push(on_nets(drawing, &names, Kind::Violation, title, hazard.to_string()));
    }
    // The same rule is usually broken at every cycle. The first time stands for the rest.
    for violation in circuit.violations().iter().unique_by(|it| (&it.part.reference, it.rule)) {
        let (reference, kind) = (&violation.part.reference, Kind::Violation);
        let title = format!("{reference}: {} time", violation.rule);
        let pins = violation.pins().take(1);
        let places = pins.filter_map(|pin| drawing.pin(reference, Some(pin.number()))).collect();
        marks.push(Mark { kind, title, text: violation.to_string(), nets: Vec::new(), places });
    }
    // Those that play shows are marked above, at the moment that they happen.
    let defects = &session.report().defects;
    marks.extend(defects.lasting().chain(&defects.risks).map(|it| of_problem(drawing, it)));
    if suspects.len() <= MAX_SUSPECTS {
        marks.extend(suspects.iter().map(|it| of_fault(drawing, it, Kind::Suspect)));
    }
    marks.extend(session.timing().map(|timing| of_path(drawing, timing)));
    marks
}

/// Where a part is best pointed out: at this pin, or else at its first.
fn on_part(drawing: &Drawing, reference: &str, pin: Option<u8>) -> Option<Pos2> {
    drawing.pin(reference, pin).or_else(|| drawing.pin(reference, None::<u8>))
}

fn of_problem(drawing: &Drawing, problem: &Problem) -> Mark {
    let kind = if problem.is_risk { Kind::Risk } else { Kind::Violation };
    let what = match problem.kind {
        "low-high" => "weak high level".to_owned(),
        "clock" => "clock too fast".to_owned(),
        kind => kind.replace('-', " "),
    };
    let title = problem.part.as_ref().map_or(capitalised(&what), |part| format!("{part}: {what}"));
    let names = problem.net.as_deref();
    let places = problem.places().filter_map(|(part, pin)| on_part(drawing, part, pin)).collect();
    Mark { places, ..on_nets(drawing, names.as_slice(), kind, title, problem.to_string()) }
}

fn of_path(drawing: &Drawing, timing: &Timing) -> Mark {
    let nets: Vec<_> = timing.path.iter().map(|step| &*step.net).collect();
    let text = format!("{timing} So the datasheets guarantee a clock of {}.", timing.guaranteed);
    let places = timing
        .path
        .iter()
        .filter_map(|step| on_part(drawing, &step.part, Some(step.pin)))
        .collect();
    Mark { places, ..on_nets(drawing, &nets, Kind::Path, "Critical path".to_owned(), text) }
}

fn of_fault(drawing: &Drawing, fault: &Fault, kind: Kind) -> Mark {
    let (netlist, word) = (&drawing.netlist, if kind == Kind::Fault { "Fault" } else { "Suspect" });
    let (mut names, text) = (fault.nets(), format!("{word}: {}.", fault.clause()));
    if let Fault::Sensors(_) = fault {
        // One badge stands for all eighteen.
        names.extend(netlist.bus(Bus::Sensors).first().map(|&net| netlist.name(net).to_owned()));
    }
    let names: Vec<_> = names.iter().map(String::as_str).collect();
    let mut mark = on_nets(drawing, &names, kind, fault.phrase(), text);
    if let Fault::Open([reference, pin]) = fault {
        mark.places.extend(drawing.pin(reference, Some(pin)));
    }
    mark
}

/// The names are the simulator's.
fn on_nets(drawing: &Drawing, names: &[&str], kind: Kind, title: String, text: String) -> Mark {
    let all = &drawing.sheet.contents.nets;
    let find = |name: &str| all.iter().position(|it| it.simulated == name && !it.pins.is_empty());
    let nets: Vec<_> = names.iter().filter_map(|name| find(name)).collect();
    let places = nets.iter().filter_map(|&net| drawing.place(net)).collect();
    let [title, text] = [title, text].map(|text| with_plain_names(&drawing.netlist, text));
    Mark { kind, title, text, nets, places }
}
