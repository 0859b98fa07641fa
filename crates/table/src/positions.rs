//! The positions that a table could have to answer.

use std::sync::LazyLock;

use game::{Address, Player, Position, Tile, Tiles};

/// Every board, in order of address.
pub fn boards() -> impl Iterator<Item = Position> {
    (0..512u16).flat_map(|o| {
        let free = !o & 0o777;
        // Counts up through the subsets of the free tiles.
        let next = move |&x: &u16| (x != free).then(|| x.wrapping_sub(free) & free);
        std::iter::successors(Some(0), next)
            .filter_map(move |x| Position::new(Tiles::from_bits(x), Tiles::from_bits(o)))
    })
}

/// Every position in which a game could ask the machine to move, in order of address.
pub fn turns() -> impl ExactSizeIterator<Item = Position> + Clone {
    static TURNS: LazyLock<Vec<Position>> =
        LazyLock::new(|| boards().filter(|position| position.starter().is_some()).collect());
    TURNS.iter().copied()
}

/// Each move of the human's that the machine must answer, and the position that it leads to.
pub(crate) fn turns_after(position: Position) -> impl Iterator<Item = (Tile, Position)> {
    let free = if position.ending().is_none() { position.free() } else { Tiles::NONE };
    let moves = free.iter().map(move |tile| (tile, position.with(Player::Human, tile)));
    moves.filter(|(_, turn)| turn.ending().is_none())
}

/// Discs as a builder types them: `X4,X7,O5`.
pub fn discs(discs: Address) -> String {
    let side = |player: Player| {
        discs.discs(player).iter().map(move |tile| format!("{}{tile}", player.disc()))
    };
    let all: Vec<_> = Player::BOTH.into_iter().flat_map(side).collect();
    if all.is_empty() { "the empty board".to_owned() } else { all.join(",") }
}
