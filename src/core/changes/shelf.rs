//! `.remarq/changes/`: the records of attempts, their snapshots and the contents that those need.

use std::collections::HashSet;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::{Duration, UNIX_EPOCH};

use serde::Serialize;
use serde::de::DeserializeOwned;
use xxhash_rust::xxh3::{xxh3_64, xxh3_128};

use super::attempt::{Ended, Key, Open};
use super::objects::Objects;
use super::snapshot::Snapshot;
use crate::core::annotation::AnnotationId;
use crate::core::base::{Error, Result, files, lock};

const KEPT_FOR: Duration = Duration::from_hours(30 * 24);
const SWEEP_INTERVAL: Duration = Duration::from_hours(1);

const OPEN: &str = "open";
const ENDED: &str = "ended";
const SNAPSHOTS: &str = "snapshots";
/// For each folder that agents work in, the name of its newest snapshot.
const NEWEST: &str = "newest";
const UNDONE: &str = "undone";
const OBJECTS: &str = "objects";

pub struct Shelf {
    folder: PathBuf,
    pub objects: Objects,
}

impl Shelf {
    pub fn at(folder: PathBuf) -> Self {
        Self { objects: Objects { folder: folder.join(OBJECTS) }, folder }
    }

    /// Whoever writes holds it.
    pub fn lock(&self) -> Result<File> {
        for name in [OPEN, ENDED, SNAPSHOTS, NEWEST, UNDONE, OBJECTS] {
            let folder = self.folder.join(name);
            fs::create_dir_all(&folder).map_err(Error::file("create", &folder))?;
        }
        lock::exclusive(&self.folder.join("lock"))
    }

    pub fn open(&self, key: &Key) -> Option<Open> {
        read(&self.path(OPEN, &key.0))
    }

    pub fn ended(&self, key: &Key) -> Option<Ended> {
        read(&self.path(ENDED, &key.0))
    }

    pub fn save_open(&self, key: &Key, attempt: &Open) -> Result<()> {
        write(&self.path(OPEN, &key.0), attempt)
    }

    pub fn save_ended(&self, key: &Key, attempt: &Ended) -> Result<()> {
        write(&self.path(ENDED, &key.0), attempt)
    }

    pub fn close(&self, key: &Key) {
        fs::remove_file(self.path(OPEN, &key.0)).ok();
    }

    pub fn open_keys(&self) -> Vec<Key> {
        self.entries(OPEN).filter_map(|path| key_of(&path)).collect()
    }

    pub fn ended_since(&self, time: u64) -> impl Iterator<Item = (Key, Ended)> {
        // The file's time spares reading the old ones. It may be rounded down to two seconds.
        let earliest = UNIX_EPOCH + Duration::from_millis(time.saturating_sub(2_000));
        let is_recent =
            move |path: &PathBuf| path.metadata().and_then(|it| it.modified()).is_ok_and(|at| at >= earliest);
        let recent =
            self.entries(ENDED).filter(is_recent).filter_map(|path| Some((key_of(&path)?, read::<Ended>(&path)?)));
        recent.filter(move |(_, attempt)| attempt.ended > time)
    }

    pub fn snapshot(&self, name: &str) -> Option<Snapshot> {
        read(&self.path(SNAPSHOTS, name))
    }

    pub fn newest_name(&self, root: &Path) -> Option<String> {
        read(&self.newest_file(root))
    }

    /// Gives its name.
    pub fn save_newest(&self, root: &Path, snapshot: &Snapshot) -> Result<String> {
        let content = serde_json::to_vec(snapshot).map_err(Error::file("write", &self.folder))?;
        let name = format!("{:032x}", xxh3_128(&content));
        files::replace(&self.path(SNAPSHOTS, &name), &content)?;
        write(&self.newest_file(root), &name).map(|()| name)
    }

    pub fn undone_patch(&self, key: &Key) -> PathBuf {
        self.path(UNDONE, &format!("{}.patch", key.0))
    }

    /// What an undo removed stays for its time.
    pub fn forget(&self, id: &AnnotationId) {
        let is_its = |path: &PathBuf| key_of(path).and_then(|key| key.annotation()).as_ref() == Some(id);
        self.entries(OPEN).chain(self.entries(ENDED)).filter(is_its).for_each(|path| _ = fs::remove_file(path));
    }

    /// Snapshots that no claim needs go at once, and the rest is looked through now and then.
    pub fn clean(&self) {
        let mark = self.folder.join("swept");
        let is_due = age(&mark).is_none_or(|age| age >= SWEEP_INTERVAL) && fs::write(&mark, ".").is_ok();
        if is_due {
            let records = [OPEN, ENDED, NEWEST, UNDONE].into_iter().flat_map(|kind| self.entries(kind));
            records.filter(|path| age(path) > Some(KEPT_FOR)).for_each(|path| _ = fs::remove_file(path));
        }
        let of_claims = self.entries(OPEN).filter_map(|path| read::<Open>(&path)).map(|attempt| attempt.snapshot);
        let needed: HashSet<String> = of_claims.chain(self.entries(NEWEST).filter_map(|path| read(&path))).collect();
        let unneeded = self.entries(SNAPSHOTS).filter(|path| key_of(path).is_none_or(|name| !needed.contains(&name.0)));
        unneeded.for_each(|path| _ = fs::remove_file(path));
        if is_due {
            self.objects.remove_all_but(&self.needed_objects(&needed));
        }
    }

    fn needed_objects(&self, snapshots: &HashSet<String>) -> HashSet<String> {
        let entries = snapshots.iter().filter_map(|name| self.snapshot(name)).flat_map(|it| it.files.into_values());
        let mut needed: HashSet<_> = entries.filter(|entry| entry.is_kept).map(|entry| entry.state.id).collect();
        for attempt in self.entries(ENDED).filter_map(|path| read::<Ended>(&path)) {
            let changes = attempt.files.iter().chain(attempt.undo.iter().flat_map(|undo| &undo.steps));
            needed.extend(changes.flat_map(|change| change.sides()).map(|side| side.state.id.clone()));
        }
        needed
    }

    fn newest_file(&self, root: &Path) -> PathBuf {
        self.path(NEWEST, &format!("{:016x}", xxh3_64(root.as_os_str().as_encoded_bytes())))
    }

    fn path(&self, kind: &str, name: &str) -> PathBuf {
        self.folder.join(kind).join(name)
    }

    fn entries(&self, kind: &str) -> impl Iterator<Item = PathBuf> + use<> {
        files::entries(&self.folder.join(kind))
    }
}

fn key_of(path: &Path) -> Option<Key> {
    Some(Key(path.file_name()?.to_str()?.to_owned()))
}

fn age(path: &Path) -> Option<Duration> {
    path.metadata().ok()?.modified().ok()?.elapsed().ok()
}

fn read<T: DeserializeOwned>(path: &Path) -> Option<T> {
    serde_json::from_slice(&fs::read(path).ok()?).ok()
}

fn write(path: &Path, record: &impl Serialize) -> Result<()> {
    files::replace(path, &serde_json::to_vec(record).map_err(Error::file("write", path))?)
}
