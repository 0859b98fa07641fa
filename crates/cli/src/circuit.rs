//! The flags that choose the hardware, and the tiles that are played on it.

use anyhow::{Context, bail, ensure};
use board::Fault;
use chip::{Frequency, SpeedGrade};
use game::{Player, Tile};
use machine::{Fit, Rig, Setup};

use crate::{board_args::BoardArgs, choice::one_of, files::Files, image_args::RomArgs};

// The board, and what is wrong with it.
#[derive(clap::Args)]
#[command(next_help_heading = "Circuit")]
pub(crate) struct CircuitArgs {
    #[command(flatten)]
    pub(crate) board: BoardArgs,

    /// The clock's frequency, such as 11MHz or 500kHz [default: the board's, 1MHz on ours]
    #[arg(long, value_name = "FREQUENCY", allow_hyphen_values = true)]
    clock: Option<Frequency>,

    /// A W27C020's speed grade, as its access time in nanoseconds: 70, 90 or 120 [default: 120]
    #[arg(long, value_name = "NS", allow_hyphen_values = true)]
    grade: Option<SpeedGrade>,

    /// A held net (A6=0, D2=1), swap:A3,A5, bridge:A3,A4, a lifted pin (open:U11.9) or sensors:mirrored; may be repeated
    ///
    /// A swap exchanges the two nets' drivers. Where bridged outputs disagree, low is assumed to win.
    /// The sensors may be exchanged, inverted, mirrored, keypad, columns or backwards.
    #[arg(long = "fault", value_name = "FAULT")]
    faults: Vec<Fault>,
}

impl CircuitArgs {
    /// An image in that hardware, with the human to start. The faults are checked against it.
    pub(crate) fn setup(&self, board: &Rig, fit: Fit) -> anyhow::Result<Setup> {
        let mut setup = fit.into_setup(board.clone());
        ensure!(
            self.grade.is_none() || board.board().grade().is_some(),
            "--grade is for a W27C020 of 70 to 120 ns: this board's memory takes its speed from its value, as in AT28C256-15"
        );
        (setup.clock, setup.grade) =
            (self.clock.unwrap_or(setup.clock), self.grade.unwrap_or(setup.grade));
        setup.faults.clone_from(&self.faults);
        let netlist = setup.sound_netlist();
        let spelt =
            |fault: &Fault| fault.spelt(netlist).with_context(|| format!("--fault {fault}"));
        let faults = self.faults.iter().map(spelt).collect::<anyhow::Result<Vec<_>>>()?;
        for (index, fault) in faults.iter().enumerate().filter(|(_, fault)| fault.is_held()) {
            let opposite = Fault::held(fault.net(), !fault.is_high());
            if let Some(other) = faults[..index].iter().position(|it| *it == opposite) {
                let [other, fault] = [other, index].map(|at| &self.faults[at]);
                bail!("--fault {other} and --fault {fault} hold one net at both levels");
            }
        }
        setup.netlist()?;
        Ok(setup)
    }
}

/// Refuses to let the machine start on a board that has no switch for it.
pub(crate) fn ensure_can_start(setup: &Setup, first: Player) -> anyhow::Result<()> {
    let has_switch = setup.sound_netlist().ports().has_first();
    ensure!(
        has_switch || first == Player::Human,
        "only the human can start on this board: its file gives no game.first"
    );
    Ok(())
}

// Everything that is chosen before a game.
#[derive(clap::Args)]
pub(crate) struct GameArgs {
    /// Who starts
    #[arg(long, value_name = "WHO", default_value_t)]
    #[arg(ignore_case = true, value_parser = one_of(&Player::BOTH))]
    first: Player,
    /// With --first machine on a board that has a wheel, stop the wheel on this tile in the first game
    ///
    /// Without it, play goes by your timing, and other commands stop the wheel after five steps.
    /// `none` is a moment at which a faulty wheel asks for no tile.
    #[arg(long, value_name = "TILE")]
    pub(crate) opening: Option<String>,
    #[command(flatten)]
    pub(crate) rom: RomArgs,

    #[command(flatten)]
    pub(crate) circuit: CircuitArgs,
}

impl GameArgs {
    pub(crate) fn setup(&self, files: &mut Files) -> anyhow::Result<Setup> {
        let board = self.circuit.board.board(files)?;
        let is_named = self.circuit.board.named().is_some();
        self.with_image(&board, self.rom.fit(files, &board, is_named)?)
    }

    /// The setup with an image that has already been read.
    pub(crate) fn with_image(&self, board: &Rig, fit: Fit) -> anyhow::Result<Setup> {
        let mut setup = self.circuit.setup(board, fit)?;
        ensure_can_start(&setup, self.first)?;
        setup.first = self.first;
        if let Some(opening) = &self.opening {
            setup.spin = spin_to(&setup, opening).context("--opening")?;
        }
        Ok(setup)
    }
}

fn spin_to(setup: &Setup, opening: &str) -> anyhow::Result<u32> {
    let tile = if opening.eq_ignore_ascii_case("none") { None } else { Some(opening.parse()?) };
    ensure!(
        setup.rig.ports().wheel.is_some(),
        "the {} board has no wheel, so its opening is in its image: try --board static",
        setup.rig
    );
    ensure!(
        setup.first == Player::Machine,
        "the wheel opens only when the machine starts: add --first machine"
    );
    setup.stops()?.spin_to(tile).with_context(|| match tile {
        Some(tile) => format!("this wheel never stops on tile {tile}"),
        None => "this wheel always stops on a tile".to_owned(),
    })
}

// The human's side of a game.
#[derive(clap::Args)]
pub(crate) struct TileArgs {
    /// The human's tiles, 1 to 9 row by row, as 7 4 or 7,4 or X7,4
    #[arg(value_name = "TILE")]
    words: Vec<String>,
}

impl TileArgs {
    pub(crate) fn tiles(&self) -> anyhow::Result<Vec<Tile>> {
        Ok(Tile::parse_list(&self.words.join(" "))?)
    }
}
