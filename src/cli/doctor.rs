use owo_colors::{OwoColorize, Style};

use super::failure::AlreadyReported;
use super::options::{Global, Output};
use super::render;
use super::terminal::{printable, say, say_json};
use crate::core::base::{Finding, Verdict};
use crate::setup::doctor;

/// Find out what is wrong, and how to put it right
///
/// It changes nothing, and its output is safe to paste into a public issue. It exits with 1 if a check fails.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  remarq doctor
  remarq doctor --json")]
pub struct Args {
    #[command(flatten)]
    output: Output,
}

impl Args {
    pub fn run(self, global: &Global) -> anyhow::Result<()> {
        let report = doctor::examine(&global.project()?);
        if self.output.json {
            say_json(&report)?;
        } else {
            let id_width = report.checks.iter().map(|check| printable(&check.id).len()).max().unwrap_or(0);
            report.checks.iter().try_for_each(|check| print(check, id_width))?;
        }
        if report.ok { Ok(()) } else { Err(AlreadyReported.into()) }
    }
}

fn print(check: &Finding, id_width: usize) -> std::io::Result<()> {
    let style = match check.status {
        Verdict::Ok => Style::new().green(),
        Verdict::Fail => Style::new().red().bold(),
        Verdict::Blocked => Style::new().yellow(),
        Verdict::Skipped => Style::new().dimmed(),
    };
    let (status, indent) = (format!("{:<7}", check.status.to_string()), id_width + 11);
    let (id, detail) = (printable(&check.id), render::wrapped(&check.detail, indent));
    say!("{}  {id:<id_width$}  {}", status.style(style), detail.trim_start())?;
    check.hint.as_ref().map_or(Ok(()), |hint| say!("{}", render::wrapped(&format!("→ {hint}"), indent).bold()))
}
