//! What `init` changed, or would change.

use owo_colors::{OwoColorize, Style};
use serde_json::json;

use super::args::Args;
use crate::cli::terminal::{note, printable, say, say_json};
use crate::setup::editors;
use crate::setup::plan::{Edit, Plan};

pub fn print(args: &Args, plan: &Plan, config_change: Option<&str>, next_step: &str) -> anyhow::Result<()> {
    let config = config_change.map(|verb| (".remarq/config.json", verb));
    let changes: Vec<_> =
        config.into_iter().chain(plan.edits.iter().map(|(path, edit)| (&**path, verb(edit)))).collect();
    if args.output.json {
        let changes: Vec<_> = changes.iter().map(|(path, action)| json!({ "path": path, "action": action })).collect();
        let (ok, notes, problems) = (plan.problems.is_empty(), &plan.notes, &plan.problems);
        return Ok(say_json(
            &json!({ "ok": ok, "changes": changes, "notes": notes, "problems": problems, "next": next_step }),
        )?);
    }
    for (path, verb) in &changes {
        if args.dry_run {
            say!("would {verb} {}", printable(path).bold())?;
            plan.edits.get(*path).map_or(Ok(()), |edit| say!("{}", difference(&editors::own_part(path, edit))))?;
        } else {
            say!("{} {}", format_args!("{verb}d").green(), printable(path))?;
        }
    }
    if changes.is_empty() && plan.problems.is_empty() {
        say!("Nothing to change.")?;
    }
    plan.notes.iter().for_each(|text| note!("{} {}", "note:".cyan().bold(), printable(text)));
    plan.problems.iter().for_each(|text| note!("{} {}", "error:".red().bold(), printable(text)));
    if !args.dry_run {
        say!("\n{}", printable(next_step).bold())?;
    }
    Ok(())
}

fn verb(edit: &Edit) -> &'static str {
    match (&edit.before, &edit.after) {
        (None, _) => "create",
        (_, None) => "remove",
        _ => "update",
    }
}

/// Only the changed lines: their neighbours may hold keys.
pub(super) fn difference(edit: &Edit) -> String {
    let diff = similar::TextDiff::from_lines(edit.before.as_deref().unwrap_or(""), edit.after.as_deref().unwrap_or(""));
    let line = |change: similar::Change<&str>| {
        let style = match change.tag() {
            similar::ChangeTag::Equal => return None,
            similar::ChangeTag::Insert => Style::new().green(),
            similar::ChangeTag::Delete => Style::new().red(),
        };
        Some(format!("  {}", format_args!("{} {}", change.tag(), printable(change.value().trim_end())).style(style)))
    };
    diff.iter_all_changes().filter_map(line).collect::<Vec<_>>().join("\n")
}
