//! Files on disk.

mod write;

use std::{
    fs::File,
    path::{Path, PathBuf},
};

pub use write::{would_replace, write_together, write_whole};

use crate::format::{Dump, ReadError, ReadOptions};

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
        .map_err(|error| error.to_string().into())
        .and_then(|file| Dump::read(file, options))
        .map_err(|reason| Error { path: path.to_owned(), reason })
}
