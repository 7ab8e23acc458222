//! The rules of the layout, over any set of files.

use std::collections::{BTreeMap, BTreeSet};

use super::reading::{Name, Reading};

/// Lowest first. A room imports only from lower levels.
const LEVELS: [&[&str]; 9] = [
    &["core::base"],
    &["core::annotation", "core::project", "core::source"],
    &["core::store", "core::peers", "core::locate", "core::changes"],
    &["core::queue"],
    &["core::present"],
    &["core::outputs"],
    &["core"],
    &["mcp", "http", "setup"],
    &["cli"],
];

/// What only some modules may refer to.
const RESERVED: [(&str, &[&str]); 9] = [
    ("clap", &["cli"]),
    ("dialoguer", &["cli"]),
    ("axum", &["http"]),
    ("rmcp", &["mcp"]),
    ("rusqlite", &["core::store::sqlite"]),
    ("rustix", &["core::base::platform"]),
    ("std::os", &["core::base::platform"]),
    ("tokio::signal", &["core::base::platform"]),
    // Joining a team and the `cloud` commands are about it by name. Everything else takes whichever store it is given.
    (
        "crate::core::store::team",
        &["core::store", "cli::cloud", "cli::init", "http::staging", "setup::doctor", "setup::store_choice"],
    ),
];
const PRINTING: [&str; 5] = ["print", "println", "eprint", "eprintln", "dbg"];

/// Takes each file's path below `src/`, and its code.
pub fn breaches(files: &[(String, String)]) -> Vec<String> {
    let modules = read_all(files);
    let mut found = BTreeSet::new();
    let mut imports = BTreeSet::new();
    for (module, reading) in modules.iter().filter(|(module, _)| !module.is_empty()) {
        let mut report = |what: String| found.insert(format!("{} {what}", module.join("::")));
        for (within, path) in &reading.paths {
            let path = absolute(&modules, module, within, path);
            let reserved = RESERVED.iter().find(|(name, _)| is_in(&path, name));
            if let Some((name, _)) = reserved.filter(|(_, owners)| !owners.iter().any(|owner| is_in(module, owner))) {
                report(format!("may not use {name}"));
            }
            let Some(target) = file_of(&modules, &path).filter(|target| *target != module) else { continue };
            match (room_of(module), room_of(target)) {
                (Some((room, level)), Some((other, its_level))) if room != other && its_level >= level => {
                    report(format!("imports {other}, which is not below it"));
                }
                _ => {}
            }
            imports.insert((module, target));
        }
        own_faults(module, reading).into_iter().for_each(|fault| _ = report(fault));
    }
    found.extend(circles(&imports));
    found.into_iter().collect()
}

fn own_faults(module: &Name, reading: &Reading) -> Vec<String> {
    let foreign = reading.extended.iter().filter(|name| !reading.types.contains(name));
    let printing = reading.macros.iter().filter(|name| PRINTING.contains(&name.as_str()) && !is_in(module, "cli"));
    let attributes = reading.attributes.iter().filter(|_| !is_in(module, "core::base::platform"));
    let mut faults = Vec::from_iter(room_of(module).is_none().then(|| "is on no level".to_owned()));
    faults.extend(foreign.map(|name| format!("has methods of {name}, which another file defines")));
    faults.extend(printing.map(|name| format!("prints with {name}!")));
    faults.extend(attributes.map(|name| format!("has the attribute {name}")));
    faults
}

fn read_all(files: &[(String, String)]) -> BTreeMap<Name, Reading> {
    let name_of = |path: &str| {
        let parts = path.trim_end_matches(".rs").split('/').filter(|part| !["mod", "lib", "main"].contains(part));
        parts.map(str::to_owned).collect::<Name>()
    };
    let mut modules: BTreeMap<_, _> = files.iter().map(|(path, code)| (name_of(path), Reading::of(code))).collect();
    let children = |(parent, reading): (&Name, &Reading)| {
        Vec::from_iter(reading.test_modules.iter().map(|child| [parent.clone(), vec![child.clone()]].concat()))
    };
    let for_tests: Vec<Name> = modules.iter().flat_map(children).collect();
    modules.retain(|module, _| !for_tests.iter().any(|test| module.starts_with(test)));
    modules
}

/// From `crate`, or from the name of another crate.
fn absolute(modules: &BTreeMap<Name, Reading>, module: &Name, within: &Name, path: &Name) -> Name {
    let is_child = modules.contains_key(&[&module[..], &path[..1]].concat());
    if !is_child && !["self", "super"].contains(&path[0].as_str()) {
        return path.clone();
    }
    let mut resolved = [&["crate".to_owned()], &module[..], &within[..]].concat();
    for step in path {
        match step.as_str() {
            "self" => {}
            "super" => _ = resolved.pop(),
            _ => resolved.push(step.clone()),
        }
    }
    resolved
}

fn file_of<'a>(modules: &'a BTreeMap<Name, Reading>, path: &Name) -> Option<&'a Name> {
    let inside = path.strip_prefix(&["crate".to_owned()])?;
    (1..=inside.len()).rev().find_map(|length| Some(modules.get_key_value(&inside[..length])?.0))
}

fn is_in(name: &Name, prefix: &str) -> bool {
    name.starts_with(&prefix.split("::").map(str::to_owned).collect::<Name>())
}

fn room_of(module: &Name) -> Option<(&'static str, usize)> {
    // The top of the core offers the workspace and nothing else, so the two are one room.
    let depth = if module[0] == "core" && !is_in(module, "core::workspace") { 2 } else { 1 };
    let room = module[..depth.min(module.len())].join("::");
    LEVELS.iter().zip(0..).find_map(|(rooms, level)| Some((*rooms.iter().find(|name| **name == room)?, level)))
}

/// In each folder, among its files and its subfolders taken whole.
fn circles(imports: &BTreeSet<(&Name, &Name)>) -> BTreeSet<String> {
    let mut edges = BTreeMap::<String, BTreeSet<String>>::new();
    for (from, to) in imports {
        let shared = from.iter().zip(*to).take_while(|(a, b)| a == b).count();
        let member =
            |name: &Name| [&name[..shared], &[name.get(shared).cloned().unwrap_or("mod".into())]].concat().join("::");
        edges.entry(member(from)).or_default().insert(member(to));
    }
    let reached_from = |start: &String| {
        let (mut reached, mut waiting) =
            (BTreeSet::new(), Vec::from_iter(edges.get_key_value(start).map(|(known, _)| known)));
        while let Some(next) = waiting.pop() {
            waiting.extend(edges.get(next).into_iter().flatten().filter(|target| reached.insert(*target)));
        }
        reached
    };
    let circle_through = |start: &String| {
        let members = reached_from(start).into_iter().filter(|other| reached_from(other).contains(start));
        let members: Vec<&str> = members.map(String::as_str).collect();
        (!members.is_empty()).then(|| format!("a circle: {}", members.join(", ")))
    };
    edges.keys().filter_map(circle_through).collect()
}
