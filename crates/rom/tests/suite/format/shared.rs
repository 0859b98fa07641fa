//! Images made by other people, which are kept outside the repository.

use std::path::Path;

use super::*;

#[test]
#[ignore = "needs ../shared/dumps"]
fn real_dumps_load() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/dumps");
    // The checksums are of bank 0, as a separate script in Python decoded it.
    for (name, format, extent, crc, warnings) in [
        ("fets-engine.bin", Format::Binary, CHIP, 0xa11c_52ff, 0),
        ("fets-logisim-512k", Format::Logisim, 2 * CHIP, 0x0632_69f7, 1),
        ("toomey-18bit.rom", Format::Logisim, CHIP, 0x1e58_8763, 0),
        ("toomey-final-16k.rom", Format::Logisim, 16 * 1024, 0x6d7d_58cb, 0),
    ] {
        let dump = rom::file::read(folder.join(name), ReadOptions::default()).unwrap();
        assert_eq!((dump.format(), dump.extent()), (format, extent), "{name}");
        assert_eq!((dump.image().crc32(), dump.warnings().count()), (crc, warnings), "{name}");
    }
}
