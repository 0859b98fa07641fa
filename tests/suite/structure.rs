//! The modules of each crate below the panel import each other in one direction only.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::Path,
};

/// Every source file under a path, without its tests.
fn source(path: &Path) -> String {
    if path.is_dir() {
        return fs::read_dir(path).unwrap().map(|entry| source(&entry.unwrap().path())).collect();
    }
    let text = fs::read_to_string(path).unwrap_or_else(|error| panic!("{path:?}: {error}"));
    let code = text.split("#[cfg(test)]\nmod tests").next().unwrap();
    code.lines()
        .filter(|line| !line.trim_start().starts_with("//"))
        .flat_map(|line| [line, "\n"])
        .collect()
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

/// The first name of each path that starts at `crate::`.
fn imported(code: &str) -> Vec<&str> {
    let mut names = Vec::new();
    for rest in code.split("crate::").skip(1) {
        names.extend(words(rest).next());
        let mut depth = 0;
        for (at, c) in rest.char_indices() {
            depth += i32::from(c == '{') - i32::from(c == '}');
            if depth == 0 {
                break;
            } else if (depth, c) == (1, ',') && !rest[at + 1..].trim_start().starts_with('}') {
                names.extend(words(&rest[at..]).next());
            }
        }
    }
    names
}

/// The other top-level modules that each one of a crate imports.
fn imports(folder: &Path) -> BTreeMap<String, BTreeSet<String>> {
    let root = source(&folder.join("lib.rs"));
    let root = root.replace("#[cfg(test)]\nmod", "");
    let mut homes = BTreeMap::new();
    for statement in root.split(';') {
        match words(statement).collect::<Vec<_>>()[..] {
            ["mod", module] | ["pub", "mod", module] => homes.extend([(module, module)]),
            ["pub", "use", module, ref names @ ..] => {
                homes.extend(names.iter().map(|&name| (name, module)))
            }
            _ => {}
        }
    }
    let of_module = |&module: &&str| {
        let file = folder.join(module).with_extension("rs");
        let code = source(&if file.exists() { file } else { folder.join(module) });
        let used = imported(&code).into_iter().filter_map(|name| homes.get(name));
        (
            module.to_owned(),
            used.filter(|&&home| home != module).map(|&home| home.to_owned()).collect(),
        )
    };
    homes.values().map(of_module).collect()
}

#[test]
fn no_modules_import_each_other_in_a_circle() {
    let mut circles = Vec::new();
    for name in ["board", "chip", "game", "machine", "rom", "schematic", "strings", "table"] {
        let mut left =
            imports(&Path::new(env!("CARGO_MANIFEST_DIR")).join("crates").join(name).join("src"));
        assert!(left.values().any(|used| !used.is_empty()), "no imports were found in {name}");
        // A module that imports nothing which is left, or that nothing imports, is in no circle.
        while let Some(end) = left.iter().find_map(|(module, used)| {
            let is_used = left.values().any(|other| other.contains(module));
            (!is_used || !used.iter().any(|other| left.contains_key(other))).then(|| module.clone())
        }) {
            left.remove(&end);
        }
        circles
            .extend(left.iter().map(|(module, used)| format!("{name}::{module} imports {used:?}")));
    }
    assert!(circles.is_empty(), "{circles:#?}");
}
