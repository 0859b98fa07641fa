//! The causes of a verdict, and what else is worth saying about it.

use game::{Player, Tile, Tiles};
use strings::{count, either};
use table::{
    Entry, Gap, Strategy,
    grade::{Flaw, Score, Verdict},
};

use super::{Grader, Hint, Remedy, worst};
use crate::{
    Encoding, Image, StoredTable,
    diagnosis::{self, Diagnosis, MAX_STUCK, Pinout},
    format::Dump,
};

/// `moves` is the verdict on the games that were played, perhaps through a circuit.
pub(super) fn explain(grader: &Grader<'_>, moves: Verdict) -> (Vec<Diagnosis>, Vec<Hint>) {
    let (chip, size) = (grader.image, grader.image.size());
    let layout = grader.layout;
    let repeats = || chip.bank(0) == chip.bank(1);
    let bank = layout.and_then(|layout| layout.bank().or_else(|| repeats().then_some(0)));
    let Some((layout, bank)) = layout.zip(bank) else {
        let excuse = "No cause is looked for on a board whose address is not its discs: `noughts diff` lists the bytes.";
        let hint = grader.reference.map(|reference| compared(chip, reference, excuse));
        return (Vec::new(), Vec::from_iter(hint));
    };
    let (image, reference) = (chip.bank(bank), grader.reference.map(|it| it.bank(bank)));
    let layout = layout.resized(size.min(Image::BANK));
    let table = StoredTable { image: &image, layout: &layout };
    let file = grader.file.filter(|_| size == Image::BANK);
    let scores = grader.scores(|_| table);
    let base = (bank * Image::BANK) as u32;
    let pins = &grader.pins.cloned().unwrap_or_default();
    Bank { grader, pins, base, table, reference: reference.as_ref(), file, scores }.explain(moves)
}

/// How an image differs from its reference. `excuse` says why no cause was found.
fn compared(image: &Image, reference: &Image, excuse: &str) -> Hint {
    let text = match image.differing(reference) {
        0 => Hint::EQUAL.to_owned(),
        bytes => {
            format!("{} from the reference. {excuse}", count(bytes, "byte differs", "bytes differ"))
        }
    };
    Hint::new(text, None)
}

/// The 256 KiB of a chip that its board reads.
pub(super) struct Bank<'a> {
    pub(super) grader: &'a Grader<'a>,
    pub(super) pins: &'a Pinout,
    /// The address in the chip at which it starts.
    pub(super) base: u32,
    pub(super) table: StoredTable<'a>,
    /// The same bank of the reference.
    pub(super) reference: Option<&'a Image>,
    /// The file, if the chip is one bank of it.
    pub(super) file: Option<&'a Dump>,
    /// How it plays with no circuit.
    pub(super) scores: Vec<Score>,
}

