//! How a dump plays, and why.
//!
//! ```
//! use rom::{Encoding, Strategy, grade::Verdict, report::Exam};
//!
//! let mut image = Strategy::Classic.image();
//! image.set("8264".parse()?, 0x05);
//! let report = Exam::new(&image, Encoding::Tile).on_table();
//! assert_eq!(report.moves, Verdict::Faulty);
//! assert_eq!(report.findings[0].title(), "Stalls after X4,7");
//! assert_eq!(report.diagnosis[0].kind(), "bit-errors");
//! # Ok::<(), game::ParseError>(())
//! ```

mod hint;

use game::{Address, Player, Position, Tile};
pub use hint::Hint;

use crate::{
    Encoding, Image, Strategy,
    diagnosis::{self, Diagnosis, Suspect},
    format::Dump,
    grade::{Counts, Finding, Flaw, Grade, Opponent, Table, Verdict},
    layout::Layout,
};

/// An image to be tested, and how to test it.
#[derive(Clone, Copy, Debug)]
pub struct Exam<'a> {
    table: Table<'a>,
    only: Option<Player>,
    against: Option<&'a Image>,
    file: Option<&'a Dump>,
    chip: Chip<'a>,
    /// Whether the machine can be made to start.
    can_start: bool,
    /// Whether the image is a table of replies to positions, so that it can be judged by itself.
    is_table: bool,
    /// Whether somebody has just made it, so that it is not a dump that may have been damaged.
    is_handmade: bool,
    /// The encoding that its bytes seem to be in.
    detected: Encoding,
}

/// The chip that an image is in.
#[doc(hidden)]
#[derive(Clone, Copy, Debug)]
pub struct Chip<'a> {
    /// How many bytes it holds.
    pub size: usize,
    /// The address at which the image starts.
    pub base: u32,
    /// The half that the board never reads, if that differs from the image.
    pub unread: Option<&'a Image>,
    /// The length of its dump, if that stops early.
    pub length: Option<usize>,
}

impl<'a> Exam<'a> {
    /// A test with each side starting, of an image that need not have come from a file.
    pub fn new(image: &'a Image, encoding: Encoding) -> Self {
        Self {
            table: Table::new(image, encoding),
            only: None,
            against: None,
            file: None,
            chip: Chip { size: Address::COUNT, base: 0, unread: None, length: None },
            can_start: true,
            is_table: true,
            is_handmade: false,
            detected: encoding,
        }
    }

    /// Tests only the games that one side starts.
    #[must_use]
    pub fn with_first(self, first: impl Into<Option<Player>>) -> Self {
        Self { only: first.into(), ..self }
    }

    /// Names the image that this one should equal, in place of the nearest built-in one.
    #[must_use]
    pub fn with_reference(self, reference: impl Into<Option<&'a Image>>) -> Self {
        Self { against: reference.into(), ..self }
    }

    /// Names the file that the image came from, so that its length and its other banks count.
    #[must_use]
    pub fn with_file(self, file: impl Into<Option<&'a Dump>>) -> Self {
        let file = file.into();
        Self { file, chip: Chip { length: file.and_then(Dump::short_length), ..self.chip }, ..self }
    }

    /// Leaves out what a board cannot do: start, or look its moves up by the position.
    #[doc(hidden)]
    #[must_use]
    pub fn on_board(self, can_start: bool, is_table: bool) -> Self {
        Self { can_start, is_table, ..self }
    }

    /// Leaves out the search for damage, unless there is a reference to compare with.
    #[doc(hidden)]
    #[must_use]
    pub fn handmade(self) -> Self {
        Self { is_handmade: true, ..self }
    }

    /// Says which encoding the bytes seem to be in, so that the report can suggest it.
    #[must_use]
    pub fn detected_as(self, detected: Encoding) -> Self {
        Self { detected, ..self }
    }

    /// Describes a chip that is not of 256 KiB.
    #[doc(hidden)]
    #[must_use]
    pub fn in_chip(self, chip: Chip<'a>) -> Self {
        Self { chip, ..self }
    }

    /// Reads the image as a board with this layout does.
    #[doc(hidden)]
    #[must_use]
    pub fn laid_out(self, layout: &'a Layout, upper: Option<&'a Image>) -> Self {
        Self { table: self.table.laid_out(layout, upper), ..self }
    }

