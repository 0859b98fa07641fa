//! Parts against their datasheets, by pin number, so that these tests owe nothing to the entries.

mod flip_flops;
mod logic;
mod memories;
mod registers;

use crate::PartType;

#[test]
fn every_entry_follows_its_function_table() {
    for part in PartType::all() {
        assert!(part.table().is_some() || part.is_memory() || part.is_timer(), "{part}");
        assert_eq!(part.test(), Ok(()), "{part}");
        assert_eq!(part.is_memory(), PartType::memories().any(|it| it == part), "{part}");
        assert_eq!(
            &crate::Identity::of(part.name())
                .map_or(PartType::adapter().clone(), |it| it.part_type),
            part
        );
    }
}
