//! `noughts trace`.

use std::path::PathBuf;

use anyhow::{Context, ensure};
use chip::{Bus, Circuit, Group, Hazard, Violation};
use game::{Ending, Player, Tile};
use machine::{Lookup, Machine, Record, Setup, Step, verify::Defects};
use serde_json::{Value, json};

use crate::{
    check::problem_json,
    circuit::{GameArgs, TileArgs},
    files::{self, Files},
    game_text,
    output::{self, ADDRESS, BYTE, FAINT, Status, omitting, say, texts},
};

/// Play the human's tiles through the circuit, and print each lookup
#[derive(clap::Args)]
#[command(after_help = "Examples:
  noughts trace 7 4
  noughts trace 7 4 --cycles --clock 12MHz
  noughts trace X7,4 --fault A6=0 --vcd game.vcd")]
pub(crate) struct Args {
    #[command(flatten)]
    tiles: TileArgs,

    /// Print every cycle too, or on a board with no clock every change of a net
    #[arg(long)]
    cycles: bool,

    /// Write the waveform to this file, for GTKWave or another viewer; - is standard output
    #[arg(long, value_name = "FILE")]
    vcd: Option<PathBuf>,

    /// Print one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    game: GameArgs,
}

pub(crate) fn run(args: &Args, files: &mut Files) -> anyhow::Result<Status> {
    let vcd_is_output = args.vcd.as_deref().is_some_and(files::is_standard);
    ensure!(
        !(vcd_is_output && (args.json || args.cycles)),
        "--vcd - fills standard output, so it cannot go with --json or --cycles"
    );
    let tiles = args.tiles.tiles()?;
    let record = record(&args.game.setup(files)?, &tiles)?;
    let mut defects = Defects::of_design(&record.now().setup());
    for moment in record.moments().filter(|moment| !moment.is_busy()) {
        defects.note(moment);
    }
    if let Some(path) = &args.vcd {
        let mut vcd = Vec::new();
        record.write_vcd(&mut vcd)?;
        match files.write(path, &vcd) {
            Err(error) if !output::is_closed_pipe(&error) => return Err(error),
            _ => {}
        }
    }
    if args.json {
        output::json(&report(&record, &defects, args.cycles));
    } else if !vcd_is_output {
        print(&record, &defects, args.cycles);
    }
    Ok(defects.verdict_on_game(record.now()).into())
}

/// Plays the tiles, up to a stall if there is one.
pub(crate) fn record(setup: &Setup, tiles: &[Tile]) -> anyhow::Result<Record> {
    let mut record = Record::new(Machine::new(setup)?);
    record.run();
    for (number, &tile) in (1..).zip(tiles) {
        if record.now().status() == machine::Status::Stalled {
            break;
        }
        let played = record.act(|machine| machine.play(tile));
        played.with_context(|| format!("cannot play X{tile} as the human's move {number}"))?;
        record.run();
    }
    Ok(record)
}

/// The columns of `--cycles`.
fn columns(circuit: &Circuit) -> Vec<&Group> {
    circuit.netlist().ports().groups.iter().filter(|group| group.is_traced).collect()
}

fn is_clocked(machine: &Machine) -> bool {
    machine.circuit().netlist().ports().clock.is_some()
}

fn is_row(moment: &Machine) -> bool {
    match moment.last_step() {
        Step::CycleEnd => true,
        Step::Change | Step::Spin | Step::Disc(..) => !is_clocked(moment),
        _ => false,
    }
}

fn print(record: &Record, defects: &Defects, cycles: bool) {
    if cycles {
        print_cycles(record);
    }
    for index in 0..record.now().lookups().len() {
        game_text::lookup(record.now(), index);
    }
    game_text::grid(record.now().discs());
    game_text::conclusion(record.now(), defects);
}