    /// The image.
    pub fn image(&self) -> &'a Image {
        self.table.image()
    }

    /// The encoding.
    pub fn encoding(&self) -> Encoding {
        self.table.encoding()
    }

    /// Plays every game against the bare table.
    pub fn on_table(&self) -> ImageReport {
        self.run(|_| self.table)
    }

    /// Plays every game against whatever holds the image. `start` makes it ready for a game.
    ///
    /// The diagnosis is of the image alone, so it never blames a dump for a fault in the circuit.
    pub fn run<O: Opponent>(&self, mut start: impl FnMut(Player) -> O) -> ImageReport {
        let sides = self.sides();
        let played: Vec<_> =
            sides.clone().map(|first| (first, Grade::of(start(first), first))).collect();
        let bare: Vec<_> = sides.map(|first| (first, Grade::of(self.table, first))).collect();
        let counts = |side| played.iter().find(|(first, _)| *first == side).map(|it| it.1.counts);
        let (human_first, machine_first) = (counts(Player::Human), counts(Player::Machine));
        let verdict = worst(&played);

        let (diagnosis, hints) = match self.is_table {
            true => self.explain(verdict, &bare),
            false => (
                Vec::new(),
                self.against
                    .map(|_| Hint::Unmatched { differing: self.differing() })
                    .into_iter()
                    .collect(),
            ),
        };

        let mut findings: Vec<_> = played.into_iter().flat_map(|it| it.1.findings).collect();
        findings.sort_by(Finding::cmp_urgency);
        let encoding = self.encoding();
        ImageReport {
            moves: verdict,
            encoding,
            human_first,
            machine_first,
            findings,
            diagnosis,
            hints,
        }
    }

    /// The causes of a verdict, and what else is worth saying about it.
    fn explain(&self, verdict: Verdict, bare: &[(Player, Grade)]) -> (Vec<Diagnosis>, Vec<Hint>) {
        if self.is_handmade && self.against.is_none() {
            let hints = self.hints(verdict, bare, &[]).into_iter();
            return (
                Vec::new(),
                hints.filter(|it| !matches!(it, Hint::OtherEncoding { .. })).collect(),
            );
        }
        // Nothing is wrong with a chip that has room to spare.
        if let Some(hint) = self.image().blank().and_then(|_| self.other_bank()) {
            return (Vec::new(), vec![hint]);
        }
        let is_misplaced = |half: &Image| self.image().blank().is_some() && half.blank().is_none();
        if self.chip.unread.is_some_and(is_misplaced) {
            return (Vec::new(), vec![Hint::OtherHalf { a18: self.chip.base > 0 }]);
        }
        // If no image suits the board, as when its LEDs are reversed, the fault is not in this one.
        let has_own_image =
            |layout: &Layout| layout.write(Table::new(self.image(), Encoding::Tile)).is_ok();
        let may_be_ours = self.table.layout().is_some() && worst(bare) == Verdict::Faulty;
        if let Some(strategy) = may_be_ours.then(|| diagnosis::builtin(self.image())).flatten() {
            let hint = self
                .table
                .layout()
                .is_some_and(has_own_image)
                .then_some(Hint::NotLaidOut { strategy });
            return (Vec::new(), hint.into_iter().collect());
        }
        let present: Vec<_> = bare.iter().filter(|(first, _)| self.has_opening(*first)).collect();
        let diagnosis = Suspect {
            table: self.table,
            sides: &present.iter().map(|(first, _)| *first).collect::<Vec<_>>(),
            verdict: worst(bare),
            stalls: present.is_empty() || present.iter().any(|(_, grade)| grade.counts.stalls > 0),
            against: self.against,
            file: self.file,
            chip: self.chip,
            passes: &|image| self.passes(image),
        }
        .diagnose();
        let hints = self.hints(verdict, bare, &diagnosis);
        (diagnosis, hints)
    }

    /// Points to a bank of the file that passes or, if this one is blank, to any that is not.
    fn other_bank(&self) -> Option<Hint> {
        let others = || self.file.into_iter().flat_map(Dump::other_banks);
        let is_blank = |image: &Image| image.blank().is_some();
        let passing = others().find(|(_, image)| self.passes(image));
        let programmed = || others().find(|(_, image)| is_blank(self.image()) && !is_blank(image));
        let (bank, _) = passing.or_else(programmed)?;
        Some(Hint::OtherBank { bank, passes: passing.is_some() })
    }

    /// Whether another part of the file holds a table that passes, for the sides that it has.
    fn passes(&self, image: &Image) -> bool {
        let mut exam = Exam::new(image, Encoding::detect(image)).with_first(self.only);
        if let Some(layout) = self.table.layout() {
            exam = exam.laid_out(layout, None).on_board(self.can_start, true);
        }
        let sides = exam.sides().filter(|&first| exam.has_opening(first));
        let verdicts = sides.map(|first| Grade::of(exam.table, first).counts.verdict());
        verdicts.max().is_some_and(|verdict| verdict != Verdict::Faulty)
    }

    /// The sides that start the games which are tested.
    fn sides(&self) -> impl Iterator<Item = Player> + Clone {
        let possible =
            Player::BOTH.into_iter().filter(|&first| self.can_start || first == Player::Human);
        possible.filter(|&first| self.only.is_none_or(|it| it == first))
    }

    /// How many bytes differ from the reference.
    fn differing(&self) -> usize {
        self.against.map_or(0, |reference| self.image().differing(reference))
    }

    /// Whether the image holds anything for a side's first reply.
    fn has_opening(&self, first: Player) -> bool {
        let holds = |position: Position| match self.table.byte(position.address()) {
            _ if self.table.layout().is_some() => self.table.tile(position).is_some(),
            0 => self.encoding() == Encoding::OneHot,
            byte => byte != Image::ERASED,
        };
        match first {
            Player::Human => Tile::all().any(|tile| holds(Position::EMPTY.with(first, tile))),
            Player::Machine => holds(Position::EMPTY),
        }
    }

    fn hints(&self, verdict: Verdict, bare: &[(Player, Grade)], found: &[Diagnosis]) -> Vec<Hint> {
        let on_table = worst(bare);
        let mut hints = Vec::new();
        if verdict > on_table {
            hints.push(Hint::Circuit { table: on_table });
        }
        if on_table == Verdict::Faulty {
            hints.extend(self.other_bank());
            hints.extend(self.coverage(bare));
            if let [a, b] = bare {
                let lone = [(a, b), (b, a)].into_iter().find(|((_, grade), (other, _))| {
                    grade.counts.verdict() != Verdict::Faulty && !self.has_opening(*other)
                });
                hints.extend(lone.map(|((first, _), _)| Hint::OneSided { first: *first }));
            }
            if diagnosis::is_built_from(self.table, Strategy::Beatable) {
                hints.push(Hint::Beatable);
            }
            let passes = |&encoding: &Encoding| {
                let table = Table::new(self.image(), encoding);
                let passes = |first| Grade::of(table, first).counts.verdict() != Verdict::Faulty;
                encoding != self.encoding() && bare.iter().all(|(first, _)| passes(*first))
            };
            let other = Encoding::ALL
                .iter()
                .copied()
                .find(passes)
                .filter(|_| self.table.layout().is_none());
            match other {
                Some(encoding) => hints.push(Hint::OtherEncoding { encoding, passes: true }),
                None if self.detected != self.encoding() => {
                    hints.push(Hint::OtherEncoding { encoding: self.detected, passes: false });
                }
                None => {}
            }
        }
        if self.against.is_some() && found.is_empty() {
            hints.push(Hint::Compared { differing: self.differing() });
        }
        hints
    }

    /// Notices a file that leaves out half of the addresses or more, as no whole table can.
    fn coverage(&self, bare: &[(Player, Grade)]) -> Option<Hint> {
        let file = self.file.filter(|_| self.table.layout().is_none())?;
        let bytes = file.extent() - file.bank() * Address::COUNT;
        // A table for this circuit that was only cut short plays legally as far as it goes.
        let mut stalls = (bare.iter().filter(|(first, _)| self.has_opening(*first)))
            .flat_map(|(_, grade)| &grade.findings)
            .filter(|finding| finding.kind == Flaw::Stall && finding.address.index() < bytes);
        let foreign = stalls.nth(2).is_some();
        let is_short = file.short_length().is_some();
        (bytes <= Address::COUNT / 2 && (foreign || !is_short))
            .then_some(Hint::Partial { bytes, foreign })
    }
}

