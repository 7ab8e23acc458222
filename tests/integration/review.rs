//! A person's verdict, in a real pseudo-terminal.

use crate::support::{Project, record};

const DOWN: &str = "j";

fn with_fixes(ids: &[&str]) -> Project {
    let project = Project::with(ids.iter().map(|id| record(id)));
    ids.iter().for_each(|id| drop(project.ok(&["claim-fix", id, "--summary", "Padding is now 16px"])));
    project
}

#[test]
fn review_verifies_rejects_and_skips() {
    let project = with_fixes(&["a", "b", "c"]);
    let mut terminal = project.terminal(&["review"]);
    assert!(terminal.shows("Asked for:").contains("Padding is now 16px"));
    assert!(terminal.shows("Stop reviewing").contains(project.json(&["show", "a"])["comment"].as_str().unwrap()));
    terminal.press(&format!("{DOWN}\r"));
    terminal.shows("Fix 2 of 3");
    terminal.shows("Stop reviewing");
    terminal.press(&format!("{DOWN}{DOWN}\r"));
    terminal.shows("What is still wrong?");
    terminal.press("Too tight\r");
    terminal.shows("Fix 3 of 3");
    terminal.shows("Stop reviewing");
    terminal.press("\r");
    assert_eq!(terminal.finish().1, 0);
    assert_eq!(["a", "b", "c"].map(|id| project.status(id)), ["verified", "pending", "fixed_unverified"]);
    assert_eq!(project.json(&["show", "b"])["rejection"], "Too tight");
}

#[test]
fn a_verdict_is_confirmed_first() {
    let project = with_fixes(&["a"]);
    for (answer, code, status) in [("\r", 1, "fixed_unverified"), ("y", 0, "verified")] {
        let mut terminal = project.terminal(&["verify", "a"]);
        terminal.shows("Verify this fix?");
        terminal.press(answer);
        assert_eq!((terminal.finish().1, &*project.status("a")), (code, status));
    }
}

#[test]
fn a_verdict_holds_only_for_the_fix_that_was_shown() {
    let project = with_fixes(&["a"]);
    let mut terminal = project.terminal(&["reject", "a", "--reason", "No"]);
    terminal.shows("Reject this fix?");
    ["dismiss", "reopen", "claim-fix"].iter().for_each(|step| drop(project.ok(&[step, "a"])));
    terminal.press("y");
    terminal.shows("a newer fix was claimed");
    assert_eq!(terminal.finish().1, 3);
}

#[test]
fn no_verdict_is_given_without_a_terminal() {
    let project = with_fixes(&["a"]);
    for args in [&["review"][..], &["verify", "a"], &["reject", "a", "--reason", "No"]] {
        project.run(args).fails(2, "not a terminal");
    }
    assert_eq!(project.status("a"), "fixed_unverified");
}
