use std::io::Write;

use clap_complete::Shell;

/// Print a completion script for a shell
#[derive(clap::Args)]
#[command(after_help = "Examples:
  remarq completions zsh > ~/.zfunc/_remarq
  remarq completions fish > ~/.config/fish/completions/remarq.fish")]
pub struct Args {
    /// Which shell
    #[arg(ignore_case = true)]
    shell: Shell,
}

impl Args {
    pub fn run(self, mut definition: clap::Command) -> anyhow::Result<()> {
        // The generator panics when it cannot write, as to a closed pipe.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut definition, "remarq", &mut script);
        Ok(std::io::stdout().write_all(&script)?)
    }
}
