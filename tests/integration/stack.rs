//! `init` and `doctor` on apps. `tests/frameworks` runs what `init` writes.

use serde_json::Value;

use crate::support::{BINARY, Output, Project};

const CONFIG: &str =
    "import { defineConfig } from 'vite'\n\nexport default defineConfig({\n  plugins: [react()],\n})\n";
const SHIM: &str = "remarq.plugin.mjs";

fn add_vite_app(project: &Project, folder: &str) {
    project.write(&format!("{folder}package.json"), r#"{"devDependencies": {"vite": "8"}}"#);
    project.write(&format!("{folder}index.html"), "<p>Shop</p>");
    project.write(&format!("{folder}vite.config.ts"), CONFIG);
}

fn project() -> Project {
    let mut project = Project::new();
    project.set("REMARQ_BIN", BINARY);
    project
}

fn vite_app() -> Project {
    let project = project();
    add_vite_app(&project, "");
    project
}

fn monorepo() -> Project {
    let project = project();
    project.write("package.json", r#"{"workspaces": ["apps/*"], "devDependencies": {"vite": "8"}}"#);
    add_vite_app(&project, "apps/web/");
    add_vite_app(&project, "node_modules/demo/");
    project.write("apps/docs/package.json", "\u{feff}{\"dependencies\": {\"next\": \"16\"}}");
    project.write("apps/docs/app/page.jsx", "");
    project.write("packages/ui/package.json", r#"{"scripts": {"dev": "vite build --watch"}}"#);
    project.write("packages/ui/vite.config.js", CONFIG);
    project
}

/// `status: detail`
fn check(project: &Project, id: &str) -> String {
    let report: Value = serde_json::from_str(&project.run(&["doctor", "--json"]).stdout).unwrap();
    let check = report["checks"].as_array().unwrap().iter().find(|check| check["id"] == id).unwrap();
    format!("{}: {}", check["status"].as_str().unwrap(), check["detail"].as_str().unwrap())
}

#[test]
fn the_change_is_shown_made_once_and_undone() {
    let project = vite_app();
    let calls: [&[&str]; 4] = [&["init"], &["init", "--yes"], &["init", "--yes"], &["init", "--remove"]];
    insta::assert_snapshot!(project.transcript(&calls));
    assert_eq!(project.read("vite.config.ts"), CONFIG);
    assert!(!project.has(SHIM) && !project.has("remarq.plugin.d.mts"));
}

#[test]
fn a_dry_run_writes_nothing() {
    let project = vite_app();
    assert!(project.ok(&["init", "--dry-run"]).contains("+   plugins: [react(), remarq()],"));
    assert_eq!((project.read("vite.config.ts").as_str(), project.has(SHIM)), (CONFIG, false));
}

#[test]
fn at_a_terminal_the_person_decides_after_seeing_the_change() {
    let project = vite_app();
    for (key, is_added) in [("n", false), ("y", true)] {
        let mut terminal = project.terminal(&["init", "--editor", "claude"]);
        assert!(terminal.shows("Add the plugin to the Vite app?").contains("[react(), remarq()]"));
        terminal.press(key);
        if !is_added {
            terminal.shows("Switch Apply on?");
            terminal.press("\r");
        }
        assert_eq!(terminal.finish().1, 0);
        assert_eq!([project.read("vite.config.ts").contains("remarq()"), project.has(SHIM)], [is_added; 2]);
    }
}

#[test]
fn removal_keeps_later_edits_and_never_breaks_the_config() {
    let project = vite_app();
    project.ok(&["init", "--yes"]);
    let edited = project.read("vite.config.ts");
    project.write("vite.config.ts", edited.replace("remarq()", "isDev && remarq()"));
    project.run(&["init", "--remove"]).fails(1, "cannot take remarq out of vite.config.ts");
    assert!(project.has(SHIM));

    project.write("vite.config.ts", edited.replace("remarq()", "remarq({ stampBuild: true }), mdx()"));
    project.ok(&["init", "--remove"]);
    assert_eq!(project.read("vite.config.ts"), CONFIG.replace("react()", "react(), mdx()"));
    assert!(!project.has(SHIM));
}

#[test]
fn removal_in_a_clone_leaves_nothing_behind() {
    let project = project();
    let config = "export default defineConfig({\n  base: '/',\n})\n";
    add_vite_app(&project, "shop/");
    project.write("shop/vite.config.ts", config);
    project.write("shop/.storybook/main.ts", "export default { framework: '@storybook/react-vite' }");
    project.write("docs/package.json", r#"{"dependencies": {"next": "16"}}"#);
    project.write("docs/app/page.jsx", "");
    project.write("blog/package.json", r#"{"dependencies": {"@rsbuild/core": "2"}, "scripts": {"dev": "rsbuild"}}"#);
    let files = || project.shell("find . -type f -not -path './.remarq/*' | sort | xargs cksum");
    let before = files();
    for app in ["shop", "docs", "blog"] {
        project.ok(&["init", "--yes", "--app", app]);
    }
    assert!(project.has("blog/rsbuild.config.mjs") && !project.has("shop/.storybook/remarq.plugin.mjs"));
    std::fs::remove_file(project.path(".remarq/init.json")).unwrap();

    let Output { stderr, .. } = project.run(&["init", "--remove"]);
    assert_eq!(stderr.matches("can serve .remarq/, with the token").count(), 1, "{stderr}");
    assert_eq!(files(), before);
}

#[test]
fn an_unusual_config_gets_the_shim_and_the_edit_in_words() {
    let project = vite_app();
    let config = "export default mergeConfig(base, {})";
    project.write("vite.config.ts", config);
    let Output { code, stderr, .. } = project.run(&["init", "--yes"]);
    assert!(code == 0 && stderr.contains("'./remarq.plugin.mjs'`, and add `remarq()` to `plugins`"), "{stderr}");
    assert_eq!(project.read("vite.config.ts"), config);
    assert_eq!(check(&project, "plugin"), "fail: vite.config.ts does not call it");

    project
        .write("vite.config.ts", format!("import {{ remarq }} from './{SHIM}'\n{}", config.replace("{}", "remarq()")));
    assert_eq!(check(&project, "plugin"), "ok: called in vite.config.ts");
}

#[test]
fn a_monorepo_sets_up_the_app_that_is_meant() {
    let project = monorepo();
    let calls: [&[&str]; 6] = [
        &["init", "--yes"],
        &["init", "--yes", "--app", "apps/docs"],
        &["init", "--app", "apps/shop"],
        &["init", "--app", "apps"],
        &["init", "--app", ".."],
        &["init", "--remove", "--app", "apps/docs"],
    ];
    insta::assert_snapshot!(project.transcript(&calls));

    assert!(check(&project, "plugin:apps/web").starts_with("blocked: the Vite app in apps/web has none, so its dev"));
    let mut inside = project.command(&["init", "--yes"]);
    inside.current_dir(project.path("apps/web"));
    assert_eq!(Output::of(inside, "").code, 0);
    assert_eq!(check(&project, "plugin:apps/web"), "ok: called in apps/web/vite.config.ts");
    assert!(check(&project, "plugin:apps/docs").starts_with("skipped"));
}

#[test]
fn at_a_terminal_the_person_picks_among_apps() {
    let project = monorepo();
    let mut terminal = project.terminal(&["init", "--editor", "claude"]);
    terminal.shows("the Vite app in apps/web");
    terminal.press(" \r");
    terminal.shows("Add the plugin to the Next app in apps/docs?");
    terminal.press("y");
    terminal.shows("Switch Apply on?");
    terminal.press("n");
    assert_eq!(terminal.finish().1, 0);
    assert!(project.has("apps/docs/next.config.mjs") && !project.has("apps/web/remarq.plugin.mjs"));
}

#[test]
fn a_formatted_shim_stays_and_an_outdated_one_is_replaced() {
    let project = vite_app();
    project.ok(&["init", "--yes"]);
    let shim = project.read(SHIM);
    project.write(SHIM, shim.replace('\'', "\"").replace(";\n", "\r\n"));
    assert!(project.ok(&["init"]).starts_with("Nothing to change."));

    project.write(SHIM, shim.replace("install", "fetch"));
    assert_eq!(check(&project, "plugin"), "fail: the shim beside vite.config.ts is missing or outdated");
    project.ok(&["init"]);
    assert_eq!(project.read(SHIM), shim);
}

#[test]
fn doctor_finds_a_missing_binary_and_a_stamped_build() {
    let mut project = vite_app();
    project.ok(&["init", "--yes"]);
    assert!(check(&project, "plugin-binary").starts_with("ok"));
    project.write("dist/assets/main.js", "h('p')");
    assert_eq!(check(&project, "build"), "ok: no source stamp in dist");
    project.write("dist/assets/main.js", "h('p', {'data-remarq-source': 'a.jsx:1:0'})");
    assert_eq!(check(&project, "build"), "fail: dist/assets/main.js holds source stamps");

    project.set("REMARQ_BIN", "true");
    assert!(check(&project, "plugin-binary").contains("which is not remarq"));
    project.set("REMARQ_BIN", project.path("missing").display());
    assert!(check(&project, "plugin-binary").starts_with("fail"));
    assert!(project.run(&["init"]).stderr.contains("remarq is not on PATH"));
}

#[test]
fn a_folders_name_cannot_steer_the_terminal() {
    let project = project();
    add_vite_app(&project, "a\x1b]0;title\x07/");
    for command in [&["init", "--yes", "--dry-run"][..], &["init", "--yes"], &["doctor"]] {
        let shown = project.run(&[command, &["--color", "always"]].concat()).stdout;
        assert!(shown.contains("a\\u001b]0;title") && !shown.contains("\x1b]"), "{shown}");
    }
}

#[test]
fn a_folder_in_a_command_is_one_word() {
    let project = project();
    add_vite_app(&project, "my shop/");
    assert!(check(&project, "plugin:my shop").contains("`remarq init --app 'my shop'`"));
}
