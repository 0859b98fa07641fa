//! Driving and probing a part by pin number. Levels are written as `0`, `1`, `z` and `x`, one for
//! each pin, and times in nanoseconds.

mod parts;

use super::Bench;
use crate::{Astable, Identity, Level, Net, PartType, Time, Wire, Word, netlist::OUTSIDE};

impl Bench {
    pub(crate) fn new(value: &str) -> Self {
        Self::with(value, Vec::new())
    }

    pub(crate) fn timer(times: Astable) -> Self {
        Self::of(Identity::of("555").unwrap(), Some(times), Vec::new())
    }

    pub(crate) fn with(value: &str, memory: Vec<u8>) -> Self {
        Self::of(Identity::of(value).unwrap_or(PartType::adapter().into()), None, memory)
    }

    /// Changes these input pins at the same instant.
    pub(crate) fn set(&mut self, pins: &[u8], levels: &str) -> &mut Self {
        assert_eq!(pins.len(), levels.len());
        let (mut lines, mut word) = (0, Word::default());
        for (&pin, symbol) in pins.iter().zip(levels.chars()) {
            let all = [Level::Low, Level::High, Level::Floating, Level::Unknown];
            let level = all.into_iter().find(|level| level.symbol() == symbol).unwrap();
            let net = self.net(pin);
            assert_eq!(usize::from(net.unit), OUTSIDE, "pin {pin} is an input");
            lines |= 1 << net.line;
            word = word.replace(1 << net.line, Word::all(1 << net.line, level));
        }
        self.engine.set(&self.netlist, OUTSIDE, lines, word);
        self
    }

    pub(crate) fn wait(&mut self, nanos: i64) -> &mut Self {
        self.engine.run_until(&self.netlist, self.engine.now + Time::from_nanos(nanos));
        self
    }

    #[track_caller]
    pub(crate) fn reads(&mut self, pins: &[u8], expected: &str) -> &mut Self {
        let read: String =
            pins.iter().map(|&pin| self.engine.levels.net(self.net(pin)).symbol()).collect();
        assert_eq!(read, expected, "at {}", self.engine.now);
        self
    }

    /// Asserts that the pins change after exactly this delay.
    #[track_caller]
    pub(crate) fn changes(&mut self, pins: &[u8], delay: i64, from: &str, to: &str) -> &mut Self {
        self.wait(delay).reads(pins, from);
        self.engine.run_until(&self.netlist, self.engine.now + Time::from_picos(1));
        self.reads(pins, to)
    }

    /// Asserts the violations so far, each as its rule, its pins and its shortfall.
    #[track_caller]
    pub(crate) fn breaks(&mut self, expected: &[&str]) {
        let found = self.engine.violations.iter().map(|violation| {
            let pins: Vec<_> = violation.pins().map(|pin| pin.number()).collect();
            format!("{} {pins:?} {}", violation.rule, violation.shortfall)
        });
        assert_eq!(found.collect::<Vec<_>>(), expected);
    }

    fn net(&self, number: u8) -> Net {
        match self.netlist.parts()[0].pins().nth(usize::from(number) - 1) {
            Some((_, Wire::Net(net))) => net,
            _ => panic!("pin {number} carries no signal"),
        }
    }
}
