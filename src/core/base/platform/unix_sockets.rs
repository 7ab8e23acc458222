//! Which processes listen, on Linux, macOS and their kin. Only the user's own can be seen.

use std::net::{IpAddr, SocketAddr};
use std::path::Path;

use super::listening::Listening;

/// The TCP sockets of the processes that work in this folder or below it.
pub fn listening_in(folder: &Path) -> Vec<Listening> {
    system::listening_in(folder)
}

#[cfg(target_os = "linux")]
mod system {
    use std::collections::HashMap;
    use std::fs;

    use super::*;

    const LISTEN: &str = "0A";

    pub fn listening_in(within: &Path) -> Vec<Listening> {
        // These list this network namespace alone, so a container's port is never taken for one of this machine.
        let tables = ["/proc/net/tcp", "/proc/net/tcp6"].map(|table| fs::read_to_string(table).unwrap_or_default());
        let sockets: HashMap<_, _> = tables.iter().flat_map(|table| table.lines()).filter_map(socket).collect();
        let of_process = |process: fs::DirEntry| {
            let pid = process.file_name().to_str()?.parse().ok()?;
            let folder = fs::read_link(process.path().join("cwd")).ok().filter(|folder| folder.starts_with(within))?;
            let program = fs::read_to_string(process.path().join("comm")).ok()?.trim().to_owned();
            let files = fs::read_dir(process.path().join("fd")).ok()?.flatten();
            let addresses = files.filter_map(|file| sockets.get(fs::read_link(file.path()).ok()?.to_str()?).copied());
            Some(addresses.map(move |address| Listening {
                pid,
                program: program.clone(),
                folder: folder.clone(),
                address,
            }))
        };
        fs::read_dir("/proc").into_iter().flatten().flatten().filter_map(of_process).flatten().collect()
    }

    /// What an open file's link calls it, and its address.
    fn socket(row: &str) -> Option<(String, SocketAddr)> {
        let [_, local, _, LISTEN, _, _, _, _, _, inode, ..] = Vec::from_iter(row.split_whitespace())[..] else {
            return None;
        };
        let (host, port) = local.split_once(':')?;
        // Each four bytes are printed as one number in the machine's byte order.
        let word = |at: usize| Some(u32::from_str_radix(host.get(at..at + 8)?, 16).ok()?.to_ne_bytes());
        let bytes = (0..host.len()).step_by(8).map(word).collect::<Option<Vec<_>>>()?.concat();
        let host =
            <[u8; 4]>::try_from(&*bytes).map(IpAddr::from).or(<[u8; 16]>::try_from(&*bytes).map(IpAddr::from)).ok()?;
        Some((format!("socket:[{inode}]"), SocketAddr::new(host.to_canonical(), u16::from_str_radix(port, 16).ok()?)))
    }
}

#[cfg(not(target_os = "linux"))]
mod system {
    use std::net::{Ipv4Addr, Ipv6Addr};
    use std::path::PathBuf;
    use std::process::Command;

    use super::*;

    pub fn listening_in(within: &Path) -> Vec<Listening> {
        let mut found = Vec::new();
        let (mut pid, mut program, mut folder, mut is_v6) = (0, String::new(), None, false);
        // Each line is one field, named by its first letter.
        for line in lsof(&["-iTCP", "-sTCP:LISTEN", "-Fpctn"]).lines() {
            match (line.split_at_checked(1), &folder) {
                (Some(("p", number)), _) => {
                    pid = number.parse().unwrap_or(0);
                    folder = folder_of(number).filter(|folder| folder.starts_with(within));
                }
                (Some(("c", name)), _) => program = name.to_owned(),
                (Some(("t", family)), _) => is_v6 = family == "IPv6",
                (Some(("n", name)), Some(folder)) => {
                    let at = |address| Listening { pid, program: program.clone(), folder: folder.clone(), address };
                    found.extend(address(name, is_v6).map(at));
                }
                _ => {}
            }
        }
        found
    }

    fn address(name: &str, is_v6: bool) -> Option<SocketAddr> {
        let Some(port) = name.strip_prefix("*:") else { return name.parse().ok() };
        let any: IpAddr = if is_v6 { Ipv6Addr::UNSPECIFIED.into() } else { Ipv4Addr::UNSPECIFIED.into() };
        Some(SocketAddr::new(any, port.parse().ok()?))
    }

    fn folder_of(pid: &str) -> Option<PathBuf> {
        lsof(&["-a", "-p", pid, "-d", "cwd", "-Fn"]).lines().find_map(|line| line.strip_prefix('n').map(PathBuf::from))
    }

    fn lsof(arguments: &[&str]) -> String {
        let listing = Command::new("lsof").args(["-n", "-P"]).args(arguments).output();
        String::from_utf8_lossy(&listing.map(|listing| listing.stdout).unwrap_or_default()).into_owned()
    }
}