impl Bank<'_> {
    fn explain(&self, moves: Verdict) -> (Vec<Diagnosis>, Vec<Hint>) {
        if let Some(hints) = self.in_place_of_diagnosis(moves) {
            return (Vec::new(), hints);
        }
        let diagnosis = self.diagnose();
        let hints = self.hints(moves, &diagnosis);
        (diagnosis, hints)
    }

    /// What to say if there is reason to think that the image is not damaged.
    fn in_place_of_diagnosis(&self, moves: Verdict) -> Option<Vec<Hint>> {
        if self.grader.is_handmade && self.reference.is_none() {
            let mut hints = self.hints(moves, &[]);
            hints.retain(|hint| !matches!(hint.remedy, Some(Remedy::Encoding(_))));
            return Some(hints);
        } else if let Some(hint) = self.misplaced() {
            return Some(vec![hint]);
        } else if let Some(hint) = self.other_opener().filter(|_| self.reference.is_none()) {
            let mut hints = self.hints(moves, &[]);
            hints.retain(|hint| !matches!(hint.remedy, Some(Remedy::First(_))));
            return Some([vec![hint], hints].concat());
        } else if worst(&self.scores) != Verdict::Faulty || self.passing_encoding().is_some() {
            return None;
        }
        let (strategy, layout) = (diagnosis::for_another_layout(self.table)?, self.table.layout);
        // If no image suits the board, as when its LEDs are reversed, the fault is not in this one.
        let has_own_image = self.grader.fitted.is_some()
            || layout.write(&Strategy::Classic.table_for(layout.wheel())).is_ok();
        let text = format!(
            "This is the built-in {strategy} image for our boards, and this board reads its chip another way."
        );
        Some(Vec::from_iter(has_own_image.then(|| Hint::new(text, Remedy::Rebuild))))
    }

    /// The tested sides for which it has any opening.
    pub(super) fn opened(&self) -> impl Iterator<Item = &Score> {
        self.scores.iter().filter(|score| has_opening(self.table, score.first))
    }

    /// Where the table is, if this bank is blank and another is not. Nothing is then wrong with the chip.
    fn misplaced(&self) -> Option<Hint> {
        self.table.image.blank()?;
        let chip = self.grader.image;
        let has_data = (0..chip.size() / Image::BANK).any(|bank| chip.bank(bank).blank().is_none());
        let (a18, read, other) =
            if self.base > 0 { ("high", "upper", "lower") } else { ("low", "lower", "upper") };
        let text = format!(
            "A18 is tied {a18}, so the board reads the {read} half of the chip, which is blank. \
             The data is in the {other} half. Write the image to both."
        );
        self.other_bank().or(has_data.then(|| Hint::new(text, Remedy::Rebuild)))
    }

    /// Notices a table that is sound, but for a board with a wheel where this has none, or the reverse.
    fn other_opener(&self) -> Option<Hint> {
        self.scores
            .iter()
            .find(|score| score.first == Player::Machine && score.counts.stalls > 0)?;
        let StoredTable { image, layout } = self.table;
        let answers = |wheel| answers_any(self.table, Gap::first_turns(Player::Machine, wheel));
        let answered: Tiles = Tile::all().filter(|&tile| answers(Tiles::NONE.with(tile))).collect();
        let unanswered: Tiles =
            layout.wheel().iter().filter(|&tile| !answered.contains(tile)).collect();
        let hint = match layout.wheel().is_empty() {
            true if answered.len() == 9 && !answers(Tiles::NONE) => Hint::new(
                "The image holds no opening, but has the replies to all nine, as one for a machine with a wheel does.",
                Remedy::Wheel,
            ),
            false if !answered.is_empty() && !unanswered.is_empty() => {
                let tiles = either(unanswered.iter());
                let text = format!(
                    "The wheel can open on tile {tiles}, and the image holds no reply for those games."
                );
                Hint::new(text, Remedy::Rebuild)
            }
            _ => return None,
        };
        // A damaged dump can lack replies too, so this one must have no gap in the games that it has.
        let layout = &layout.clone().with_wheel(answered);
        let scores = self.grader.scores(|_| StoredTable { image, layout });
        scores.iter().all(|score| score.counts.stalls == 0).then_some(hint)
    }

    /// Points to a bank of the file that passes or, if this one is blank, to any that is not.
    fn other_bank(&self) -> Option<Hint> {
        let others = || self.file.into_iter().flat_map(Dump::other_banks);
        let is_blank = |image: &Image| image.blank().is_some();
        let passing = others().find(|(_, image)| self.passes(image));
        let programmed =
            || others().find(|(_, image)| is_blank(self.table.image) && !is_blank(image));
        let (bank, _) = passing.or_else(programmed)?;
        let text = match passing {
            Some(_) => {
                format!("Bank {bank} of the file, not the one graded, holds a table that passes.")
            }
            None => format!("The bank graded is blank, but bank {bank} of the file holds data."),
        };
        Some(Hint::new(text, Remedy::Bank(bank)))
    }

    /// Whether another part of the file holds a table that passes, for the sides that it has.
    pub(super) fn passes(&self, image: &Image) -> bool {
        let own = self.table.layout;
        let recoded = own.reads(self.grader.encoding).then(|| own.with_encoding(own.detect(image)));
        let table = StoredTable { image, layout: recoded.as_ref().unwrap_or(own) };
        let mut scores = self.grader.scores(|_| table);
        scores.retain(|score| has_opening(table, score.first));
        !scores.is_empty() && worst(&scores) != Verdict::Faulty
    }

    /// Another encoding in which the image passes, on a board whose lamps follow one.
    fn passing_encoding(&self) -> Option<Encoding> {
        let (StoredTable { image, layout }, own) = (self.table, self.grader.encoding);
        let passes = |&encoding: &Encoding| {
            let layout = &layout.with_encoding(encoding);
            worst(&self.grader.scores(|_| StoredTable { image, layout })) != Verdict::Faulty
        };
        let others = Encoding::ALL.iter().copied().filter(|&other| other != own);
        others.filter(|_| layout.reads(own)).find(passes)
    }

    fn hints(&self, moves: Verdict, found: &[Diagnosis]) -> Vec<Hint> {
        let on_table = worst(&self.scores);
        let mut hints = Vec::new();
        if moves > on_table {
            let text =
                format!("The image by itself is {on_table}, so the trouble is in the circuit.");
            hints.push(Hint::new(text, None));
        }
        if on_table == Verdict::Faulty {
            hints.extend(self.other_bank());
            hints.extend(self.coverage());
            hints.extend(self.one_sided());
            if diagnosis::is_built_from(self.table, Strategy::Beatable) {
                let text = "This is the built-in beatable image: it is meant to lose.";
                hints.push(Hint::new(text, None));
            }
            let Grader { encoding, detected, .. } = *self.grader;
            if let Some(other) = self.passing_encoding() {
                let text = format!("The image passes if it is read in the {other} encoding.");
                hints.push(Hint::new(text, Remedy::Encoding(other)));
            } else if detected != encoding {
                let text = format!("The bytes look as if they are in the {detected} encoding.");
                hints.push(Hint::new(text, Remedy::Encoding(detected)));
            }
        }
        if let Some(reference) = self.reference.filter(|_| found.is_empty()) {
            let excuse = format!(
                "The search for rewired lines, one bridge, one floating address line or up to \
                 {MAX_STUCK} stuck lines found no match. Mixtures of these were not tried."
            );
            hints.push(compared(self.table.image, reference, &excuse));
        }
        hints
    }

    /// Notices that only one of the sides that were tested has a table, and that it passes.
    fn one_sided(&self) -> Option<Hint> {
        let missing = self.scores.iter().find(|score| !has_opening(self.table, score.first))?.first;
        let other = self.scores.iter().find(|score| score.first != missing)?;
        let text = format!(
            "The image has no table for games that the {missing} starts, but passes the others."
        );
        (other.counts.verdict() != Verdict::Faulty)
            .then(|| Hint::new(text, Remedy::First(other.first)))
    }

    /// Notices a file that leaves out half of the addresses or more, and some that the board needs.
    fn coverage(&self) -> Option<Hint> {
        let file = self.file?;
        let bytes = file.extent() - file.bank() * Image::BANK;
        let needs_more =
            self.table.layout.places().iter().any(|&(_, place)| place as usize >= bytes);
        // A table for this circuit that was only cut short plays legally as far as it goes.
        let mut stalls = self
            .opened()
            .flat_map(|score| &score.findings)
            .filter(|finding| finding.kind == Flaw::Stall && (finding.address() as usize) < bytes);
        let foreign = stalls.nth(2).is_some();
        let is_short = file.short_length().is_some();
        let cause = if foreign { "made for another circuit" } else { "cut short" };
        let text = format!("The file covers only {} and seems {cause}.", strings::size(bytes));
        (needs_more && bytes <= Image::BANK / 2 && (foreign || !is_short))
            .then(|| Hint::new(text, None))
    }
}

/// Whether the image holds anything for a side's first reply.
fn has_opening(table: StoredTable<'_>, first: Player) -> bool {
    answers_any(table, Gap::first_turns(first, table.layout.wheel()))
}

fn answers_any(table: StoredTable<'_>, turns: Vec<Gap>) -> bool {
    let holds = |Entry { byte, tile, .. }| tile.is_some() || ![0, Image::ERASED].contains(&byte);
    turns.iter().filter_map(|turn| table.entry(turn.position)).any(holds)
}
