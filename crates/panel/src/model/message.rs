//! Everything that can happen to the model, and what it can ask of the window in return.

use std::path::PathBuf;

use board::Fault;
use chip::{Frequency, Net, Problem, SpeedGrade};
use game::{Address, Player, Position, Tile};
use machine::{Breakpoint, Hand, Lookup, Stride, troubleshoot::Sighting, verify};
use rom::{Encoding, format::Format};
use table::{Work, grade::Finding};
use ultimate::Move;

use super::{
    Notice,
    file::File,
    part::Part,
    place::{Dialog, Page, Spot, Tab},
    settings::{Settings, View},
    socket::Rom,
    ultimate::Seat,
    workshop::Method,
};

#[derive(Clone, derive_more::From)]
#[allow(dead_code, reason = "only a desktop has paths, and only a browser has links")]
pub(crate) enum Message {
    #[from]
    Play(Play),
    #[from]
    Transport(Transport),
    #[from]
    Hardware(Hardware),
    #[from]
    Make(Make),
    #[from]
    Troubleshoot(Troubleshoot),
    #[from]
    Ultimate(Ultimate),
    #[from]
    Lesson(Lesson),
    #[from]
    Mark(Mark),
    /// The name that saved work is to carry.
    SetName(String),
    ShowBoardAlone(bool),
    /// Starts the article's example, or leaves it.
    ShowStory(bool),
    ShowPage(Page),
    ShowTab(Tab),
    /// Has a tab open when the Machine page is next shown.
    ChooseTab(Tab),
    ShowInMemory(u32),
    /// `None` closes the one that is open.
    ShowDialog(Option<Dialog>),
    /// `None` dismisses the one on view.
    Tell(Option<Notice>),
    SetView(View),
    SetSettings(Settings),
    Undo,
    Redo,
    StartAfresh,
    /// Closes the window, although some work has not been stored.
    Close,
    Pick,
    /// Files that were picked or dropped together.
    Open(Vec<File>),
    /// The machine that the command line names.
    Start(Box<super::game::Game>, Option<super::own_image::OwnImage>),
    /// An open file may have changed on disk.
    Reread(PathBuf),
    Save(Document),
    /// The fragment of the page's address has been set.
    Follow(String),
    #[cfg(target_arch = "wasm32")]
    CopyLink,
    /// What the store held at the start.
    Restore(Vec<Part>),
    /// What another window has stored since.
    Adopt(Vec<Part>),
    /// Why the store has refused some work, or `None` now that it holds it all again.
    StoreFailed(Option<String>),
}

/// What is done on the board.
#[derive(Clone)]
pub(crate) enum Play {
    /// A click on a tile of the board on view: a move, the next disc in a pattern, or a reply to store.
    Touch(Tile),
    NewGame,
    /// Lets go of SPIN at the moment on view.
    StopWheel,
    SetFirst(Player),
    SetHand(Hand),
    /// Ends the game, and looks this pattern of discs up.
    SetPattern(Address),
    /// Changes one sensor of the discs on view, and looks the pattern up.
    Flip(usize),
    /// Starts a game, with any wheel stopped on this tile, and plays as many of the human's tiles as it allows.
    Replay(Player, Option<Tile>, Vec<Tile>),
    /// Plays the game that shows a finding, and goes back to the bad lookup.
    ShowFinding(Finding),
    /// Plays a game, says what it shows, and goes back to where any problem arose.
    ShowDefect(verify::Game, String, Option<Problem>),
    /// Puts a note in the sentence's place.
    Note(String),
}

/// Moving through the record.
#[derive(Clone, Copy)]
pub(crate) enum Transport {
    RunOrPause,
    /// Runs from the latest moment.
    GoOn,
    Forward(Stride),
    Back(Stride),
    Seek(usize),
    SeekLookup(Lookup),
    ToggleBreakpoint(Breakpoint),
    SetFreeRunning(bool),
}

/// Changes to the machine. Each but a held net plays the game again.
#[derive(Clone)]
pub(crate) enum Hardware {
    /// One of the boards on offer, by its place among them.
    SetBoard(usize),
    /// A board that is not from a file: its name, and its text.
    UseBoard(String, String),
    SetChip(String),
    SetClock(Frequency),
    SetGrade(SpeedGrade),
    AddFault(Fault),
    ClearFault(Fault),
    ClearFaults,
    /// Starts a new game too.
    SetRom(Rom),
    SetEncoding(Encoding),
    SetBank(usize),
    /// An address in the chip, and its new byte.
    Store(u32, u8),
    /// Whose starts the verdict covers, or `None` for both sides'.
    Test(Option<Player>),
}

#[derive(Clone)]
pub(crate) enum Make {
    Show(Method),
    NewGame(Player),
    GoToGap,
    SetSymmetric(bool),
    /// Takes a reply out, and asks for it again.
    Reopen(Position),
    Edit(Work),
    StartAgain(Work),
    Burn,
    /// Trains the matchboxes for so many games. None stops them.
    Train(u32),
}

#[derive(Clone, Copy)]
pub(crate) enum Troubleshoot {
    Start,
    Answer(Sighting),
    TakeBack(usize),
    StartAgain,
}

#[derive(Clone, Copy)]
pub(crate) enum Ultimate {
    Play(Move),
    /// A digit key: the cell if the board is given, and otherwise the board and then the cell.
    Type(Tile),
    /// Forgets a board's number that was typed, and any refusal.
    Cancel,
    NewGame,
    TakeBack,
    Hint,
    Pause,
    SetSeat(Player, Seat),
    ShowOpinions(bool),
}

#[derive(Clone)]
pub(crate) enum Lesson {
    /// A lesson, and one of its steps.
    Open(usize, usize),
    Next,
    /// Sets up a step of this lesson afresh.
    SetUp(usize),
    Leave,
    /// Forgets the progress in a course.
    Forget(usize),
    Number(String),
    Choose(String),
    /// A net's name as it was typed, and whether it is stuck high.
    NameFault(String, bool),
    Hint,
    /// Hides the fault that this number chooses.
    SetSeed(u32),
    TryAnotherPosition,
    Probe(Net),
}

#[derive(Clone)]
pub(crate) enum Mark {
    /// Links, one a line, each perhaps after a name.
    Paste(String),
    /// A hand-in, by its place among them.
    Play(usize),
    Clear,
    /// Puts back the sheet that was last cleared.
    BringBack,
}

/// Something to save.
#[derive(Clone)]
pub(crate) enum Document {
    Image(Format),
    Work(Method),
    Schematic,
    Waveform,
    /// A file name to suggest, and the text.
    Text(String, String),
}

/// What only the window can do.
pub(crate) enum Effect {
    /// Asks where to save a download or, with none, which files to open.
    Choose(Option<Download>),
    Reveal(Spot),
    /// Selects an address in the Memory tab.
    Select(u32),
    /// Forgets what the views have scrolled to and what has been typed in them.
    ResetViews,
    /// Replaces even what could not be read from the store.
    ClearStore,
    Close,
    #[cfg(target_arch = "wasm32")]
    CopyLink(String),
}

#[cfg_attr(target_arch = "wasm32", expect(dead_code, reason = "a browser asks for no path"))]
pub(crate) struct Download {
    pub(crate) name: String,
    pub(crate) bytes: Vec<u8>,
    /// The format of an image or a table.
    pub(crate) format: Option<Format>,
    /// A file that holds more than these bytes, and so must not be replaced by them.
    pub(crate) spared: Option<PathBuf>,
}
