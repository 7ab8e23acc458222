//! What is asked of git. None of these commands writes, or runs a hook or a filter.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use super::name::Name;
use crate::core::base::{Error, ErrorKind, Result};
use crate::core::project::Checkout;

/// Each would be copied. So many are nearly always a folder of packages that nobody has ignored.
const MAX_UNTRACKED: usize = 30_000;
const SUBMODULE_MODE: &[u8] = b"160000";

/// The files that count: tracked ones, and others that are not ignored.
#[derive(Default)]
pub struct Listing {
    /// Each with the id of its content in the index, if it is there.
    pub files: Vec<(Name, Option<String>)>,
    pub ignored: Vec<Name>,
}

/// Starts no process, so that a project outside git pays nothing.
pub fn holds(folder: &Path) -> bool {
    Checkout::head_file(folder).is_some_and(|head| head.exists())
}

/// The folder as seen from the top of its repository, where the names in a patch start.
pub fn prefix(folder: &Path) -> PathBuf {
    Checkout::top(folder).and_then(|top| folder.strip_prefix(top).ok()).map(Path::to_owned).unwrap_or_default()
}

/// With no branch every commit moves `HEAD`, which is no switch.
pub fn branch(folder: &Path) -> Option<String> {
    run(folder, &["symbolic-ref", "--quiet", "HEAD"]).ok().map(|name| String::from_utf8_lossy(&name).trim().to_owned())
}

pub fn list(folder: &Path) -> Result<Listing> {
    let ask = |options: &[&str]| run(folder, &[&["ls-files", "-z"], options].concat());
    let (tracked, (others, ignored)) = rayon::join(
        || ask(&["--stage"]),
        || {
            rayon::join(
                || ask(&["--others", "--exclude-standard"]),
                || ask(&["--others", "--exclude-standard", "--ignored", "--directory"]),
            )
        },
    );
    let mut listing = Listing { ignored: entries(&ignored?).map(Name::new).collect(), ..Listing::default() };
    let mut nested = Vec::new();
    for entry in entries(&tracked?) {
        // `<mode> <id> <stage>`, a tab, and the name.
        let mut fields = entry.splitn(2, |&byte| byte == b'\t');
        let (facts, name) = (fields.next().unwrap_or_default(), Name::new(fields.next().unwrap_or_default()));
        match facts.split(|&byte| byte == b' ').collect::<Vec<_>>()[..] {
            [SUBMODULE_MODE, ..] => nested.push(name),
            [_, id, ..] => listing.files.push((name, Some(String::from_utf8_lossy(id).into_owned()))),
            _ => {}
        }
    }
    let others = others?;
    if entries(&others).count() > MAX_UNTRACKED {
        let problem = format!("more than {MAX_UNTRACKED} files are neither tracked nor ignored");
        return Err(Error::new(ErrorKind::Settings, problem).with_hint("add their folder to .gitignore"));
    }
    for name in entries(&others).map(Name::new) {
        if name.is_folder() { nested.push(name) } else { listing.files.push((name, None)) }
    }
    for repository in nested.iter().filter(|name| name.under(folder).join(".git").exists()) {
        let inner = list(&repository.under(folder))?;
        // Their contents are in another repository's store.
        listing.files.extend(inner.files.iter().map(|(name, _)| (repository.join(name), None)));
        listing.ignored.extend(inner.ignored.iter().map(|name| repository.join(name)));
    }
    Ok(listing)
}

pub fn blob(folder: &Path, id: &str) -> Result<Vec<u8>> {
    run(folder, &["cat-file", "blob", id])
}

fn entries(output: &[u8]) -> impl Iterator<Item = &[u8]> {
    output.split(|&byte| byte == 0).filter(|entry| !entry.is_empty())
}

fn run(folder: &Path, arguments: &[&str]) -> Result<Vec<u8>> {
    let failed = |cause: &str| Error::new(ErrorKind::System, format!("git {} failed: {}", arguments[0], cause.trim()));
    let mut git = Command::new("git");
    git.args(["--no-optional-locks", "-c", "core.fsmonitor=false"]).args(arguments);
    // remarq may itself run inside a hook, where these point at something else.
    git.env_remove("GIT_DIR").env_remove("GIT_INDEX_FILE").env_remove("GIT_WORK_TREE");
    let output = git.current_dir(folder).stdin(Stdio::null()).output().map_err(|cause| failed(&cause.to_string()))?;
    if output.status.success() { Ok(output.stdout) } else { Err(failed(&String::from_utf8_lossy(&output.stderr))) }
}
