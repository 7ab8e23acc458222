//! The project's files at one moment, as their working bytes, whatever git would convert.

use std::collections::BTreeMap;
use std::fs::{self, Metadata};
use std::io;
use std::path::Path;
use std::time::{Duration, UNIX_EPOCH};

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::name::Name;
use super::objects::{self, Objects};
use super::repository::Listing;
use crate::core::base::{Error, ErrorKind, Result, platform};
use crate::core::project::STATE_FOLDER;

pub const MAX_FILE_BYTES: u64 = 5 << 20;
pub const LINK_MODE: u32 = 0o120_000;

/// What a file holds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct State {
    /// Of its content. For one that is too large, of its size and time.
    pub id: String,
    /// Its permissions, or [`LINK_MODE`].
    pub mode: u32,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_large: bool,
}

impl State {
    /// As git records it.
    pub fn git_mode(&self) -> u32 {
        match self.mode {
            LINK_MODE => LINK_MODE,
            mode if mode & 0o100 != 0 => 0o100_755,
            _ => 0o100_644,
        }
    }

    pub fn is_like(&self, other: &Self) -> bool {
        self.id == other.id && self.git_mode() == other.git_mode()
    }

    /// With the content, unless that is too large. Nothing if no file or link is there.
    pub fn read(path: &Path) -> io::Result<Option<(Self, Vec<u8>)>> {
        let Some(metadata) = file_at(path) else { return Ok(None) };
        let (mode, content) = if metadata.is_symlink() {
            (LINK_MODE, fs::read_link(path)?.into_os_string().into_encoded_bytes())
        } else if metadata.len() > MAX_FILE_BYTES {
            let id = objects::id_of(format!("{} {:?}", metadata.len(), metadata.modified()?).as_bytes());
            return Ok(Some((Self { id, mode: platform::permissions(&metadata), is_large: true }, Vec::new())));
        } else {
            (platform::permissions(&metadata), fs::read(path)?)
        };
        Ok(Some((Self { id: objects::id_of(&content), mode, is_large: false }, content)))
    }
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    pub state: State,
    /// While the file has this stamp it need not be read again.
    stamp: Option<u64>,
    /// Whether its content is among the objects, and not only in git.
    pub is_kept: bool,
}

#[derive(Default, PartialEq, Serialize, Deserialize)]
pub struct Snapshot {
    pub files: BTreeMap<Name, Entry>,
    /// Files and folders that were there but not read. If one turns up later, it was not added.
    pub unread: Vec<Name>,
}

impl Snapshot {
    /// Reads only what changed since `earlier`. Files of the `baseline` count even if they are ignored by now.
    pub fn take(
        root: &Path,
        listing: Listing,
        objects: &Objects,
        earlier: &Self,
        baseline: Option<&Self>,
        is_remarqs: impl Fn(&Name) -> bool + Sync,
    ) -> Result<Self> {
        if listing.ignored.contains(&Name::new(b"./")) {
            return Err(Error::new(ErrorKind::Settings, "git ignores the project's whole folder"));
        }
        let mut listed: BTreeMap<Name, Option<String>> = listing.files.into_iter().collect();
        let unlisted: Vec<_> =
            baseline.iter().flat_map(|it| it.files.keys()).filter(|it| !listed.contains_key(it)).collect();
        listed.extend(unlisted.into_iter().map(|name| (name.clone(), None)));

        let counted = listed.into_par_iter().filter(|(name, _)| !name.has_part(STATE_FOLDER) && !is_remarqs(name));
        let look = |(name, in_index): (Name, Option<String>)| {
            let found = look_at(&name.under(root), in_index.as_deref(), earlier.files.get(&name), objects);
            (name, found)
        };
        let (mut files, mut unread) = (Vec::new(), listing.ignored);
        for (name, found) in counted.map(look).collect::<Vec<_>>() {
            match found? {
                Found::File(entry) => files.push((name, entry)),
                Found::Unreadable => unread.push(name),
                Found::Nothing => {}
            }
        }
        // They come in order, from which a map is built without a search for each.
        Ok(Self { files: files.into_iter().collect(), unread })
    }

    pub fn has_skipped(&self, name: &Name) -> bool {
        self.unread.iter().any(|unread| name.is_within(unread))
    }
}

enum Found {
    File(Entry),
    Unreadable,
    Nothing,
}

fn look_at(path: &Path, in_index: Option<&str>, earlier: Option<&Entry>, objects: &Objects) -> Result<Found> {
    let Some(metadata) = file_at(path) else { return Ok(Found::Nothing) };
    let stamp = Some(platform::change_stamp(&metadata)).filter(|_| has_settled(&metadata));
    let needs_copy = |state: &State| !state.is_large && in_index != Some(&state.id);
    let is_current = |entry: &&Entry| stamp.is_some() && entry.stamp == stamp;
    if let Some(entry) = earlier.filter(is_current).filter(|entry| entry.is_kept || !needs_copy(&entry.state)) {
        return Ok(Found::File(entry.clone()));
    }
    let Ok(read) = State::read(path) else { return Ok(Found::Unreadable) };
    let Some((state, content)) = read else { return Ok(Found::Nothing) };
    let is_kept = needs_copy(&state);
    if is_kept {
        objects.keep(&state.id, &content)?;
    }
    Ok(Found::File(Entry { state, stamp, is_kept }))
}

fn file_at(path: &Path) -> Option<Metadata> {
    path.symlink_metadata().ok().filter(|metadata| metadata.is_file() || metadata.is_symlink())
}

/// A second write within one tick of the file system's clock would leave the stamp as it is.
fn has_settled(metadata: &Metadata) -> bool {
    let Ok(modified) = metadata.modified() else { return false };
    let counts_seconds = modified.duration_since(UNIX_EPOCH).is_ok_and(|time| time.subsec_nanos() == 0);
    let tick = Duration::from_millis(if counts_seconds { 2_000 } else { 50 });
    modified.elapsed().is_ok_and(|age| age > tick)
}
