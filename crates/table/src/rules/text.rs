//! Rules written out as text.

use std::fmt;

use game::Tile;

use super::{Condition, Holding, Rule, Rules};

impl fmt::Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Move(number) => write!(f, "it is move {number}"),
            Self::Has(player, holding) => {
                write!(f, "{} has ", player.disc())?;
                match holding {
                    Holding::Corner => f.write_str("a corner"),
                    Holding::OppositeCorners => f.write_str("opposite corners"),
                    Holding::Side => f.write_str("a side"),
                    Holding::Tile(Tile::CENTRE) => f.write_str("the centre"),
                    Holding::Tile(tile) => write!(f, "tile {tile}"),
                }
            }
        }
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.action)?;
        let mut conditions = self.conditions.iter().enumerate();
        conditions.try_for_each(|(index, it)| {
            write!(f, " {} {it}", if index == 0 { "if" } else { "and" })
        })
    }
}

impl fmt::Display for Rules {
    /// On one line, with commas between.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.iter().map(Rule::to_string).collect::<Vec<_>>().join(", "))
    }
}

impl Rules {
    /// The text of a rule file.
    pub fn file(&self) -> String {
        let lines = |rule: &Rule| {
            rule.comments.iter().map(|it| format!("# {it}\n")).collect::<String>()
                + &format!("{rule}\n")
        };
        self.0.iter().map(lines).collect()
    }
}
