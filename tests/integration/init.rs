//! `remarq init` and the editors' files.

use std::fs;

use insta::assert_snapshot;
use serde_json::json;

use crate::support::{Agent, BINARY, Project, record};

const EDITORS: &str = "claude,cursor,vscode,codex,gemini,zed,windsurf";
const ZED: &str = "// Mine\n{\n\t\"tab_size\": 2, // narrow\n\t\"context_servers\": {\n\t\t\"other\": { \"command\": \"other\" },\n\t},\n}\n";
const CODEX: &str = "# Mine\nmodel = \"o4\" # fast\n\n[mcp_servers.other]\ncommand = \"other\"\n";

#[test]
fn every_editor_is_registered_once_and_taken_out_again() {
    let project = Project::with([record("a")]);
    let setup = ["init", "--yes", "--editor", EDITORS];
    let mut transcript = project.transcript(&[&setup, &setup]);
    for file in [".mcp.json", ".vscode/mcp.json", ".codex/config.toml", ".zed/settings.json"] {
        let content = project.read(file).replace(BINARY, "[REMARQ]");
        transcript += &format!("\n# {file}\n{}", content.replace(project.root.to_str().unwrap(), "[PROJECT]"));
    }
    assert_snapshot!(transcript + "\n" + &project.transcript(&[&["init", "--remove"]]));
    assert!(!project.has(".mcp.json") && !project.has(".zed"));
    assert_eq!(project.status("a"), "pending");
}

#[test]
fn the_entry_works_from_any_folder_and_without_a_path() {
    let project = Project::with([record("a")]);
    project.ok(&["init", "--editor", "gemini"]);
    let entry = project.read_json(".gemini/settings.json")["mcpServers"]["remarq"].take();
    let args: Vec<_> = entry["args"].as_array().unwrap().iter().map(|argument| argument.as_str().unwrap()).collect();
    let mut command = project.program(entry["command"].as_str().unwrap(), &args);
    command.current_dir("/").env("PATH", "");
    assert_eq!(Agent::start(command).call("list_annotations", json!({}))["total"], 1);
}

#[test]
fn a_binary_in_cargos_folder_gives_an_entry_that_a_team_can_commit() {
    let project = Project::new();
    let installed = project.home.join(".cargo/bin/remarq");
    fs::create_dir_all(installed.parent().unwrap()).unwrap();
    // By a child, since a file that this process has open for writing cannot be run.
    assert!(project.program("cp", &[BINARY, installed.to_str().unwrap()]).status().unwrap().success());
    let output = project.program(&installed, &["init", "--editor", "claude,cursor"]).output().unwrap();
    assert_eq!(String::from_utf8(output.stderr).unwrap(), "");
    assert_eq!(project.read_json(".mcp.json")["mcpServers"]["remarq"]["command"], "${HOME}/.cargo/bin/remarq");
    assert!(!project.read(".cursor/mcp.json").contains(project.home.to_str().unwrap()));
}

#[test]
fn other_servers_comments_and_line_ends_are_kept() {
    for (editor, file, clean) in [("zed", ".zed/settings.json", ZED), ("codex", ".codex/config.toml", CODEX)] {
        for original in [clean.to_owned(), format!("\u{feff}{}", clean.replace('\n', "\r\n"))] {
            let project = Project::new();
            project.write(file, &original);
            project.ok(&["init", "--editor", editor]);
            let edited = project.read(file);
            let mut remaining = edited.split_inclusive('\n');
            assert!(original.split_inclusive('\n').all(|line| remaining.any(|kept| kept == line)), "{edited}");
            assert!(edited.contains("serve-mcp"));
            assert!(original == clean || edited.matches("\r\n").count() == edited.matches('\n').count());

            project.write(file, edited.replace("Mine", "Ours"));
            project.ok(&["init", "--remove"]);
            assert_eq!(project.read(file), original.replace("Mine", "Ours"), "a later edit stays");
        }
    }
}

#[test]
fn a_dry_run_shows_the_changes_and_makes_none() {
    let project = Project::new();
    project.write(".zed/settings.json", ZED);
    assert_snapshot!(project.transcript(&[&["init", "--dry-run"]]));
    assert!(!project.has(".remarq") && project.read(".zed/settings.json") == ZED);
}

