//! Hex listings with an address on each row.

use proptest::{
    collection::vec,
    prelude::*,
    sample::{Index, select},
};
use rom::Image;

use super::*;

fn hex(bytes: &[u8], group: usize) -> String {
    let digits = |group: &[u8]| group.iter().map(|byte| format!("{byte:02x}")).collect::<String>();
    bytes.chunks(group).map(digits).collect::<Vec<_>>().join(" ")
}

fn halves(row: &[u8]) -> String {
    row.chunks(8).map(|half| hex(half, 1)).collect::<Vec<_>>().join("  ")
}

fn shown(row: &[u8]) -> String {
    row.iter()
        .map(|&byte| if byte.is_ascii_graphic() || byte == b' ' { byte as char } else { '.' })
        .collect()
}

/// How a program prints a row and, if it puts `*` for repeats, the address that ends its output.
#[derive(Clone, Copy, Debug)]
struct Style(fn(usize, &[u8]) -> String, Option<fn(usize) -> String>);

const ARDUINO: Style = Style(|at, row| format!("{at:03x}:  {}", halves(row)), None);
const XXD: Style = Style(|at, row| format!("{at:08x}: {:39}  {}", hex(row, 2), shown(row)), None);
const HEXDUMP: Style = Style(
    |at, row| format!("{at:08x}  {:48}  |{}|", halves(row), shown(row)),
    Some(|at| format!("{at:08x}")),
);
const OD: Style = Style(|at, row| format!("{at:06x} {}", hex(row, 1)), None);
const OD_OCTAL: Style = Style(
    |at, row| format!("{at:07o} {:47}  >{}<", hex(row, 1), shown(row)),
    Some(|at| format!("{at:07o}")),
);
const DECIMAL: Style = Style(|at, row| format!("{at}: {}  {}", hex(row, 1), shown(row)), None);
const MARKED: Style =
    Style(|at, row| format!("0x{at:04X} : {} | {}", hex(row, 1).to_uppercase(), shown(row)), None);
const STYLES: [Style; 7] = [ARDUINO, XXD, HEXDUMP, OD, OD_OCTAL, DECIMAL, MARKED];

impl Style {
    fn print(self, bytes: &[u8]) -> String {
        let (mut lines, mut above) = (Vec::new(), None);
        for (at, row) in (0..).step_by(16).zip(bytes.chunks(16)) {
            if self.1.is_none() || above.replace(row) != Some(row) {
                lines.push(self.0(at, row));
            } else if lines.last().is_none_or(|line| line != "*") {
                lines.push("*".to_owned());
            }
        }
        lines.extend(self.1.map(|end| end(bytes.len())));
        lines.join("\n") + "\n"
    }
}

#[track_caller]
fn reads(text: &str, bytes: &[u8]) {
    let dump = parse(text).unwrap_or_else(|error| panic!("{text:.300}: {error}"));
    assert!(dump.format() == Format::Listing && dump.bytes() == bytes, "{text:.300}");
}

#[test]
fn the_classic_image_loads_from_every_style() {
    let image = Image::from(table::Strategy::Classic);
    for style in STYLES {
        let text = format!("Reading the chip\n{}", style.print(image.bytes()));
        let dump = parse(text.replace('\n', "\r\n")).unwrap();
        assert_eq!((dump.format(), dump.image(), dump.notes()), (Format::Listing, &image, &[][..]));
    }
}

#[test]
fn the_offsets_of_a_short_listing_are_not_data() {
    let image = Image::from(table::Strategy::Classic);
    let text = OD.print(&image.bytes()[..256]);
    reads(&text, &image.bytes()[..256]);
    assert!(warnings(&parse(text).unwrap()).concat().contains("short: it holds 256 bytes"));
    reads("000000 05 01\n000002\n", &[5, 1]);
}

#[test]
fn banners_prompts_and_headings_are_passed_over() {
    let bytes: Vec<u8> = (0..48).collect();
    for banner in [
        "v1.2 EPROM reader",
        "27C020",
        "262144 bytes",
        "0: Read\n1: Write",
        "$ hexdump -C rom.bin",
        "Depth = 262144\nWidth = 8",
        "      00 01 02 03 04 05 06 07  08 09 0A 0B 0C 0D 0E 0F",
        "Offset 0 1 2 3 4 5 6 7",
        "> ",
    ] {
        let rows = ARDUINO.print(&bytes).replace('\n', &format!("\n{banner}\n"));
        reads(&format!("{banner}\n{rows}"), &bytes);
    }
}

#[test]
fn sketches_have_their_own_ways_with_a_row() {
    for text in [
        "09:15:02.117 -> Ready\n09:15:02.150 -> 000: 05 ff\n09:15:02.150 -> 002: 01 ff",
        "0: 5 FF\n2: 1 FF",
        "$0000: 05 FF - 01 FF ....",
        "0x0000\t0x05, 0xFF, 0x01, 0xFF,",
        "0000:05 FF 01 FF  __ __",
    ] {
        reads(text, &[5, 0xFF, 1, 0xFF]);
    }
}

