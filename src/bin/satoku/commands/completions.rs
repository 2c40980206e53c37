//! `satoku completions`.

use clap::{Args, CommandFactory};
use clap_complete::Shell;

use crate::Cli;
use crate::options::Common;
use crate::status::Status;
use crate::stream::output::Output;

#[derive(Args)]
pub struct Completions {
    /// The shell to write it for
    shell: Shell,
}

impl Completions {
    pub fn run(self, common: &Common) -> anyhow::Result<Status> {
        let mut output = Output::new(common.output.as_deref(), &[])?;
        output.print_with(|page| {
            clap_complete::generate(self.shell, &mut Cli::command(), "satoku", &mut page.text)
        })?;
        output.finish()
    }
}
