//! Over generated edits: undo gives back every byte and mode, and `git apply` takes the diff.

use std::ffi::OsStr;
use std::fs::{self, Permissions};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::{Path, PathBuf};

use fastrand::Rng;

use super::tree::Tree;
use super::{BINARY, COMMIT};
use crate::support::{Project, record, until};

const NAMES: [&[u8]; 12] = [
    b"a.css",
    b"src/b.js",
    b"src/deep/c.txt",
    b"src/deep",
    b"with space.md",
    b"\xc3\xbcber/\xe6\x97\xa5.txt",
    b"-dash",
    b"quo\"te\\back",
    b"new\nline\t",
    b"100%41",
    b":(glob)*",
    if cfg!(target_os = "linux") { b"not\xffutf8" } else { b"utf8" },
];

/// What git is told to convert.
const CONVERSIONS: [&str; 4] = [
    "true",
    "git config core.autocrlf true",
    "git config core.autocrlf input",
    "echo '* text=auto eol=crlf ident' > .gitattributes",
];

fn content(random: &mut Rng) -> Vec<u8> {
    if random.u8(..5) == 0 {
        return (0..random.usize(..300)).map(|_| random.u8(..)).chain([0]).collect();
    }
    let endings = random.choice([["\n", "\n"], ["\r\n", "\r\n"], ["\n", "\r\n"]]).unwrap();
    let line = |_| {
        [random.choice(["}", "", "$Id$", "a\rb", "-- é", "x", "y", "z"]).unwrap(), endings[random.usize(..2)]].concat()
    };
    let text: String = (0..30).map(line).collect();
    text.as_bytes()[..random.choice([text.len(), text.len(), text.len() - 1, 0]).unwrap()].to_vec()
}

/// Clears the way for a file there.
fn free_name(random: &mut Rng, root: &Path) -> PathBuf {
    let path = root.join(OsStr::from_bytes(random.choice(NAMES).unwrap()));
    fs::remove_dir_all(&path).or_else(|_| fs::remove_file(&path)).ok();
    fs::remove_file(path.parent().unwrap()).ok();
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    path
}

fn edit(random: &mut Rng, root: &Path) {
    let files: Vec<_> = Tree::of(root).0.into_iter().filter(|(name, _)| !name.ends_with(".gitattributes")).collect();
    let chosen = random.choice(files).map(|(name, (_, content))| (root.join(name), content));
    match (random.u8(..9), chosen.filter(|(path, _)| !path.is_symlink())) {
        (0, Some((path, _))) => fs::remove_file(path).unwrap(),
        (1, Some((path, mut content))) => {
            fs::remove_file(path).unwrap();
            content.extend(random.choice([&b""[..], b"moved\n"]).unwrap());
            fs::write(free_name(random, root), content).unwrap();
        }
        (2, Some((path, _))) => {
            let mode = path.metadata().unwrap().permissions().mode();
            fs::set_permissions(path, Permissions::from_mode(mode ^ 0o111)).unwrap();
        }
        (3..=5, Some((path, mut content))) => {
            let from = random.usize(..=content.len());
            content.splice(from..content.len().min(from + random.usize(..9)), *b"edit\n");
            fs::write(path, content).unwrap();
        }
        (6, _) => symlink("nowhere", free_name(random, root)).unwrap(),
        _ => fs::write(free_name(random, root), content(random)).unwrap(),
    }
}

#[test]
fn undo_restores_the_tree_and_the_diff_makes_it_again() {
    for seed in 0..std::env::var("REMARQ_EDITS").map_or(24, |count| count.parse().unwrap()) {
        let (random, mut project) = (&mut Rng::with_seed(seed), Project::new());
        let conversion = CONVERSIONS[seed as usize % CONVERSIONS.len()];
        project.shell(&format!("git init -q && {conversion}"));
        if seed % 3 == 0 {
            project.write("apps/my web/.remarq/.gitignore", "*");
            project.root.push("apps/my web");
        }
        project.import([record("a")]);
        let root = project.root.clone();
        (0..14).for_each(|_| edit(random, &root));
        if seed % 5 != 0 {
            project.shell(&format!("touch first; {COMMIT}"));
        }
        (0..2).for_each(|_| edit(random, &root));

        let (before, status) = (Tree::of(&root), project.shell("git status --porcelain"));
        project.ok(&["acknowledge", "a"]);
        assert_eq!(project.shell("git status --porcelain"), status);
        (0..random.usize(2..9)).for_each(|_| edit(random, &root));
        if random.bool() {
            project.shell(&format!("touch second; {COMMIT}"));
        }
        project.ok(&["claim-fix", "a"]);
        let after = Tree::of(&root);

        project.ok(&["undo", "a"]);
        assert_eq!(Tree::of(&root), before, "seed {seed}");
        // Where git converts, it writes what it applies in its own way.
        project.shell(
            "git config core.autocrlf false; echo '* -text -ident -eol' > $(git rev-parse --git-path info/attributes)",
        );
        project.shell(&format!("{BINARY} diff a | git apply --allow-empty --whitespace=nowarn"));
        assert_eq!(Tree::of(&root).for_git(), after.for_git(), "seed {seed}");
    }
}

#[test]
fn an_undo_that_is_killed_leaves_whole_files_and_can_be_finished() {
    let project = Project::with([record("a")]);
    let each = |script: &str| project.shell(&format!("for n in $(seq 100 249); do {script}; done"));
    project.shell("git init -q");
    each("printf 'old\\nsame\\n' > f$n");
    project.ok(&["acknowledge", "a"]);
    each("printf 'new\\nsame\\n' > f$n");
    project.ok(&["claim-fix", "a"]);
    each("echo later >> f$n");

    let mut undo = project.command(&["undo", "a"]).spawn().unwrap();
    until("it has begun", || (0..200).any(|_| project.read("f100").starts_with("old")));
    undo.kill().unwrap();
    undo.wait().unwrap();
    let texts = || Vec::from_iter((100..250).map(|number| project.read(&format!("f{number}"))));
    assert!(texts().iter().all(|text| ["old\nsame\nlater\n", "new\nsame\nlater\n"].contains(&&**text)));

    let redo = project.json(&["undo", "a"])["redo"].take();
    assert_eq!(texts(), ["old\nsame\nlater\n"; 150]);
    assert!(!project.has(".remarq-undo"));
    project.shell(redo.as_str().unwrap());
    assert_eq!(texts(), ["new\nsame\nlater\n"; 150]);
}
