//! Team mode: its settings, and each thing that can stand between them and the team's annotations.

use super::fault::Fault;
use super::setting::Setting;
use crate::core::base::{Error, Finding, Result};

const SETTINGS: &str = "team-settings";
const CONNECTION: &str = "supabase";
const ANON_KEY: &str = "anon-key";
const PROJECT_KEY: &str = "project-key";
const MIGRATION: &str = "migration";

/// In the order in which a request meets them, with what passing means.
const HURDLES: [(&str, &str); 4] = [
    (CONNECTION, "it answers"),
    (ANON_KEY, "accepted"),
    (PROJECT_KEY, "it opens a project"),
    (MIGRATION, "remarq's is in place"),
];
const RUN_SCRIPT: &str = "Run the script from `remarq cloud sql` in Supabase's SQL editor.";

pub fn refused_settings(error: &Error) -> Finding {
    Finding::fail(SETTINGS, error.to_string(), "Correct it, or run `remarq init --cloud`.")
}

/// `answer` says whether the database has remarq's migration.
pub fn findings(answer: Result<bool, Fault>) -> Vec<Finding> {
    // Without the tables there is no project that a key could open.
    let has_tables = answer != Err(Fault::Migration);
    let mut obstacle = obstacle(answer);
    let mut is_reached = true;
    let mut checks = vec![Finding::ok(SETTINGS, "complete, and no key bypasses row security")];
    for (id, passed) in HURDLES {
        checks.push(match obstacle.take_if(|check| check.id == id) {
            Some(check) => {
                is_reached = false;
                check
            }
            None if is_reached && (has_tables || id != PROJECT_KEY) => Finding::ok(id, passed),
            None => Finding::skipped(id, "it cannot be tried yet"),
        });
    }
    checks
}

fn obstacle(answer: Result<bool, Fault>) -> Option<Finding> {
    let correct = |setting: Setting| format!("correct {}, or run `remarq init --cloud`.", setting.variable());
    Some(match answer {
        Ok(true) => return None,
        Ok(false) => Finding::blocked(MIGRATION, "missing, so only web-remarq's six tools work", RUN_SCRIPT),
        Err(Fault::Migration) => Finding::fail(MIGRATION, "missing: the database lacks remarq's tables", RUN_SCRIPT),
        Err(Fault::OldTable(name)) => {
            Finding::fail(MIGRATION, format!("missing, and so is web-remarq's {name}"), RUN_SCRIPT)
        }
        Err(Fault::Unreachable { cause, .. }) => Finding::fail(
            CONNECTION,
            format!("unreachable: {cause}"),
            format!("Check your network, and that the Supabase project is not paused. Else {}", correct(Setting::Url)),
        ),
        Err(Fault::Refused(message)) => {
            Finding::fail(CONNECTION, message, format!("If the address is wrong, {}", correct(Setting::Url)))
        }
        Err(Fault::AnonKey) => Finding::fail(
            ANON_KEY,
            "Supabase refused it",
            format!("Copy the publishable key from the dashboard, then {}", correct(Setting::AnonKey)),
        ),
        Err(Fault::ProjectKey) => Finding::fail(
            PROJECT_KEY,
            "no project in this database has it",
            format!("Run the statement that `remarq cloud gen-key` printed. Else {}", correct(Setting::ProjectKey)),
        ),
    })
}
