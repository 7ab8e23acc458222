//! Eight processes work on one store over HTTP, MCP and the CLI, and are killed at random.
//!
//! `REMARQ_KILLS` sets how many kills there are at least, and `REMARQ_SEED` the choices.

mod audit;
mod journal;
mod lanes;

use std::time::Duration;
use std::{env, thread};

use fastrand::Rng;
use lanes::Run;

use crate::support::Project;

const LANES: u64 = 8;
const LONGEST_LIFE_MS: u64 = 500;
/// A busy machine gets little done in a short life, so longer ones follow until every kind of step has happened.
const MOST_ROUNDS: u64 = 20;

fn round(run: &Run, lives: u64, longest_ms: u64, random: &mut Rng) {
    thread::scope(|scope| {
        for lane in 0..LANES as usize {
            let live = [Run::over_http, Run::over_mcp, Run::at_the_terminal][lane % 3];
            let mut random = random.fork();
            scope.spawn(move || {
                for _ in 0..lives {
                    let span = Duration::from_millis(random.u64(..longest_ms));
                    live(run, span, &mut random);
                }
            });
        }
    });
}

#[test]
fn no_answered_write_is_lost_and_every_history_is_legal() {
    let setting = |name, default| env::var(name).map_or(default, |text| text.parse::<u64>().unwrap());
    let (kills, seed) = (setting("REMARQ_KILLS", 64), setting("REMARQ_SEED", 1));
    let run = &Run::new(Project::new());
    let mut random = Rng::with_seed(seed);
    round(run, kills.div_ceil(LANES), LONGEST_LIFE_MS, &mut random);
    for stretch in 2..=MOST_ROUNDS {
        if !run.journal.missing_kinds().is_empty() {
            round(run, 1, LONGEST_LIFE_MS * stretch, &mut random);
        }
    }

    assert_eq!(run.journal.missing_kinds(), [""; 0], "these never happened");
    audit::check(&run.project, &run.journal.writes());
    println!("at least {kills} kills: {:#?}", run.journal.tally());
}
