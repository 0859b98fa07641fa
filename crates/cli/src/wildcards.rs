//! Expanding `*` and `?` in a path, which cmd and PowerShell leave to the program.

use std::path::{Path, PathBuf};

/// The paths that match, in order. One that exists as it is written, or matches nothing, is kept.
pub(crate) fn expand(pattern: &Path) -> Vec<PathBuf> {
    let found = matching_paths(pattern);
    if found.is_empty() || pattern.exists() { vec![pattern.to_owned()] } else { found }
}

/// Fails for a pattern that [`expand`] has kept because it matches nothing.
pub(crate) fn check(path: &Path) -> anyhow::Result<()> {
    if !path.exists() && path.to_string_lossy().contains(['*', '?']) {
        return Err(anyhow::anyhow!("no file matches").context(crate::files::input_name(path)));
    }
    Ok(())
}

fn matching_paths(pattern: &Path) -> Vec<PathBuf> {
    let mut paths = vec![PathBuf::new()];
    for part in pattern.components() {
        paths = match part {
            std::path::Component::Normal(name)
                if let Some(name) = name.to_str().filter(|name| name.contains(['*', '?'])) =>
            {
                paths.iter().flat_map(|folder| matching_entries(folder, name)).collect()
            }
            _ => paths.iter().map(|path| path.join(part)).collect(),
        };
    }
    paths.retain(|path| path.exists());
    paths.sort();
    paths
}

/// As in a shell, a wildcard does not match the dot that starts a hidden file's name.
fn matching_entries(folder: &Path, pattern: &str) -> Vec<PathBuf> {
    let entries = Path::new(".").join(folder).read_dir().into_iter().flatten().flatten();
    let is_wanted =
        |name: &str| (!name.starts_with('.') || pattern.starts_with('.')) && matches(pattern, name);
    let names = entries.map(|entry| entry.file_name());
    names.filter(|name| is_wanted(&name.to_string_lossy())).map(|name| folder.join(name)).collect()
}

/// Case is ignored, as it is on Windows.
fn matches(pattern: &str, name: &str) -> bool {
    let name: Vec<_> = name.to_lowercase().chars().collect();
    // The lengths of the starts of the name that match the pattern so far.
    let mut lengths = vec![0];
    for wanted in pattern.to_lowercase().chars() {
        lengths = match (wanted, lengths.first()) {
            ('*', Some(&shortest)) => (shortest..=name.len()).collect(),
            _ => (lengths.into_iter())
                .filter(|&at| name.get(at).is_some_and(|&it| wanted == '?' || it == wanted))
                .map(|at| at + 1)
                .collect(),
        };
    }
    lengths.contains(&name.len())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_star_is_any_letters_and_a_question_mark_is_one() {
        for (pattern, name) in
            [("*.bin", "Zoë.BIN"), ("a?c*", "abc"), ("*a*a", "banana"), ("*", "x")]
        {
            assert!(matches(pattern, name), "{pattern} {name}");
        }
        for (pattern, name) in [("*.bin", "a.bin.txt"), ("a?c", "ac"), ("*a*a", "band")] {
            assert!(!matches(pattern, name), "{pattern} {name}");
        }
    }

    #[test]
    fn folders_match_too_and_hidden_files_do_not() {
        let root = tempfile::tempdir().unwrap();
        let at = |name: &str| root.path().join(name);
        for name in ["7b/b.bin", "7b/a.bin", "7b/.a.bin", "7b/a.txt", "7c/c.bin"] {
            std::fs::create_dir_all(at(name).parent().unwrap()).unwrap();
            std::fs::write(at(name), "").unwrap();
        }
        assert_eq!(expand(&at("7?/*.bin")), ["7b/a.bin", "7b/b.bin", "7c/c.bin"].map(at));
        assert_eq!(expand(&at("*/c.bin")), [at("7c/c.bin")]);
        assert_eq!(expand(&at("7b/*.hex")), [at("7b/*.hex")]);
        assert_eq!(expand(Path::new("-")), [Path::new("-")]);
    }
}
