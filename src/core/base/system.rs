//! This system, among others that may reach the same folder: a container's host, WSL's Windows, a file server.

use std::env::consts::OS;
use std::path::Path;
use std::sync::LazyLock;

use super::platform;

/// Fit for a file's name. It has the kind of system too, since WSL takes the host name of its Windows.
pub fn name() -> &'static str {
    static NAME: LazyLock<String> = LazyLock::new(|| {
        let host = gethostname::gethostname().to_string_lossy().to_lowercase();
        format!("{OS}-{}", host.replace(|letter: char| !letter.is_alphanumeric(), "-"))
    });
    &NAME
}

/// The kind of mount, if this folder is, or would be made, on one that another system can write to as well.
pub fn shared_mount(folder: &Path) -> Option<String> {
    platform::shared_mount(folder.ancestors().find(|there| there.exists())?)
}
