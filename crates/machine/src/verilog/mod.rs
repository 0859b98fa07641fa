//! A board as Verilog, with its image and a test bench that plays one game.
//!
//! The wiring is generated from the netlist that the simulator runs. The cells and the bench are
//! written by hand and share no code with it, so that another simulator can check ours.

mod module;

use board::FaultError;
use chip::Time;
use game::{Player, Tile};
use itertools::Itertools;
use rom::{Image, format::Format};

use crate::{Machine, Setup};

/// The files for one folder, each as its name and its content.
///
/// There, `iverilog -g2012 -o sim *.v && vvp -n sim` plays the human's `tiles`. They are not
/// checked here: the bench stops with an error at one that cannot be played.
pub fn export(setup: &Setup, tiles: &[Tile]) -> Result<Vec<(String, Vec<u8>)>, FaultError> {
    let ports = setup.sound_netlist().ports();
    let bench = match (ports.scan, ports.clock) {
        (Some(_), _) => include_str!("bench/scan.v"),
        (None, Some(_)) => include_str!("bench/repeat.v"),
        (None, None) => include_str!("bench/rest.v"),
    };
    // A bench cannot look ahead to find how long to wait for the lamps, so it is told.
    let mut machine = Machine::new(setup)?;
    machine.play_all(tiles.iter().copied());
    let image = Image::padded(setup.image.bytes(), setup.rig.capacity(), Image::ERASED);
    let mut files = vec![
        ("game.v".to_owned(), game(setup, tiles, machine.lamp_delay()).into()),
        ("bench.v".to_owned(), bench.into()),
        ("hand.vh".to_owned(), include_str!("bench/hand.vh").into()),
        ("board.v".to_owned(), module::write(setup)?.into()),
        ("rom.mem".to_owned(), Format::Memh.write(&image)),
    ];
    let modules = setup.sound_netlist().parts().iter().flat_map(|part| part.identity.verilog());
    files.extend(modules.map(|(module, source)| (format!("{module}.v"), source.into())));
    Ok(files.into_iter().unique_by(|(name, _)| name.clone()).collect())
}

/// The top module, which sets the bench up and plays the tiles.
fn game(setup: &Setup, tiles: &[Tile], lamp_delay: Time) -> String {
    let mut settings = format!(".MACHINE_STARTS({})", u8::from(setup.first == Player::Machine));
    let ports = setup.sound_netlist().ports();
    if ports.scan.is_none() {
        settings += &format!(", .PATIENCE({})", ports.patience.nanos());
    }
    if ports.has_buttons {
        settings += ", .BUTTONS(1)";
    }
    if let Some(step) = ports.wheel.filter(|_| setup.first == Player::Machine) {
        settings += &format!(", .SPIN_TIME({})", step.nanos() * f64::from(setup.spin));
    }
    if ports.clock.is_some() {
        let period = setup.clock.period();
        let high = Time::from_picos(period.picos() / 2);
        let (high, low) = (high.nanos(), (period - high).nanos());
        settings += &format!(", .CLOCK_HIGH({high:.3}), .CLOCK_LOW({low:.3})");
        settings += &match ports.scan {
            Some(scan) => {
                format!(", .SCAN({}), .LAMP_DELAY({})", scan.cycles, lamp_delay.nanos())
            }
            None => format!(", .QUARTER({:.3})", Time::from_picos(period.picos() / 4).nanos()),
        };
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
