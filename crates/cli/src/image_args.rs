//! The flags that say how to read and write an image.

use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, bail};
use machine::{Fit, Rig};
use rom::{
    Encoding, Image,
    format::{Dump, Format, Note, ReadError, ReadOptions, Topic, write_work},
};
use table::{Strategy, Table, Work};

use crate::{
    choice::one_of,
    files::{Files, input_name, is_standard, refuse_terminal},
    output,
};

// The flattened structs have plain comments, because clap would take a doc comment for the help
// of the command that holds them.

// How to read a dump.
#[derive(clap::Args)]
pub(crate) struct ReadArgs {
    /// Read the file as this format, whatever it looks like
    #[arg(long, value_name = "FORMAT", ignore_case = true, value_parser = one_of(Format::readable()))]
    pub(crate) input_format: Option<Format>,

    /// The 256 KiB bank to take from a larger file, counted from 0
    #[arg(long, value_name = "N")]
    bank: Option<usize>,
}

impl ReadArgs {
    pub(crate) fn options(&self) -> ReadOptions {
        ReadOptions { format: self.input_format, bank: self.bank }
    }

    pub(crate) fn has_bank(&self) -> bool {
        self.bank.is_some()
    }

    /// Reads a dump into a board's memory, with the warnings that hold for one of its size.
    pub(crate) fn fit(&self, files: &mut Files, path: &Path, board: &Rig) -> anyhow::Result<Fit> {
        let fit = Fit::new(board, &self.read_quietly(files, path)?, self.has_bank());
        warn_of_fit(path, &fit, true);
        Ok(fit)
    }

    pub(crate) fn read_quietly(&self, files: &mut Files, path: &Path) -> anyhow::Result<Dump> {
        files.read(path, self.options()).map_err(|error| {
            if matches!(error.downcast_ref(), Some(ReadError { could_be_raw: true, .. })) {
                anyhow!("{error:#} (if so, use --input-format bin)")
            } else {
                error
            }
        })
    }
}

/// `--bank` and `--input-format` describe the dumps, so the reference is read without them.
pub(crate) fn read_reference(files: &mut Files, path: &Path, board: &Rig) -> anyhow::Result<Image> {
    let dump = files.read(path, ReadOptions::default()).context("--against")?;
    let fit = Fit::new(board, &dump, false);
    warn_of_fit(path, &fit, false);
    Ok(fit.with_rest_of(&dump, false))
}

/// `uses_one_bank` says whether the command leaves a file's other banks out.
pub(crate) fn warn_of_fit(path: &Path, fit: &Fit, uses_one_bank: bool) {
    let applies = |note: &&Note| uses_one_bank || note.topic != Topic::Banks;
    warn(path, fit.notes.iter().filter(applies));
    for text in &fit.warnings {
        output::warning(format!("{}: {text}", input_name(path)));
    }
}

/// Prints the notes that are warnings, each with the flag that could help.
pub(crate) fn warn<'a>(path: &Path, notes: impl Iterator<Item = &'a Note>) {
    for note in notes.filter(|note| note.is_warning) {
        let advice = match note.topic {
            Topic::Banks => {
                " (choose another with --bank, or name the chip that it was read from with --chip)"
            }
            Topic::SizedLikeRaw => " (if it is one, use --input-format bin)",
            _ => "",
        };
        output::warning(format!("{}: {note}{advice}", input_name(path)));
    }
}

// How a dump's bytes name tiles.
#[derive(clap::Args)]
pub(crate) struct EncodingArgs {
    /// How a byte names a tile [default: detected, but tile on a board that is named]
    #[arg(long, ignore_case = true, value_parser = one_of(Encoding::ALL))]
    pub(crate) encoding: Option<Encoding>,
}

// The image to put in the socket.
#[derive(clap::Args)]
pub(crate) struct RomArgs {
    /// The EPROM's image, in any format; - is standard input [default: classic, built for the board]
    #[arg(long, value_name = "FILE")]
    rom: Option<PathBuf>,

    #[command(flatten)]
    pub(crate) read: ReadArgs,

    #[command(flatten)]
    pub(crate) encoding: EncodingArgs,
}

