//! Paths with forward slashes, taken as text.

pub fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

/// Where a relative path leads from a file's folder. Steps above the root stay at the root.
pub fn beside(file: &str, relative: &str) -> String {
    let mut parts: Vec<_> = file.split('/').collect();
    parts.pop();
    for part in relative.split('/') {
        match part {
            ".." => drop(parts.pop()),
            "." | "" => {}
            name => parts.push(name),
        }
    }
    parts.join("/")
}

/// How many names two paths begin with alike.
pub fn shared_names(one: &str, other: &str) -> usize {
    one.split('/').zip(other.split('/')).take_while(|(a, b)| a == b).count()
}

/// Whether the path ends with these whole names.
pub fn has_ending(path: &str, ending: &str) -> bool {
    path.strip_suffix(ending).is_some_and(|start| start.is_empty() || start.ends_with('/'))
}
