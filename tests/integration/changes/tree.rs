use std::collections::BTreeMap;
use std::fs;
use std::os::unix::ffi::OsStringExt;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

/// Every file below a folder but git's and remarq's, with its mode and its bytes.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tree(pub BTreeMap<PathBuf, (u32, Vec<u8>)>);

impl Tree {
    pub fn of(root: &Path) -> Self {
        let mut tree = Self::default();
        tree.add(root, root);
        tree
    }

    fn add(&mut self, root: &Path, folder: &Path) {
        for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
            let metadata = path.symlink_metadata().unwrap();
            let content = match fs::read_link(&path) {
                Ok(target) => target.into_os_string().into_vec(),
                _ if path.ends_with(".git") || path.ends_with(".remarq") => continue,
                _ if metadata.is_dir() => {
                    self.add(root, &path);
                    continue;
                }
                _ => fs::read(&path).unwrap(),
            };
            self.0.insert(path.strip_prefix(root).unwrap().to_owned(), (metadata.permissions().mode(), content));
        }
    }

    /// As far as git tells modes apart.
    pub fn for_git(mut self) -> Self {
        self.0.values_mut().for_each(|(mode, _)| *mode &= 0o170_100);
        self
    }
}
