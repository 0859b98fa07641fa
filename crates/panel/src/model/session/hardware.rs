//! Changing the board, and what is in its socket.

use board::Fault;
use machine::{Rig, Setup};

use super::{Remark, Session};
use crate::{
    model::{
        game::{Action, Game},
        message::Hardware,
        own_board::{OwnBoard, compile},
        own_image::{ImageFile, OwnImage},
        socket::{Rom, Socket},
        workshop::{Method, SharedWork},
    },
    words::sentence,
};

impl Session {
    pub(crate) fn change(&mut self, message: Hardware) {
        match message {
            Hardware::SetBoard(index) => {
                if let Some((rig, own)) = self.boards().into_iter().nth(index) {
                    self.move_to_board(rig, own);
                }
            }
            Hardware::UseBoard(name, text) => match compile(&name, text.as_bytes(), None) {
                Ok(rig) => self.move_to_board(rig.clone(), Some(OwnBoard::new(rig, Vec::new()))),
                Err(cause) => self.refuse(sentence(cause)),
            },
            Hardware::SetChip(name) => self.set_chip(&name),
            Hardware::SetClock(clock) => {
                self.game.clock = Some(clock)
                    .filter(|&clock| clock != self.board().board().clock().unwrap_or_default());
                self.rebuild();
            }
            Hardware::SetGrade(grade) => {
                self.game.grade = Some(grade)
                    .filter(|&grade| grade != self.board().board().grade().unwrap_or_default());
                self.rebuild();
            }
            Hardware::AddFault(fault) if fault.is_held() => {
                self.hold(&fault, Some(fault.is_high()))
            }
            Hardware::AddFault(fault) => {
                let faults = [&self.game.faults[..], &[fault]].concat();
                match (Setup { faults: faults.clone(), ..self.setup() }).netlist() {
                    Ok(_) => self.set_faults(faults),
                    Err(error) => self.refuse(sentence(error)),
                }
            }
            Hardware::ClearFault(fault) if fault.is_held() => self.hold(&fault, None),
            Hardware::ClearFault(fault) => {
                let netlist = self.setup().sound_netlist().clone();
                let is_other = |other: &&Fault| other.spelt(&netlist).as_ref() != Ok(&fault);
                self.set_faults(self.game.faults.iter().filter(is_other).cloned().collect());
            }
            Hardware::ClearFaults => {
                // The held nets come last in the list, and go first, while a lifted pin has a net of its own.
                for fault in self.now().faults().into_iter().rev() {
                    self.change(Hardware::ClearFault(fault));
                }
            }
            Hardware::SetRom(rom) => {
                (self.rom, self.tested) = (rom, None);
                self.refit();
                self.new_game(self.now().first());
            }
            Hardware::SetEncoding(encoding) => {
                self.change_file(|file| file.encoding = Some(encoding))
            }
            Hardware::SetBank(bank) => self.change_file(|file| file.set_bank(bank)),
            Hardware::Store(address, byte) => self.store(address, byte),
            Hardware::Test(first) => self.tested = first,
        }
    }

    /// The boards that can be chosen, and the file of each that has one.
    pub(crate) fn boards(&self) -> Vec<(Rig, Option<OwnBoard>)> {
        let own = self.game.own_board.as_ref().or(self.own_board.as_ref());
        let built_in = Rig::built_in().into_iter().map(|rig| (rig, None));
        built_in.chain(own.map(|own| (own.rig.clone(), Some(own.clone())))).collect()
    }

    /// The place among those of the board in use.
    pub(crate) fn board_index(&self) -> usize {
        let is_in_use = |(rig, own): &(Rig, Option<OwnBoard>)| {
            own.is_some() == self.game.own_board.is_some() && rig == self.board().base()
        };
        self.boards().iter().position(is_in_use).unwrap_or_default()
    }

    /// Lays the ROM out for the board again.
    pub(in crate::model) fn refit(&mut self) {
        self.socket = Socket::new(&self.rom, self.own_image.as_ref(), &self.game.rig);
        self.analysis.take();
    }

    /// Plays the game again with a ROM or a chip that has changed.
    pub(in crate::model) fn reload(&mut self) {
        self.refit();
        self.rebuild();
    }

