//! `noughts convert`.

use std::path::PathBuf;

use game::Tiles;
use rom::format::{Format, Note, Topic};

use crate::{
    files::{self, Files},
    image_args::{ReadArgs, WriteArgs, warn},
    output::{self, Status},
};

/// Change an image's file format
///
/// The format that is read is detected from the content. What is written has the same bytes at the
/// same addresses, and is as large as the file's chip.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  noughts convert dump.hex -o dump.bin
  noughts convert two-banks.bin --bank 1 --format srec -o -")]
pub(crate) struct Args {
    /// The file to read; - is standard input
    file: PathBuf,

    #[command(flatten)]
    write: WriteArgs,

    #[command(flatten)]
    read: ReadArgs,
}

pub(crate) fn run(args: &Args, files: &mut Files) -> anyhow::Result<Status> {
    // Bad usage is reported before standard input is used up.
    let format = args.write.format()?;
    let (dump, name) = (args.read.read_quietly(files, &args.file)?, files::input_name(&args.file));
    let chip = if args.read.has_bank() { dump.image().clone() } else { dump.chip() };
    let applies = |note: &&Note| match note.topic {
        Topic::Banks | Topic::EmptyBank => args.read.has_bank(),
        Topic::Short | Topic::Filled => chip.size() == dump.image().size(),
        _ => true,
    };
    let notes: Vec<_> = dump.notes().iter().filter(applies).cloned().collect();
    warn(&args.file, notes.iter());
    for note in notes.iter().filter(|note| !note.is_warning) {
        output::inform(format!("{name}: {note}"));
    }
    let mut what = format!("{name} ({})", dump.format().name());
    if args.read.has_bank() {
        what = format!("bank {} of {what}", dump.bank());
    }
    match dump.work().filter(|_| format == Format::Csv) {
        Some(work) => args.write.write_csv(files, work.table(Tiles::NONE), &what)?,
        None => args.write.write(files, &chip, &what)?,
    }
    Ok(Status::Fine)
}
