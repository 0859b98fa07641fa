//! What holds for every image and every file.

use proptest::{collection::vec, prelude::*, sample::Index, sample::select};
use rom::Image;

use super::*;

/// A repeated pattern with runs laid over it, which gives dense, sparse and textual images.
fn images() -> impl Strategy<Value = Image> {
    let pattern = prop_oneof![
        vec(any::<u8>(), 1..500),
        select(vec![vec![0x00], vec![0xFF]]),
        vec(0x20..0x7Fu8, 1..500),
        select(&SAMPLES).prop_map(|(text, ..)| text.into()),
    ];
    let start = prop_oneof![0..CHIP, Just(0), Just(0xFFFF), Just(CHIP - 1)];
    (pattern, vec((start, 1..70usize, any::<u8>()), 0..20)).prop_map(|(pattern, runs)| {
        let mut bytes: Vec<u8> = pattern.into_iter().cycle().take(CHIP).collect();
        for (start, length, byte) in runs {
            bytes[start..CHIP.min(start + length)].fill(byte);
        }
        Image::new(&bytes)
    })
}

/// A sample with a few stretches replaced by bytes that matter to some parser.
fn mutants() -> impl Strategy<Value = Vec<u8>> {
    let byte = prop_oneof![any::<u8>(), select(&b"0123456789AFfxS:@*/#_|,{} \r\n"[..])];
    let edits = vec((any::<Index>(), 0..4usize, vec(byte, 0..4)), 1..4);
    let array = "const uint8_t rom[4] = {\n  0x05, 1, // \"a\"\n  0xAB, 9,\n};\n";
    let texts = [&SAMPLES.map(|(text, ..)| text)[..], &[array]].concat();
    (select(texts), edits).prop_map(|(text, edits)| {
        let mut file = text.as_bytes().to_vec();
        for (at, length, new) in edits {
            let at = at.index(file.len());
            file.splice(at..file.len().min(at + length), new);
        }
        file
    })
}

/// Whole records, headers and marks of every format, since chance seldom hits on a checksum.
const PIECES: &str = ":020000000501F8\n~:02FFFF000102FD\n~:020000021000EC\n~:02000004000FEB\n~:0400000500000000F7\n~\
    :00000001FF\n~S00400007487\n~S10500000501F4\n~S2050FFFFF01EC\n~S30600002048ABE6\n~S5030001FB\n~S9030000FC\n~\
    v2.0 raw\n~v3.0 hex~ words~ bytes~ plain~ addressed~ big-endian~1048576*~@FFFFF~0x~//~/*~*/~\u{FEFF}~000: ~\
    0000020 ~05 01 ff ff~\n*\n~  |....|~  >....<~00:00:00.000 -> ~uint8_t rom[] = {~0x05, ~};~address,byte\n~64,5\n~\"";

fn jumbles() -> impl Strategy<Value = Vec<u8>> {
    vec(select(PIECES.split('~').collect::<Vec<_>>()), 1..8)
        .prop_map(|pieces| pieces.concat().into())
}

proptest! {
    #![proptest_config(config(10))]

    #[test]
    fn every_image_survives_every_format(image in images()) {
        for &format in Format::ALL {
            let file = format.write(&image);
            let stated = parse_as(&file, format).unwrap();
            prop_assert_eq!(stated.image(), &image, "{}", format);
            prop_assert_eq!(stated.notes(), []);

            match parse(&file) {
                Ok(detected) if detected.format() == format => prop_assert_eq!(detected, stated),
                // Only a raw image that holds a text file can be mistaken, and never silently.
                mistaken => {
                    prop_assert_eq!(format, Format::Binary);
                    let said = mistaken.ok().map(|dump| warnings(&dump).concat());
                    prop_assert!(said.is_none_or(|said| said.contains("size of a raw image")));
                    let content = String::from_utf8_lossy(&file);
                    prop_assert!(SAMPLES.iter().any(|(text, ..)| content.contains(text)));
                }
            }
        }
    }
}

proptest! {
    #![proptest_config(config(1000))]

    #[test]
    fn a_mutated_file_loads_or_is_refused_at_a_line_that_it_has(file in prop_oneof![mutants(), jumbles()]) {
        let lines = file.split(|byte| b"\r\n".contains(byte)).count();
        let stated = Format::ALL.iter().map(|&format| parse_as(&file, format));
        for error in stated.chain([parse(&file)]).filter_map(Result::err) {
            prop_assert!(error.line.is_none_or(|line| (1..=lines).contains(&line)), "{}", error);
        }
    }

    #[test]
    fn mutated_text_is_never_read_raw(file in mutants()) {
        prop_assert_ne!(parse(&file).ok().map(|dump| dump.format()), Some(Format::Binary));
    }
}

#[test]
fn no_single_wrong_digit_in_intel_hex_goes_unnoticed() {
    for at in (0..INTEL.len()).filter(|&at| INTEL.as_bytes()[at].is_ascii_hexdigit()) {
        for &digit in b"0123456789ABCDEF".iter().filter(|&&digit| digit != INTEL.as_bytes()[at]) {
            let mut file = INTEL.as_bytes().to_vec();
            file[at] = digit;
            assert!(parse(&file).is_err(), "{}", file.escape_ascii());
        }
    }
}