    /// Takes a board. A chip that the user has chosen stays, in place of the same one that it replaced
    /// before. Returns what to tell them about that.
    fn take_board(&mut self, rig: &Rig, own: Option<OwnBoard>) -> Option<String> {
        let old = self.board().clone();
        let chosen = (old != *old.base()).then(|| old.chip());
        let kept = chosen
            .filter(|_| old.base().chip() == rig.chip())
            .and_then(|chip| rig.with_chip(chip).ok());
        let news = chosen.map(|chip| match kept {
            Some(_) => format!("The socket still holds the {chip}."),
            None => format!("{rig} has its own {}, in place of the {chip}.", rig.chip()),
        });
        self.own_board = own.clone().or(self.own_board.take());
        (self.game.rig, self.game.own_board) = (kept.unwrap_or_else(|| rig.clone()), own);
        self.tested.take_if(|_| !rig.ports().has_first());
        self.refit();
        news
    }

    /// Plays the same game on another board.
    pub(in crate::model) fn move_to_board(&mut self, rig: Rig, own: Option<OwnBoard>) {
        let news = self.take_board(&rig, own);
        self.rebuild();
        self.remark = self.remark.take().or(news.map(Remark::Note));
    }

    /// Starts a game on a board that has just been opened, just as its file gives it.
    pub(in crate::model) fn open_board(&mut self, board: OwnBoard) -> Option<String> {
        let news = self.take_board(&board.rig.clone(), Some(board));
        let Game { rig, own_board, hand, .. } = self.game.clone();
        self.game = Game { rig, own_board, hand, ..Game::default() };
        self.start();
        news
    }

    fn set_chip(&mut self, name: &str) {
        let rig = match self.board().with_chip(name) {
            Ok(rig) => rig,
            Err(reason) => return self.refuse(sentence(reason)),
        };
        if let (Rom::Own, Some(own), true) =
            (&self.rom, &mut self.own_image, rig.capacity() != self.game.rig.capacity())
        {
            own.repeat_part_read(&self.game.rig);
        }
        (self.game.rig, self.game.grade) = (rig, None);
        self.reload();
        if let Some(text) = self.socket.misfit.as_ref().or(self.socket.fit.warnings.first()) {
            self.remark = Some(Remark::Note(sentence(format!("with the {name}, {text}"))));
        }
    }

    fn set_faults(&mut self, faults: Vec<Fault>) {
        self.game.faults = faults;
        self.rebuild();
    }

    fn hold(&mut self, fault: &Fault, high: Option<bool>) {
        if self.now().circuit().netlist().find(fault.net()).is_ok() {
            self.intervene(Action::Hold(fault.net().to_owned(), high));
            self.resume();
        }
    }

    fn change_file(&mut self, change: impl FnOnce(&mut ImageFile)) {
        if let Some(own) = &mut self.own_image {
            change(&mut own.kept);
            self.reload();
        }
    }

    /// Whether an edit must first copy the chip, as it must for anything but a dump.
    pub(in crate::model) fn edits_a_copy(&self) -> bool {
        self.socket.table.is_some()
    }

    fn store(&mut self, address: u32, byte: u8) {
        if self.socket.image.byte(address as usize) == byte {
            return;
        }
        if self.edits_a_copy() {
            self.own_image =
                Some(OwnImage::copy(&self.socket.name, &self.socket.image, self.board()));
            self.rom = Rom::Own;
        }
        if let Some(own) = &mut self.own_image {
            own.store(address as usize, byte);
        }
        self.reload();
    }

    /// Puts a table that is being made in the socket. The game goes on if an older one was there.
    pub(in crate::model) fn burn(&mut self, work: SharedWork) {
        let is_newer = self.socket.work.as_deref().map(Method::of) == Some(Method::of(&work.0));
        if !is_newer || self.now().is_pattern() {
            return self.change(Hardware::SetRom(Rom::Made(work)));
        }
        self.rom = Rom::Made(work);
        self.reload();
        // The moves that the new table has cut off are not kept for later, as the game goes on from here.
        self.cut_log(usize::MAX);
    }
}
