//! Every injected fault is named, and nothing else is.

mod contacts;
mod rewired;
mod shared;
mod shifted;

use game::{Address, Player, Tile};
use proptest::{prelude::*, test_runner::RngSeed};
use rom::{
    Encoding, Image, Layout,
    format::{Dump, ReadOptions},
    report::{Grader, ImageReport, Remedy},
};
use table::{Strategy as Builtin, grade::Verdict};

use crate::support::*;

fn report(image: &Image) -> ImageReport {
    Grader::new(image, Layout::published(Encoding::Tile).detect(image)).on_table()
}

fn against(image: &Image, reference: &Image) -> ImageReport {
    Grader {
        reference: Some(reference),
        ..Grader::new(image, Layout::published(Encoding::Tile).detect(image))
    }
    .on_table()
}

/// Two lines that are both at this level whenever either is.
fn bridged(a: usize, b: usize, high: bool) -> impl Fn(usize) -> usize {
    move |value| match value >> a & 1 == value >> b & 1 {
        true => value,
        false => stuck(a, high)(stuck(b, high)(value)),
    }
}

/// A line that is at the wrong level for this share of the reads.
fn loose(line: usize, percent: u64) -> impl Fn(usize) -> usize {
    move |at| at ^ usize::from(scatter(line as u64, at as u64) % 100 < percent) << line
}

fn both() -> [Image; 2] {
    [Image::from(Builtin::Classic), Image::from(Builtin::Complete)]
}

fn first_sentence(report: &ImageReport) -> String {
    report.diagnosis[0].to_string()
}

#[test]
fn every_stuck_address_line_is_named_with_its_level() {
    for image in both() {
        for (line, (high, level)) in (0..18).flat_map(|line| LEVELS.map(|level| (line, level))) {
            let report = report(&map_addresses(&image, stuck(line, high)));
            assert_eq!(named(&report), [format!("address-stuck A{line}")]);
            assert!(first_sentence(&report).contains(&format!("is stuck {level}")));
        }
    }
}

#[test]
fn every_swapped_pair_of_address_lines_is_named() {
    for image in both() {
        for (a, b) in pairs(18) {
            let report = report(&map_addresses(&image, swapped(a, b)));
            assert_eq!(named(&report), [format!("address-swapped A{a} A{b}")]);
        }
    }
}

#[test]
fn every_data_fault_that_affects_play_is_named_and_the_rest_pass() {
    for (image, used) in both().into_iter().flat_map(|image| [(one_hot(&image), 8), (image, 4)]) {
        for (line, (high, level)) in (0..8).flat_map(|line| LEVELS.map(|level| (line, level))) {
            let report = report(&map_bytes(&image, stuck(line, high)));
            if line < used {
                assert_eq!(named(&report), [format!("data-stuck D{line}")]);
                assert!(first_sentence(&report).contains(&format!("is stuck {level}")));
            } else {
                assert_eq!((report.moves, report.diagnosis.len()), (Verdict::Perfect, 0));
            }
        }
        for (a, b) in pairs(8) {
            let expected = (a < used).then(|| format!("data-swapped D{a} D{b}"));
            assert_eq!(named(&report(&map_bytes(&image, swapped(a, b)))), expected.as_slice());
        }
    }
}

const LEVELS: [(bool, &str); 2] = [(false, "low"), (true, "high")];

#[test]
fn faults_are_found_in_a_table_that_has_no_reference() {
    let image = careless_table(7, 0);
    for line in [0, 4, 13, 17] {
        let found = named(&report(&map_addresses(&image, stuck(line, line % 2 == 0))));
        assert_eq!(found, [format!("address-stuck A{line}")]);
    }
    let report_of = |image: Image| named(&report(&image));
    assert_eq!(report_of(map_addresses(&image, swapped(3, 11))), ["address-swapped A3 A11"]);
    assert_eq!(report_of(map_bytes(&image, swapped(1, 6))), ["data-swapped D1 D6"]);
    assert_eq!(report_of(map_bytes(&image, stuck(2, true))), ["data-stuck D2"]);
}

