//! Bridged and floating lines.

use super::*;

#[test]
fn every_bridge_between_address_lines_is_named_with_the_level_that_wins() {
    let image = Image::from(Builtin::Classic);
    for ((a, b), (high, level)) in pairs(18).flat_map(|pair| LEVELS.map(|level| (pair, level))) {
        let report = report(&map_addresses(&image, bridged(a, b, high)));
        assert_eq!(named(&report), [format!("address-bridged A{a} A{b}")]);
        assert!(first_sentence(&report).contains(&format!("both {level}")));
    }
}

#[test]
fn every_bridge_between_data_lines_is_named() {
    let tile = Image::from(Builtin::Complete);
    for (image, used) in [(one_hot(&tile), 8), (tile, 4)] {
        for ((a, b), high) in pairs(used).flat_map(|pair| [(pair, false), (pair, true)]) {
            let report = report(&map_bytes(&image, bridged(a, b, high)));
            assert_eq!(named(&report), [format!("data-bridged D{a} D{b}")]);
        }
    }
}

#[test]
fn bridges_that_give_the_same_dump_are_all_mentioned() {
    let report = report(&map_bytes(&Image::from(Builtin::Classic), bridged(3, 6, false)));
    assert_eq!(named(&report), ["data-bridged D3 D4"]);
    assert!(first_sentence(&report).contains("from D3 to D5, D3 to D6 or D3 to D7 would give"));
}

#[test]
fn every_loose_address_line_is_named_however_often_it_fails() {
    for image in [Image::from(Builtin::Classic), one_hot(&Image::from(Builtin::Complete))] {
        for (line, percent) in (0..18).flat_map(|line| [(line, 5), (line, 50), (line, 95)]) {
            let report = report(&map_addresses(&image, loose(line, percent)));
            assert_eq!(named(&report), [format!("address-floating A{line}")], "{percent}%");
        }
    }
}

#[test]
fn a_given_reference_shows_bad_contacts_in_any_table() {
    let image = careless_table(5, 10);
    let found = |dump: Image| named(&against(&dump, &image));
    assert_eq!(found(map_addresses(&image, bridged(2, 16, true))), ["address-bridged A2 A16"]);
    assert_eq!(found(map_bytes(&image, bridged(0, 1, false))), ["data-bridged D0 D1"]);
    assert_eq!(found(map_addresses(&image, loose(12, 50))), ["address-floating A12"]);
}

#[test]
fn replies_that_are_only_erased_or_only_copied_are_no_loose_contact() {
    let classic = Image::from(Builtin::Classic);
    let (mut erased, mut copied) = (classic.clone(), classic.clone());
    for at in classic.programmed() {
        copied.set(at ^ 1 << 17, classic.byte(at));
        if at % 2 == 1 {
            erased.set(at, Image::ERASED);
        }
    }
    for image in [erased, copied] {
        assert_eq!(against(&image, &classic).diagnosis, []);
    }
}
