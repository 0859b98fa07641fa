//! Ultimate noughts and crosses: the rules and three players.
