//! Keeps `annotations.json` equal to the store, and loses nothing that someone else put there.

use std::fs::{self, File};
use std::path::Path;

use crate::core::base::{Error, Result, files, platform};
use crate::core::project::{Project, RESCUED};
use crate::core::store::Mirror;

pub fn is_as_written(mirror: &Mirror, project: &Project) -> Result<bool> {
    let [written, _] = mirror.json_hashes()?;
    Ok(written.is_some() && written == hash_on_disk(project.data_file())?)
}

pub fn write(mirror: &Mirror, project: &Project) -> Result<()> {
    let path = project.data_file();
    let staged = path.with_extension("json-new");
    if let Err(error) = mirror.write_json(&staged) {
        // Half a file is of no use, and on a full disk it takes the room that the store needs.
        fs::remove_file(&staged).ok();
        return Err(error);
    }

    let mut replaced = hash_on_disk(path)?;
    if replaced.is_some() && !mirror.json_hashes()?.contains(&replaced) {
        set_aside(project)?;
        replaced = None;
    }
    // Both hashes are stored before the rename, so the file is known as remarq's on either side of a crash.
    mirror.note_json_hashes([hash_on_disk(&staged)?, replaced])?;
    platform::rename(&staged, path).map_err(Error::file("replace", path))
}

/// An open handle may be all that is left after `git clean`. The copy is kept aside rather than restored, since the
/// deletion may have been meant.
pub fn rescue(mirror: &Mirror, project: &Project) -> Result<()> {
    let staged = project.data_file().with_extension(format!("rescue-{}", std::process::id()));
    if !mirror.write_json_of_deleted(&staged)? {
        return Ok(());
    }
    // Named for its content, so that several processes leave one copy.
    let name = format!("{RESCUED}{:.8}.json", hash_on_disk(&staged)?.unwrap_or_default());
    let kept = project.data_file().with_file_name(name);
    let keep = || File::options().write(true).open(&staged)?.sync_all().and_then(|()| fs::rename(&staged, &kept));
    keep().map_err(Error::file("write", &kept))?;
    tracing::warn!("the deleted annotations were saved. Restart remarq, then run `remarq import {}`.", kept.display());
    Ok(())
}

fn set_aside(project: &Project) -> Result<()> {
    let path = project.data_file();
    let kept = files::aside(path, "set-aside", "json");
    platform::rename(path, &kept).map_err(Error::file("move", path))?;
    tracing::warn!(
        "{} held something that is not in the database, so it was kept aside. To merge it, run `remarq import {}`.",
        project.relative(path),
        kept.display()
    );
    Ok(())
}

fn hash_on_disk(path: &Path) -> Result<Option<String>> {
    files::optional(File::open(path).and_then(files::hash)).map_err(Error::file("read", path))
}