#[test]
fn a_text_column_is_never_data_whatever_it_shows() {
    for text in ["12 34 56 78 9a b", "ab", "  ab  ", "/* x[] = {1}; ", "|>// #", "depth=1;width=8;"]
    {
        for style in STYLES {
            reads(&style.print(text.as_bytes()), text.as_bytes());
        }
    }
    refused("00000000: 0541 ffff  .B..", 1, "\".B..\" is neither more bytes nor the text");
}

#[test]
fn a_radix_that_the_rows_do_not_prove_is_refused() {
    let row = hex(&[0xFF; 16], 1);
    refused(&format!("0000000 {row}\n*\n1000000"), 3, "hex, decimal or octal");
    reads(&HEXDUMP.print(&[0xFF; CHIP]), &[0xFF; CHIP]);
    refused(&format!("000: {row}\n020: {row}"), 2, "lead to \"010\"");
}

#[test]
fn words_are_refused_unless_they_are_those_of_xxd() {
    for text in [
        "0000000 0105 ffff\n0000004",
        "0000000 000405 177777\n0000004",
        "000000 0105 ffff  >....<\n000004",
        "0000: 0105 ffff",
        "00000000: ffff0105  ....",
    ] {
        refused(text, 1, "order of the bytes");
    }
    refused("00000000: 6261 ffff  ab..", 1, "nor the text");
}

#[test]
fn bytes_that_may_be_octal_decimal_or_cut_are_refused() {
    refused("0000000 005 001 377 377", 1, "\"005\" is not a byte");
    refused("0000000   5   1  16  32", 1, "\"5\" is not a byte");
    refused("000: 05 ff\n002: ff f", 2, "\"f\" is not a byte");
}

#[test]
fn addresses_must_advance_with_the_bytes() {
    let text = ARDUINO.print(&[0xFF; 64]);
    refused(&text.replace("020:", "028:"), 3, "\"028\", but the bytes before it lead to \"020\"");
    refused(&format!("Ready\n{text}").repeat(2), 7, "lead to \"040\"");
    refused(text.split_once('\n').unwrap().1, 1, "\"010\", not 0");
    refused("000: 05 ff\n*\n00b: 01", 3, "does not lead to");
    refused("000: 05\n*\n008: 01 ff", 3, "cut short");
    refused("000: 05 ff\n*\n", 2, "truncated");
    refused("0x0: 05 ff\n*\n0xFFFFFFFE: 01", 3, "1 MiB");
}

#[test]
fn a_damaged_row_is_no_banner() {
    let text = ARDUINO.print(&[0xFF; 64]);
    for (line, row) in (1..).zip(text.lines()) {
        refused(&text.replace(row, &row.replace(':', "?")), line, "does not start with an address");
        refused(&text.replace(row, &format!("{} zz", &row[..8])), line, "\"zz\" is not a byte");
    }
    refused("000: 05 ff\n~~~\n004: 01 ff", 2, "\"~~~\" stands among the rows");
    refused("000: 05 ff\n*\n~~~\n008: 01 ff", 3, "\"~~~\" stands among the rows");
    refused("000: 05 ff\n~~~\n*\n008: 01 ff", 2, "\"~~~\" stands among the rows");
    refused("0: ff\n*\n#4: 01 02 03 04\n8: 01", 3, "stands among the rows");
}

/// Runs of bytes, some of which spell hex digits or a comment. The first rows show the radix.
fn contents() -> impl Strategy<Value = Vec<u8>> {
    let byte = prop_oneof![any::<u8>(), select(&b"\xFF 0a|></*."[..])];
    let run = (byte, prop_oneof![4 => Just(1), 1 => 1..70usize]);
    vec(run, 0..60).prop_map(|runs| {
        (0..32).chain(runs.into_iter().flat_map(|(byte, length)| vec![byte; length])).collect()
    })
}

proptest! {
    #![proptest_config(config(400))]

    #[test]
    fn any_bytes_come_back_from_any_style(bytes in contents(), style in select(&STYLES)) {
        reads(&style.print(&bytes), &bytes);
    }

    #[test]
    fn a_stray_character_never_changes_a_byte(
        bytes in contents(),
        style in select(&STYLES),
        at in any::<Index>(),
        stray in select(&b"z~#;* \0\xFF"[..]),
    ) {
        let mut file = style.print(&bytes).into_bytes();
        let at = at.index(file.len());
        file[at] = stray;
        // The end of the last row may be lost, which leaves a short file.
        if let Ok(dump) = parse(&file) {
            let is_start = bytes.starts_with(dump.bytes()) && bytes.len() - dump.extent() <= 16;
            prop_assert!(is_start, "{}", file.escape_ascii());
        }
    }

    #[test]
    fn a_lost_row_is_noticed(bytes in contents(), style in select(&STYLES), at in any::<Index>()) {
        let text = Style(style.0, None).print(&[&bytes[..], &[0; 32]].concat());
        let mut lines: Vec<_> = text.lines().collect();
        lines.remove(at.index(lines.len() - 1));
        prop_assert!(parse(lines.join("\n")).is_err());
    }
}