#[test]
fn a_swap_is_found_with_no_reference_on_a_board_whose_wheel_opens() {
    let layout = Layout::published(Encoding::Tile).clone().with_wheel(Tile::all().collect());
    let without_opening = with_byte(&careless_table(7, 0), 0, Image::ERASED);
    // The classic image answers only its own opening, and so would not pass even when mended.
    for (image, would_pass) in [(without_opening, true), (Image::from(Builtin::Classic), false)] {
        let dump = map_addresses(&image, swapped(3, 11));
        let grader = Grader { layout: Some(&layout), ..Grader::new(&dump, Encoding::Tile) };
        let report = grader.on_table();
        assert_eq!(named(&report), ["address-swapped A3 A11"]);
        assert_eq!(report.diagnosis[0].to_string().contains("makes the dump pass"), would_pass);
    }
}

#[test]
fn damage_is_found_in_an_image_that_was_built_for_the_other_kind_of_board() {
    let (plain, wheel) = (Layout::published(Encoding::Tile), Tile::all().collect());
    let images = [Image::from(Builtin::Classic), Image::from(&Builtin::Classic.table_for(wheel))];
    for (image, layout) in images.iter().zip([&plain.clone().with_wheel(wheel), plain]) {
        let dump = with_byte(image, 8264, 3);
        let grader = Grader { layout: Some(layout), ..Grader::new(&dump, Encoding::Tile) };
        assert_eq!(grader.on_table().diagnosis[0].addresses, [8264]);
    }
}

#[test]
fn a_stuck_address_line_does_not_put_blame_on_a_data_line() {
    let [classic, complete] = both();
    for image in [classic, complete, careless_table(7, 0)] {
        // With 00 for the unused bytes, only the reply of tile n + 1 sets bit n.
        let image = map_bytes(&one_hot(&image), |byte| if byte == 0xFF { 0 } else { byte });
        for (line, high) in (0..18).flat_map(|line| [(line, false), (line, true)]) {
            let dump = map_addresses(&image, stuck(line, high));
            for reference in [None, Some(&image)] {
                let report =
                    Grader { reference, ..Grader::new(&dump, Encoding::OneHot) }.on_table();
                assert_eq!(named(&report), [format!("address-stuck A{line}")], "{high}");
            }
        }
    }
}

#[test]
fn a_stuck_data_line_is_named_beside_an_address_line_if_the_dump_shows_it() {
    let erased = one_hot(&careless_table(7, 0));
    let zeroed = map_bytes(&erased, |byte| if byte == 0xFF { 0 } else { byte });
    for (image, high, has_reference) in
        [(&erased, false, false), (&zeroed, true, false), (&zeroed, false, true)]
    {
        let dump = map_bytes(&map_addresses(image, stuck(6, true)), stuck(2, high));
        let grader = Grader {
            reference: has_reference.then_some(image),
            ..Grader::new(&dump, Encoding::OneHot)
        };
        assert_eq!(named(&grader.on_table()), ["address-stuck A6", "data-stuck D2"]);
    }
}

#[test]
fn a_wiring_fault_that_is_not_looked_for_is_not_ruled_out() {
    let classic = Image::from(Builtin::Classic);
    let mixed = map_bytes(&map_addresses(&classic, |at| at ^ 1), bridged(1, 2, false));
    let report =
        Grader { reference: Some(&classic), ..Grader::new(&mixed, Encoding::Tile) }.on_table();
    let said = report.hints.last().unwrap().to_string();
    assert!(said.ends_with("Mixtures of these were not tried."), "{said}");
}

