//! A change as a patch that `git apply` takes.

use std::io::Write;
use std::path::Path;

use flate2::Compression;
use flate2::write::ZlibEncoder;
use similar::{DiffTag, group_diff_ops};

use super::difference::{Contents, FileChange, Side};
use super::lines::{self, Compared};
use super::name::Name;
use super::repository;
use super::snapshot::LINK_MODE;
use crate::core::base::{Error, Result, with_slashes};

const CONTEXT_LINES: usize = 3;
const NO_CONTENT: &str = "0000000000000000000000000000000000000000";
const BASE85: &[u8; 85] = b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz!#$%&()*+-;<=>?@^_`{|}~";

pub struct Hunk<'a> {
    /// How many lines come before it, in each text.
    pub old_start: usize,
    pub new_start: usize,
    /// Each with its sign: a space, `-` or `+`.
    pub lines: Vec<(char, &'a [u8])>,
}

pub fn hunks<'a>(compared: &Compared<'a>) -> Vec<Hunk<'a>> {
    let mut hunks = Vec::new();
    let mut growth = 0;
    for group in group_diff_ops(compared.steps.clone(), CONTEXT_LINES) {
        let mut lines = Vec::new();
        for step in &group {
            let sign = if step.tag() == DiffTag::Equal { ' ' } else { '-' };
            lines.extend(compared.old[step.old_range()].iter().map(|line| (sign, *line)));
            lines.extend(compared.new[step.new_range()].iter().filter(|_| sign == '-').map(|line| ('+', *line)));
        }
        // Only a hunk at the very start can begin with an edit.
        let old_start =
            group.first().filter(|step| step.tag() == DiffTag::Equal).map_or(0, |step| step.old_range().start);
        let hunk = Hunk { old_start, new_start: old_start.saturating_add_signed(growth), lines };
        growth += hunk.length('-') as isize - hunk.length('+') as isize;
        hunks.push(hunk);
    }
    hunks
}

impl Hunk<'_> {
    /// Of the text that lacks the lines with this sign.
    fn length(&self, without: char) -> usize {
        self.lines.iter().filter(|(sign, _)| *sign != without).count()
    }

    fn write(&self, out: &mut Vec<u8>) {
        let range = |start: usize, length: usize| format!("{},{length}", start + usize::from(length > 0));
        let (old, new) = (range(self.old_start, self.length('+')), range(self.new_start, self.length('-')));
        out.extend(format!("@@ -{old} +{new} @@\n").bytes());
        for (sign, line) in &self.lines {
            out.push(*sign as u8);
            out.extend(*line);
            if !line.ends_with(b"\n") {
                out.extend(b"\n\\ No newline at end of file\n");
            }
        }
    }
}

/// Files that are too large are named in comments at the top.
pub fn write(changes: &[FileChange], contents: Contents<'_>) -> Result<Vec<u8>> {
    let prefix = repository::prefix(contents.root);
    let (large, whole): (Vec<_>, Vec<_>) = changes.iter().partition(|change| change.is_large());
    let mut out = Vec::new();
    for change in large {
        out.extend(format!("# {:?} changed too, and is too large to show\n", change.file()).bytes());
    }
    for change in whole {
        let is_link = |side: &Side| side.state.mode == LINK_MODE;
        if change.sides().any(is_link) && !change.sides().all(is_link) {
            // git takes a file that became a link as two changes.
            write_file(&FileChange::new(change.before.clone(), None), &prefix, contents, &mut out)?;
            write_file(&FileChange::new(None, change.after.clone()), &prefix, contents, &mut out)?;
        } else {
            write_file(change, &prefix, contents, &mut out)?;
        }
    }
    Ok(out)
}

fn write_file(change: &FileChange, prefix: &Path, contents: Contents<'_>, out: &mut Vec<u8>) -> Result<()> {
    let (Some(first), Some(last)) = (change.sides().next(), change.sides().next_back()) else { return Ok(()) };
    let path = |lead: &str, side: &Side| quoted(lead, prefix, &side.name);
    let mut head = vec![format!("diff --git {} {}", path("a/", first), path("b/", last))];
    let (old_mode, new_mode) = (first.state.git_mode(), last.state.git_mode());
    match (&change.before, &change.after) {
        (None, _) => head.push(format!("new file mode {new_mode:o}")),
        (_, None) => head.push(format!("deleted file mode {old_mode:o}")),
        _ if old_mode != new_mode => head.push(format!("old mode {old_mode:o}\nnew mode {new_mode:o}")),
        _ => {}
    }
    if change.is_renamed() {
        head.push(format!("rename from {}\nrename to {}", path("", first), path("", last)));
    }
    let [old_id, new_id] =
        [&change.before, &change.after].map(|side| side.as_ref().map_or(NO_CONTENT, |it| &it.state.id));
    if old_id != new_id {
        head.push(format!("index {old_id}..{new_id}"));
    }
    out.extend(head.join("\n").bytes().chain(*b"\n"));

    let [old, new] = change.texts(contents)?;
    if old != new && (lines::is_binary(&old) || lines::is_binary(&new)) {
        out.extend(b"GIT binary patch\n");
        // The second is for applying it in reverse.
        [new, old].iter().try_for_each(|content| write_literal(content, out)).map_err(Error::file("pack", prefix))?;
    } else if old != new {
        let end = |lead, side: &Option<Side>| side.as_ref().map_or("/dev/null".to_owned(), |side| path(lead, side));
        out.extend(format!("--- {}\n+++ {}\n", end("a/", &change.before), end("b/", &change.after)).bytes());
        hunks(&Compared::of(&old, &new)).iter().for_each(|hunk| hunk.write(out));
    }
    Ok(())
}

fn write_literal(content: &[u8], out: &mut Vec<u8>) -> std::io::Result<()> {
    let mut packer = ZlibEncoder::new(Vec::new(), Compression::default());
    packer.write_all(content)?;
    writeln!(out, "literal {}", content.len())?;
    for line in packer.finish()?.chunks(52) {
        // A to Z, then a to z, tell how many bytes the line holds.
        out.push(BASE85[9 + line.len()]);
        for group in line.chunks(4) {
            let number = (0..4).fold(0_u32, |number, at| number << 8 | u32::from(group.get(at).copied().unwrap_or(0)));
            out.extend((0..5).rev().map(|place| BASE85[(number / 85_u32.pow(place) % 85) as usize]));
        }
        out.push(b'\n');
    }
    writeln!(out)
}

/// From the top of the repository, in quotes and with octal escapes if any byte could be misread.
fn quoted(lead: &str, prefix: &Path, name: &Name) -> String {
    let folder = with_slashes(&prefix.to_string_lossy());
    let slash = if folder.is_empty() { "" } else { "/" };
    let bytes = [lead.as_bytes(), folder.as_bytes(), slash.as_bytes(), &name.bytes()].concat();
    let is_plain = |byte: u8| byte.is_ascii_graphic() && !matches!(byte, b'"' | b'\\');
    let escape = |&byte: &u8| {
        if is_plain(byte) || byte == b' ' { char::from(byte).to_string() } else { format!("\\{byte:03o}") }
    };
    let text: String = bytes.iter().map(escape).collect();
    if bytes.iter().copied().all(is_plain) { text } else { format!("\"{text}\"") }
}
