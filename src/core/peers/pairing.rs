//! Short-lived, single-use codes that a page exchanges for the token. A code is a file, so any process can redeem it.

use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use crate::core::base::{Error, Result, files, random_hex};
use crate::core::project::Project;

pub const LIFETIME: Duration = Duration::from_secs(5 * 60);

pub struct PairingCode {
    pub text: String,
    file: PathBuf,
}

impl PairingCode {
    pub fn issue(project: &Project) -> Result<Self> {
        let folder = project.run_folder();
        fs::create_dir_all(&folder).map_err(Error::file("create", &folder))?;
        let text = random_hex::<16>()?;
        let code = Self { file: file_of(project, &text), text };
        // In the content, which only the owner can read; anyone may be able to list the name.
        files::replace(&code.file, code.text.as_bytes())?;
        Ok(code)
    }

    pub fn is_usable(&self) -> bool {
        let age = self.file.metadata().and_then(|file| file.modified()).ok().and_then(|made| made.elapsed().ok());
        age.is_some_and(|age| age < LIFETIME)
    }

    /// Of two callers with one code, only one can remove its file.
    pub fn redeem(project: &Project, offered: &str) -> bool {
        let code = Self { file: file_of(project, offered), text: offered.to_owned() };
        let is_valid = fs::read_to_string(&code.file).is_ok_and(|text| text == code.text) && code.is_usable();
        is_valid && fs::remove_file(&code.file).is_ok()
    }

    pub fn withdraw(self) {
        // If it stays, it expires.
        fs::remove_file(self.file).ok();
    }
}

fn file_of(project: &Project, code: &str) -> PathBuf {
    project.run_folder().join(format!("{:08x}.code", xxhash_rust::xxh3::xxh3_64(code.as_bytes()) as u32))
}

#[cfg(test)]
mod tests {
    use std::time::SystemTime;

    use super::*;
    use crate::core::testing::scratch_workspace;

    #[test]
    fn a_code_works_once_and_not_for_long() {
        let (_folder, workspace) = scratch_workspace();
        let [used, old] = [(); 2].map(|()| PairingCode::issue(&workspace.project).unwrap());
        assert!(!PairingCode::redeem(&workspace.project, "../config.json"));
        assert!(PairingCode::redeem(&workspace.project, &used.text));
        assert!(!PairingCode::redeem(&workspace.project, &used.text));

        files::open_shared(&old.file).unwrap().set_modified(SystemTime::now() - LIFETIME).unwrap();
        assert!(!PairingCode::redeem(&workspace.project, &old.text));
    }
}
