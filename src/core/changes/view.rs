//! A fix's change, as agents and people get it.

use std::ops::Not;
use std::path::PathBuf;

use serde::Serialize;

use super::difference::{Contents, FileChange};
use super::lines::{self, Compared};
use super::patch;
use crate::core::base::{Result, text};

/// A page gets at most this much of a diff. `remarq diff` has all.
const MAX_SHOWN_LINES: usize = 2_000;
const MAX_LINE_LENGTH: usize = 1_000;

#[derive(Debug, Serialize)]
pub struct Change {
    pub files: Vec<ChangedFile>,
    #[serde(skip_serializing_if = "Not::not")]
    pub shared: bool,
    #[serde(skip_serializing_if = "Not::not")]
    pub undone: bool,
    /// Why it may hold other work.
    #[serde(skip)]
    pub doubt: Option<&'static str>,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct ChangedFile {
    pub file: String,
    pub added: usize,
    pub removed: usize,
    /// Its name before a rename.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub from: Option<String>,
    #[serde(skip_serializing_if = "Not::not")]
    pub too_large: bool,
}

impl ChangedFile {
    pub(super) fn of(change: &FileChange) -> Self {
        let from = change.names().next().filter(|_| change.is_renamed()).map(ToString::to_string);
        Self { file: change.file(), added: change.added, removed: change.removed, from, too_large: change.is_large() }
    }
}

impl Change {
    /// One line a file, and then what else there is to know.
    pub fn lines(&self) -> Vec<String> {
        let line = |file: &ChangedFile| {
            let from = file.from.as_ref().map(|from| format!(" (was {from})")).unwrap_or_default();
            let size = if file.too_large {
                "too large to compare".to_owned()
            } else {
                format!("+{} -{}", file.added, file.removed)
            };
            format!("{}{from}  {size}", file.file)
        };
        self.files.iter().map(line).chain(self.remarks()).collect()
    }

    pub fn remarks(&self) -> impl Iterator<Item = String> {
        let empty = self.files.is_empty().then(|| "No file was changed.".to_owned());
        let doubt = self.doubt.map(|doubt| format!("This may hold other work: {doubt}."));
        [empty, doubt, self.undone.then(|| "This has been undone.".to_owned())].into_iter().flatten()
    }

    pub fn can_be_undone(&self) -> bool {
        !self.shared && !self.undone && self.files.iter().any(|file| !file.too_large)
    }
}

/// Why there is no change to show.
#[derive(Clone, Copy, Debug, PartialEq, strum::Display)]
pub enum Absence {
    #[strum(to_string = "no fix has been reported")]
    NoFix,
    #[strum(to_string = "the fix was reported with no claim before it, so there is nothing to compare with")]
    NoClaim,
    #[strum(to_string = "the project is not in a git repository")]
    OutsideGit,
    #[strum(to_string = "the diff is only on the machine that made the fix, and only for 30 days")]
    Elsewhere,
    #[strum(to_string = "the files were not recorded from the claim to the report")]
    Unrecorded,
}

/// For a page.
#[derive(Serialize)]
pub struct Diff {
    /// The folder from which the names count.
    root: PathBuf,
    files: Vec<FileDiff>,
    #[serde(rename = "shared", skip_serializing_if = "Option::is_none")]
    doubt: Option<&'static str>,
    undone: bool,
    /// After an undo, the command that brings the change back.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub redo: Option<String>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct FileDiff {
    #[serde(flatten)]
    file: ChangedFile,
    kind: &'static str,
    binary: bool,
    hunks: Vec<ShownHunk>,
    /// Whether lines were left out or shortened.
    is_cut: bool,
}

#[derive(Serialize)]
struct ShownHunk {
    /// The number of its first line in the new text.
    line: usize,
    /// Each starts with its sign.
    lines: Vec<String>,
}

impl Diff {
    pub(super) fn of(change: Change, changes: &[FileChange], contents: Contents<'_>) -> Result<Self> {
        let mut room = MAX_SHOWN_LINES;
        let files = changes.iter().map(|change| FileDiff::of(change, contents, &mut room)).collect::<Result<_>>()?;
        Ok(Self { root: contents.root.to_owned(), files, doubt: change.doubt, undone: change.undone, redo: None })
    }
}

impl FileDiff {
    fn of(change: &FileChange, contents: Contents<'_>, room: &mut usize) -> Result<Self> {
        let kind = match (&change.before, &change.after) {
            (None, _) => "added",
            (_, None) => "deleted",
            _ if change.is_renamed() => "renamed",
            (Some(before), Some(after)) if before.state.id == after.state.id => "mode",
            _ => "edited",
        };
        let mut diff =
            Self { file: ChangedFile::of(change), kind, binary: false, hunks: Vec::new(), is_cut: *room == 0 };
        if change.is_large() || diff.is_cut {
            return Ok(diff);
        }
        let [old, new] = change.texts(contents)?;
        diff.binary = lines::is_binary(&old) || lines::is_binary(&new);
        let hunks = if diff.binary { Vec::new() } else { patch::hunks(&Compared::of(&old, &new)) };
        for hunk in hunks {
            let mut lines = Vec::new();
            for (sign, line) in hunk.lines.iter().take(*room) {
                let whole = String::from_utf8_lossy(line);
                let shown = text::clip(&whole, MAX_LINE_LENGTH);
                diff.is_cut |= shown.len() < whole.len();
                lines.push(format!("{sign}{}", text::printable(shown.trim_end_matches(['\r', '\n']))));
            }
            diff.is_cut |= lines.len() < hunk.lines.len();
            *room -= lines.len();
            diff.hunks.extend((!lines.is_empty()).then(|| ShownHunk { line: hunk.new_start + 1, lines }));
        }
        Ok(diff)
    }
}
