//! Lines in any order, and inverted.

use std::array;

use rom::diagnosis::Rewiring;

use super::*;

fn straight() -> Rewiring {
    let own = |line| (line as u8, false);
    Rewiring { address: array::from_fn(own), data: array::from_fn(own), encoding: Encoding::Tile }
}

/// Any order and inversion of the buses that are chosen.
pub(crate) fn random(seed: u64, address: bool, data: bool) -> Rewiring {
    let shuffle = |bus: &mut [(u8, bool)], seed| {
        bus.sort_by_key(|&(line, _)| scatter(seed, line.into()));
        bus.iter_mut().for_each(|wire| wire.1 = scatter(seed, wire.0.into()) % 2 == 1);
    };
    let mut wiring = straight();
    if address {
        shuffle(&mut wiring.address, seed);
    }
    if data {
        shuffle(&mut wiring.data, !seed);
    }
    wiring
}

/// The chip that a board with this wiring needs, to play the image.
fn burnt(image: &Image, wiring: Rewiring) -> Image {
    // Each value of a bus, as the chip sees it. Every line doubles the list.
    let on_chip = |bus: &[(u8, bool)]| {
        let zero = bus.iter().map(|&(on, inverted)| usize::from(inverted) << on).sum();
        bus.iter().fold(vec![zero], |low: Vec<usize>, (on, _)| {
            low.iter().copied().chain(low.iter().map(|value| value ^ 1 << on)).collect()
        })
    };
    let (address, data) = (on_chip(&wiring.address), on_chip(&wiring.data));
    let mut chip = vec![0; Address::COUNT];
    for (at, &byte) in address.into_iter().zip(image.bytes()) {
        chip[at] = data[usize::from(byte)] as u8;
    }
    Image::new(&chip)
}

/// Checks that the wiring found gives the same chip as the true one, and is no more complicated.
#[track_caller]
pub(crate) fn is_recovered(image: &Image, wiring: Rewiring, is_given: bool) -> Rewiring {
    let dump = burnt(image, wiring);
    let report = if is_given { against(&dump, image) } else { report(&dump) };
    let found = report.diagnosis.first().and_then(|it| it.rewiring()).expect("a rewiring");
    assert_eq!(burnt(image, found), dump);
    let changes = |wiring: Rewiring| -> usize {
        let wires = wiring.wires().into_iter();
        wires.map(|it| usize::from(it.line != it.on) + usize::from(it.inverted)).sum()
    };
    assert!(changes(found) <= changes(wiring), "{found:?}");
    found
}

/// What is said to be odd about a dump.
fn words(report: &ImageReport) -> String {
    assert_eq!(report.diagnosis[0].kind, "rewired");
    let text = first_sentence(report);
    assert!(text.contains("may be right for its owner's board"), "{text}");
    text.split_once(": ").unwrap().1.split_once(". ").unwrap().0.to_owned()
}

fn exchanged(at: usize) -> usize {
    at >> 9 | (at & 511) << 9
}

fn keypad(at: usize) -> usize {
    at & 0o070_070 | (at & 0o007_007) << 6 | (at & 0o700_700) >> 6
}

#[test]
fn address_wiring_is_put_in_a_builders_words() {
    let cases: [(&dyn Fn(usize) -> usize, &str); 8] = [
        (&exchanged, "X and O are exchanged"),
        (&keypad, "the sensors are in keypad order, with 7 8 9 on top"),
        (&|at| at ^ 0x3FFFF, "every address line is inverted, as by active-low sensors"),
        (&|at| at ^ 1, "A0 is inverted, as by a programmer's byte swap"),
        (&|at| at ^ 0x20008, "A3 (pin 9) and A17 (pin 30) are inverted"),
        (&|at| (at as u32).reverse_bits() as usize >> 14, "the address lines are in reverse order"),
        (
            &|at| keypad(exchanged(at)) ^ 0x3FFFF,
            "X and O are exchanged; the sensors are in keypad order, with 7 8 9 on top; \
             every address line is inverted, as by active-low sensors",
        ),
        (
            &|at| at & !7 | at >> 1 & 3 | (at & 1) << 2,
            "A0 has moved to A1 (pin 11); A1 has moved to A2 (pin 10); A2 has moved to A0 (pin 12)",
        ),
    ];
    for image in [Image::from(Builtin::Classic), one_hot(&Image::from(Builtin::Complete))] {
        for (map, expected) in cases {
            assert_eq!(words(&report(&map_addresses(&image, map))), expected);
        }
    }
}

