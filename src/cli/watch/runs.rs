//! The commands that the project's workers are running: one file in `run/` for each.
//!
//! The worker and the command's keeper both hold the file, so it stands for as long as the command may live.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::core::annotation::AnnotationId;
use crate::core::base::{Error, Result, files, lock, random_hex};
use crate::core::present::Footprint;

const EXTENSION: &str = "job";
/// Held for every look and change, so that two workers never find room for runs that exclude each other.
const TURN: &str = "jobs.lock";

#[derive(Clone, Serialize, Deserialize)]
pub struct Run {
    pub id: AnnotationId,
    pub files: Footprint,
}

impl Run {
    pub fn excludes(&self, other: &Self) -> bool {
        self.id == other.id || self.files.meets(&other.files)
    }
}

/// A run counts until every process has dropped its hold.
pub struct Hold {
    pub path: PathBuf,
    _file: File,
}

impl Hold {
    /// Fails when the run no longer counts.
    pub fn join(path: &Path) -> Result<Self> {
        let _turn = take_turn(files::parent(path))?;
        Self::on(path).map_err(Error::file("open", path))
    }

    fn on(path: &Path) -> io::Result<Self> {
        let file = File::open(path)?;
        file.lock_shared()?;
        Ok(Self { path: path.to_owned(), _file: file })
    }
}

pub fn current(folder: &Path) -> Result<Vec<Run>> {
    let _turn = take_turn(folder)?;
    Ok(sweep_and_read(folder))
}

/// `None` while another run excludes this one.
pub fn begin(folder: &Path, run: &Run) -> Result<Option<Hold>> {
    let _turn = take_turn(folder)?;
    if sweep_and_read(folder).iter().any(|other| other.excludes(run)) {
        return Ok(None);
    }
    let path = folder.join(random_hex::<8>()?).with_extension(EXTENSION);
    let publish = || {
        fs::write(&path, serde_json::to_vec(run)?)?;
        Hold::on(&path)
    };
    publish().map(Some).map_err(Error::file("write", &path))
}

fn take_turn(folder: &Path) -> Result<File> {
    fs::create_dir_all(folder).map_err(Error::file("create", folder))?;
    lock::exclusive(&folder.join(TURN))
}

fn sweep_and_read(folder: &Path) -> Vec<Run> {
    let read = |path: PathBuf| {
        let has_ended = File::open(&path).ok()?.try_lock().is_ok();
        if has_ended {
            fs::remove_file(&path).ok();
            return None;
        }
        serde_json::from_slice(&fs::read(&path).ok()?).ok()
    };
    files::entries(folder).filter(|path| files::has_extension(path, EXTENSION)).filter_map(read).collect()
}
