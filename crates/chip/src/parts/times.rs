//! A part's times in one family, and the cell that has them.

use std::{collections::BTreeMap, sync::Arc};

use super::{
    Control, EntryError, How, Identity, Pin,
    entry::{Figures, error, names},
};
use crate::{
    Time,
    cells::{
        Cell, Kind, flip_flop, latch,
        logic::{Spans, Timed},
        memory,
    },
};

/// A kind of time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Span {
    Delay,
    Setup,
    Hold,
    Pulse,
}

/// Each time, with the inputs and the outputs that it is for. One for fewer pins comes first.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Times(Vec<(Span, [u64; 2], Time)>);

impl Times {
    /// Reads keys such as `setup`, `delay A0..2` and `delay CLK to RCO`.
    pub(super) fn read(figures: &Figures, pins: &[Pin]) -> Result<Self, EntryError> {
        let mut times = Vec::new();
        for (key, nanos) in figures {
            let words = names(key.get_ref()).map_err(|cause| error(nanos, cause))?;
            let span = match words.first().map(String::as_str) {
                Some("DELAY") => Span::Delay,
                Some("SETUP") => Span::Setup,
                Some("HOLD") => Span::Hold,
                Some("PULSE") => Span::Pulse,
                _ => {
                    return Err(error(
                        nanos,
                        "a time is delay, setup, hold or pulse, and then any pins that it is for",
                    ));
                }
            };
            let mut ends = [u64::MAX; 2];
            for (end, names) in ends
                .iter_mut()
                .zip(words[1..].splitn(2, |word| word == "TO"))
                .filter(|(_, names)| !names.is_empty())
            {
                let bit = |name: &String| {
                    pins.iter()
                        .find(|pin| pin.name == *name)
                        .map(Pin::bit)
                        .ok_or_else(|| error(nanos, format!("there is no pin {name:.20?}")))
                };
                *end =
                    names.iter().try_fold(0, |all, name| Ok::<_, EntryError>(all | bit(name)?))?;
            }
            if !(0.0..=1e4).contains(nanos.get_ref()) {
                return Err(error(nanos, "a time is from 0 to 10000 ns"));
            }
            times.push((span, ends, Time::from_picos((nanos.get_ref() * 1e3).round() as i64)));
        }
        if !times.iter().any(|&(span, ends, _)| (span, ends) == (Span::Delay, [u64::MAX; 2])) {
            return Err(
                "times need a delay with no pins, for every path that has none of its own".into()
            );
        }
        times.sort_by_key(|(_, [from, to], _)| from.count_ones() + to.count_ones());
        Ok(Self(times))
    }
}

impl Identity {
    /// One of its times, for an input and perhaps an output. A rule that its entry leaves out takes no time.
    pub(crate) fn time(&self, span: Span, input: &Pin, output: Option<&Pin>) -> Time {
        let ends = [input.bit(), output.map_or(u64::MAX, Pin::bit)];
        let fits = |(own, pins, _): &&(Span, [u64; 2], Time)| {
            *own == span && pins[0] & ends[0] != 0 && pins[1] & ends[1] != 0
        };
        self.times()
            .and_then(|times| times.0.iter().find(fits))
            .map_or(Time::ZERO, |&(.., time)| time)
    }

    /// The delay from an input to an output. `access` chooses a memory's speed grade.
    pub(crate) fn delay(&self, input: &Pin, output: &Pin, access: Time) -> Time {
        match input.name() {
            "/OE" if self.is_memory() => memory::grade(&self.part_type.0.grades, access).enable,
            _ if self.is_memory() => access,
            _ => self.time(Span::Delay, input, Some(output)),
        }
    }

    /// The delay from a latch's enable or a flip-flop's clock, and its setup time.
    pub fn delay_and_setup(&self) -> [Time; 2] {
        [self.longest(Span::Delay, &["CLK", "LE"]), self.longest(Span::Setup, &["D"])]
    }

    /// Its longest delay or rule.
    pub(crate) fn slowest(&self) -> Time {
        let listed = self.times().into_iter().flat_map(|times| &times.0).map(|&(.., time)| time);
        listed.chain(self.timing().map(|it| it.access)).max().unwrap_or_default()
    }

    /// The longest time of any pin with one of these stems.
    fn longest(&self, span: Span, stems: &[&str]) -> Time {
        let pins = self.part_type.pins().iter().filter(|pin| stems.contains(&&*pin.stem()));
        pins.map(|pin| self.time(span, pin, None)).max().unwrap_or_default()
    }

    /// Its cell, with the times that are simulated.
    pub(crate) fn cell(&self) -> Cell {
        let sheet = &self.part_type.0;
        let family = sheet.times.iter().position(|it| it.as_ref() == self.times()).unwrap_or(0);
        sheet.cells[family].get(|| self.new_cell()).clone()
    }

    fn new_cell(&self) -> Cell {
        let [(clock_to_q, setup), (enable, hold)] = [
            self.delay_and_setup().into(),
            (self.longest(Span::Delay, &["/OE"]), self.longest(Span::Hold, &["D"])),
        ];
        let pulse = self.longest(Span::Pulse, &["CLK", "LE"]);
        match self.part_type.kind() {
            Some(Kind::FlipFlop) => Cell::FlipFlop(flip_flop::Timing {
                clock_to_q,
                reset_to_q: Some(self.longest(Span::Delay, &["/CLR", "/PRE"]))
                    .filter(|&it| it > Time::ZERO)
                    .unwrap_or(clock_to_q),
                enable,
                setup,
                hold,
                clock_pulse: pulse,
                reset_pulse: self.longest(Span::Pulse, &["/CLR", "/PRE"]),
            }),
            Some(Kind::Latch) => Cell::Latch(latch::Timing {
                data_to_q: self.longest(Span::Delay, &["D"]),
                le_to_q: clock_to_q,
                enable,
                setup,
                hold,
                pulse,
            }),
            Some(Kind::Memory) => Cell::Memory(self.part_type.0.grades.clone()),
            Some(Kind::Timer) => Cell::Timer(Default::default()),
            None => Cell::Logic(self.timed().expect("a part with no cell has equations")),
        }
    }

    pub(super) fn timed(&self) -> Option<Arc<Timed>> {
        let (part, ways) = (&self.part_type, self.part_type.ways());
        let spans = |span, pins: &mut dyn Iterator<Item = &Pin>, output| -> Spans {
            let mut lines = BTreeMap::new();
            pins.for_each(|pin| {
                *lines.entry(self.time(span, pin, output)).or_insert(0) |=
                    1 << pin.input.unwrap_or(0)
            });
            lines.into_iter().collect()
        };
        let delays = |output| {
            let own =
                ways.iter().filter(|way| way.output == output && !matches!(way.how, How::Data(_)));
            spans(Span::Delay, &mut own.map(|way| way.input), Some(output))
        };
        let inputs = part.inputs();
        let data = || inputs.iter().filter(|pin| part.control(pin) != Some(Control::Clock));
        Some(Arc::new(Timed {
            equations: part.equations()?.clone(),
            reads: part
                .equations()?
                .stored
                .iter()
                .map(|it| [it.clock.lines(), it.next.lines(), it.controls()])
                .collect(),
            delays: part.outputs().iter().map(delays).collect(),
            setup: spans(Span::Setup, &mut data(), None),
            hold: spans(Span::Hold, &mut data(), None),
            pulse: spans(Span::Pulse, &mut inputs.iter(), None),
        }))
    }
}
