use clap::builder::PossibleValuesParser;

use super::options::choice;
use super::terminal::say;
use crate::core::base::Error;
use crate::core::present::prompts::{self, ToolSet};

/// Print a prompt, for agents whose editor has no MCP prompts
#[derive(clap::Args)]
#[command(after_help = "Examples:
  remarq prompt watch
  remarq prompt explore_component Button")]
pub struct Args {
    /// Which prompt
    #[arg(value_parser = PossibleValuesParser::new(prompts::ALL.iter().map(|prompt| prompt.name)))]
    name: String,
    /// The component to explore, or what to find
    subject: Option<String>,
    /// The set of tools that it should name
    #[arg(long, value_name = "SET", default_value = "remarq", value_parser = choice::<ToolSet>())]
    tools: ToolSet,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        let missing = || {
            Error::invalid(format!("the prompt {} needs remarq's own tools", self.name)).with_hint("leave out --tools")
        };
        let prompt = self.tools.prompt(&self.name).ok_or_else(missing)?;
        let given =
            |name: &str| self.subject.as_deref().filter(|_| prompt.argument.is_some_and(|(own, _)| own == name));
        Ok(say!("{}", prompt.text(self.tools, given).trim_end())?)
    }
}
