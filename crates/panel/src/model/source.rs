//! A file that the user has given the panel.

use std::sync::Arc;

use board::MAX_BYTES;
use rom::format::{Dump, ReadOptions};

/// Where a file can be read from, now and again later.
#[derive(Clone, Debug)]
pub(crate) enum Source {
    #[cfg(not(target_arch = "wasm32"))]
    Path(std::path::PathBuf),
    /// A browser hands over a file's name and content, and no path.
    #[cfg_attr(not(any(test, target_arch = "wasm32")), expect(dead_code))]
    Content(String, Arc<[u8]>),
}

impl Source {
    pub(crate) fn name(&self) -> String {
        match self {
            #[cfg(not(target_arch = "wasm32"))]
            Self::Path(path) => {
                path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
            }
            Self::Content(name, _) => name.clone(),
        }
    }

    /// The error begins with the file's name.
    pub(crate) fn dump(&self, options: ReadOptions) -> Result<Dump, String> {
        match self {
            #[cfg(not(target_arch = "wasm32"))]
            Self::Path(path) => rom::file::read(path, options).map_err(|error| error.to_string()),
            Self::Content(name, bytes) => {
                Dump::read(&bytes[..], options).map_err(|error| format!("{name}: {error}"))
            }
        }
    }

    /// Its content, or as much of a huge one as it takes to be refused.
    pub(crate) fn bytes(&self) -> Result<Vec<u8>, String> {
        match self {
            #[cfg(not(target_arch = "wasm32"))]
            Self::Path(path) => {
                use std::io::Read;
                // Reading a pipe would block the window.
                if !path.metadata().map_err(|error| error.to_string())?.is_file() {
                    return Err("it is not an ordinary file".to_owned());
                }
                let mut bytes = Vec::new();
                let file = std::fs::File::open(path).map(|file| file.take(MAX_BYTES as u64 + 1));
                file.and_then(|mut file| file.read_to_end(&mut bytes))
                    .map_err(|error| error.to_string())?;
                Ok(bytes)
            }
            Self::Content(_, bytes) => Ok(bytes[..bytes.len().min(MAX_BYTES + 1)].to_vec()),
        }
    }

    /// The file at a path that is relative to this one, if this one has a place on a disk.
    #[cfg_attr(target_arch = "wasm32", expect(unused_variables, reason = "a page has no disk"))]
    pub(crate) fn beside(&self, relative: &str) -> Option<Self> {
        match self {
            #[cfg(not(target_arch = "wasm32"))]
            Self::Path(path) => {
                Some(path.parent()?.join(relative)).filter(|it| it.exists()).map(Self::Path)
            }
            Self::Content(..) => None,
        }
    }
}
