//! An expression over a cell's lines. Its operators treat an unknown level as Verilog's do.

use crate::{Level, Word};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Expression {
    Constant(Word),
    Line(u8),
    /// The number that these lines spell, the highest first.
    Lines(Vec<u8>),
    Not(Box<Self>),
    Binary(Operator, Box<[Self; 2]>),
    /// A condition, what it gives if that holds, and what if not.
    Choice(Box<[Self; 3]>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operator {
    Or,
    Xor,
    And,
    Equal,
    Shift,
    Add,
}

impl Operator {
    /// Each with its sign, from the one that binds least to the one that binds most.
    pub(crate) const ALL: [(Self, &str); 6] = [
        (Self::Or, "|"),
        (Self::Xor, "^"),
        (Self::And, "&"),
        (Self::Equal, "=="),
        (Self::Shift, ">>"),
        (Self::Add, "+"),
    ];

    #[inline(always)]
    fn apply(self, a: Word, b: Word) -> Word {
        let of = |high: u32, low: u32| Word::known(high).with_unknown(!(high | low));
        let differing = a.high() & b.low() | a.low() & b.high();
        match (self, a.value(), b.value()) {
            (Self::Or, ..) => of(a.high() | b.high(), a.low() & b.low()),
            (Self::Xor, ..) => Word::known(differing).with_unknown(a.unknown() | b.unknown()),
            (Self::And, ..) => of(a.high() & b.high(), a.low() | b.low()),
            (Self::Equal, ..) if differing != 0 => Word::known(0),
            (Self::Equal, Some(_), Some(_)) => Word::known(1),
            (Self::Equal, ..) => Word::all(1, Level::Unknown),
            (Self::Shift, _, Some(by @ ..32)) => Word(a.0 >> by).only(u32::MAX >> by),
            (Self::Shift, _, Some(_)) => Word::known(0),
            (Self::Add, Some(a), Some(b)) => Word::known(a.wrapping_add(b)),
            (Self::Shift | Self::Add, ..) => Word::all(u32::MAX, Level::Unknown),
        }
    }
}

impl Expression {
    /// The level of its lowest bit.
    #[inline(always)]
    pub(crate) fn level(&self, lines: Word) -> Level {
        self.value(lines).level(0)
    }

    /// Most of an expression is its leaves, which are not worth a call.
    #[inline(always)]
    fn value(&self, lines: Word) -> Word {
        match *self {
            Self::Constant(word) => word,
            Self::Line(line) => Word(lines.0 >> line).only(1),
            _ => self.work_out(lines),
        }
    }

    fn work_out(&self, lines: Word) -> Word {
        match self {
            Self::Constant(_) | Self::Line(_) => unreachable!("`value` deals with the leaves"),
            Self::Lines(own) => {
                Word(own.iter().fold(0, |word, line| word << 1 | Word(lines.0 >> line).only(1).0))
            }
            Self::Not(inner) => {
                Word::all(1, inner.holds(lines).map_or(Level::Unknown, |it| (!it).into()))
            }
            Self::Binary(operator, sides) => {
                operator.apply(sides[0].value(lines), sides[1].value(lines))
            }
            Self::Choice(parts) => match parts[0].holds(lines) {
                Some(true) => parts[1].value(lines),
                Some(false) => parts[2].value(lines),
                None => parts[1].value(lines).merge(parts[2].value(lines)),
            },
        }
    }

    /// Whether it is other than zero, if that is known.
    #[inline(always)]
    fn holds(&self, lines: Word) -> Option<bool> {
        let value = self.value(lines);
        (value.high() != 0 || value.unknown() == 0).then_some(value.high() != 0)
    }

    /// Whether it can have a level, whatever the unknown lines are.
    pub(crate) fn can_be(&self, level: Level, lines: Word) -> bool {
        match self {
            Self::Choice(parts) => {
                let holds = parts[0].holds(lines);
                holds != Some(false) && parts[1].can_be(level, lines)
                    || holds != Some(true) && parts[2].can_be(level, lines)
            }
            _ if self.level(lines) == Level::Unknown => level != Level::Floating,
            _ => self.level(lines) == level,
        }
    }

    /// The lines that it reads.
    pub(crate) fn lines(&self) -> u32 {
        match self {
            Self::Constant(_) => 0,
            Self::Line(line) => 1 << line,
            Self::Lines(own) => own.iter().fold(0, |all, line| all | 1 << line),
            Self::Not(inner) => inner.lines(),
            Self::Binary(_, sides) => sides[0].lines() | sides[1].lines(),
            Self::Choice(parts) => parts[0].lines() | parts[1].lines() | parts[2].lines(),
        }
    }

    /// The lines that it reads to choose what to give, and not as data to pass on.
    pub(crate) fn controls(&self) -> u32 {
        match self {
            Self::Line(_) | Self::Lines(_) => 0,
            Self::Choice(parts) => parts[0].lines() | parts[1].controls() | parts[2].controls(),
            _ => self.lines(),
        }
    }
}
