//! The network's weights are those that the manual describes.

use sha2::{Digest, Sha256};

#[test]
fn the_weights_have_the_published_checksum() {
    let sum = Sha256::digest(include_bytes!("../src/search/weights.bin"));
    assert_eq!(
        format!("{sum:x}"),
        "d6ec4cbbae4bd48b8aaa580d9c8190b47123ade1bad5dcf424cf6fb0dee2c4de"
    );
}
