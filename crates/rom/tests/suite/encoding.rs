//! Telling the two encodings apart, and the names that users type.

use game::Address;
use rom::{Encoding, Image, Layout};
use table::Strategy;

use crate::support::*;

#[test]
fn no_single_wiring_fault_hides_the_encoding() {
    for strategy in [Strategy::Classic, Strategy::Complete] {
        let tile = Image::from(strategy);
        for (image, encoding) in [(one_hot(&tile), Encoding::OneHot), (tile, Encoding::Tile)] {
            assert_eq!(Layout::published(Encoding::Tile).detect(&image), encoding);
            for (a, b) in pairs(8) {
                let found =
                    Layout::published(Encoding::Tile).detect(&map_bytes(&image, swapped(a, b)));
                assert_eq!(found, encoding, "{strategy}, D{a} and D{b}");
            }
            for high in [false, true] {
                for line in 0..8 {
                    let found = Layout::published(Encoding::Tile)
                        .detect(&map_bytes(&image, stuck(line, high)));
                    assert_eq!(found, encoding, "{strategy}, D{line} {high}");
                }
                for line in 0..18 {
                    let found = Layout::published(Encoding::Tile)
                        .detect(&map_addresses(&image, stuck(line, high)));
                    assert_eq!(found, encoding, "{strategy}, A{line} {high}");
                }
            }
        }
    }
}

#[test]
fn a_blank_image_is_taken_as_tile() {
    assert_eq!(
        Layout::published(Encoding::Tile).detect(&Image::erased(Address::COUNT)),
        Encoding::Tile
    );
    assert_eq!(
        Layout::published(Encoding::Tile).detect(&map_bytes(&Image::erased(Address::COUNT), |_| 0)),
        Encoding::Tile
    );
}

#[test]
fn names_are_read_in_either_case_and_a_wrong_one_lists_the_right_ones() {
    assert_eq!("One-Hot".parse(), Ok(Encoding::OneHot));
    assert_eq!("beatable".parse(), Ok(Strategy::Beatable));
    assert_eq!(
        "easy".parse::<Strategy>().unwrap_err().to_string(),
        r#""easy" is not a strategy: use classic, complete or beatable"#
    );
}
