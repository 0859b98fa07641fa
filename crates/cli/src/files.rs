//! The one way in which commands read and write files, so that none can destroy its own input.

use std::{
    fs::{self, File},
    io::{self, IsTerminal},
    path::{Path, PathBuf},
};

use anyhow::{Context, bail, ensure};
use rom::format::{Dump, Format, ReadOptions};
use same_file::Handle;

use crate::output;

/// The files of one command.
#[derive(Default)]
pub(crate) struct Files {
    inputs: Vec<PathBuf>,
    existing: Existing,
}

/// What becomes of an output that is there already, and differs.
#[derive(Clone, Copy, Default, PartialEq)]
enum Existing {
    /// The output is generated, and so is replaced, unless its name is that of a board or KiCad file.
    #[default]
    Generated,
    /// People edit such files, so it is kept.
    Keep,
    Replace,
}

// For a command that writes files which people go on to edit.
#[derive(clap::Args)]
pub(crate) struct ForceArgs {
    /// Replace a file that is there already and differs
    #[arg(long)]
    force: bool,
}

impl Files {
    /// From now on, replaces a file that differs only with `--force`.
    pub(crate) fn keep_edits(&mut self, args: &ForceArgs) {
        self.existing = if args.force { Existing::Replace } else { Existing::Keep };
    }

    /// Opens any input: a file, or standard input for `-`. No output may then destroy it.
    pub(crate) fn open(&mut self, path: &Path) -> anyhow::Result<Box<dyn io::Read>> {
        let is_spent = is_standard(path) && self.inputs.iter().any(|input| is_standard(input));
        ensure!(!is_spent, "standard input can be read only once");
        self.inputs.push(path.to_owned());
        if is_standard(path) {
            return Ok(Box::new(io::stdin()));
        }
        let file = match path.is_dir() {
            true => Err(io::Error::other("this is a folder, not a file")),
            false => File::open(path),
        };
        Ok(Box::new(file.with_context(|| input_name(path))?))
    }

    /// Reads a dump from a file, or from standard input for `-`.
    pub(crate) fn read(&mut self, path: &Path, options: ReadOptions) -> anyhow::Result<Dump> {
        Dump::read(self.open(path)?, options).with_context(|| input_name(path))
    }

    /// Writes a file whole or not at all, or standard output for `-`.
    pub(crate) fn write(&self, path: &Path, bytes: &[u8]) -> anyhow::Result<()> {
        if !is_standard(path) {
            return self.write_together(&[(path.to_owned(), bytes)]);
        }
        if str::from_utf8(bytes).is_err() {
            refuse_terminal()?;
        }
        output::raw(bytes);
        Ok(())
    }

    /// Writes a file and gives the news of it, unless it went to standard output.
    pub(crate) fn deliver(&self, path: &Path, bytes: &[u8], news: &str) -> anyhow::Result<()> {
        self.write(path, bytes)?;
        if !is_standard(path) {
            // Standard error, because the path may be another name for standard output.
            output::inform(news);
        }
        Ok(())
    }

    /// Writes all of these files or none, in a folder that is made if need be.
    pub(crate) fn write_folder(
        &self,
        folder: &Path,
        files: &[(String, impl AsRef<[u8]>)],
    ) -> anyhow::Result<()> {
        ensure!(!is_standard(folder), "these are several files: name a folder with -o");
        let files: Vec<_> =
            files.iter().map(|(name, bytes)| (folder.join(name), bytes.as_ref())).collect();
        let new: Vec<_> = folder.ancestors().take_while(|folder| !folder.exists()).collect();
        let written = fs::create_dir_all(folder)
            .with_context(|| format!("cannot make the folder {}", folder.display()))
            .and_then(|()| self.write_together(&files));
        if written.is_err() {
            // This removes only empty folders, and the first error is the one to report.
            new.into_iter().for_each(|folder| _ = fs::remove_dir(folder));
        }
        written
    }

    fn write_together(&self, files: &[(PathBuf, &[u8])]) -> anyhow::Result<()> {
        for (path, bytes) in files {
            if let Some(input) = self.inputs.iter().find(|input| is_same(input, path)) {
                ensure!(
                    loses_nothing(path, bytes),
                    "writing {} would lose what was read from {}: choose another output",
                    path.display(),
                    input_name(input)
                );
            }
            let refusal = match self.existing {
                Existing::Generated if is_design(path) => {
                    "is named as a board file or a KiCad file: choose another output"
                }
                Existing::Keep => {
                    "differs from what would be written: choose another output, or replace it with --force"
                }
                _ => continue,
            };
            ensure!(
                !rom::file::would_replace(path, bytes),
                "{} is there already, and {refusal}",
                path.display()
            );
        }
        Ok(rom::file::write_together(files)?)
    }
}

/// Whether a path leads to the very file that was an input, by any name or link.
fn is_same(input: &Path, path: &Path) -> bool {
    // Only a file on disk can be replaced, and opening a pipe could wait for ever.
    let on_disk = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok()).flatten();
    let own = if is_standard(input) { Handle::stdin().ok() } else { on_disk(input) };
    own.is_some() && own == on_disk(path)
}

/// Whether a path is named as a board file or a KiCad file is.
fn is_design(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    matches!(&*extension, "toml" | "net" | "sch") || extension.starts_with("kicad_")
}

/// Whether a file holds just an image, in whichever format, and `new` holds all of that too.
fn loses_nothing(path: &Path, new: &[u8]) -> bool {
    let Ok(new) = Dump::parse(new, ReadOptions::default()) else { return false };
    // An image keeps neither the comments of a table nor the beads of a learner.
    if rom::file::read(path, ReadOptions::default()).is_ok_and(|old| old.work().is_some()) {
        return false;
    }
    let read_as = |&format| rom::file::read(path, ReadOptions::default().with_format(format)).ok();
    let mut readings = Format::ALL.iter().filter_map(read_as);
    readings.any(|old| old.extent() <= new.extent() && old.chip() == new.chip())
}

pub(crate) fn refuse_terminal() -> anyhow::Result<()> {
    if io::stdout().is_terminal() {
        bail!("raw binary would garble the terminal: redirect it, or name a file with -o");
    }
    Ok(())
}

/// Whether a path is `-`, which stands for standard input or output.
pub(crate) fn is_standard(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// What to call an input in a message. It is safe to print.
pub(crate) fn input_name(path: &Path) -> String {
    if is_standard(path) { "standard input".to_owned() } else { strings::printable(path.display()) }
}
