//! A class's hand-ins, and their marks. They hold pupils' names, and so are never stored.

use std::{cmp::Reverse, time::Duration};

use machine::{
    Fit, Rig,
    marks::{self, Entry, Row},
    verify,
};
use rom::format::{Dump, ReadOptions};
use table::rules::split_link;
use web_time::Instant;

use super::{
    Model, Notice,
    file::File,
    message::{Hardware, Mark, Play},
    own_image::{ImageFile, OwnImage},
    place::{Page, Tab},
    socket::Rom,
};

/// The most hand-ins on one sheet.
pub(crate) const MAX_HAND_INS: usize = 1000;
/// How long to go on marking before the progress is drawn.
const SPELL: Duration = Duration::from_millis(250);

#[derive(Default)]
pub(crate) struct Marks {
    pub(crate) files: Vec<File>,
    /// One for each file that has been marked so far.
    pub(crate) entries: Vec<Entry>,
    /// The sheet, once all have been.
    pub(crate) rows: Vec<Row>,
    /// Those that were on the sheet when it was last cleared.
    pub(crate) cleared: Vec<File>,
    /// The board that they are marked on.
    rig: Option<Rig>,
}

impl Marks {
    pub(crate) fn is_busy(&self) -> bool {
        self.entries.len() < self.files.len()
    }

    /// Marks some more, on this board.
    pub(super) fn go_on(&mut self, rig: &Rig) {
        if self.rig.replace(rig.clone()).as_ref() != Some(rig) {
            self.entries.clear();
        }
        let start = Instant::now();
        while self.is_busy() && start.elapsed() < SPELL {
            self.entries.push(mark(&self.files[self.entries.len()], rig));
            self.rows = if self.is_busy() { Vec::new() } else { marks::rows(&self.entries) };
        }
    }
}

/// Marks a file as `noughts verify` does.
fn mark(file: &File, rig: &Rig) -> Entry {
    let name = strings::printable(&file.name);
    let dump = match Dump::parse(&file.bytes, ReadOptions::default()) {
        Ok(dump) => dump,
        Err(error) => {
            let cause = error.to_string().replace('\n', ". ");
            return Entry::unreadable(name, error.author, &cause);
        }
    };
    let whole = Fit::new(rig, &dump, false);
    let banks = whole.banks(rig, &dump).filter(|_| rig == rig.base());
    let graded = banks.unwrap_or(vec![(dump, whole)]).into_iter().map(|(dump, fit)| {
        let setup =
            fit.clone().with_encoding(None, *rig.base() != Rig::default()).into_setup(rig.clone());
        let report = verify::examine(&setup, &fit.grader(&setup, Some(&dump)));
        (report.expect("it has no faults"), dump, fit)
    });
    let (report, dump, fit) =
        graded.min_by_key(|(report, ..)| Reverse(report.verdict())).expect("a file has a bank");
    Entry::new(name, (&dump, &fit), &report, None)
}

/// A file for each pasted link, numbered on from `count`. Its pupil's name may be before it, after it or on the line above.
fn links(text: &str, count: usize) -> Vec<File> {
    let mut lines = text.lines().map(str::trim).filter(|line| !line.is_empty()).peekable();
    let mut files = Vec::new();
    while let Some(line) = lines.next() {
        let is_bare = |next: &&str| {
            split_link(next).is_some_and(|(name, link)| name.is_empty() && !link.contains(' '))
        };
        let found = split_link(line)
            .or_else(|| Some((line.trim_end_matches(':'), lines.next_if(is_bare)?)));
        let (before, link) = found.unwrap_or(("", line));
        let (link, after) =
            link.split_once(char::is_whitespace).filter(|_| found.is_some()).unwrap_or((link, ""));
        let name =
            if before.is_empty() { after.trim_matches([' ', '\t', '-', '(', ')']) } else { before };
        let name = name.strip_prefix("Name:").unwrap_or(name).trim();
        let title = if name.is_empty() {
            format!("link {}", count + files.len() + 1)
        } else {
            format!("{name}'s link")
        };
        files.push(File::new(title, format!("# Name: {name}\n{link}").as_bytes()));
    }
    files
}

impl Model {
    pub(super) fn mark(&mut self, message: Mark) {
        match message {
            Mark::Paste(text) => self.hand_in(links(&text, self.marks.files.len())),
            Mark::Play(entry) => self.play_hand_in(entry),
            Mark::Clear => {
                self.marks =
                    Marks { cleared: std::mem::take(&mut self.marks.files), ..Marks::default() }
            }
            Mark::BringBack => {
                let files = std::mem::take(&mut self.marks.cleared);
                self.hand_in(files)
            }
        }
    }

    /// One that is on the sheet already, byte for byte, is not added again.
    pub(super) fn hand_in(&mut self, mut files: Vec<File>) {
        self.go_to_step(None);
        self.own.place.page = Page::Marks;
        files.retain(|file| !self.marks.files.contains(file));
        match self.marks.files.len() + files.len() {
            ..=MAX_HAND_INS => self.marks.files.extend(files),
            count => self.notice = Some(Notice::failure(&super::tray::too_many(count))),
        }
    }

    /// Puts a hand-in in the socket, and plays the game that shows its gravest flaw.
    fn play_hand_in(&mut self, at: usize) {
        let Some((file, Entry { mark: Ok(mark), .. })) =
            self.marks.files.get(at).zip(self.marks.entries.get(at))
        else {
            return;
        };
        let session = &mut self.own.session;
        session.own_image = OwnImage::read(ImageFile::new(file.clone())).ok();
        session.change(Hardware::SetRom(Rom::Own));
        let replay = |game: verify::Game| Play::Replay(game.first, game.opening, game.moves);
        session.play(mark.game.clone().map_or(Play::NewGame, replay));
        (self.own.place.page, self.own.place.tab) = (Page::Machine, Tab::Lookups);
    }
}
