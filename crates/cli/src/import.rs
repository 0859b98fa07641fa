//! `noughts import`.

use std::{
    fs,
    path::{Component, Path, PathBuf},
};

use anyhow::{Context, ensure};
use board::Starter;

use crate::{
    board_args,
    files::{self, Files, ForceArgs, input_name},
    output::{self, Status},
};

/// Write a first board file for a KiCad project
///
/// It guesses the rails, the clock and the tiles, and says in comments what it went by.
#[derive(clap::Args)]
#[command(after_help = "Example:
  noughts import mine.kicad_pcb -o mine.toml")]
pub(crate) struct Args {
    /// A .kicad_pcb, or a .net from the schematic editor, of KiCad 5 to 9
    file: PathBuf,

    /// The board file to write; - is standard output
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,

    #[command(flatten)]
    force: ForceArgs,
}

pub(crate) fn run(args: &Args, files: &mut Files) -> anyhow::Result<Status> {
    ensure!(
        !files::is_standard(&args.file),
        "a board file names its KiCad file, so that must have a name"
    );
    let bytes = board_args::read(files, &args.file)?;
    let starter = Starter::new(&path_from(&args.output, &args.file)?, &bytes);
    let starter = starter.with_context(|| input_name(&args.file))?;
    files.keep_edits(&args.force);
    files.write(&args.output, starter.text.as_bytes())?;
    let (name, Starter { parts, nets, unknown, .. }) = (input_name(&args.file), starter);
    output::inform(format!("Read {parts} parts and {nets} nets from {name}."));
    if !unknown.is_empty() {
        output::warning(format!("there is no model of {}", unknown.join(", ")));
    }
    if !files::is_standard(&args.output) {
        let path = args.output.display();
        output::inform(format!(
            "Wrote {path}. Check its guesses, and then run `noughts check` on it."
        ));
    }
    Ok(Status::Fine)
}

/// The way from the folder of one file to another file, with `/` on every system.
fn path_from(file: &Path, target: &Path) -> anyhow::Result<String> {
    let folder = |path: &Path| {
        let folder = path.parent().filter(|it| it != &Path::new("")).unwrap_or(Path::new("."));
        fs::canonicalize(folder)
            .with_context(|| format!("cannot find the folder {}", folder.display()))
    };
    let (from, to) = (folder(file)?, folder(target)?.join(target.file_name().unwrap_or_default()));
    let shared = from.components().zip(to.components()).take_while(|(a, b)| a == b).count();
    // Files that share no folder but the root are unlikely to move together.
    let has_common_folder =
        from.components().take(shared).any(|it| matches!(it, Component::Normal(_)));
    let up = from.components().skip(shared).map(|_| Component::ParentDir);
    let path =
        if has_common_folder { up.chain(to.components().skip(shared)).collect() } else { to };
    let text = path
        .to_str()
        .context("the KiCad file's path is not UTF-8, so a board file cannot hold it")?;
    Ok(if has_common_folder {
        text.replace(std::path::MAIN_SEPARATOR, "/")
    } else {
        text.to_owned()
    })
}
