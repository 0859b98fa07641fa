//! Tables that people make: by hand, by rules, or by letting matchboxes learn.

mod learner;
mod replies;
mod rules;

pub use learner::{Beads, Draw, Learner, Method, Results};
pub use replies::{Gap, Replies};
pub use rules::{Action, BadLine, Condition, Holding, Rule, Rules, RulesError};

use crate::format::csv;

/// A table, with whatever it was made from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Work {
    /// Replies that were chosen one by one.
    Hand(Replies),
    /// A list of rules.
    Rules(Rules),
    /// Matchboxes of beads.
    Learned(Learner),
}

impl Work {
    /// The table.
    pub fn replies(&self) -> Replies {
        match self {
            Self::Hand(replies) => replies.clone(),
            Self::Rules(rules) => rules.replies(),
            Self::Learned(learner) => learner.replies(),
        }
    }

    /// The text of a file that holds all of it.
    pub fn file(&self) -> String {
        match self {
            Self::Hand(replies) => csv::of_replies(replies),
            Self::Rules(rules) => rules.file(),
            Self::Learned(learner) => csv::of_learner(learner),
        }
    }
}
