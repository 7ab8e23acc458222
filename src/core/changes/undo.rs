//! Takes a change out of the working files: all of it, or nothing.

use std::path::{Path, PathBuf};

use serde::Serialize;

use super::difference::{Contents, FileChange, Side};
use super::lines;
use super::name::Name;
use super::objects;
use super::snapshot::{LINK_MODE, State};
use super::writing::{self, are_alike, current};
use crate::core::base::{Error, ErrorKind, Result, platform};

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Undone {
    pub files: Vec<String>,
    /// Files that are too large to undo.
    pub left: Vec<String>,
    /// The command that brings back what was removed, if anything was.
    pub redo: Option<String>,
    /// The folder that the files are in.
    pub root: PathBuf,
}

pub fn refusal(why: impl std::fmt::Display) -> Error {
    Error::new(ErrorKind::CannotUndo, format!("nothing was undone: {why}"))
}

fn overlap(names: &[String]) -> Error {
    refusal(format_args!("later edits overlap this fix in {}", names.join(", ")))
        .with_hint("`remarq diff` shows what to take out by hand.")
}

/// The steps that undo these changes in the files as they are now. What they replace and write is kept.
pub fn plan(changes: &[FileChange], contents: Contents<'_>) -> Result<Vec<FileChange>> {
    let (mut steps, mut overlapping) = (Vec::new(), Vec::new());
    for change in changes.iter().filter(|change| !change.is_large()) {
        match steps_for(change, contents)? {
            Some(own) => steps.extend(own),
            None => overlapping.push(change.file()),
        }
    }
    let removed: Vec<_> = steps.iter().filter(|step| step.after.is_none()).flat_map(FileChange::names).collect();
    let blocked = steps.iter().filter(|step| step.names().any(|name| is_blocked(name, &removed, contents.root)));
    overlapping.extend(blocked.map(FileChange::file));
    if !overlapping.is_empty() {
        return Err(overlap(&overlapping));
    }
    // A file may be about to take the place of a folder, or the other way round.
    steps.sort_by_key(|step| step.after.is_some());
    Ok(steps)
}

/// `None` when later edits are in the way.
fn steps_for(change: &FileChange, contents: Contents<'_>) -> Result<Option<Vec<FileChange>>> {
    let (Some(old_name), Some(name)) = (change.names().next(), change.names().next_back()) else { return Ok(None) };
    let now = keep_current(name, contents)?;
    let at_old_name = if change.is_renamed() { keep_current(old_name, contents)? } else { now.clone() };
    if are_alike(&at_old_name, &change.before) && (now.is_none() || !change.is_renamed()) {
        return Ok(Some(Vec::new()));
    }
    let wanted = match (&change.before, &change.after, &now) {
        _ if change.is_renamed() && at_old_name.is_some() => return Ok(None),
        _ if are_alike(&now, &change.after) => change.before.clone(),
        (Some(before), Some(after), Some(now)) => match merged(before, after, now, contents)? {
            None => return Ok(None),
            merged => merged,
        },
        _ => return Ok(None),
    };
    contents.objects.keep_durably(&contents.of(wanted.as_ref())?)?;
    let steps = if change.is_renamed() { vec![(now, None), (None, wanted)] } else { vec![(now, wanted)] };
    let needed = steps.into_iter().filter(|(from, to)| !are_alike(from, to));
    Ok(Some(needed.map(|(from, to)| FileChange::new(from, to)).collect()))
}

/// The file with the later edits, and without the fix.
fn merged(before: &Side, after: &Side, now: &Side, contents: Contents<'_>) -> Result<Option<Side>> {
    let sides = [after, before, now];
    let [base, reverted, current] = [contents.of(Some(after))?, contents.of(Some(before))?, contents.of(Some(now))?];
    let is_opaque = sides.iter().any(|side| side.state.is_large || side.state.mode == LINK_MODE)
        || base != reverted && base != current && [&base, &reverted, &current].iter().any(|it| lines::is_binary(it));
    let Some(content) = lines::merge(&base, &reverted, &current).filter(|_| !is_opaque) else { return Ok(None) };
    let mode = if now.state.mode == after.state.mode { before.state.mode } else { now.state.mode };
    let state = State { id: objects::id_of(&content), mode, is_large: false };
    contents.objects.keep(&state.id, &content)?;
    Ok(Some(Side { name: before.name.clone(), state }))
}

fn keep_current(name: &Name, contents: Contents<'_>) -> Result<Option<Side>> {
    let Some((side, content)) = current(name, contents.root)? else { return Ok(None) };
    contents.objects.keep_durably(&content)?;
    Ok(Some(side))
}

/// Whether something that stays is in the way: a file or a link in place of a folder, or a folder in place of the file.
/// A link could lead out of the project.
fn is_blocked(name: &Name, removed: &[&Name], root: &Path) -> bool {
    let stays = |path: &Path| removed.iter().all(|name| name.under(root) != path);
    let path = name.under(root);
    let mut folders = path.ancestors().skip(1).take_while(|folder| *folder != root);
    let mut within = ignore::WalkBuilder::new(&path).standard_filters(false).build().flatten();
    let is_folder = |path: &Path| path.symlink_metadata().map(|it| it.is_dir()).ok();
    let nearest = path.ancestors().skip(1).find(|folder| folder.is_dir());
    folders.any(|folder| is_folder(folder) == Some(false) && stays(folder))
        || is_folder(&path) == Some(true)
            && within.any(|entry| is_folder(entry.path()) == Some(false) && stays(entry.path()))
        || !nearest.is_some_and(platform::may_write)
}

/// Takes the steps that are not taken yet, or none if a file has changed since they were planned.
pub fn apply(steps: &[FileChange], contents: Contents<'_>) -> Result<()> {
    let overtaken =
        writing::take(steps, contents).map_err(|error| error.with_hint("Mend that, and undo again to finish."))?;
    if overtaken.is_empty() { Ok(()) } else { Err(overlap(&overtaken)) }
}
