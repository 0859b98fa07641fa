//! A report as JSON. Scripts rely on these keys: add to them, but do not rename them.

use chip::Problem;
use game::Tile;
use machine::verify::{Game, WrongLamp};
use rom::diagnosis::{Diagnosis, Pinout, Wire};
use serde_json::{Value, json};
use table::grade::{Counts, Finding};

use super::{Graded, notes, replay};
use crate::{
    check::problem_json,
    output::{omitting, texts},
};

pub(super) fn report(graded: &Graded<'_>) -> Value {
    let (report, defects) = (&graded.report.image, &graded.report.defects);
    let of_moves = report.findings.iter().map(|it| finding(it, graded));
    let of_lamps = defects.wrong_lamps.iter().map(|it| wrong_lamp(it, graded));
    let object = json!({
        "file": graded.source.path().to_string_lossy(),
        "verdict": graded.report.verdict().to_string(),
        "encoding": report.encoding.to_string(),
        "format": graded.dump.format().to_string(),
        "crc32": format!("{:08x}", graded.fit.image.crc32()),
        "human_first": report.human_first.map(side),
        "machine_first": report.machine_first.map(side),
        "problems": defects.problems.iter().map(|it| problem(it, graded)).collect::<Value>(),
        "risks": defects.risks.iter().map(problem_json).collect::<Value>(),
        "findings": of_moves.chain(of_lamps).collect::<Value>(),
        "diagnosis": report.diagnosis.iter().map(|it| cause(it, &report.pins)).collect::<Value>(),
        "hints": notes(graded).iter().map(|note| note.join(" ")).collect::<Value>(),
        "notes": texts(&graded.fit.notes),
        "differing": graded.differing,
    });
    omitting(&["differing"], object)
}

fn side(counts: Counts) -> Value {
    json!({
        "addresses": counts.addresses,
        "wins": counts.wins,
        "draws": counts.draws,
        "losses": counts.losses,
        "stalls": counts.stalls,
        "missed_wins": counts.missed_wins,
    })
}

/// A problem as `check` gives it, and the game that shows it if it takes one.
fn problem((problem, game): &(Problem, Option<Game>), graded: &Graded<'_>) -> Value {
    let mut object = problem_json(problem);
    if let Some(Game { first, opening, moves }) = game {
        object["first"] = first.to_string().into();
        object["opening"] = opening.map(Tile::number).into();
        object["moves"] = numbers(moves);
        object["replay"] = replay::trace(graded, *first, *opening, moves).into();
    }
    omitting(&["opening"], object)
}

fn finding(finding: &Finding, graded: &Graded<'_>) -> Value {
    let blame = match finding.circuit {
        _ if finding.cause_is_unknown => "unknown",
        Some(_) => "circuit",
        None => "byte",
    };
    let object = json!({
        "kind": finding.kind.to_string(),
        "first": finding.first.to_string(),
        "opening": finding.opening.map(Tile::number),
        "moves": numbers(&finding.moves),
        "address": (!finding.cause_is_unknown || finding.byte.is_some()).then_some(finding.address),
        "byte": finding.byte,
        "tile": finding.tile.map(Tile::number),
        "good": finding.good.iter().map(Tile::number).collect::<Value>(),
        "blame": blame,
        "text": finding.to_string(),
        "replay": replay::trace(graded, finding.first, finding.opening, &finding.moves),
    });
    omitting(&["opening"], object)
}

/// It has the keys of a finding.
fn wrong_lamp((lamp, game): &(WrongLamp, Game), graded: &Graded<'_>) -> Value {
    let object = json!({
        "kind": "wrong-lamp",
        "first": game.first.to_string(),
        "opening": game.opening.map(Tile::number),
        "moves": numbers(&game.moves),
        "address": null,
        "byte": null,
        "tile": null,
        "good": [],
        "blame": "unknown",
        "text": lamp.to_string(),
        "replay": replay::trace(graded, game.first, game.opening, &game.moves),
    });
    omitting(&["opening"], object)
}

fn cause(diagnosis: &Diagnosis, pins: &Pinout) -> Value {
    let mut cause = json!({
        "kind": diagnosis.kind(),
        "lines": texts(diagnosis.lines()),
        "pins": diagnosis.lines().iter().filter_map(|line| pins.number(line)).collect::<Value>(),
    });
    match diagnosis {
        Diagnosis::Stuck { high: Some(high), .. } | Diagnosis::Bridged { high, .. } => {
            cause["level"] = u8::from(*high).into();
        }
        Diagnosis::Shifted { offset, .. } => cause["offset"] = json!(offset),
        Diagnosis::NotErased { .. } => cause["needs_erase"] = json!(true),
        Diagnosis::BlankPages { pages, .. } => {
            cause["addresses"] = json!(pages);
            cause["needs_erase"] = json!(false);
        }
        Diagnosis::BitErrors { addresses, fallen, .. } => {
            cause["addresses"] = json!(addresses);
            cause["needs_erase"] = json!(*fallen > 0);
        }
        _ => {}
    }
    if let Some(rewiring) = diagnosis.rewiring() {
        cause["wires"] = rewiring.wires().iter().map(wire).collect();
    }
    cause["text"] = diagnosis.sentences(pins).join(" ").into();
    cause
}

fn wire(Wire { line, on, inverted }: &Wire) -> Value {
    json!({ "line": line.to_string(), "on": on.to_string(), "inverted": inverted })
}

fn numbers(tiles: &[Tile]) -> Value {
    tiles.iter().map(|tile| tile.number()).collect()
}
