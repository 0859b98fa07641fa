//! Writing files whole or not at all.

use std::{
    fs::{self, File},
    io::{self, Write},
    iter,
    path::{Path, PathBuf},
};

use tempfile::NamedTempFile;

/// Writes a file whole or not at all. The error's message names the file.
///
/// An existing file keeps its permissions, and a symbolic link stays a link to the new content.
/// A device, a pipe or an open stream such as `/dev/stdout` is simply written to.
pub fn write_whole(path: impl AsRef<Path>, bytes: impl AsRef<[u8]>) -> io::Result<()> {
    write_together(&[(path, bytes)])
}

/// Writes each file as [`write_whole`] does. None is replaced until all have been written out.
pub fn write_together(files: &[(impl AsRef<Path>, impl AsRef<[u8]>)]) -> io::Result<()> {
    let mut ready = Vec::new();
    for (path, bytes) in files {
        let path = path.as_ref();
        ready.extend(write_beside(path, bytes.as_ref()).map_err(|error| naming(path, &error))?);
    }
    for (temporary, target) in ready {
        temporary.persist(&target).map_err(|failure| naming(&target, &failure.error))?;
    }
    Ok(())
}

/// Whether writing these bytes would take the place of some other content.
pub fn would_replace(path: &Path, bytes: &[u8]) -> bool {
    !is_stream(path)
        && path.exists()
        && !fs::read(path).is_ok_and(|old| old.is_empty() || old == bytes)
}

fn naming(path: &Path, error: &io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("cannot write {}: {error}", path.display()))
}

/// The file descriptor that a path leads to, as `/dev/stdout` does, if it leads to one.
fn descriptor(path: &Path) -> Option<PathBuf> {
    /// The longest chain of symbolic links that Linux follows.
    const MAX_LINKS: usize = 40;
    let follow = |path: &PathBuf| Some(path.parent()?.join(fs::read_link(path).ok()?));
    let mut links = iter::successors(Some(path.to_owned()), follow).take(MAX_LINKS);
    links.find(|link| link.starts_with("/dev/fd") || link.starts_with("/proc"))
}

/// Whether the path is anything but a file of its own, or a name for a new one.
fn is_stream(path: &Path) -> bool {
    descriptor(path).is_some() || path.symlink_metadata().is_ok() && !path.is_file()
}

/// Opens it to be added to. Whoever opened the file behind it has already chosen whether to empty that.
fn open_stream(path: &Path) -> io::Result<Box<dyn Write>> {
    // Linux opens a descriptor's file anew: with its own place in it, and for writing even if the descriptor only reads.
    if let Some(link) = descriptor(path) {
        let is_own = |number| {
            ["/dev/fd", "/proc/self/fd"].iter().any(|ours| link == Path::new(ours).join(number))
        };
        if is_own("1") {
            return Ok(Box::new(io::stdout()));
        } else if is_own("2") {
            return Ok(Box::new(io::stderr()));
        } else if link.symlink_metadata()?.permissions().readonly() {
            return Err(io::Error::other("it is not open for writing"));
        }
    }
    Ok(Box::new(File::options().append(true).create(true).open(path)?))
}

/// Writes a temporary file, and returns it with the path that it is to take. A stream needs none.
fn write_beside(path: &Path, bytes: &[u8]) -> io::Result<Option<(NamedTempFile, PathBuf)>> {
    if is_stream(path) {
        let mut stream = open_stream(path)?;
        stream.write_all(bytes).and_then(|()| stream.flush())?;
        return Ok(None);
    }
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let folder = target.parent().unwrap_or(Path::new(""));
    // `tempfile` would make the file private to its owner; `create_new` leaves that to the umask.
    let mut temporary =
        tempfile::Builder::new().prefix(".noughts-").make_in(folder, |at| File::create_new(at))?;
    let file = temporary.as_file_mut();
    if target.exists() {
        // Opening it keeps a read-only file safe, which a rename alone would not.
        let permissions = File::options().write(true).open(&target)?.metadata()?.permissions();
        if permissions != file.metadata()?.permissions() {
            file.set_permissions(permissions)?;
        }
    }
    file.write_all(bytes)?;
    if target.exists() {
        // The old content must not go until the new is on the disk.
        file.sync_data()?;
    }
    Ok(Some((temporary, target)))
}