#[test]
fn a_file_that_cannot_be_parsed_is_left_with_its_position_and_a_snippet() {
    let project = Project::new();
    let broken =
        [(".mcp.json", "{\n  \"mcpServers\": {,\n}"), (".codex/config.toml", "model = \"o4\"\n[mcp_servers\n")];
    broken.iter().for_each(|(file, text)| project.write(file, text));
    assert_snapshot!(project.transcript(&[&["init", "--yes"]]));
    assert!(broken.iter().all(|(file, text)| project.read(file) == *text));
}

#[test]
fn at_a_terminal_it_offers_what_it_detected_and_to_replace_web_remarq() {
    let project = Project::new();
    let old = json!({ "command": "npx", "args": ["@web-remarq/mcp"], "env": { "REMARQ_PORT": "4000" } });
    project.write(".cursor/mcp.json", json!({ "mcpServers": { "web-remarq": old } }).to_string());
    let mut terminal = project.terminal(&["init"]);
    terminal.shows("Windsurf");
    terminal.press(" \r");
    terminal.shows("Replace it with remarq?");
    terminal.press("y");
    terminal.shows("Switch Apply on?");
    terminal.press("y");
    terminal.shows("Next: restart Claude Code, Cursor");
    assert_eq!(project.read_json(".remarq/config.json")["apply"], true);
    assert_eq!(terminal.finish().1, 0);
    let servers = project.read_json(".cursor/mcp.json")["mcpServers"].take();
    assert_eq!((&servers["web-remarq"], &servers["remarq"]["env"]), (&json!(null), &old["env"]));
}

#[test]
fn nothing_is_set_up_in_the_home_folder() {
    let project = Project::new();
    project.run(&["init", "--yes", "--project", project.home.to_str().unwrap()]).fails(2, "home folder");
    assert!(!project.home.join(".remarq").exists());
}

const TEAM: [(&str, &str); 3] = [
    ("REMARQ_SUPABASE_URL", "https://team.invalid/"),
    ("REMARQ_SUPABASE_ANON_KEY", "sb_publishable_abc"),
    ("REMARQ_PROJECT_KEY", "pk_0123456789abcdefABCDEF0123456789"),
];

fn with_web_remarq(variables: &[(&str, &str)]) -> Project {
    let (project, env) = (Project::new(), serde_json::Value::from_iter(variables.iter().copied()));
    let entry = json!({ "command": "npx", "args": ["-y", "@web-remarq/mcp"], "env": env });
    project.write(".mcp.json", json!({ "mcpServers": { "web-remarq": entry } }).to_string());
    project
}

#[test]
fn a_teams_settings_in_the_editors_entry_reach_pages_too() {
    // Without `--yes` the first run leaves web-remarq's entry.
    for runs in [&[&["init", "--yes"][..]][..], &[&["init"], &["init", "--yes"]]] {
        let project = with_web_remarq(&TEAM);
        project.ok(&["init", "--yes", "--dry-run"]);
        assert!(!project.has(".remarq"));
        let said: String = runs.iter().map(|args| project.run(args)).map(|run| run.stdout + &run.stderr).collect();
        assert!(said.contains("team's settings in .mcp.json") && !said.contains(TEAM[2].1), "{said}");
        let saved = json!({ "supabaseUrl": TEAM[0].1, "supabaseAnonKey": TEAM[1].1, "projectKey": TEAM[2].1 });
        assert_eq!(project.read_json(".remarq/config.json")["cloud"], saved);

        let left = project.run(&["init", "--cloud", "--remove"]).stderr;
        assert!(left.contains("where pages do not write"), "{left}");
        project.finds("editor-claude", "fail", "where pages do not write");
    }
}

#[test]
fn a_store_that_only_the_editor_can_name_is_pointed_out() {
    let indirect = [TEAM[0], TEAM[1], ("REMARQ_PROJECT_KEY", "${REMARQ_PROJECT_KEY}")];
    for (variables, remedy) in [
        (&indirect[..], "remarq init --cloud"),
        (&TEAM[..2], "remarq init --cloud"),
        (&[("REMARQ_DATA_FILE", "notes/all.json")], "Set the same REMARQ_DATA_FILE"),
    ] {
        let project = with_web_remarq(variables);
        let run = project.run(&["init", "--yes"]);
        assert!(run.code == 0 && run.stderr.contains(remedy), "{run:?}");
        project.finds("editor-claude", "blocked", "where pages do not write");
    }
}
