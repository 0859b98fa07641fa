//! The same comparison, on boards from board files.

use board::Board;
use game::Player;
use machine::{Rig, Setup};
use rom::Image;
use table::Strategy;

use crate::cosim::{a_sample_agrees, compare, run::all_games, tiles};

const BUTTONS: &str = include_str!("../../../boards/buttons.toml");
const CLOCKED: &str = include_str!("../../../crates/board/boards/clocked.toml");
const CLOCKLESS: &str = include_str!("../../../crates/board/boards/clockless.toml");

fn in_board(image: Image, file: &str, netlist: Vec<u8>) -> Setup {
    let board = Board::read("test", file.as_bytes(), |_| Ok(netlist));
    Setup::on(board.and_then(Rig::new).unwrap(), image)
}

/// The classic image, in a board whose file has had each first text replaced by the second.
#[track_caller]
fn edited(file: &str, edits: &[(&str, &str)]) -> Setup {
    let file = edits.iter().fold(file.to_owned(), |file, (old, new)| {
        assert!(file.contains(old), "{old}");
        file.replace(old, new)
    });
    in_board(Image::from(Strategy::Classic), &file, Vec::new())
}

#[track_caller]
fn every_game_agrees(mut setup: Setup, counts: [usize; 2]) {
    for (first, count) in [Player::Human, Player::Machine].into_iter().zip(counts) {
        setup.first = first;
        let games = all_games(&setup);
        assert_eq!(games.len(), count);
        assert_eq!(compare(&setup, &games, &[]), Ok(()), "{first} first");
    }
}

#[track_caller]
fn one_game_agrees(setup: &Setup) {
    assert_eq!(compare(setup, &[tiles("7 4 2")], &[]), Ok(()), "{:?}", setup.faults);
}

#[test]
#[ignore = "needs iverilog"]
fn every_net_agrees_in_every_game_on_the_example() {
    every_game_agrees(edited(BUTTONS, &[]), [457, 76]);
}

#[cfg(unix)]
#[test]
#[ignore = "needs iverilog"]
fn boards_of_other_parts_agree() {
    for file in crate::boards::parts::variations() {
        let setup = edited(&file, &[]);
        // On a slower board the two hands wait for different times, and no unknown passes a diode in Verilog.
        if setup.rig.ports().patience.nanos() == 1e3 && !file.contains("1N4148") {
            one_game_agrees(&setup);
        }
        let desk = crate::support::Desk::with("board.toml", file);
        let run = desk.shell("noughts export verilog --board board.toml -o . 7 4 && iverilog -g2012 -o sim *.v && vvp -n sim");
        assert_eq!(run.out, "LOOKUP 64 5 5\nLOOKUP 8264 1 1\n", "{}", run.err);
    }
}

#[test]
#[ignore = "needs iverilog"]
fn faults_agree_on_the_example() {
    for fault in ["X7=0", "D0=0", "/PRESS7=1", "/Y3=0", "/CE=1", "CLK=0"] {
        let mut setup = edited(BUTTONS, &[]);
        setup.faults = vec![fault.parse().unwrap()];
        assert_eq!(compare(&setup, &[tiles("7")], &[]), Ok(()), "{fault}");
    }
}

#[test]
#[ignore = "needs iverilog"]
fn swaps_bridges_and_lifted_pins_agree() {
    let faults = [
        "swap:A3,A6",
        "swap:/Y5,/Y2",
        "bridge:A6,A7",
        "bridge:D0,D1",
        "bridge:A0,D0",
        "bridge:/Y4,/Y5 bridge:/Y5,/Y6",
        "open:U11.9",
        "open:U11.14 A0=1",
        "sensors:keypad",
        "sensors:inverted",
    ];
    for (board, faults) in Rig::built_in().iter().flat_map(|board| faults.map(|it| (board, it))) {
        let mut setup = Setup::new(Image::from(Strategy::Classic));
        (setup.rig, setup.faults) =
            (board.clone(), faults.split(' ').map(|it| it.parse().unwrap()).collect());
        assert_eq!(compare(&setup, &[tiles("7")], &[]), Ok(()), "{board}: {faults}");
    }
}

