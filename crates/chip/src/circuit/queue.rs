//! Output changes that are on their way.

use crate::{Time, Word};

/// At `time`, some of a source's output lines take new levels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Event {
    pub(crate) time: Time,
    pub(crate) levels: Word,
    pub(crate) lines: u32,
    pub(crate) source: u8,
}

/// Events, latest first. There are seldom more than four, so a sorted list beats a heap.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Queue(Vec<Event>);

impl Queue {
    /// Adds an event. It replaces whatever was planned for the same lines at that time or later.
    #[inline(always)]
    pub(crate) fn push(&mut self, event: Event) {
        let mut place = self.0.len();
        self.0.push(event);
        while place > 0 && self.0[place - 1].time <= event.time {
            self.0[place] = self.0[place - 1];
            place -= 1;
        }
        self.0[place] = event;
        // Events at the same time come out in the order added, so only later ones need cancelling.
        for later in &mut self.0[..place] {
            if later.source == event.source {
                later.lines &= !event.lines;
            }
        }
    }

    #[inline(always)]
    pub(crate) fn next_time(&self) -> Time {
        self.0.last().map_or(Time::NEVER, |event| event.time)
    }

    #[inline(always)]
    pub(crate) fn pop_at(&mut self, time: Time) -> Option<Event> {
        self.0.pop_if(|event| event.time == time)
    }

    pub(crate) fn events(&self) -> &[Event] {
        &self.0
    }
}
