//! The builder's answers about their own machine, and what follows from them.

use board::Fault;
use machine::{
    Setup,
    troubleshoot::{Advice, Outlook, Sighting, Troubleshooter},
};

use super::{message::Troubleshoot, session::Session};

#[derive(Default)]
pub(crate) struct Answers {
    /// The first question takes a moment to find, so it waits to be asked for.
    is_started: bool,
    /// What the builder saw. It is of their machine, so it outlasts any change to ours.
    seen: Vec<Sighting>,
    troubleshooter: Option<(Setup, Result<Troubleshooter, &'static str>)>,
    /// What follows from `seen`. It has advice once there is no more to ask.
    result: Option<(Outlook, Option<Advice>)>,
}

impl Answers {
    pub(crate) fn seen(&self) -> &[Sighting] {
        &self.seen
    }

    pub(super) fn set(&mut self, seen: Vec<Sighting>) {
        self.is_started |= !seen.is_empty();
        (self.seen, self.result) = (seen, None);
    }

    pub(super) fn update(&mut self, message: Troubleshoot) {
        match message {
            Troubleshoot::Start => self.is_started = true,
            Troubleshoot::Answer(sighting) => self.seen.push(sighting),
            Troubleshoot::TakeBack(index) if index < self.seen.len() => _ = self.seen.remove(index),
            Troubleshoot::TakeBack(_) => {}
            Troubleshoot::StartAgain => self.seen.clear(),
        }
        self.result = None;
    }

    /// Works the result out again if the board, the image or the answers have changed.
    pub(super) fn consult(&mut self, session: &Session) {
        if !self.is_started {
            return;
        }
        let mut setup = session.setup();
        (setup.first, setup.spin, setup.faults) = Default::default();
        // The builder's clock is not the one that is being tried here.
        setup.clock = setup.rig.board().clock().unwrap_or_default();
        if self.troubleshooter.take_if(|(old, _)| *old != setup).is_some() {
            self.result = None;
        }
        let new = || (setup.clone(), Troubleshooter::new(&setup));
        if let ((_, Ok(troubleshooter)), None) =
            (self.troubleshooter.get_or_insert_with(new), &self.result)
            && self.seen.iter().all(|it| troubleshooter.admit(it.pattern).is_ok())
        {
            let outlook = troubleshooter.outlook(&self.seen);
            let advice =
                outlook.next.is_none().then(|| troubleshooter.advice(&self.seen, &outlook));
            self.result = Some((outlook, advice));
        }
    }

    /// Why the board on view cannot be troubleshot.
    pub(crate) fn refusal(&self, session: &Session) -> Option<String> {
        let (_, troubleshooter) =
            self.troubleshooter.as_ref().filter(|(setup, _)| setup.rig == *session.board())?;
        let troubleshooter = match troubleshooter {
            Ok(troubleshooter) => troubleshooter,
            Err(reason) => return Some(reason.to_string()),
        };
        let board = session.board().full_name();
        self.seen.iter().any(|it| troubleshooter.admit(it.pattern).is_err()).then(|| {
            format!("your answers were for another board than {board}. Choose that one above, or start again")
        })
    }

    /// There is none until it has been started.
    pub(crate) fn result(&self) -> Option<&(Outlook, Option<Advice>)> {
        self.result.as_ref()
    }

    /// The faults that would explain the answers. There are none while a sound board would too.
    pub(crate) fn suspects(&self) -> Vec<Fault> {
        let suspects =
            self.result.as_ref().map(|(outlook, _)| outlook.suspects.iter().cloned().collect());
        suspects.flatten().unwrap_or_default()
    }
}
