//! A report as JSON. Scripts rely on these keys: add to them, but do not rename them.

use chip::Problem;
use game::Tile;
use machine::verify::WrongLamp;
use rom::diagnosis::{Diagnosis, Wire};
use serde_json::{Value, json};
use table::{Game, grade::Finding};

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
        "human_first": report.human_first,
        "machine_first": report.machine_first,
        "problems": defects.problems.iter().map(|it| problem(it, graded)).collect::<Value>(),
        "risks": defects.risks.iter().map(problem_json).collect::<Value>(),
        "findings": of_moves.chain(of_lamps).collect::<Value>(),
        "diagnosis": report.diagnosis.iter().map(cause).collect::<Value>(),
        "hints": notes(graded).iter().map(|note| note.join(" ")).collect::<Value>(),
        "notes": texts(&graded.fit.notes),
        "differing": graded.differing,
    });
    omitting(&["differing"], object)
}

/// A problem as `check` gives it, and the game that shows it if it takes one.
fn problem((problem, game): &(Problem, Option<Game>), graded: &Graded<'_>) -> Value {
    let mut object = problem_json(problem);
    if let Some(game) = game {
        add_game(&mut object, game, graded);
    }
    object
}

fn finding(finding: &Finding, graded: &Graded<'_>) -> Value {
    let answer = &finding.answer;
    let blame = match answer.circuit {
        _ if answer.cause_is_unknown => "unknown",
        Some(_) => "circuit",
        None => "byte",
    };
    let mut object = json!({
        "kind": finding.kind.to_string(),
        "address": (!answer.cause_is_unknown || answer.byte.is_some()).then_some(finding.address()),
        "byte": answer.byte,
        "tile": answer.tile.map(Tile::number),
        "good": finding.good().iter().map(Tile::number).collect::<Value>(),
        "blame": blame,
        "text": finding.to_string(),
    });
    add_game(&mut object, &finding.game(), graded);
    object
}

/// It has the keys of a finding.
fn wrong_lamp((lamp, game): &(WrongLamp, Game), graded: &Graded<'_>) -> Value {
    let mut object = json!({
        "kind": "wrong-lamp",
        "address": null,
        "byte": null,
        "tile": null,
        "good": [],
        "blame": "unknown",
        "text": lamp.to_string(),
    });
    add_game(&mut object, game, graded);
    object
}

fn add_game(object: &mut Value, game: &Game, graded: &Graded<'_>) {
    object["first"] = game.first.to_string().into();
    if let Some(tile) = game.opening {
        object["opening"] = tile.number().into();
    }
    object["moves"] = game.moves.iter().map(|tile| tile.number()).collect();
    object["replay"] = replay::trace(graded, game).into();
}

fn cause(diagnosis: &Diagnosis) -> Value {
    let wires = diagnosis.rewiring().map(|rewiring| rewiring.wires()).unwrap_or_default();
    let object = json!({
        "kind": diagnosis.kind,
        "lines": texts(&diagnosis.lines),
        "pins": diagnosis.pins,
        "level": diagnosis.level.map(u8::from),
        "offset": diagnosis.offset,
        "addresses": diagnosis.addresses,
        "needs_erase": diagnosis.needs_erase,
        "wires": wires.iter().map(wire).collect::<Value>(),
        "text": diagnosis.to_string(),
    });
    omitting(&["level", "offset", "addresses", "needs_erase", "wires"], object)
}

fn wire(Wire { line, on, inverted }: &Wire) -> Value {
    json!({ "line": line.to_string(), "on": on.to_string(), "inverted": inverted })
}
