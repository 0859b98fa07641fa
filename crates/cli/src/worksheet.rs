//! `noughts worksheet`.

use std::path::PathBuf;

use table::worksheet;

use crate::{
    files::{Files, ForceArgs, input_name},
    output::{self, Status},
};

/// Write a worksheet with a blank chart, a table to play by, and the answers apart, as web pages to print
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
    let pages = [
        ("worksheet.html".to_owned(), worksheet::questions()),
        ("table.html".to_owned(), worksheet::lookup_table()),
        ("answers.html".to_owned(), worksheet::answers()),
    ];
    files.keep_edits(&args.force);
    files.write_folder(folder, &pages)?;
    let [questions, table, answers] = pages.map(|page| input_name(&folder.join(page.0)));
    output::inform(format!(
        "Wrote {questions} and {table} for the pupils, and {answers} for you alone"
    ));
    Ok(Status::Fine)
}
