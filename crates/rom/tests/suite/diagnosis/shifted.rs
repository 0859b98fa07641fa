//! Bytes before and after the image.

use rom::Layout;

use super::*;

fn said(parts: &[&[u8]]) -> String {
    let dump = Dump::parse(&parts.concat(), ReadOptions::default()).unwrap();
    let report = Grader {
        file: Some(&dump),
        ..Grader::new(dump.image(), Layout::published(Encoding::Tile).detect(dump.image()))
    }
    .on_table();
    report.diagnosis.iter().map(|found| format!("{}: {found}", found.kind)).collect()
}

#[test]
fn the_bytes_before_the_image_are_counted_whatever_comes_after() {
    let (classic, hot) = (Image::from(Builtin::Classic), one_hot(&Image::from(Builtin::Beatable)));
    let cut = &classic.bytes()[..Address::COUNT - 256];
    let cases: [(&[&[u8]], &str); 4] = [
        (&[b"Ready\r\n", classic.bytes()], "7 bytes come"),
        (&[b">", hot.bytes(), b"Done\r\n"], "1 byte comes"),
        (&[&[0xFF; 256], cut], "256 bytes come"),
        (&[&[0; 10_000], classic.bytes()], "10000 bytes come"),
    ];
    for (parts, words) in cases {
        let said = said(parts);
        assert!(said.starts_with(&format!("shifted: {words} before the image")), "{said}");
    }
}

#[test]
fn a_table_with_no_reference_must_pass_without_them() {
    let found = said(&[b"Ready\r\n", careless_table(7, 0).bytes()]);
    assert!(found.contains("7 bytes come before the image: what follows passes"), "{found}");
    assert_eq!(said(&[b"Ready\r\n", careless_table(7, 50).bytes()]), "");
}

#[test]
fn bytes_after_the_image_are_no_fault_in_it() {
    for &strategy in Builtin::ALL {
        assert_eq!(said(&[Image::from(strategy).bytes(), &[0x1A; 128]]), "");
    }
}