impl RomArgs {
    pub(crate) fn path(&self) -> Option<&Path> {
        self.rom.as_deref()
    }

    pub(crate) fn fit(
        &self,
        files: &mut Files,
        board: &Rig,
        is_named: bool,
    ) -> anyhow::Result<Fit> {
        let asked = self.encoding.encoding;
        if let Some(path) = &self.rom {
            let fit = self.read.fit(files, path, board)?.with_encoding(asked, is_named);
            let (name, detected) = (input_name(path), fit.detected);
            if asked.is_none() && detected != fit.encoding {
                output::warning(format!(
                    "{name}: the bytes look {detected}, but this board has no adapter: to fit one, use --encoding {detected}"
                ));
            }
            return Ok(fit);
        }
        if self.read.options() != ReadOptions::default() {
            bail!("--input-format and --bank describe a file: name one with --rom");
        }
        let table = board.table(Strategy::Classic);
        let (fit, misfit) = Fit::of_table(board, &table, asked.unwrap_or_default());
        // A board's problems are reported by themselves, and no other image would mend them.
        if let Some(reason) = misfit.filter(|_| board.board().check().problems.is_empty()) {
            output::warning(format!(
                "the classic table cannot be laid out for this board ({reason}): give its own image with --rom"
            ));
        }
        Ok(fit)
    }
}

// Where to write an image, and in what format.
#[derive(clap::Args)]
pub(crate) struct WriteArgs {
    /// The file to write; - is standard output
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,

    /// The format to write [default: by extension: .bin, .hex, .srec or .s28, .logisim, .mem,
    /// .lst, .h or .c, .csv]
    #[arg(long, ignore_case = true, value_parser = one_of(Format::ALL))]
    format: Option<Format>,
}

impl WriteArgs {
    pub(crate) fn format(&self) -> anyhow::Result<Format> {
        let by_extension = || Format::from_extension(self.output.extension()?.to_str()?);
        self.format.or_else(by_extension).with_context(|| {
            let ways = Format::ALL.iter().map(|it| format!("{it} (.{})", it.extension()));
            let ways = ways.collect::<Vec<_>>().join(", ");
            let path = self.output.display();
            format!("\"{path}\" has no extension that names a format: use --format, one of {ways}")
        })
    }

    /// Lays a table out for a board, writes it and says so. `what` names the table.
    pub(crate) fn write_table(
        &self,
        files: &Files,
        board: &Rig,
        (table, encoding): (&Table, Encoding),
        what: &str,
    ) -> anyhow::Result<()> {
        let target = board.full_name();
        let chip = board
            .build(table, encoding)
            .map_err(|reason| anyhow!("cannot build {what} for {target}: {reason}"))?;
        if self.format()? == Format::Csv && encoding == Encoding::Tile {
            return self.write_csv(files, table.clone(), what);
        }
        if Rig::built_in().contains(board) {
            return self.write(files, &chip, what);
        }
        self.write(files, &chip, &format!("{what} for {target} ({} KiB)", chip.size() / 1024))
    }

    /// Writes a table as CSV with a column of tiles, which is laid out for a board when it is read.
    pub(crate) fn write_csv(&self, files: &Files, table: Table, what: &str) -> anyhow::Result<()> {
        let news = format!("Wrote {what} to {} as a table of tiles in CSV", self.output.display());
        files.deliver(&self.output, write_work(&Work::Hand(table)).as_bytes(), &news)
    }

    /// Writes the image and says so, unless it went to standard output. `what` names the image.
    pub(crate) fn write(&self, files: &Files, chip: &Image, what: &str) -> anyhow::Result<()> {
        let format = self.format()?;
        if format == Format::Binary && is_standard(&self.output) {
            refuse_terminal()?;
        }
        // Device programmers show the sum, so it can be compared before burning.
        let sum: u32 = chip.bytes().iter().map(|&byte| u32::from(byte)).sum();
        let (path, name, crc) = (self.output.display(), format.name(), chip.crc32());
        let news =
            format!("Wrote {what} to {path} as {name} (CRC-32 {crc:08x}, byte sum {sum:08x})");
        files.deliver(&self.output, &format.write(chip), &news)
    }
}