#[test]
fn the_bank_that_holds_the_table_is_named() {
    let (erased, zeros) =
        (Image::erased(Address::COUNT), map_bytes(&Image::erased(Address::COUNT), |_| 0));
    let (good, poor) = (Image::from(Builtin::Classic), Image::from(Builtin::Beatable));
    let (other, aged) = (map_bytes(&erased, |_| 7), with_byte(&good, 64, 0x07));
    let examine = |banks: &[&Image], bank| {
        let file: Vec<u8> = banks.iter().flat_map(|image| image.bytes()).copied().collect();
        let dump = Dump::parse(&file, ReadOptions { format: None, bank: Some(bank) }).unwrap();
        let report =
            Grader { file: Some(&dump), ..Grader::new(dump.image(), Encoding::Tile) }.on_table();
        let pointed = report.hints.iter().find_map(|hint| match hint.remedy {
            Some(Remedy::Bank(bank)) => Some((bank, hint.text.ends_with("a table that passes."))),
            _ => None,
        });
        (pointed, named(&report).concat())
    };
    assert_eq!(examine(&[&erased, &good], 0), (Some((1, true)), String::new()));
    assert_eq!(examine(&[&one_hot(&good), &zeros], 1), (Some((0, true)), String::new()));
    assert_eq!(examine(&[&erased, &other, &erased, &good], 0), (Some((3, true)), String::new()));
    assert_eq!(examine(&[&erased, &poor], 0), (Some((1, false)), String::new()));
    assert_eq!(examine(&[&aged, &good], 0), (Some((1, true)), "bit-errors".to_owned()));
    assert_eq!(examine(&[&good, &good], 0), (None, String::new()));
    assert_eq!(examine(&[&erased, &erased], 0), (None, "blank".to_owned()));
}

#[test]
fn another_legal_move_may_be_an_edit() {
    let said =
        |at, byte| first_sentence(&report(&with_byte(&Image::from(Builtin::Classic), at, byte)));
    // After X7 O5 X4, tiles 2 and 3 are free and tile 5 is not.
    assert!(said(8264, 2).contains("may be an edit") && said(8264, 3).contains("may be an edit"));
    assert!(!said(8264, 5).contains("edit"));
}

#[test]
fn a_chip_read_as_a_smaller_part_has_two_stuck_lines() {
    let mirrored = map_addresses(&Image::from(Builtin::Classic), |at| at & 0xFFFF);
    assert_eq!(named(&report(&mirrored)), ["address-stuck A16", "address-stuck A17"]);
}

#[test]
fn the_text_gives_the_pins() {
    let report = report(&map_addresses(&Image::from(Builtin::Classic), swapped(3, 11)));
    assert!(first_sentence(&report).starts_with("A3 (pin 9) and A11 (pin 25) are swapped"));
}

#[test]
fn a_blank_chip_is_only_blank() {
    for byte in [0xFF, 0x00, 0x20, 0x05] {
        let report = report(&map_bytes(&Image::erased(Address::COUNT), |_| byte));
        assert_eq!(named(&report), ["blank"]);
        assert!(first_sentence(&report).starts_with(&format!("Every byte is {byte:02X}")));
    }
}

#[test]
fn a_raw_file_is_short_only_if_that_costs_it_a_game() {
    let image = Image::from(Builtin::Classic);
    let cut_at = |length| {
        let dump = Dump::parse(&image.bytes()[..length], ReadOptions::default()).unwrap();
        Grader { file: Some(&dump), ..Grader::new(dump.image(), Encoding::Tile) }.on_table()
    };
    let half = cut_at(128 << 10);
    assert_eq!((named(&half), half.hints), (vec!["short".to_owned()], vec![]));
    assert!(cut_at(image.programmed().next_back().unwrap() + 1).diagnosis.is_empty());
}

#[test]
fn only_bits_that_fell_need_an_erase() {
    let classic = Image::from(Builtin::Classic);
    let aged = report(&with_byte(&classic, 64, 0x07));
    assert_eq!(named(&aged), ["bit-errors"]);
    let text = first_sentence(&aged);
    assert!(text.starts_with("1 bit differs from the built-in classic image, at address 64."));
    assert!(text.ends_with("with no erase."), "{text}");
    let damaged = report(&with_byte(&classic, 64, 0x04));
    assert!(first_sentence(&damaged).ends_with("erase the chip first."));
}

