//! Team mode's settings and prompts. What needs a database is in `tests/cloud`.

use std::net::Ipv4Addr;

use serde_json::json;
use sha2::{Digest, Sha256};

use crate::support::Project;

const URL: &str = "REMARQ_SUPABASE_URL";
const ANON_KEY: &str = "REMARQ_SUPABASE_ANON_KEY";
const PROJECT_KEY: &str = "REMARQ_PROJECT_KEY";
const PUBLISHABLE: &str = "sb_publishable_abcdef";
const KEY: &str = "pk_0123456789abcdefABCDEF0123456789";

/// Answers every request as an empty project does.
fn empty_project() -> String {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
    let listener = runtime.block_on(tokio::net::TcpListener::bind((Ipv4Addr::LOCALHOST, 0))).unwrap();
    let url = format!("http://{}/", listener.local_addr().unwrap());
    let api = axum::Router::new().fallback(async || r#"{"cursor": 0, "totals": {}}"#);
    std::thread::spawn(move || runtime.block_on(axum::serve(listener, api).into_future()));
    url
}

#[test]
fn a_missing_or_bad_setting_exits_1_and_is_named_but_not_shown() {
    let url = empty_project();
    let cases = [(URL, ""), (URL, "not an address"), (ANON_KEY, "sb_secret_abc"), (PROJECT_KEY, "pk_tooshort")];
    for (variable, value) in cases {
        let mut project = Project::new();
        for (name, value) in [(URL, &*url), (ANON_KEY, PUBLISHABLE), (PROJECT_KEY, KEY), (variable, value)] {
            project.set(name, value);
        }
        for command in [&["list"][..], &["serve-mcp"], &["serve"], &["cloud", "push"], &["init", "--cloud"]] {
            let output = project.run(command);
            output.fails(1, variable);
            assert!(output.stdout.is_empty() && (value.is_empty() || !output.stderr.contains(value)), "{output:?}");
        }
        assert!(!project.has(".remarq"), "nothing falls back to the local store");
    }
}

#[test]
fn saved_settings_that_are_incomplete_are_named() {
    let project = Project::new();
    project.configure("cloud", json!({ "projectKey": KEY, "supabaseAnonKey": PUBLISHABLE }));
    project.run(&["list"]).fails(1, "cloud.supabaseUrl in");
    project.ok(&["init", "--cloud", "--remove"]);
    assert_eq!(project.json(&["list"])["total"], 0);
}

#[test]
fn commands_that_need_a_team_say_how_to_join_one() {
    let project = Project::new();
    project.run(&["cloud", "pull"]).fails(1, "remarq init --cloud");
    project.run(&["cloud", "overlay", "dist", "--json"]).fails(1, r#"{"code":"storage_error""#);
    project.run(&["init", "--cloud"]).fails(1, PROJECT_KEY);
    let secret = ["cloud", "overlay", "dist", "--url", "https://a.supabase.co", "--anon-key", "sb_secret_abc"];
    project.run(&secret).fails(2, "--anon-key is a secret");
    assert!(!project.has("dist"));
}

#[test]
fn gen_key_prints_a_new_key_once_and_registers_its_hash() {
    let project = Project::new();
    let printed = project.ok(&["cloud", "gen-key", "--name", "Ada's shop"]);
    let (key, statement) = printed.trim_end().split_once('\n').unwrap();
    let hash: String = Sha256::digest(key).iter().map(|byte| format!("{byte:02x}")).collect();
    assert_eq!(
        statement,
        format!("insert into public.projects (name, secret_key_hash) values ('Ada''s shop', '{hash}');")
    );
    assert_ne!(project.json(&["cloud", "gen-key", "--name", "shop"])["key"], key);
    assert!(!project.has(".remarq"));
}

#[test]
fn init_asks_for_the_settings_and_asks_again_for_a_secret_key() {
    let (url, project) = (empty_project(), Project::new());
    let mut terminal = project.terminal(&["init", "--cloud", "--editor", "claude"]);
    let mut shown = String::new();
    for (prompt, answer) in [
        ("Supabase URL", &*url),
        ("Publishable key", "sb_secret_abc"),
        ("Publishable key", PUBLISHABLE),
        ("Project key", KEY),
    ] {
        shown += &terminal.shows(prompt);
        terminal.press(&format!("{answer}\n"));
    }
    shown += &terminal.shows("Switch Apply on?");
    terminal.press("n");
    let (rest, code) = terminal.finish();
    shown += &rest;
    assert!(code == 0 && shown.contains("bypasses row security") && !shown.contains(KEY), "{shown}");
    let saved = json!({ "supabaseUrl": url, "supabaseAnonKey": PUBLISHABLE, "projectKey": KEY });
    assert_eq!(project.read_json(".remarq/config.json")["cloud"], saved);
}
