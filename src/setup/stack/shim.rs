//! The few lines that land in an app. They fetch the plugin from the binary.

use std::env;
use std::path::PathBuf;

use super::bundler::{Bundler, Hook};

pub const FILE: &str = "remarq.plugin.mjs";
/// Without it, a strict TypeScript config could not import the shim.
pub const TYPES_FILE: &str = "remarq.plugin.d.mts";

pub fn code(bundler: Bundler) -> String {
    fill(include_str!("shim.mjs.in"), bundler)
}

/// The shim of remarq 0.1 lacks only what Windows needs.
pub fn works(present: &str, bundler: Bundler) -> bool {
    let is_first = || is_same(present, &fill(include_str!("shim-0.1.mjs.in"), bundler));
    is_same(present, &code(bundler)) || env::consts::EXE_SUFFIX.is_empty() && is_first()
}

fn fill(template: &str, bundler: Bundler) -> String {
    let unchanged = match bundler.hook() {
        Hook::List(_) => "[]",
        Hook::Wrapper => "args[0]",
    };
    template.replace("%PLUGIN%", bundler.plugin()).replace("%UNCHANGED%", unchanged)
}

pub fn types(bundler: Bundler) -> String {
    let options = "options?: { stampBuild?: boolean }";
    match bundler.hook() {
        Hook::List(_) if bundler == Bundler::Astro => {
            format!("export function remarq({options}): {{ name: string; hooks: object }};\n")
        }
        Hook::List(_) => format!("export function remarq({options}): {{ name: string }}[];\n"),
        Hook::Wrapper => format!("export function remarq<Config>(config: Config, {options}): Config;\n"),
    }
}

/// The program that a shim would run, given this process's environment.
pub fn binary_for_shim() -> Option<PathBuf> {
    which::which(env::var_os("REMARQ_BIN").filter(|name| !name.is_empty()).unwrap_or("remarq".into())).ok()
}

/// Whether they differ by no more than a project's formatter would change.
pub fn is_same(one: &str, other: &str) -> bool {
    one.chars().filter(|c| c.is_alphanumeric()).eq(other.chars().filter(|c| c.is_alphanumeric()))
}
