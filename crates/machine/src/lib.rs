//! A game of noughts and crosses played on an emulated board, with its record and exports.
