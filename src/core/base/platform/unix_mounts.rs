//! Which folders come from another system, on Linux and macOS.

use std::path::Path;

/// The kind of mount, if this existing folder is on one that another system can write to as well.
pub fn shared_mount(folder: &Path) -> Option<String> {
    system::shared_mount(folder)
}

#[cfg(target_os = "linux")]
mod system {
    use std::collections::HashMap;
    use std::fs;
    use std::os::unix::fs::MetadataExt;
    use std::sync::LazyLock;

    use super::*;

    /// Docker Desktop's are `virtiofs`, `fakeowner`, `9p` and one of FUSE; WSL's are `9p`, `drvfs` and `virtiofs`.
    const SHARED: &str = "9p afs beegfs ceph cifs drvfs fakeowner fuse gfs2 gpfs lustre nfs nfs4 ocfs2 prl_fs smb3 \
        vboxsf virtiofs vmhgfs";
    /// FUSE can be anything, so it counts as shared unless it is known to stand for a local disk.
    const LOCAL_FUSE: &str = "cryfs encfs fuse-overlayfs gocryptfs mergerfs";

    pub fn shared_mount(folder: &Path) -> Option<String> {
        static BY_DEVICE: LazyLock<HashMap<u64, String>> = LazyLock::new(|| {
            let table = fs::read("/proc/self/mountinfo").unwrap_or_default();
            String::from_utf8_lossy(&table).lines().filter_map(shared).collect()
        });
        BY_DEVICE.get(&folder.metadata().ok()?.dev()).cloned()
    }

    fn shared(row: &str) -> Option<(u64, String)> {
        // Spaces in names are escaped, so this is always the row's own divider.
        let (mount, source) = row.split_once(" - ")?;
        let (major, minor) = mount.split(' ').nth(2)?.split_once(':')?;
        let device = rustix::fs::makedev(major.parse().ok()?, minor.parse().ok()?);
        let kind = source.split(' ').next()?;
        let is_shared = match kind.strip_prefix("fuse.") {
            Some(program) => !LOCAL_FUSE.split(' ').any(|local| local == program),
            None => SHARED.split(' ').any(|shared| shared == kind),
        };
        is_shared.then(|| (device, kind.to_owned()))
    }

    #[cfg(test)]
    mod tests {
        use super::*;

        #[test]
        fn mounts_of_other_systems_are_told_from_local_disks() {
            let row = |kind| format!(r"71 25 0:312 /a\040-\040b /app rw,relatime shared:1 master:2 - {kind} C:\134 rw");
            for kind in ["virtiofs", "9p", "fakeowner", "nfs4", "cifs", "fuse", "fuse.grpcfuse", "fuse.sshfs"] {
                assert_eq!(shared(&row(kind)), Some((rustix::fs::makedev(0, 312), kind.to_owned())));
            }
            for kind in ["ext4", "btrfs", "overlay", "tmpfs", "fuseblk", "fusectl", "fuse.fuse-overlayfs"] {
                assert_eq!(shared(&row(kind)), None, "{kind}");
            }
        }
    }
}

#[cfg(target_os = "macos")]
mod system {
    use super::*;

    const MNT_LOCAL: u32 = 0x1000;

    pub fn shared_mount(folder: &Path) -> Option<String> {
        let mount = rustix::fs::statfs(folder).ok()?;
        let letters = mount.f_fstypename.iter().take_while(|letter| **letter != 0);
        let kind: String = letters.map(|letter| char::from(letter.cast_unsigned())).collect();
        (mount.f_flags & MNT_LOCAL == 0 || kind.to_lowercase().contains("virtiofs")).then_some(kind)
    }
}

#[cfg(not(any(target_os = "linux", target_os = "macos")))]
mod system {
    /// Each of the others lists its mounts in a way of its own.
    pub fn shared_mount(_folder: &super::Path) -> Option<String> {
        None
    }
}
