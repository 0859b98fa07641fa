//! Writing files whole or not at all.

use std::{
    fs::{self, File, Permissions},
    io::{self, Write},
    iter,
    path::{Path, PathBuf},
};

use tempfile::{NamedTempFile, TempPath};

/// The longest chain of symbolic links that Linux follows.
const MOST_LINKS: usize = 40;

/// Writes a file whole or not at all. The error's message names the file.
///
/// An existing file keeps its permissions, and a symbolic link stays a link to the new content.
/// A device, a pipe or an open stream such as `/dev/stdout` is simply written to.
pub fn write_whole(path: impl AsRef<Path>, bytes: impl AsRef<[u8]>) -> io::Result<()> {
    write_together(&[(path, bytes)])
}

/// Writes each file as [`write_whole`] does, or, if any fails, leaves them all as they were.
///
/// Only what has gone to a device or a stream cannot be taken back.
pub fn write_together(files: &[(impl AsRef<Path>, impl AsRef<[u8]>)]) -> io::Result<()> {
    let (mut streams, mut drafts) = (Vec::new(), Vec::new());
    for (path, bytes) in files {
        let (path, bytes) = (path.as_ref(), bytes.as_ref());
        match prepare(path, bytes).map_err(naming(path))? {
            Output::Stream(stream) => streams.push((path, stream, bytes)),
            Output::Draft(draft) => drafts.push((path, draft)),
        }
    }
    for (path, mut stream, bytes) in streams {
        stream.write_all(bytes).and_then(|()| stream.flush()).map_err(naming(path))?;
    }
    put_in_place(drafts)
}

/// Whether writing these bytes would take the place of some other content.
pub fn would_replace(path: &Path, bytes: &[u8]) -> bool {
    let is_file = path.is_file() && links(path).all(|name| open_stream(&name).is_none());
    is_file && !fs::read(path).is_ok_and(|old| old.is_empty() || old == bytes)
}

fn naming(path: &Path) -> impl Fn(io::Error) -> io::Error {
    |error| io::Error::new(error.kind(), format!("cannot write {}: {error}", path.display()))
}

enum Output {
    Stream(Box<dyn Write>),
    Draft(Draft),
}

/// Does all that can be done without changing what is at the path.
fn prepare(path: &Path, bytes: &[u8]) -> io::Result<Output> {
    if let Some(stream) = links(path).find_map(|name| open_stream(&name)) {
        return stream.map(Output::Stream);
    }
    // Opening it first keeps a read-only file safe, which a rename alone would not.
    let permissions = match File::options().write(true).open(path) {
        Ok(existing) => {
            let metadata = existing.metadata()?;
            if !metadata.is_file() {
                return Ok(Output::Stream(Box::new(existing)));
            }
            Some(metadata.permissions())
        }
        Err(error) if error.kind() == io::ErrorKind::NotFound => None,
        Err(error) => return Err(error),
    };
    let target = links(path).last().unwrap_or_default();
    Draft::new(target, bytes, permissions).map(Output::Draft)
}

/// A path, and each that it leads to. Unlike `canonicalize`, this works if nothing is there yet.
fn links(path: &Path) -> impl Iterator<Item = PathBuf> {
    let follow = |path: &PathBuf| Some(path.parent()?.join(fs::read_link(path).ok()?));
    iter::successors(Some(path.to_owned()), follow).take(MOST_LINKS + 1)
}

/// Opens the stream, if the path is that of a file descriptor, such as `/dev/fd/3`.
///
/// Whoever opened the file behind it has already chosen whether to empty it.
fn open_stream(path: &Path) -> Option<io::Result<Box<dyn Write>>> {
    let folder = fs::canonicalize(std::path::absolute(path).ok()?.parent()?).ok()?;
    let is_ours = fs::canonicalize("/dev/fd").is_ok_and(|ours| ours == folder);
    if !(is_ours || folder.starts_with("/proc") && folder.ends_with("fd")) {
        return None;
    }
    // Linux opens the file anew: at its start, and for writing even if the descriptor only reads.
    let reopen = || -> io::Result<Box<dyn Write>> {
        if fs::symlink_metadata(path)?.permissions().readonly() {
            return Err(io::Error::other("it is not open for writing"));
        }
        Ok(Box::new(File::options().append(true).open(path)?))
    };
    Some(match path.file_name()?.to_str() {
        Some("1") if is_ours => Ok(Box::new(io::stdout())),
        Some("2") if is_ours => Ok(Box::new(io::stderr())),
        _ => reopen(),
    })
}

/// New content, in a temporary file beside the one that it is to become.
struct Draft {
    temporary: TempPath,
    target: PathBuf,
    is_replacing: bool,
}

impl Draft {
    fn new(target: PathBuf, bytes: &[u8], existing: Option<Permissions>) -> io::Result<Self> {
        let mut temporary = temporary_beside(&target)?;
        let file = temporary.as_file_mut();
        let is_replacing = existing.is_some();
        if let Some(permissions) = existing
            && permissions != file.metadata()?.permissions()
        {
            file.set_permissions(permissions)?;
        }
        file.write_all(bytes)?;
        if is_replacing {
            // The old content must not go until the new is on the disk.
            file.sync_data()?;
        }
        Ok(Self { temporary: temporary.into_temp_path(), target, is_replacing })
    }
}

fn temporary_beside(target: &Path) -> io::Result<NamedTempFile> {
    let folder = target.parent().unwrap_or(Path::new(""));
    // `tempfile` would make the file private to its owner; `create_new` leaves that to the umask.
    tempfile::Builder::new().prefix(".noughts-").make_in(folder, |at| File::create_new(at))
}

/// Renames each draft over its target. If one fails, those before it are undone.
fn put_in_place(drafts: Vec<(&Path, Draft)>) -> io::Result<()> {
    let count = drafts.len();
    // Each target that has changed, with its old content if it had any.
    let mut changed = Vec::new();
    let mut put = |Draft { temporary, target, is_replacing }, is_last: bool| -> io::Result<()> {
        // Nothing can fail after the last, so one rename is enough, and its name is never missing.
        if is_replacing && !is_last {
            let old = temporary_beside(&target)?.into_temp_path();
            fs::rename(&target, &old)?;
            changed.push((target.clone(), Some(old)));
        }
        temporary.persist(&target)?;
        changed.extend((!is_replacing).then_some((target, None)));
        Ok(())
    };
    let result = (1..)
        .zip(drafts)
        .try_for_each(|(number, (path, draft))| put(draft, number == count).map_err(naming(path)));
    if result.is_err() {
        for (target, old) in changed.into_iter().rev() {
            // The first error is the one to report. Old content that cannot go back is kept.
            match old {
                Some(old) => _ = old.persist(target).map_err(|error| error.path.keep()),
                None => _ = fs::remove_file(target),
            }
        }
    }
    result
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rename_that_fails_undoes_those_before_it() {
        let folder = tempfile::tempdir().unwrap();
        let paths = ["old", "new", "blocked"].map(|name| folder.path().join(name));
        fs::write(&paths[0], "before").unwrap();
        let drafts = paths.each_ref().map(|path| match prepare(path, b"after").unwrap() {
            Output::Draft(draft) => (path.as_path(), draft),
            Output::Stream(_) => unreachable!(),
        });
        fs::create_dir(&paths[2]).unwrap();
        assert!(put_in_place(drafts.into()).unwrap_err().to_string().contains("blocked"));
        assert_eq!(fs::read(&paths[0]).unwrap(), b"before");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
    }
}