fn print_cycles(record: &Record) {
    let signals = columns(record.now().circuit());
    let (clocked, ports) = (is_clocked(record.now()), record.now().circuit().netlist().ports());
    let has_phases = ports.scan.is_some_and(|scan| scan.sequencer.is_some());
    let width = |signal: &Group| match (signal.bus, signal.name.chars().count()) {
        (Some(_), name) => 10.max(name + 1),
        (None, name) => name + 2,
    };
    let [cycle, phase] = [(clocked, "cycle"), (has_phases, "  phase ")]
        .map(|(is_shown, heading)| if is_shown { heading } else { "" });
    let names: String = signals.iter().map(|it| format!("{:>1$}", it.name, width(it))).collect();
    say!("{FAINT}{cycle}{phase}{:>10}{names}{FAINT:#}", "time");
    for moment in record.moments() {
        let circuit = moment.circuit();
        if let Step::Disc(player, tile) = moment.last_step() {
            let verb = if ports.has_buttons { "takes" } else { "lands on" };
            say!("{} {verb} tile {tile}", player.disc());
        }
        if !is_row(moment) {
            continue;
        }
        let mut row = if clocked { format!("{:>5}", circuit.cycle()) } else { String::new() };
        if has_phases {
            row += &format!("  {:<6}", circuit.phase().map_or("?".to_owned(), |it| it.to_string()));
        }
        row += &format!(" {:>9}", circuit.now());
        for signal in &signals {
            let word = signal.read(circuit.levels());
            let (style, text) = match signal.bus {
                None => (anstyle::Style::new(), word.level(0).symbol().to_string()),
                Some(Bus::Address) => (ADDRESS, signal.text(word)),
                Some(Bus::Data) => (BYTE, signal.text(word)),
                Some(_) => (anstyle::Style::new(), signal.text(word)),
            };
            row += &format!("{style}{text:>0$}{style:#}", width(signal));
        }
        say!("{row}");
    }
    say!("");
}

fn report(record: &Record, defects: &Defects, cycles: bool) -> Value {
    let machine = record.now();
    let outcome = match machine.status() {
        machine::Status::Over(Ending::Won(Player::Machine)) => "machine-wins",
        machine::Status::Over(Ending::Won(Player::Human)) => "human-wins",
        machine::Status::Over(Ending::Draw) => "draw",
        machine::Status::Stalled => "stalled",
        _ => "in-progress",
    };
    let circuit = machine.circuit();
    let mut report = json!({
        "lookups": machine.lookups().iter().map(lookup_json).collect::<Value>(),
        "outcome": outcome,
        "violations": circuit.violations().iter().map(violation_json).collect::<Value>(),
        "reason": machine.stall_reason(),
        "hazards": circuit.hazards().iter().map(|it| hazard_json(circuit, it)).collect::<Value>(),
        "wrong_lamps": texts(defects.wrong_lamps.iter().map(|(lamp, _)| lamp)),
        "problems": defects.problems.iter().map(|(it, _)| problem_json(it)).collect::<Value>(),
    });
    if cycles {
        let rows = record.moments().filter(|moment| is_row(moment));
        report["cycles"] = rows.map(|moment| cycle_json(moment.circuit())).collect();
    }
    omitting(&["reason", "hazards", "wrong_lamps", "problems"], report)
}

fn lookup_json(lookup: &Lookup) -> Value {
    let object = json!({
        "address": lookup.address,
        "byte": lookup.byte,
        "tile": lookup.lamp.tile().map(Tile::number),
        "wheel": lookup.is_spun.then_some(true),
    });
    omitting(&["wheel"], object)
}

fn violation_json(violation: &Violation) -> Value {
    let pins: Vec<_> = violation.pins().map(chip::Pin::number).collect();
    json!({
        "part": violation.part.reference,
        "pin": pins.first(),
        "pins": pins,
        "rule": violation.rule.to_string(),
        "time_ns": violation.time.nanos(),
        "required_ns": violation.required.nanos(),
        "shortfall_ns": violation.shortfall.nanos(),
    })
}

fn hazard_json(circuit: &Circuit, hazard: &Hazard) -> Value {
    json!({
        "kind": <&str>::from(hazard.kind),
        "nets": hazard.nets.iter().map(|&net| circuit.netlist().name(net)).collect::<Value>(),
        "time_ns": hazard.time.nanos(),
        "text": hazard.to_string(),
    })
}

fn cycle_json(circuit: &Circuit) -> Value {
    let mut row = json!({
        "cycle": circuit.cycle(),
        "phase": circuit.phase().map(|phase| phase.to_string()),
        "time_ns": circuit.now().nanos(),
    });
    for signal in columns(circuit) {
        // A net may be named as one of the keys above is.
        let mut key = signal.name.clone();
        while row.get(&key).is_some() {
            key.push('\'');
        }
        row[key] = signal.read(circuit.levels()).value().into();
    }
    row
}
