//! The waveform of `noughts trace --vcd`, through GTKWave's converters and back.

use std::{collections::HashMap, fs};

use assert_cmd::Command;
use chip::{Bus, Circuit};
use game::Tile;
use machine::{Machine, Record, Rig, Setup};
use rom::Image;
use serde_json::Value;
use table::Strategy;
use tempfile::TempDir;
use vcd::{Command as Item, ScopeItem, TimescaleUnit};

/// Each variable's changes: a time in picoseconds, and its bits, most significant first.
struct Waves(HashMap<String, Vec<(i64, String)>>);

impl Waves {
    fn parse(text: &[u8]) -> Self {
        let mut parser = vcd::Parser::new(text);
        let header = parser.parse_header().unwrap();
        assert_eq!(header.timescale, Some((1, TimescaleUnit::PS)));
        let mut names = HashMap::new();
        for item in &header.items {
            let ScopeItem::Scope(scope) = item else { continue };
            names.extend(scope.items.iter().filter_map(|item| match item {
                ScopeItem::Var(var) => Some((var.code, var.reference.clone())),
                _ => None,
            }));
        }
        let (mut waves, mut now) = (HashMap::<_, Vec<_>>::new(), 0);
        for item in parser {
            let (code, bits) = match item.unwrap() {
                Item::ChangeScalar(code, bit) => (code, bit.to_string()),
                Item::ChangeVector(code, bits) => (code, bits.to_string()),
                Item::Timestamp(time) => {
                    now = time as i64;
                    continue;
                }
                _ => continue,
            };
            waves.entry(names[&code].clone()).or_default().push((now, bits));
        }
        Self(waves)
    }

    fn at(&self, signal: &str, time: i64) -> &str {
        let changes = &self.0[&variable(signal)];
        &changes.iter().rfind(|change| change.0 <= time).unwrap().1
    }
}

fn variable(signal: &str) -> String {
    match signal.strip_prefix('/') {
        Some(stem) => format!("{stem}_n"),
        None if signal == "lamps" => "lamps_n".to_owned(),
        None => signal.to_owned(),
    }
}

/// The JSON of one trace, and its waveform once it has been to FST and back.
fn trace(args: &str) -> (Value, Waves) {
    let folder = TempDir::new().unwrap();
    let run = |program: &str, args: &str| {
        Command::new(program).current_dir(&folder).args(args.split(' ')).output().unwrap()
    };
    let args = format!("trace --cycles --json --vcd ours.vcd {args}");
    let json = serde_json::from_slice(&run(env!("CARGO_BIN_EXE_noughts"), &args).stdout).unwrap();
    for (program, args) in [("vcd2fst", "ours.vcd game.fst"), ("fst2vcd", "-o back.vcd game.fst")] {
        let output = run(program, args);
        assert!(output.status.success() && output.stderr.is_empty(), "{program}: {output:?}");
    }
    (json, Waves::parse(&fs::read(folder.path().join("back.vcd")).unwrap()))
}

#[test]
#[ignore = "needs vcd2fst"]
fn the_values_are_those_that_the_trace_prints() {
    for (args, rows) in [("7 4 9", 20), ("7 4 --clock 12MHz", 5)] {
        let (json, waves) = trace(args);
        let cycles = json["cycles"].as_array().unwrap();
        assert_eq!(cycles.len(), rows);
        for row in cycles {
            // A row shows the last instant of its cycle, before the next edge.
            let time = (row["time_ns"].as_f64().unwrap() * 1e3).round() as i64 - 1;
            for name in "PA PB /CE sensors registers address data reply lamps".split(' ') {
                let value = u64::from_str_radix(waves.at(name, time), 2).ok();
                assert_eq!(value, row.get(name).unwrap().as_u64(), "{args}: {name} in {row}");
            }
        }
    }
}

#[test]
#[ignore = "needs vcd2fst"]
fn floating_and_unknown_survive() {
    let (_, waves) = trace("7");
    // /OE falls 35 ns into the READ cycle, and the data is valid 55 ns later.
    for (nanos, eprom, data) in [
        (2034, "zzzzzzzz", "11111111"),
        (2035, "xxxxxxxx", "xxxxxxxx"),
        (2090, "00000101", "00000101"),
    ] {
        assert_eq!(
            [waves.at("eprom_out", nanos * 1000), waves.at("data", nanos * 1000)],
            [eprom, data]
        );
    }
    assert_eq!(waves.at("address", 0), "x".repeat(18), "the latches power up unknown");
}

#[test]
#[ignore = "needs vcd2fst"]
fn every_signal_is_right_at_every_moment() {
    for board in Rig::built_in() {
        let (_, waves) = trace(&format!("7 4 9 --board {board}"));
        let mut setup = Setup::new(Image::from(Strategy::Classic));
        setup.rig = board.clone();
        let mut record = Record::new(Machine::new(&setup).unwrap());
        for tile in Tile::parse_list("7 4 9").unwrap() {
            record.act(|machine| machine.play(tile)).unwrap();
            record.run();
        }
        let netlist = setup.sound_netlist();
        let bits = |levels: &chip::Levels, nets: &[chip::Net]| -> String {
            nets.iter().rev().map(|&net| levels.net(net).symbol()).collect()
        };
        for time in record.moments().map(|moment| moment.circuit().now()) {
            let circuit: &Circuit = record[record.index_at(time)].circuit();
            for signal in &netlist.ports().groups {
                let (name, ours) = (&signal.name, bits(circuit.levels(), &signal.nets));
                assert_eq!(waves.at(name, time.picos()), ours, "{board}: {name} at {time}");
            }
            let driven = bits(circuit.driven(), netlist.bus(Bus::Socket));
            assert_eq!(waves.at("eprom_out", time.picos()), driven, "{board} at {time}");
        }
    }
}