fn worst(grades: &[(Player, Grade)]) -> Verdict {
    grades.iter().map(|(_, grade)| grade.counts.verdict()).fold(Verdict::Perfect, Verdict::max)
}

/// How an image played, and why.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ImageReport {
    /// How good its moves are, over every side that was tested.
    pub moves: Verdict,
    /// The encoding that the image was read in.
    pub encoding: Encoding,
    /// The games that the human started, if they were tested.
    pub human_first: Option<Counts>,
    /// The games that the machine started, if they were tested.
    pub machine_first: Option<Counts>,
    /// Every flawed reply, the gravest and then the shortest first.
    pub findings: Vec<Finding>,
    /// The likely causes. A healthy image has none, nor has one that is only badly programmed.
    pub diagnosis: Vec<Diagnosis>,
    /// Other things worth saying.
    pub hints: Vec<Hint>,
}

impl ImageReport {
    /// The counts of each side that was tested.
    pub fn sides(&self) -> impl Iterator<Item = (Player, Counts)> {
        let sides = Player::BOTH.into_iter().zip([self.human_first, self.machine_first]);
        sides.filter_map(|(first, counts)| Some((first, counts?)))
    }

    /// The addresses whose bytes are to blame. An address with two flaws comes twice.
    pub fn faults(&self) -> impl Iterator<Item = (Address, Flaw)> {
        let of_bytes = self.findings.iter().filter(|finding| finding.circuit.is_none());
        of_bytes.map(|finding| (finding.address, finding.kind))
    }

    /// The counts of all the sides together.
    pub fn totals(&self) -> Counts {
        self.sides().fold(Counts::default(), |sum, (_, side)| Counts {
            addresses: sum.addresses + side.addresses,
            wins: sum.wins + side.wins,
            draws: sum.draws + side.draws,
            losses: sum.losses + side.losses,
            stalls: sum.stalls + side.stalls,
            missed_wins: sum.missed_wins + side.missed_wins,
        })
    }
}
