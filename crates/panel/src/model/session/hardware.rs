//! Changing the board, and what is in its socket.

use board::Fault;
use machine::{Rig, Setup};
use rom::Encoding;

use super::{Remark, Session};
use crate::{
    model::{socket::Socket, workshop::Way},
    words::sentence,
};

impl Session {
    /// Moves the image and the game to another board. The built-in ones share a chip.
    pub(crate) fn set_board(&mut self, board: &Rig) {
        let is_shared = board.is_built_in() && self.board().is_built_in();
        let with_chip = is_shared.then(|| board.with_chip(self.board().chip()).ok()).flatten();
        self.move_game(with_chip.as_ref().unwrap_or(board), is_shared);
    }

    /// Puts another memory in the socket. `board` is the present one with that memory.
    pub(crate) fn set_chip(&mut self, board: &Rig) {
        self.move_game(board, true);
        let warning =
            self.socket.misfit().or(self.socket.fit().warnings.first().map(String::as_str));
        if let Some(text) = warning.filter(|_| self.board() == *board) {
            self.remark =
                Some(Remark::Note(sentence(format!("with the {}, {text}", board.chip()))));
        }
    }

    /// A board that `is_alike` keeps the clock, the speed grade and the faults.
    fn move_game(&mut self, board: &Rig, is_alike: bool) {
        if self.socket.would_lose_edits(board) {
            return self.refuse(&format!(
                "For {}, another image is needed, which would not have your edits. Save them or undo them first.",
                board.full_name()
            ));
        }
        let (mut script, before) = (self.script(), self.socket.chip().clone());
        self.move_socket(board);
        if *self.socket.chip() != before {
            script.conditions.iter_mut().for_each(|each| each.image = self.socket.chip().clone());
        }
        if is_alike {
            return self.rebuild_from(script, |setup| setup.rig = board.clone());
        }
        // A net of the same name on somebody else's board is another net.
        let had_faults = !self.wiring_faults().is_empty()
            || script.conditions.iter().any(|it| !it.faults.is_empty());
        script.conditions.iter_mut().for_each(|each| each.faults.clear());
        self.rebuild_from(script, |setup| {
            setup.set_rig(board.clone());
            setup.faults.clear();
        });
        if had_faults {
            self.remark = Some(Remark::Note("The other board's faults have been cleared.".into()));
        }
    }

    /// The swaps, bridges and lifted pins. They last for a whole record.
    pub(crate) fn wiring_faults(&self) -> Vec<Fault> {
        self.now().faults().into_iter().filter(|fault| !fault.is_held()).collect()
    }

    /// Holds a net from now on, or changes the wiring and plays the game again.
    pub(crate) fn add_fault(&mut self, fault: &Fault) {
        let circuit = self.now().circuit();
        if fault.is_held() {
            let net = circuit.netlist().find(fault.net());
            return net.into_iter().for_each(|net| self.hold(net, Some(fault.is_high())));
        }
        match (Setup {
            faults: [self.wiring_faults(), vec![fault.clone()]].concat(),
            ..self.setup()
        })
        .netlist()
        {
            Ok(_) => self.rebuild(|setup| setup.faults.push(fault.clone())),
            Err(error) => self.refuse(&sentence(error)),
        }
    }

    pub(crate) fn clear_faults(&mut self) {
        // The held nets come last in the list, and go first, while a lifted pin has a net of its own.
        self.now().faults().iter().rev().for_each(|fault| self.clear_fault(fault));
    }

    /// Undoes [`Session::add_fault`].
    pub(crate) fn clear_fault(&mut self, fault: &Fault) {
        if !fault.is_held() {
            return self.rebuild(|setup| setup.faults.retain(|other| other != fault));
        }
        let net = self.now().circuit().netlist().find(fault.net());
        net.into_iter().for_each(|net| self.hold(net, None));
    }

    /// Starts a new game on other hardware, with the same image.
    pub(crate) fn set_hardware(&mut self, hardware: &Setup) {
        self.move_socket(&hardware.rig);
        self.new_game(|setup| {
            (setup.first, setup.rig) = (hardware.first, hardware.rig.clone());
            (setup.clock, setup.grade) = (hardware.clock, hardware.grade);
            setup.faults = hardware.faults.clone();
        });
    }

    fn move_socket(&mut self, board: &Rig) {
        self.socket.move_to(board);
        if !board.is_built_in() {
            (self.loaded, self.tested) = (Some(board.base().clone()), None);
        }
    }

    /// Puts another image in the socket, and starts a new game.
    pub(crate) fn load(&mut self, socket: Socket) {
        (self.socket, self.tested, self.verdict) = (socket, None, None);
        self.socket.move_to(&self.board());
        self.new_game(|_| {});
    }

    /// Takes a newer version of the same image, and replays the game on it.
    pub(crate) fn reload(&mut self, mut socket: Socket) {
        socket.move_to(&self.board());
        let mut script = self.script();
        script.conditions.iter_mut().for_each(|each| each.image = socket.chip().clone());
        (self.socket, self.verdict) = (socket, None);
        self.rebuild_from(script, |_| {});
    }

    /// Puts a table that is being made in the socket. The game goes on if an older one was there.
    pub(crate) fn burn(&mut self, socket: Socket) {
        let way = |socket: &Socket| socket.work().map(Way::of);
        if way(&socket) == way(&self.socket) && !self.now().is_pattern() {
            self.reload(socket);
            // The moves that the new table has cut off are not kept for later, as the game goes on from here.
            self.interrupted = None;
        } else {
            self.load(socket);
        }
    }

    pub(crate) fn set_encoding(&mut self, encoding: Encoding) {
        self.socket.set_encoding(encoding);
        self.rebuild(|_| {});
    }

    /// Edits the image, or undoes or redoes an edit, and passes any change on to the EPROM.
    pub(crate) fn edit<T>(&mut self, change: impl FnOnce(&mut Socket) -> T) -> T {
        let result = change(&mut self.socket);
        let image = self.socket.chip().clone();
        if image != *self.record.latest().image() {
            self.intervene(|machine| machine.set_image(&image));
        }
        result
    }
}
