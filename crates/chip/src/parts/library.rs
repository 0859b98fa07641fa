//! The built-in parts. Each is read when it is first asked for.

use std::sync::{LazyLock, OnceLock};

use super::{Entry, PartType};

const FILES: [&str; 5] = [
    include_str!("library/gates.toml"),
    include_str!("library/logic.toml"),
    include_str!("library/storage.toml"),
    include_str!("library/drivers.toml"),
    include_str!("library/memories.toml"),
];

pub(super) const ADAPTER: &str = "adapter";

pub(super) struct Listed {
    pub(super) names: Vec<&'static str>,
    keys: &'static str,
    part_type: OnceLock<PartType>,
}

pub(super) static LIBRARY: LazyLock<Vec<Listed>> = LazyLock::new(|| {
    let tables =
        FILES.iter().flat_map(|file| file.split("\n[\"").filter_map(|it| it.split_once("\"]")));
    let listed = |(names, keys): (&'static str, _)| Listed {
        names: names.split(' ').collect(),
        keys,
        part_type: OnceLock::new(),
    };
    tables.map(listed).collect()
});

impl Listed {
    pub(super) fn entry(&self) -> Entry {
        toml::from_str(self.keys).expect("the tests read every entry")
    }

    pub(super) fn part_type(&self) -> &PartType {
        let define =
            || PartType::new(&self.names, self.entry(), true).expect("the tests read every entry");
        self.part_type.get_or_init(define)
    }
}

impl PartType {
    /// Every built-in kind.
    pub fn all() -> impl Iterator<Item = &'static Self> {
        LIBRARY.iter().map(Listed::part_type)
    }

    /// Every built-in memory.
    pub fn memories() -> impl Iterator<Item = &'static Self> {
        LIBRARY.iter().skip_while(|it| it.names[0] != "W27C020").map(Listed::part_type)
    }

    /// Not an IC, but an ideal stand-in for the lamp wiring of machines with one-hot images.
    pub fn adapter() -> &'static Self {
        LIBRARY.iter().find(|it| it.names[0] == ADAPTER).expect("it is in the library").part_type()
    }
}
