//! Files larger than the chip.

use rom::Image;

use super::*;

fn bank(file: impl AsRef<[u8]>, bank: usize) -> Result<Dump, ReadError> {
    Dump::parse(file.as_ref(), ReadOptions { format: None, bank: Some(bank) })
}

#[test]
fn equal_banks_are_routine() {
    let dump = parse(vec![5; 4 * CHIP]).unwrap();
    assert_eq!(
        notes(&dump),
        ["the file holds 4 banks of 256 KiB, which are equal; bank 0 is used"]
    );
    assert_eq!((dump.banks(), dump.extent(), dump.warnings().count()), (4, 4 * CHIP, 0));
}

#[test]
fn banks_that_differ_raise_a_warning_until_one_is_chosen() {
    let file = padded(vec![5; CHIP], 7, 2 * CHIP);
    let dump = parse(&file).unwrap();
    assert!(dump.image().bytes() == [5; CHIP]);
    assert_eq!(
        warnings(&dump),
        ["the file holds 2 banks of 256 KiB, which differ; bank 0 is used"]
    );

    for (number, byte) in [(0, 5), (1, 7)] {
        let dump = bank(&file, number).unwrap();
        assert!(dump.image().bytes() == [byte; CHIP]);
        assert_eq!((dump.bank(), dump.warnings().count()), (number, 0));
    }
}

#[test]
fn a_missing_bank_is_refused() {
    let error = bank(vec![5; 2 * CHIP], 2).unwrap_err();
    assert_eq!(error.to_string(), "there is no bank 2: the file has banks 0 and 1");
    assert!(bank(INTEL, usize::MAX).unwrap_err().to_string().ends_with("only bank 0"));
}

#[test]
fn a_part_of_a_bank_raises_a_warning() {
    let dump = bank(vec![5; CHIP + 2], 1).unwrap();
    assert_eq!(listed(&dump, 0xFF), [(0, 5), (1, 5)]);
    assert!(warnings(&dump).concat().contains("bank 1 holds only 2 bytes"));
}

#[test]
fn a_few_bytes_too_many_are_left_out() {
    for (banks, excess, words) in [(1, 1, "1 byte"), (1, 4096, "4 KiB"), (2, 128, "128 bytes")] {
        let raw = padded(vec![5; banks * CHIP], 0x1A, banks * CHIP + excess);
        let logisim = format!("v2.0 raw\n{}*5 {excess}*1a", banks * CHIP);
        for dump in [parse(raw).unwrap(), parse(logisim).unwrap()] {
            assert_eq!((dump.banks(), dump.extent()), (banks, banks * CHIP + excess));
            let said = format!("the file is {words} too long; the excess at its end is left out");
            assert_eq!(warnings(&dump), [said]);
        }
    }
    assert_eq!(parse(vec![5; CHIP + 4097]).unwrap().banks(), 2);
}

#[test]
fn data_that_lies_only_in_another_bank_is_pointed_out() {
    let file = intel(&[Record::ExtendedLinearAddress(4), data(64, &[5])]);
    assert!(warnings(&parse(&file).unwrap()).concat().contains("no address in bank 0"));
    assert_eq!(listed(&bank(&file, 1).unwrap(), 0xFF), [(64, 5)]);
}

#[test]
fn dropped_trailing_zeros_do_not_make_logisim_banks_differ() {
    let dump = parse("v2.0 raw\n5 262143*0 5").unwrap();
    assert_eq!((dump.banks(), dump.warnings().count()), (2, 0));
}

#[test]
fn a_chip_of_any_size_is_written_whole_in_every_format() {
    for kib in [32, 64, 128, 256, 512, 1024] {
        let chip: Vec<u8> =
            (0..kib << 10).map(|at: u32| (at.wrapping_mul(0x9E37_79B1) >> 24) as u8).collect();
        for &format in Format::ALL {
            let dump = parse(format.write(&Image::new(&chip))).unwrap();
            assert!(dump.format() == format && dump.bytes() == chip, "{kib} KiB as {format}");
        }
    }
}
