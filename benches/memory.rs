//! Whether memory stays flat over 1,000 changes of board, chip and fault. It needs Linux's `/proc`.

use std::fs;

use board::Board;
use game::Tile;
use machine::{Fit, Machine, Rig};
use rom::Encoding;
use table::Strategy;

const CHANGES: usize = 1000;
/// The changes after which the allocator has all that it needs.
const WARM_UP: usize = 50;
const MAX_GROWTH_KIB: u64 = 1024;

fn resident_kib() -> u64 {
    let status = fs::read_to_string("/proc/self/status").expect("this benchmark needs Linux");
    let figure = status.lines().find_map(|line| line.strip_prefix("VmRSS:")?.strip_suffix("kB"));
    figure
        .and_then(|figure| figure.trim().parse().ok())
        .expect("the status gives the resident size")
}

/// Reads a board that has never been seen, probes it, wires a fault into it and plays a move.
fn change(number: usize) {
    let file = Rig::default().board().self_contained().replace("EQUAL", &format!("EQUAL{number}"));
    let board = Board::read(&format!("board {number}"), file.as_bytes(), |_| Err(String::new()));
    let chip = ["W27C020", "27C040", "SST39SF020A"][number % 3];
    let rig = board.and_then(Rig::new).and_then(|rig| rig.with_chip(chip)).unwrap();
    let mut setup =
        Fit::of_table(&rig, &Strategy::Classic.table(), Encoding::Tile).0.into_setup(rig);
    setup.faults.push(format!("swap:A{},A{}", number % 9, 9 + number / 9 % 9).parse().unwrap());
    let mut machine = Machine::new(&setup).unwrap();
    machine.play(Tile::CENTRE).unwrap();
    machine.run();
}

fn main() {
    (0..WARM_UP).for_each(change);
    let before = resident_kib();
    (WARM_UP..WARM_UP + CHANGES).for_each(change);
    let after = resident_kib();
    println!("{before} KiB before {CHANGES} changes, and {after} KiB after");
    assert!(after <= before + MAX_GROWTH_KIB);
}
