//! The built-in images, byte for byte.

use rom::Image;
use sha2::{Digest, Sha256};
use table::Strategy;

// The expected figures in these tests come from an independent solver.

#[test]
fn classic_has_its_checksums() {
    let image = Image::from(Strategy::Classic);
    assert_eq!(image.programmed().count(), 375);
    assert_eq!(image.crc32(), 0x677a_4893);
    assert_eq!(
        format!("{:x}", Sha256::digest(image.bytes())),
        "6e233164cee6cae6e7d04629ef246cf1a67b3e17911c0a8b2082f804a4872d8a"
    );
}

#[test]
fn complete_has_its_checksum() {
    let image = Image::from(Strategy::Complete);
    assert_eq!(image.programmed().count(), 4520);
    assert_eq!(image.crc32(), 0xe98e_7a1a);
}
