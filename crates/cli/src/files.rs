//! Reading dumps and writing files for the commands.

use std::{
    fmt::Display,
    fs,
    io::{self, IsTerminal, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, bail};
use rom::{
    Encoding, Image, Strategy,
    format::{Dump, Format, Note, ReadOptions},
};

use crate::{choice::one_of, output};

// The flattened structs have plain comments, because clap would take a doc comment for the help
// of the command that holds them.

// How to read a dump.
#[derive(clap::Args)]
pub(crate) struct ReadArgs {
    /// Read the file as this format, whatever it looks like
    #[arg(long, value_name = "FORMAT", ignore_case = true, value_parser = one_of(Format::ALL))]
    input_format: Option<Format>,

    /// The 256 KiB bank to take from a larger file, counted from 0 [default: 0]
    #[arg(long, value_name = "N")]
    bank: Option<usize>,
}

impl ReadArgs {
    pub(crate) fn options(&self) -> ReadOptions {
        ReadOptions::default().with_format(self.input_format).with_bank(self.bank)
    }

    /// Reads a dump as the flags say, and prints its warnings.
    pub(crate) fn read(&self, path: &Path) -> anyhow::Result<Dump> {
        let dump = read(path, self.options())?;
        for note in dump.warnings() {
            let is_banked = matches!(note, Note::Banked { .. });
            let advice = if is_banked { " (choose another with --bank)" } else { "" };
            output::warning(format_args!("{}: {note}{advice}", input_name(path)));
        }
        Ok(dump)
    }
}

// How a dump's bytes name tiles.
#[derive(clap::Args)]
pub(crate) struct EncodingArgs {
    /// How a byte names a tile [default: detected]
    #[arg(long, ignore_case = true, value_parser = one_of(Encoding::ALL))]
    encoding: Option<Encoding>,
}

impl EncodingArgs {
    /// The encoding that was asked for, or else the one that the image seems to use.
    pub(crate) fn of(&self, image: &Image) -> Encoding {
        self.encoding.unwrap_or_else(|| Encoding::detect(image))
    }
}

// The image to put in the socket.
#[derive(clap::Args)]
pub(crate) struct RomArgs {
    /// The EPROM's image, in any format; - is standard input [default: the built-in classic]
    #[arg(long, value_name = "FILE")]
    rom: Option<PathBuf>,

    #[command(flatten)]
    read: ReadArgs,

    #[command(flatten)]
    encoding: EncodingArgs,
}

impl RomArgs {
    pub(crate) fn path(&self) -> Option<&Path> {
        self.rom.as_deref()
    }

    #[cfg(feature = "panel")]
    pub(crate) fn options(&self) -> ReadOptions {
        self.read.options()
    }

    #[cfg(feature = "panel")]
    pub(crate) fn encoding(&self) -> Option<Encoding> {
        self.encoding.encoding
    }

    pub(crate) fn load(&self) -> anyhow::Result<(Image, Encoding)> {
        let Some(path) = &self.rom else {
            if self.read.options() != ReadOptions::default() {
                bail!("--input-format and --bank describe a file: name one with --rom");
            }
            return Ok((Strategy::Classic.image(), self.encoding.encoding.unwrap_or_default()));
        };
        let image = self.read.read(path)?.image().clone();
        let encoding = self.encoding.of(&image);
        Ok((image, encoding))
    }
}

// Where to write an image, and in what format.
#[derive(clap::Args)]
pub(crate) struct WriteArgs {
    /// The file to write; - is standard output
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,

    /// The format to write [default: by extension: .bin, .hex, .srec or .s28, .logisim, .mem]
    #[arg(long, ignore_case = true, value_parser = one_of(Format::ALL))]
    format: Option<Format>,
}

impl WriteArgs {
    pub(crate) fn path(&self) -> &Path {
        &self.output
    }

    pub(crate) fn format(&self) -> anyhow::Result<Format> {
        let by_extension = || Format::from_extension(self.output.extension()?.to_str()?);
        self.format.or_else(by_extension).with_context(|| {
            let ways = Format::ALL.iter().map(|it| format!("{it} (.{})", it.extension()));
            let ways = ways.collect::<Vec<_>>().join(", ");
            let path = self.output.display();
            format!("\"{path}\" has no extension that names a format: use --format, one of {ways}")
        })
    }

    /// Writes the image and says so, unless it went to standard output. `what` names the image.
    pub(crate) fn write(&self, image: &Image, what: impl Display) -> anyhow::Result<()> {
        let format = self.format()?;
        if format == Format::Binary && is_standard(&self.output) {
            refuse_terminal()?;
        }
        write(&self.output, &format.write(image))?;
        if !is_standard(&self.output) {
            // Device programmers show the sum, so it can be compared before burning.
            let sum: u32 = image.bytes().iter().map(|&byte| u32::from(byte)).sum();
            let (path, format, crc) = (self.output.display(), format.name(), image.crc32());
            // Standard error, because the path may be another name for standard output.
            output::inform(format_args!(
                "Wrote {what} to {path} as {format} (CRC-32 {crc:08x}, byte sum {sum:08x})"
            ));
        }
        Ok(())
    }
}

/// Reads a file, or standard input for `-`.
pub(crate) fn read(path: &Path, options: ReadOptions) -> anyhow::Result<Dump> {
    if is_standard(path) {
        Dump::read(io::stdin().lock(), options).with_context(|| input_name(path))
    } else {
        Ok(rom::file::read(path, options)?)
    }
}

/// Writes a file whole or not at all, or standard output for `-`.
pub(crate) fn write(path: &Path, bytes: &[u8]) -> anyhow::Result<()> {
    if !is_standard(path) {
        return Ok(rom::file::write_whole(path, bytes)?);
    }
    if str::from_utf8(bytes).is_err() {
        refuse_terminal()?;
    }
    let mut stdout = io::stdout().lock();
    stdout.write_all(bytes).and_then(|()| stdout.flush()).context("cannot write standard output")
}

fn refuse_terminal() -> anyhow::Result<()> {
    if io::stdout().is_terminal() {
        bail!("raw binary would garble the terminal: redirect it, or name a file with -o");
    }
    Ok(())
}

/// Makes a folder for several files, unless it is there already.
pub(crate) fn make_folder(path: &Path) -> anyhow::Result<()> {
    fs::create_dir_all(path).with_context(|| format!("cannot make the folder {}", path.display()))
}

/// Whether a path is `-`, which stands for standard input or output.
pub(crate) fn is_standard(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// What to call an input in a message.
pub(crate) fn input_name(path: &Path) -> String {
    if is_standard(path) { "standard input".to_owned() } else { path.display().to_string() }
}
