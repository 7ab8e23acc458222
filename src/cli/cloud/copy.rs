use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::cli::import;
use crate::cli::options::{Global, Output};
use crate::cli::terminal::{say, say_json};
use crate::core::Workspace;
use crate::core::base::text::count;
use crate::core::queue::Queue;
use crate::core::queue::copy::{self, Copied};
use crate::core::store::Choice;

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
        let team = Workspace::open_on(project.clone(), Choice::Team)?;
        let local = Workspace::open_on(project, Choice::Local)?;
        let copied = match direction {
            Direction::Push => with_progress(&local.queue, &team.queue),
            Direction::Pull => with_progress(&team.queue, &local.queue),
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

fn with_progress(source: &Queue, target: &Queue) -> anyhow::Result<Copied> {
    let style = ProgressStyle::with_template("{bar:30.cyan} {pos}/{len} annotations")?;
    let bar = ProgressBar::no_length().with_style(style).with_finish(ProgressFinish::AndClear);
    Ok(copy::all(source, target, |done, total| {
        bar.set_length(total as u64);
        bar.set_position(done as u64);
    })?)
}
