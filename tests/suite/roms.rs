//! The images in roms/ and their README are what the code builds.

use std::{fs, path::Path};

use rom::{Image, format::Format};
use sha2::{Digest, Sha256};
use table::Strategy;

fn read(name: &str) -> Vec<u8> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("roms").join(name);
    fs::read(path).unwrap_or_else(|error| panic!("roms/{name}: {error}"))
}

#[test]
fn the_files_are_up_to_date() {
    let hex = Strategy::ALL.iter().map(|&strategy| (strategy, Format::IntelHex));
    for (strategy, format) in hex.chain([(Strategy::Classic, Format::Binary)]) {
        let name = format!("{strategy}.{}", format.extension());
        assert!(
            read(&name) == format.write(&Image::from(strategy)),
            "run: noughts build --strategy {strategy} -o roms/{name}"
        );
    }
}

#[test]
fn the_readme_has_each_images_checksums() {
    let readme = String::from_utf8(read("README.md")).unwrap();
    for &strategy in Strategy::ALL {
        let image = Image::from(strategy);
        let row = format!(
            "| `{strategy}` | {} | `{:08x}` | `{:08x}` | `{:x}` |",
            image.programmed().count(),
            image.crc32(),
            image.bytes().iter().map(|&byte| u32::from(byte)).sum::<u32>(),
            Sha256::digest(image.bytes())
        );
        assert!(readme.lines().any(|line| line == row), "roms/README.md lacks the row\n{row}");
    }
}
