//! Files on disk.

use std::{
    fs::{self, File, Permissions},
    io::{self, Write},
    path::{Path, PathBuf},
};

use crate::format::{Dump, ReadError, ReadOptions};

/// The longest chain of symbolic links that Linux follows.
const MOST_LINKS: usize = 40;

/// Why a file could not be read. It shows as the path, the line and the cause.
#[derive(Debug, thiserror::Error)]
#[error("{}: {reason}", path.display())]
pub struct Error {
    path: PathBuf,
    reason: ReadError,
}

/// Reads a dump in any format.
pub fn read(path: impl AsRef<Path>, options: ReadOptions) -> Result<Dump, Error> {
    let path = path.as_ref();
    File::open(path)
        .map_err(ReadError::io)
        .and_then(|file| Dump::read(file, options))
        .map_err(|reason| Error { path: path.to_owned(), reason })
}

/// Writes a file whole or not at all. The error's message names the file.
///
/// An existing file keeps its permissions, and a symbolic link stays a link to the new content.
/// A device or a pipe, which cannot be replaced, is simply written to.
pub fn write_whole(path: impl AsRef<Path>, bytes: impl AsRef<[u8]>) -> io::Result<()> {
    let path = path.as_ref();
    write(path, bytes.as_ref()).map_err(|error| {
        io::Error::new(error.kind(), format!("cannot write {}: {error}", path.display()))
    })
}

fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let target = follow_links(path);
    // Opening it first keeps a read-only file safe, which a rename alone would not.
    let permissions = match File::options().write(true).open(path) {
        Ok(mut existing) => {
            let metadata = existing.metadata()?;
            // /dev/stdout can lead to an open file that no longer has a name.
            if !metadata.is_file() || !target.exists() {
                return existing.write_all(bytes);
            }
            Some(metadata.permissions())
        }
        Err(error) if error.kind() == io::ErrorKind::NotFound => None,
        Err(error) => return Err(error),
    };
    replace(&target, bytes, permissions)
}

/// Writes a temporary file beside the target, and renames it over the target.
fn replace(target: &Path, bytes: &[u8], existing: Option<Permissions>) -> io::Result<()> {
    let folder = target.parent().unwrap_or(Path::new(""));
    // `tempfile` would make the file private to its owner; `create_new` leaves that to the umask.
    let mut temporary =
        tempfile::Builder::new().prefix(".noughts-").make_in(folder, |at| File::create_new(at))?;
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
    temporary.persist(target)?;
    Ok(())
}

/// Where a chain of links ends. Unlike `canonicalize`, this works if nothing is there yet.
fn follow_links(path: &Path) -> PathBuf {
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        let Ok(link) = fs::read_link(&path) else { break };
        path.pop();
        path.push(link);
    }
    path
}
