//! Lines of three on a 3 × 3 grid, as tables. A set has bit n for tile n + 1, like `game::Tiles`.

pub(crate) const ALL: u16 = 0o777;
pub(crate) const LINES: [u16; 8] = [0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124];

/// Set in an entry of `TABLE`, above the nine bits of completing tiles, if the set holds a line.
const HAS_LINE: u16 = 1 << 9;

static TABLE: [u16; 512] = {
    let mut table = [0; 512];
    let mut i = 0;
    while i < 512 * LINES.len() {
        let missing = LINES[i % 8] & !((i / 8) as u16);
        table[i / 8] |= match missing.count_ones() {
            0 => HAS_LINE,
            1 => missing,
            _ => 0,
        };
        i += 1;
    }
    table
};

pub(crate) fn has_line(set: u16) -> bool {
    TABLE[usize::from(set & ALL)] & HAS_LINE != 0
}

/// The tiles, in neither set, that would complete a line for `own`.
pub(crate) fn threats(own: u16, other: u16) -> u16 {
    TABLE[usize::from(own & ALL)] & ALL & !other
}

/// The places of the set bits, lowest first.
pub(crate) fn bits(set: impl Into<u64>) -> impl Iterator<Item = usize> + Clone {
    let mut set = set.into();
    std::iter::from_fn(move || {
        let place = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(place)
    })
}
