//! Reading and writing on disk.

use std::fs;

use rom::file::{read, write_whole};
use tempfile::tempdir;

use super::*;

#[test]
fn a_read_error_names_the_file_the_line_and_the_cause() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("dump.hex");
    let error = || read(&path, ReadOptions::default()).unwrap_err().to_string();
    assert!(error().starts_with(&format!("{}: ", path.display())));
    fs::write(&path, INTEL.replace("ABEC", "ABED")).unwrap();
    assert_eq!(error(), format!("{}: line 3: bad checksum: found ED, expected EC", path.display()));
}

#[test]
fn writing_replaces_a_file_and_leaves_nothing_beside_it() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("rom.bin");
    write_whole(&path, "the first, longer content").unwrap();
    write_whole(&path, "the second").unwrap();
    assert_eq!(fs::read(&path).unwrap(), b"the second");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn a_write_error_names_the_file() {
    let folder = tempdir().unwrap();
    for path in [folder.path().join("missing").join("rom.bin"), folder.path().to_owned()] {
        let error = write_whole(&path, "new").unwrap_err().to_string();
        assert!(error.starts_with(&format!("cannot write {}: ", path.display())), "{error}");
        assert!(!error.contains(".noughts-"), "{error}");
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
}

#[cfg(unix)]
mod unix {
    use std::os::unix::fs::{PermissionsExt, symlink};

    use super::*;

    #[test]
    fn a_new_file_has_the_usual_permissions_and_an_old_one_keeps_its_own() {
        let folder = tempdir().unwrap();
        let (usual, path) = (folder.path().join("usual"), folder.path().join("rom.bin"));
        let mode = |path| fs::metadata(path).unwrap().permissions().mode() & 0o7777;
        fs::write(&usual, "").unwrap();
        write_whole(&path, "new").unwrap();
        assert_eq!(mode(&path), mode(&usual));

        fs::set_permissions(&path, fs::Permissions::from_mode(0o707)).unwrap();
        write_whole(&path, "newer").unwrap();
        assert_eq!(mode(&path), 0o707);
    }

    #[test]
    fn a_link_is_written_through_even_before_its_target_exists() {
        let folder = tempdir().unwrap();
        let at = |name| folder.path().join(name);
        fs::create_dir(at("inner")).unwrap();
        symlink("inner/second", at("first")).unwrap();
        symlink("rom.bin", at("inner/second")).unwrap();
        for content in ["new", "newer"] {
            write_whole(at("first"), content).unwrap();
            assert_eq!(fs::read_to_string(at("inner/rom.bin")).unwrap(), content);
            assert!(at("first").is_symlink() && at("inner/second").is_symlink());
        }
    }

    #[test]
    fn a_loop_of_links_is_an_error() {
        let folder = tempdir().unwrap();
        let path = folder.path().join("loop");
        symlink("loop", &path).unwrap();
        assert!(write_whole(&path, "new").is_err());
        assert!(path.is_symlink());
    }

    // A pipe of our own stands for /dev/null, which a fault here would otherwise replace.
    #[test]
    fn a_pipe_is_written_to_not_replaced() {
        let folder = tempdir().unwrap();
        let path = folder.path().join("pipe");
        assert!(std::process::Command::new("mkfifo").arg(&path).status().unwrap().success());
        let source = path.clone();
        let reader = std::thread::spawn(move || fs::read(source).unwrap());
        write_whole(&path, "new").unwrap();
        assert!(!path.is_file());
        assert_eq!(reader.join().unwrap(), b"new");
    }
}
