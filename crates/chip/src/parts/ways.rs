//! What a part's pins do to one another.

use std::sync::Arc;

use super::{PartType, Pin};
use crate::{
    Level, Word,
    cells::{Kind, expression::Expression, logic::Equations},
    level::each_line,
};

/// What a control pin does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control {
    /// It makes the part store its inputs.
    Clock,
    /// It clears, presets or loads what is stored, whatever the clock does.
    Reset,
    /// While it is high, the outputs of a memory, a latch or a flip-flop float.
    OutputEnable,
}

/// What a gate computes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each is named as it is known")]
pub enum Function {
    And,
    Nand,
    Or,
    Nor,
    Xor,
}

/// A way by which an input can change an output.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Way<'a> {
    pub(crate) input: &'a Pin,
    pub(crate) output: &'a Pin,
    pub(crate) how: How<'a>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum How<'a> {
    Direct,
    /// The input is a clock or a latch's enable, and acts as it goes to this level.
    Strobe(bool),
    /// The input is taken when this strobe goes to this level.
    Data((&'a Pin, bool)),
    /// The input passes while this latch's enable is high.
    Latched(&'a Pin),
}

impl PartType {
    /// What one of its pins controls, if it is a clock, a reset or an output enable.
    pub fn control(&self, pin: &Pin) -> Option<Control> {
        let line = 1 << pin.input?;
        let Some(Equations { stored, .. }) = self.equations().map(Arc::as_ref) else {
            return match self.kind()?.ports()[pin.port.0].0 {
                "CLK" => Some(Control::Clock),
                "/CLR" | "/PRE" => Some(Control::Reset),
                "/OE" | "/CE" => Some(Control::OutputEnable),
                _ => None,
            };
        };
        if stored.iter().any(|bit| bit.clock.lines() & line != 0) {
            return Some(Control::Clock);
        }
        stored.iter().any(|bit| bit.force.controls() & line != 0).then_some(Control::Reset)
    }

    /// The outputs that an input can change.
    pub fn outputs_of(&self, input: &Pin) -> Vec<&Pin> {
        self.ways().into_iter().filter(|way| way.input == input).map(|way| way.output).collect()
    }

    /// Whether an output can be low, high or floating. `tie` gives the level of each input that is on a rail.
    pub fn can_be(&self, output: &Pin, level: Level, tie: impl Fn(&Pin) -> Option<bool>) -> bool {
        let Some(line) = output.output() else { return false };
        let Some(equations) = self.equations() else {
            let mut enables =
                self.pins().iter().filter(|pin| self.control(pin) == Some(Control::OutputEnable));
            return level != Level::Floating || enables.any(|pin| tie(pin) != Some(false));
        };
        let tied = self.inputs().iter().map(|pin| tie(pin).map_or(Level::Unknown, Level::from));
        let stored = Word::all(u32::MAX >> equations.inputs, Level::Unknown);
        equations.outputs[line].can_be(level, equations.lines(tied.collect(), stored))
    }

    /// If it is only gates that share no pin: what they compute, and each one's inputs and then its output.
    /// An open collector counts as high while it lets go.
    pub fn gates(&self) -> Option<(Function, Vec<Vec<&Pin>>)> {
        let equations = self.equations().filter(|it| it.stored.is_empty())?;
        let (inputs, counts) =
            (self.inputs(), equations.outputs.iter().map(|it| it.lines().count_ones()));
        if counts.clone().sum::<u32>() != u32::from(equations.inputs) || counts.max()? > 8 {
            return None;
        }
        let computes = |function: &Function| {
            equations.outputs.iter().all(|output| {
                let lines: Vec<_> = each_line(output.lines()).collect();
                (0..1u32 << lines.len()).all(|bits| {
                    let levels = Word::known(each_line(bits).map(|at| 1 << lines[at]).sum());
                    let (any, all) = (bits != 0, bits + 1 == 1 << lines.len());
                    let expected =
                        [all, !all, any, !any, bits.count_ones() % 2 == 1][*function as usize];
                    (output.level(levels) != Level::Low) == expected
                })
            })
        };
        let function = [Function::Or, Function::Nor, Function::And, Function::Nand, Function::Xor]
            .into_iter()
            .find(computes)?;
        let gate = |(logic, output): (&Expression, _)| {
            each_line(logic.lines()).map(|line| &inputs[line]).chain([output]).collect()
        };
        Some((function, equations.outputs.iter().zip(self.outputs()).map(gate).collect()))
    }

    /// The places among its pins of the ends of each way, and whether its input counts only at a clock's edge.
    pub(crate) fn joins(&self) -> &[([usize; 2], bool)] {
        let join = |way: Way<'_>| {
            (
                [way.input, way.output].map(|pin| usize::from(pin.number) - 1),
                matches!(way.how, How::Data(_)),
            )
        };
        self.0.joins.get(|| self.ways().into_iter().map(join).collect())
    }

    pub(crate) fn ways(&self) -> Vec<Way<'_>> {
        let (inputs, mut ways) = (self.inputs(), Vec::new());
        for (line, output) in self.outputs().iter().enumerate() {
            let feeds = match self.equations() {
                Some(equations) => feeds_by_equation(equations, inputs, line),
                None => self.feeds_in_cell(inputs, output),
            };
            ways.extend(feeds.into_iter().map(|(input, how)| Way { input, output, how }));
        }
        ways
    }

    /// Each port's pins are shared out evenly among the lanes. A memory has just one.
    fn feeds_in_cell<'a>(&self, inputs: &'a [Pin], output: &Pin) -> Vec<(&'a Pin, How<'a>)> {
        let count = |port| inputs.iter().filter(|pin| pin.port.0 == port).count();
        let is_in_lane = |pin: &&Pin| {
            self.is_memory() || output.port.1 * count(pin.port.0) / count(0) == pin.port.1
        };
        let own: Vec<_> = inputs.iter().filter(is_in_lane).collect();
        let how = |pin: &Pin| match (self.kind(), pin.port.0) {
            (Some(Kind::FlipFlop), 0) => How::Data((own[1], true)),
            (Some(Kind::Latch), 0) => How::Latched(own[1]),
            (Some(Kind::FlipFlop | Kind::Latch), 1) => How::Strobe(true),
            _ => How::Direct,
        };
        own.iter().map(|&pin| (pin, how(pin))).collect()
    }
}

fn feeds_by_equation<'a>(
    equations: &Equations,
    inputs: &'a [Pin],
    output: usize,
) -> Vec<(&'a Pin, How<'a>)> {
    let pins =
        |lines: u32| each_line(lines & equations.input_lines()).map(|line| (line, &inputs[line]));
    let mut all: Vec<_> =
        pins(equations.outputs[output].lines()).map(|(_, pin)| (pin, How::Direct)).collect();
    for stored in each_line(equations.stored_behind[output]).map(|bit| &equations.stored[bit]) {
        let mut feeds: Vec<_> =
            pins(stored.force.lines()).map(|(_, pin)| (pin, How::Direct)).collect();
        for (line, strobe) in pins(stored.clock.lines()) {
            let while_high =
                Word::all(u32::MAX, Level::Unknown).replace(1 << line, Word::known(1 << line));
            let acts_high = stored.clock.level(while_high) != Level::Low;
            let data = pins(stored.next.lines() & !stored.clock.lines());
            feeds.extend(
                data.map(|(_, pin)| (pin, How::Data((strobe, acts_high))))
                    .chain([(strobe, How::Strobe(acts_high))]),
            );
        }
        feeds.retain(|feed| !all.contains(feed));
        all.extend(feeds);
    }
    all
}
