//! A board as Verilog, with its image and a test bench that plays one game.
//!
//! The wiring is generated from the netlist that the simulator runs. The parts and the bench are
//! written by hand and share no code with it, so that another simulator can check ours.

mod board;

use chip::{Board, PartType, Time, UnknownNet};
use game::{Player, Tile};
use rom::format::Format;

use crate::Setup;

/// The files for one folder, each as its name and its content.
///
/// There, `iverilog -g2012 -o sim *.v && vvp -n sim` plays the human's `tiles`. They are not
/// checked here: the bench stops with an error at one that cannot be played.
pub fn export(setup: &Setup, tiles: &[Tile]) -> Result<Vec<(String, Vec<u8>)>, UnknownNet> {
    let bench = match setup.board {
        Board::Clocked => include_str!("bench/clocked.v"),
        _ => include_str!("bench/clockless.v"),
    };
    let mut files = vec![
        ("game.v".to_owned(), game(setup, tiles).into()),
        ("bench.v".to_owned(), bench.into()),
        ("hand.vh".to_owned(), include_str!("bench/hand.vh").into()),
        ("board.v".to_owned(), board::write(setup)?.into()),
        ("rom.mem".to_owned(), Format::Memh.write(&setup.image)),
    ];
    for part in setup.design().netlist().parts() {
        for &(module, source) in modules(part.part_type()) {
            let name = format!("{module}.v");
            if files.iter().all(|file| file.0 != name) {
                files.push((name, source.into()));
            }
        }
    }
    Ok(files)
}

/// The module for a part, and then those that it is made of, each as its name and its source.
fn modules(part_type: PartType) -> &'static [(&'static str, &'static str)] {
    const FLIP_FLOP: (&str, &str) = ("flip_flop", include_str!("parts/flip_flop.v"));
    match part_type {
        PartType::W27C020 => &[("w27c020", include_str!("parts/w27c020.v"))],
        PartType::Hc74 => &[("hc74", include_str!("parts/hc74.v")), FLIP_FLOP],
        PartType::Hc273 => &[("hc273", include_str!("parts/hc273.v")), FLIP_FLOP],
        PartType::Hc373 => &[("hc373", include_str!("parts/hc373.v"))],
        PartType::Hc280 => &[("hc280", include_str!("parts/hc280.v"))],
        PartType::Hc86 => &[("hc86", include_str!("parts/hc86.v"))],
        PartType::Hc42 => &[("hc42", include_str!("parts/hc42.v"))],
        PartType::OneHotAdapter => &[("adapter", include_str!("parts/adapter.v"))],
        _ => unreachable!("the {part_type} has no Verilog module"),
    }
}

/// The top module, which sets the bench up and plays the tiles.
fn game(setup: &Setup, tiles: &[Tile]) -> String {
    let mut settings = format!(".MACHINE_STARTS({})", u8::from(setup.first == Player::Machine));
    if setup.board == Board::Clocked {
        let period = setup.clock.period();
        let high = Time::from_picos(period.picos() / 2);
        let (high, low) = (high.nanos(), (period - high).nanos());
        settings += &format!(", .CLOCK_HIGH({high:.3}), .CLOCK_LOW({low:.3})");
    }
    let moves: String = tiles.iter().map(|tile| format!("    bench.play({tile});\n")).collect();
    format!(
        "\
// One game. To run it: iverilog -g2012 -o sim *.v && vvp -n sim
// It prints LOOKUP <address> <byte> <tile> for each turn of the machine.
// Add +vcd to the vvp command to write the waveform to game.vcd.
`timescale 1ns / 1ps

module game;
  bench #({settings}) bench ();

  initial begin
    if ($test$plusargs(\"vcd\")) begin
      $dumpfile(\"game.vcd\");
      $dumpvars(1, bench.board);
    end
    bench.new_game;
{moves}    #1000 $finish(0);
  end
endmodule
"
    )
}