#[test]
fn dozens_of_aged_cells_are_still_bit_errors() {
    let mut image = Image::from(Builtin::Classic);
    for at in image.clone().programmed().step_by(6) {
        let byte = image.byte(at);
        image.set(at, byte | 1 << byte.trailing_ones());
    }
    assert!(first_sentence(&report(&image)).starts_with("63 bits differ"));
}

#[test]
fn a_given_reference_shows_up_faults_that_play_does_not() {
    let reference = careless_table(3, 0);
    let against = |image: &Image| against(image, &reference);
    assert_eq!(named(&against(&map_bytes(&reference, stuck(7, false)))), ["data-stuck D7"]);
    assert_eq!(named(&against(&with_byte(&reference, 262_143, 0xFE))), ["bit-errors"]);
    assert!(against(&reference).diagnosis.is_empty());
    assert!(against(&Image::from(Builtin::Classic)).diagnosis.is_empty());
}

#[test]
fn no_built_in_image_gets_a_diagnosis_in_either_encoding() {
    for &strategy in Builtin::ALL {
        for image in [Image::from(strategy), one_hot(&Image::from(strategy))] {
            assert_eq!(report(&image).diagnosis, [], "{strategy}");
        }
    }
}

#[test]
fn a_variant_of_classic_with_a_reply_of_its_own_is_not_bit_errors() {
    // After X7,4 it plays 3, and has a reply for one of the positions that this leads to.
    let variant = with_byte(&with_byte(&Image::from(Builtin::Classic), 8264, 3), 10_314, 1);
    let report = report(&variant);
    assert_eq!((report.moves, report.diagnosis), (Verdict::Faulty, vec![]));
}

#[test]
fn simple_minded_tables_get_no_diagnosis() {
    let lowest_free = |at: Address| {
        let taken = at.discs(Player::Human).bits() | at.discs(Player::Machine).bits();
        taken.trailing_ones().min(8) as u8 + 1
    };
    let tables: [&dyn Fn(Address) -> u8; 3] =
        [&lowest_free, &|at| if at.value() == 64 { 5 } else { 0 }, &|at| {
            scatter(1, at.value().into()) as u8
        }];
    for table in tables {
        let image = Image::new(&Address::all().map(table).collect::<Vec<_>>());
        let report = report(&image);
        assert_eq!((report.moves, report.diagnosis), (Verdict::Faulty, vec![]));
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn a_badly_programmed_table_gets_no_diagnosis(
        seed: u64,
        careless in prop_oneof![0..5u64, 5..=100u64],
        gaps in 0..20u64,
        hot: bool,
    ) {
        let mut image = careless_table(seed, careless);
        for at in image.clone().programmed().filter(|at| scatter(!seed, *at as u64) % 200 < gaps) {
            image.set(at, Image::ERASED);
        }
        prop_assert_eq!(report(&if hot { one_hot(&image) } else { image }).diagnosis, []);
    }

    #[test]
    fn an_edited_table_gets_no_wiring_diagnosis(
        seed: u64,
        strategy in prop::sample::select(Builtin::ALL),
        edits in prop_oneof![1..8usize, 8..400usize],
        erased in prop_oneof![Just(0), Just(100), 0..100u64],
        hot: bool,
    ) {
        // Replies are changed, added and erased, in positions that a game could reach.
        let (mut image, other) = (Image::from(strategy), careless_table(seed, 50));
        let mut places: Vec<_> = other.programmed().collect();
        places.sort_by_key(|at| scatter(!seed, *at as u64));
        for &at in &places[..edits] {
            let erases = scatter(seed ^ 1, at as u64) % 100 < erased;
            image.set(at, if erases { Image::ERASED } else { other.byte(at) });
        }
        let [image, original] = [image, Image::from(strategy)].map(|it| if hot { one_hot(&it) } else { it });
        for report in [report(&image), against(&image, &original)] {
            prop_assert!(report.diagnosis.iter().all(|it| it.kind == "bit-errors"), "{:?}", named(&report));
        }
    }
}
