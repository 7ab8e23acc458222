//! Seeded random locations and edits. `PROPTEST_CASES` makes a longer run.

use proptest::prelude::*;
use serde_json::json;

use super::tests::{App, FILE};
use crate::core::source::{Element, follow, parse};
use crate::core::testing::holds_both_ways;

#[test]
fn no_location_leads_outside_the_projects_source() {
    let (app, outside) = (App::new(), App::new());
    let (root, elsewhere) = (app.workspace.project.root(), outside.workspace.project.root());
    let private = "<button>Save private</button>";
    app.write_form(&["<button>Save</button>"]);
    app.write(".gitignore", "ignored");
    outside.write("a.html", private);
    for file in ["ignored/a.html", ".hidden/a.html", "node_modules/a.html", "a.txt"] {
        app.write(file, private);
    }
    std::os::unix::fs::symlink(elsewhere, root.join("linked")).unwrap();

    let folders = ["", ".", "..", "src", "ignored", ".hidden", "node_modules", "linked", "C:", "%2e%2e", "\0", "é"];
    let named = [root.to_str().unwrap(), elsewhere.to_str().unwrap(), elsewhere.file_name().unwrap().to_str().unwrap()];
    let folder = prop::sample::select(Vec::from_iter(folders.into_iter().chain(named).map(str::to_owned)));
    let path = (prop::collection::vec((folder, "[/\\\\]"), 0..4), "a\\.html|a\\.txt|src/Form\\.tsx|").prop_map(
        |(folders, name)| folders.into_iter().map(|(folder, slash)| folder + &slash).collect::<String>() + &name,
    );
    let number = || prop::sample::select(vec![0, 0, 1, 1, 2, -1, i64::from(u32::MAX), i64::MAX]);
    let key = "sourceLocation|detectedSource|detectedFile";

    holds_both_ways((key, path, number(), number()), |(key, file, line, column)| {
        let place = if key == "detectedFile" { file.clone() } else { format!("{file}:{line}:{column}") };
        let sites = json!([{ "file": file, "line": line, "column": column }]);
        let captured = json!({ key: place, "callSites": sites, "textContent": "Save" });
        let Some(annotation) = app.try_annotate(captured) else { return Ok(false) };
        let found = app.workspace.locator.source(&annotation);
        prop_assert!(found.as_ref().is_none_or(|source| source.stale || source.file == FILE));
        let context = app.context(&annotation).to_string();
        prop_assert!(["private", "a.html", "a.txt"].iter().all(|text| !context.contains(text)), "{context}");
        Ok(found.is_some_and(|source| !source.stale))
    });
}

/// Rows of one list, where equal numbers are identical rows.
fn list(rows: &[u8]) -> Vec<Element> {
    let items: String = rows.iter().map(|row| format!("<li>{row}</li>\n")).collect();
    parse("a.html", items.as_bytes()).unwrap()
}

#[test]
fn after_insertions_an_element_is_found_where_it_is_or_not_at_all() {
    let (row, index) = (0..5_u8, any::<prop::sample::Index>);
    let edits = (prop::collection::vec(row.clone(), 1..8), index(), prop::collection::vec((index(), row), 1..4));
    holds_both_ways(edits, |(before, picked, insertions)| {
        let picked = picked.index(before.len());
        let (mut after, mut now) = (before.clone(), picked);
        for (at, row) in insertions {
            let at = at.index(after.len() + 1);
            after.insert(at, row);
            now += usize::from(at <= now);
        }
        let found = follow(&list(&before), picked, &list(&after));
        let is_unique = after.iter().filter(|row| **row == before[picked]).count() == 1;
        prop_assert!(found == Some(now) || found.is_none() && !is_unique, "{before:?} {picked} {after:?} {found:?}");
        Ok(found.is_some())
    });
}
