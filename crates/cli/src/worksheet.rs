//! `noughts worksheet`.

use std::path::PathBuf;

use anyhow::ensure;
use table::worksheet;

use crate::{
    files::{self, Files, ForceArgs, input_name},
    output::{self, Status},
};

/// Write a worksheet with a blank chart, and its answers apart, as web pages to print
#[derive(clap::Args)]
#[command(after_help = "Example:
  noughts worksheet -o handouts")]
pub(crate) struct Args {
    /// The folder to write, which is made if need be
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,

    #[command(flatten)]
    force: ForceArgs,
}

pub(crate) fn run(args: &Args, files: &mut Files) -> anyhow::Result<Status> {
    let folder = &args.output;
    ensure!(!files::is_standard(folder), "the answers are a second file: name a folder with -o");
    let pages = [
        ("worksheet.html".to_owned(), worksheet::questions()),
        ("answers.html".to_owned(), worksheet::answers()),
    ];
    files.keep_edits(&args.force);
    files.write_folder(folder, &pages)?;
    let [questions, answers] = pages.map(|page| input_name(&folder.join(page.0)));
    output::inform(format_args!("Wrote {questions} and {answers}"));
    Ok(Status::Fine)
}
