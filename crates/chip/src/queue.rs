//! Output changes that are on their way.

use crate::{Time, Word};

/// At `time`, some of a source's output lines take new levels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Event {
    pub(crate) time: Time,
    pub(crate) levels: Word,
    /// The lines, as the bits of a [`Word`] that hold them.
    pub(crate) mask: u64,
    pub(crate) source: u8,
}

impl Event {
    const NONE: Self = Self { time: Time::NEVER, levels: Word(0), mask: 0, source: 0 };
}

/// Events in order of time. There is mostly just one, and seldom more than four, so the first has a
/// place of its own and a plain list beats a heap for the rest.
#[derive(Clone, Debug, Eq)]
pub(crate) struct Queue {
    /// Its time is [`Time::NEVER`] if there is none.
    first: Event,
    /// The rest, with the latest at the front.
    rest: Vec<Event>,
}

impl PartialEq for Queue {
    fn eq(&self, other: &Self) -> bool {
        self.pending().eq(other.pending())
    }
}

impl Queue {
    pub(crate) const EMPTY: Self = Self { first: Event::NONE, rest: Vec::new() };

    /// Adds an event. It replaces whatever was planned for the same lines at that time or later.
    #[inline(always)]
    pub(crate) fn push(&mut self, event: Event) {
        if self.first.time == Time::NEVER {
            self.first = event;
        } else if self.first.time <= event.time && self.rest.is_empty() {
            self.rest.push(event);
        } else {
            self.insert(event.time, event.levels, event.mask, event.source);
        }
    }

    // The fields come singly so that they stay in registers.
    #[inline(never)]
    fn insert(&mut self, time: Time, levels: Word, mask: u64, source: u8) {
        let event = Event { time, levels, mask, source };
        // Events at the same time come out in the order added, so only later ones need cancelling.
        let cancel =
            |later: &mut Event| later.mask &= if later.source == source { !mask } else { !0 };
        let mut carried = event;
        for other in &mut self.rest {
            if other.time > time {
                cancel(other);
            } else {
                std::mem::swap(other, &mut carried);
            }
        }
        if self.first.time > time {
            cancel(&mut self.first);
            carried = std::mem::replace(&mut self.first, event);
        }
        self.rest.push(carried);
    }

    #[inline(always)]
    pub(crate) fn next_time(&self) -> Time {
        self.first.time
    }

    #[inline(always)]
    pub(crate) fn pop_at(&mut self, time: Time) -> Option<Event> {
        if self.first.time != time {
            return None;
        }
        let event = self.first;
        match self.rest.pop() {
            Some(next) => self.first = next,
            None => self.first.time = Time::NEVER,
        }
        Some(event)
    }

    /// Drops whatever is planned for some of a source's lines.
    pub(crate) fn cancel(&mut self, source: u8, mask: u64) {
        let events = self.rest.iter_mut().chain([&mut self.first]);
        events.filter(|event| event.source == source).for_each(|event| event.mask &= !mask);
    }

    /// What is to come, in order.
    pub(crate) fn pending(&self) -> impl Iterator<Item = Event> {
        let first = Some(self.first).filter(|first| first.time != Time::NEVER);
        first.into_iter().chain(self.rest.iter().rev().copied())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn event(nanos: i64, source: u8, mask: u64) -> Event {
        Event { time: Time::from_nanos(nanos), levels: Word::default(), mask, source }
    }

    #[test]
    fn an_earlier_event_cancels_later_ones_on_its_own_lines_only() {
        let mut queue = Queue::EMPTY;
        for planned in [event(5, 1, 0b11), event(30, 1, 0b11), event(20, 2, 0b11), event(5, 1, 1)] {
            queue.push(planned);
        }
        let popped: Vec<_> = (0..4).filter_map(|_| queue.pop_at(queue.next_time())).collect();
        assert_eq!(
            popped,
            [event(5, 1, 0b11), event(5, 1, 1), event(20, 2, 0b11), event(30, 1, 0b10)]
        );
    }

    #[test]
    fn a_queue_that_never_runs_dry_does_not_grow() {
        let mut queue = Queue::EMPTY;
        queue.push(event(0, 0, 1));
        for nanos in 1..10_000 {
            queue.push(event(nanos, 0, 1));
            assert_eq!(queue.pop_at(queue.next_time()), Some(event(nanos - 1, 0, 1)));
        }
        assert!(queue.rest.capacity() <= 8);
    }
}