#[test]
#[ignore = "needs iverilog"]
fn a_clocked_disc_machine_agrees_without_its_scan() {
    let scan = "[scan]\ncycles = 4\nlamp_delay_ns = 97\nsequencer = [\"PA\", \"PB\"]";
    one_game_agrees(&edited(CLOCKED, &[(scan, "")]));
}

#[test]
#[ignore = "needs iverilog"]
fn a_counter_that_cannot_reach_the_lamps_delays_neither_hand() {
    let scan = "[scan]\ncycles = 4\nlamp_delay_ns = 97\nsequencer = [\"PA\", \"PB\"]";
    let counter = "[parts.U20]\nvalue = \"74HC161\"\npins = { CLK = \"CLK\", RCO = \"CARRY\", 1 = \"/RESET\" }\nunused = \"VCC\"";
    one_game_agrees(&edited(CLOCKED, &[(scan, counter)]));
}

#[test]
#[ignore = "needs iverilog"]
fn an_ic_with_no_power_and_a_memory_of_any_speed_agree() {
    for edit in [
        ("\"A0..3\" = ", "VCC = \"\", \"A0..3\" = "),
        ("W27C020", "27C020-250"),
        ("W27C020", "27C020-110"),
    ] {
        assert_eq!(compare(&edited(CLOCKED, &[edit]), &[tiles("7")], &[]), Ok(()), "{edit:?}");
    }
}

#[test]
#[ignore = "needs iverilog"]
fn a_button_machine_with_no_clock_agrees() {
    // A press clears its flip-flop at once, and the release clocks the reply in.
    let release =
        "[parts.U15]\nvalue = \"74HC280\"\npins = { \"I0..8\" = \"/PRESS1..9\", ODD = \"CLK\" }";
    let edits = [
        ("clock = { net = \"CLK\", frequency = \"1MHz\" }", ""),
        ("pins.\"/1K\"", "pins.\"/1CLR\""),
        ("\"/1CLR /2CLR\"", "\"/1K /2CLR\""),
    ];
    let setup = edited(&(BUTTONS.to_owned() + release), &edits);
    assert_eq!(all_games(&setup).len(), 457);
    a_sample_agrees(&setup);
}

#[test]
#[ignore = "needs iverilog"]
fn memories_of_other_sizes_agree() {
    for (value, pins) in [("27C040", "\"VPP A18\""), ("SST39SF040", "\"/WE A18\"")] {
        a_sample_agrees(&edited(CLOCKLESS, &[("W27C020", value), ("\"VPP /PGM\"", pins)]));
    }
}

#[test]
#[ignore = "needs iverilog"]
fn floating_ttl_inputs_read_high_in_both() {
    let unwired = ("pins.\"/1CLR /2CLR\" = \"VCC\"", "");
    let setup = edited(BUTTONS, &[("74HC109", "74LS109"), unwired]);
    assert_eq!(all_games(&setup).len(), 457);
    one_game_agrees(&setup);
}

mod shared {
    use std::fs;

    use super::*;

    #[test]
    #[ignore = "needs ../shared and iverilog"]
    fn every_net_agrees_in_every_game_on_toomeys_machine() {
        let read = |name| fs::read(format!("{}/../shared/{name}", env!("CARGO_MANIFEST_DIR")));
        let rom = read("dumps/toomey-final-16k.rom").unwrap();
        let dump = rom::format::Dump::parse(&rom, Default::default()).unwrap();
        let file = include_str!("../../../boards/toomey.toml");
        let setup = in_board(dump.image().clone(), file, read("boards/toomey.kicad_pcb").unwrap());
        every_game_agrees(setup, [498 + 183, 99 + 2]);
    }
}
