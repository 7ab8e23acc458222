use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::cli::terminal::{say, say_json};
use crate::cli::{Global, Output, import};
use crate::core::Core;
use crate::core::cloud::{Copied, Settings};
use crate::setup::doctor::count;

#[derive(Clone, Copy)]
pub enum Direction {
    Push,
    Pull,
}

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    output: Output,
}

impl Args {
    pub fn run(self, global: &Global, direction: Direction) -> anyhow::Result<()> {
        let project = global.project()?;
        let team = Core::open_with(project.clone(), Some(Settings::required(&project)?));
        let local = Core::open_with(project, None);
        let copied = match direction {
            Direction::Push => copy(&local, &team),
            Direction::Pull => copy(&team, &local),
        };
        local.close();
        let copied = copied?;
        if self.output.json {
            say_json(&copied)?;
        } else {
            import::print(&copied.annotations)?;
            if copied.decks > 0 {
                say!("{} added", count(copied.decks, "deck"))?;
            }
        }
        import::fail_if_all_skipped(&copied.annotations)
    }
}

fn copy(source: &Core, target: &Core) -> anyhow::Result<Copied> {
    let style = ProgressStyle::with_template("{bar:30.cyan} {pos}/{len} annotations")?;
    let bar = ProgressBar::no_length().with_style(style).with_finish(ProgressFinish::AndClear);
    Ok(source.copy_into(target, |done, total| {
        bar.set_length(total as u64);
        bar.set_position(done as u64);
    })?)
}
