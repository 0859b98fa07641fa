//! The verdict on the machine, and its image read as a table.

use std::cell::OnceCell;

use chip::Timing;
use game::{Address, Player};
use machine::{
    Setup,
    verify::{self, Report},
};
use rom::{Census, Layout, StoredTable, report::Grader};
use table::chart::Charts;

use super::Session;

pub(super) struct Analysis {
    /// The hardware, and whose starts were tested.
    subject: (Setup, Option<Player>),
    report: Report,
    timing: Option<Timing>,
    layout: Option<Layout>,
    filler: u8,
    charts: OnceCell<Charts>,
    census: OnceCell<Census>,
}

impl Session {
    fn subject(&self) -> (Setup, Option<Player>) {
        (Setup { first: Player::default(), spin: Setup::USUAL_SPIN, ..self.setup() }, self.tested)
    }

    /// Plays every game again if the hardware on view has changed, so that no view has to.
    pub(crate) fn analyse(&mut self) {
        if self.analysis.get().is_some_and(|old| old.subject != self.subject()) {
            self.analysis.take();
        }
        self.analysis();
    }

    fn analysis(&self) -> &Analysis {
        self.analysis.get_or_init(|| {
            let ((setup, first), socket) = (self.subject(), &self.socket);
            let grader = |setup| Grader { first, ..socket.fit.grader(setup, socket.dump.as_ref()) };
            let original = Setup { image: socket.fit.image.clone(), ..setup.clone() };
            let mut report =
                verify::examine(&setup, &grader(&setup)).expect("every fault names a net");
            if socket.edits > 0 {
                // The user's own edits are no fault of the chip.
                report.image.diagnosis = verify::diagnose(&original, &grader(&original));
            }
            let layout =
                setup.rig.table_layout(setup.encoding).ok().or(report.layout_in_play.take());
            let (filler, (charts, census)) = (Census::of(&setup.image).filler, Default::default());
            let (subject, timing) = (self.subject(), setup.timing());
            Analysis { subject, report, timing, layout, filler, charts, census }
        })
    }

    /// The result of playing every game on the hardware on view.
    pub(crate) fn report(&self) -> &Report {
        &self.analysis().report
    }

    /// What the datasheets guarantee of the hardware on view, if it has a clock.
    pub(crate) fn timing(&self) -> Option<&Timing> {
        self.analysis().timing.as_ref()
    }

    /// The image as the board reads it, unless no table can be read from this board.
    pub(crate) fn table(&self) -> Option<StoredTable<'_>> {
        Some(StoredTable { image: &self.socket.image, layout: self.analysis().layout.as_ref()? })
    }

    /// The discs that form an address. Where several positions do, one of this game's comes first.
    pub(crate) fn discs_at(&self, address: u32) -> Option<Address> {
        let layout = self.table()?.layout;
        let looked_up = self.now().lookups().iter().rev().map(|lookup| lookup.discs);
        let mut of_game = looked_up.chain([self.now().discs()]);
        of_game
            .find(|&it| layout.address(it) == Some(address))
            .or_else(|| layout.discs(address as usize))
    }

    pub(crate) fn charts(&self) -> Option<&Charts> {
        self.table().map(|table| self.analysis().charts.get_or_init(|| table.charts()))
    }

    /// What each pattern of discs reads.
    pub(crate) fn census(&self) -> Option<&Census> {
        self.table().map(|table| self.analysis().census.get_or_init(|| table.census()))
    }

    /// The byte that stands for nothing in this image.
    pub(crate) fn filler(&self) -> u8 {
        self.analysis().filler
    }
}
