//! Wiring faults injected into other people's images, for which we have no reference.

use std::path::Path;

use rom::Layout;

use super::*;

fn real(name: &str) -> Image {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/dumps").join(name);
    rom::file::read(path, ReadOptions::default()).unwrap().image().clone()
}

#[test]
#[ignore = "needs ../shared/dumps"]
fn a_real_image_serves_as_a_reference_for_itself_and_no_other() {
    let images = ["fets-engine.bin", "fets-logisim-512k", "toomey-18bit.rom"].map(real);
    for image in &images {
        let found = |dump: Image| named(&against(&dump, image));
        assert_eq!(found(map_addresses(image, bridged(6, 7, false))), ["address-bridged A6 A7"]);
        assert_eq!(found(map_bytes(image, bridged(1, 2, true))), ["data-bridged D1 D2"]);
        assert_eq!(found(map_addresses(image, loose(3, 50))), ["address-floating A3"]);
        for seed in 0..8 {
            rewired::is_recovered(image, rewired::random(seed, true, true), true);
        }
        for other in images.iter().chain(&both()) {
            assert_eq!(against(other, image).diagnosis, []);
        }
    }
}

#[test]
#[ignore = "needs ../shared/dumps"]
fn every_single_fault_in_a_real_image_is_named() {
    for (name, encoding, data_lines) in
        [("fets-engine.bin", Encoding::OneHot, 8), ("toomey-18bit.rom", Encoding::Tile, 4)]
    {
        let image = real(name);
        let check = |damaged: Image, expected: String| {
            assert_eq!(
                Layout::published(Encoding::Tile).detect(&damaged),
                encoding,
                "{name}, {expected}"
            );
            assert_eq!(named(&Grader::new(&damaged, encoding).on_table()), [expected], "{name}");
        };
        for high in [false, true] {
            for line in 0..18 {
                check(map_addresses(&image, stuck(line, high)), format!("address-stuck A{line}"));
            }
            for line in 0..data_lines {
                check(map_bytes(&image, stuck(line, high)), format!("data-stuck D{line}"));
            }
        }
        for (a, b) in pairs(18) {
            check(map_addresses(&image, swapped(a, b)), format!("address-swapped A{a} A{b}"));
        }
        for (a, b) in pairs(8).filter(|&(a, _)| a < data_lines) {
            check(map_bytes(&image, swapped(a, b)), format!("data-swapped D{a} D{b}"));
        }
    }
}
