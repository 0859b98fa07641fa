//! `noughts ultimate`.

use crate::output::Status;

#[derive(clap::Args)]
pub(crate) struct Args {}

pub(crate) fn run(_: &Args) -> anyhow::Result<Status> {
    anyhow::bail!("not built yet")
}
