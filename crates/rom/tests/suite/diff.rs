//! What a changed byte does to play.

use rom::{
    Encoding, Image, Layout, StoredTable,
    diff::{Effect, compare},
};
use table::Strategy;

use crate::support::*;

fn effects(a: &Image, b: &Image) -> Vec<Effect> {
    let [a, b] = [a, b].map(|image| {
        StoredTable::published(image, Layout::published(Encoding::Tile).detect(image))
    });
    let changes = compare(a, b);
    changes.iter().map(|change| change.effect).collect()
}

#[test]
fn a_changed_byte_is_judged_by_its_result() {
    let complete = Image::from(Strategy::Complete);
    for (at, byte, forward, back) in [
        // Only the centre answers a corner.
        (64, 0x01, Effect::Worse, Effect::Better),
        (64, 0xFF, Effect::Worse, Effect::Better),
        // Any corner answers the centre, and the decoder never sees the high four bits.
        (16, 0x09, Effect::EquallyGood, Effect::EquallyGood),
        (64, 0x15, Effect::EquallyGood, Effect::EquallyGood),
        (262_143, 0x01, Effect::NeverReached, Effect::NeverReached),
    ] {
        let changed = with_byte(&complete, at, byte);
        assert_eq!(effects(&complete, &changed), [forward], "{at}");
        assert_eq!(effects(&changed, &complete), [back], "{at}");
    }
}

#[test]
fn no_game_reaches_what_complete_adds_to_classic() {
    let effects = effects(&Image::from(Strategy::Classic), &Image::from(Strategy::Complete));
    assert_eq!(effects, [Effect::NeverReached; 4520 - 375]);
}

#[test]
fn beatable_is_worse_than_classic_only_at_its_mistakes() {
    let effects = effects(&Image::from(Strategy::Classic), &Image::from(Strategy::Beatable));
    let count = |effect| effects.iter().filter(|&&it| it == effect).count();
    assert_eq!([count(Effect::Worse), count(Effect::Better)], [4, 0]);
}

#[test]
fn another_encoding_of_the_same_replies_is_equally_good() {
    let classic = Image::from(Strategy::Classic);
    let effects = effects(&classic, &one_hot(&classic));
    assert!(!effects.is_empty() && effects.iter().all(|&effect| effect == Effect::EquallyGood));
}