#[test]
fn of_data_lines_that_always_agree_the_plainest_choice_is_named() {
    let said = |map: &dyn Fn(usize) -> usize| words(&report(&map_bytes(&both()[0], map)));
    assert_eq!(said(&|byte| !byte), "every data line is inverted");
    assert_eq!(said(&|byte| byte ^ 4), "D2 (pin 15) is inverted");
    let reversed = said(&|byte| (byte as u8).reverse_bits().into());
    assert_eq!(reversed, "the data lines are in reverse order");
    assert_eq!(
        said(&|byte| swapped(0, 7)(swapped(3, 4)(byte))),
        "D0 (pin 13) and D7 (pin 21) are swapped; D3 (pin 17) and D4 (pin 18) are swapped"
    );
}

#[test]
fn a_symmetrical_reference_gets_the_plainest_of_equal_explanations() {
    // Turning the board any way leaves the number of discs, and who has the centre and corners.
    let byte = |at: Address| match at.position() {
        Some(_) => [0o505, 0o020, 0o252_000, 0o020_000, 0o252, 0o505_000].iter().fold(
            0u8,
            |byte, tiles| {
                byte.wrapping_mul(5).wrapping_add((at.value() & tiles).count_ones() as u8)
            },
        ),
        None => Image::ERASED,
    };
    let image = Image::new(&Address::all().map(byte).collect::<Vec<_>>());
    let report = against(&map_addresses(&image, exchanged), &image);
    assert_eq!(words(&report), "X and O are exchanged");
}

#[test]
fn a_test_pattern_with_countless_symmetries_does_not_hold_up_the_search() {
    let bytes: Vec<_> = Address::all().map(|at| at.value() as u8).collect();
    let ramp = Image::new(&bytes);
    let dump = burnt(&ramp, random(1, true, true));
    assert_eq!(burnt(&ramp, against(&dump, &ramp).diagnosis[0].rewiring().unwrap()), dump);
}

#[test]
fn a_swap_gives_its_wiring_with_or_without_a_reference() {
    let mut wiring = Rewiring { encoding: Encoding::OneHot, ..straight() };
    wiring.address.swap(3, 11);
    for image in [Image::from(Builtin::Classic), careless_table(7, 0)] {
        assert_eq!(is_recovered(&one_hot(&image), wiring, false), wiring);
    }
}

#[test]
fn the_same_bytes_in_other_places_are_not_rewired() {
    let classic = Image::from(Builtin::Classic);
    let moved = with_byte(&with_byte(&classic, 64, 1), 8264, 5);
    assert_eq!(named(&report(&moved)), ["bit-errors"]);
    assert_eq!(report(&map_addresses(&classic, |at| at ^ at >> 1)).diagnosis, []);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 32, rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn any_wiring_of_a_built_in_image_is_recovered(
        seed: u64,
        buses in 1..4u8,
        strategy in prop::sample::select(Builtin::ALL),
        hot: bool,
    ) {
        let image = if hot { one_hot(&Image::from(strategy)) } else { Image::from(strategy) };
        let found = is_recovered(&image, random(seed, buses & 1 != 0, buses & 2 != 0), false);
        prop_assert_eq!(found.encoding == Encoding::OneHot, hot);
    }

    #[test]
    fn any_wiring_of_a_given_reference_is_recovered(seed: u64, buses in 1..4u8, hot: bool) {
        let image = careless_table(seed, 20);
        let image = if hot { one_hot(&image) } else { image };
        is_recovered(&image, random(seed, buses & 1 != 0, buses & 2 != 0), true);
    }
}
