//! Expanding `*` and `?` in a path, which cmd and PowerShell leave to the program.

use std::path::{Path, PathBuf};

use glob::MatchOptions;

/// The paths that match, in order. One that exists as it is written, or matches nothing, is kept.
pub(crate) fn expand(pattern: &Path) -> Vec<PathBuf> {
    let found = if pattern.exists() { Vec::new() } else { matching_paths(pattern) };
    if found.is_empty() { vec![pattern.to_owned()] } else { found }
}

/// Fails for a pattern that [`expand`] has kept because it matches nothing.
pub(crate) fn check(path: &Path) -> anyhow::Result<()> {
    if !path.exists() && path.to_string_lossy().contains(['*', '?']) {
        return Err(anyhow::anyhow!("no file matches").context(crate::files::input_name(path)));
    }
    Ok(())
}

/// Case is ignored, as it is on Windows, and a wildcard does not match a hidden file.
fn matching_paths(pattern: &Path) -> Vec<PathBuf> {
    let options = MatchOptions {
        case_sensitive: false,
        require_literal_leading_dot: true,
        ..MatchOptions::new()
    };
    // A bracket is part of a name, as in `ada [2].bin`.
    let pattern = pattern.to_string_lossy().replace('[', "[[]");
    glob::glob_with(&pattern, options).into_iter().flatten().flatten().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn folders_match_too_and_hidden_files_do_not() {
        let root = tempfile::tempdir().unwrap();
        let at = |name: &str| root.path().join(name);
        for name in ["7b/b.bin", "7b/a.bin", "7b/.a.bin", "7b/a.txt", "7c/c.bin", "8 [old]/Zoë.BIN"]
        {
            std::fs::create_dir_all(at(name).parent().unwrap()).unwrap();
            std::fs::write(at(name), "").unwrap();
        }
        assert_eq!(expand(&at("7?/*.bin")), ["7b/a.bin", "7b/b.bin", "7c/c.bin"].map(at));
        assert_eq!(expand(&at("8 [old]/*.bin")), [at("8 [old]/Zoë.BIN")]);
        assert_eq!(expand(&at("*/c.bin")), [at("7c/c.bin")]);
        assert_eq!(expand(&at("7b/*.hex")), [at("7b/*.hex")]);
        assert_eq!(expand(Path::new("-")), [Path::new("-")]);
    }
}
