//! Whether each app's dev server gets the plugin, and its build does not.

use std::fs;
use std::process::{Command, Stdio};

use ignore::WalkBuilder;

use crate::core::base::{Finding, VERSION};
use crate::core::project::Project;
use crate::core::source;
use crate::setup::plan::Plan;
use crate::setup::stack::{self, App, Installed};

pub fn all(project: &Project) -> Vec<Finding> {
    let plan = Plan::new(project);
    let (mut checks, mut set_up) = (Vec::new(), Vec::new());
    for app in stack::apps(project) {
        let (id, config, init) = (id("plugin", &app), app.config_file(), app.init_command());
        checks.push(match app.installed(&plan) {
            Err(error) => Finding::fail(&id, error.to_string(), "Make it a readable UTF-8 file."),
            Ok(Installed::No) if app.serves_every_file() && project.config_file().exists() => Finding::blocked(
                &id,
                format!("{app} has none, so its dev server can serve .remarq/ to whoever reaches it"),
                format!("Run `{init}`."),
            ),
            Ok(Installed::No) => Finding::skipped(&id, format!("{app} has none; `{init}` adds it")),
            Ok(Installed::WithoutCall) => Finding::fail(&id, format!("{config} does not call it"), app.by_hand()),
            Ok(Installed::WithoutShim) => {
                Finding::fail(&id, format!("the shim beside {config} is missing or outdated"), format!("Run `{init}`."))
            }
            Ok(Installed::Yes) => {
                set_up.push(app);
                Finding::ok(&id, format!("called in {config}"))
            }
        });
    }
    if checks.is_empty() {
        checks.push(Finding::skipped("plugin", "no app that takes one was found"));
    }
    checks.extend((!set_up.is_empty()).then(binary));
    checks.extend(set_up.iter().map(|app| build(app, project, &plan)));
    checks
}

fn id(name: &str, app: &App) -> String {
    if app.folder.is_empty() { name.to_owned() } else { format!("{name}:{}", app.folder) }
}

fn binary() -> Finding {
    const ID: &str = "plugin-binary";
    const HINT: &str = "Put this remarq first on PATH, or name it in REMARQ_BIN, and restart the dev server.";
    let Some(binary) = stack::binary_for_shim() else {
        return Finding::fail(ID, "a dev server started from this shell would not find remarq", HINT);
    };
    let answer = Command::new(&binary).arg("--version").stdin(Stdio::null()).output();
    if answer.is_ok_and(|answer| String::from_utf8_lossy(&answer.stdout).split_whitespace().nth(1) == Some(VERSION)) {
        Finding::ok(ID, format!("a dev server runs {}", binary.display()))
    } else {
        Finding::fail(ID, format!("a dev server would run {}, which is not remarq {VERSION}", binary.display()), HINT)
    }
}

fn build(app: &App, project: &Project, plan: &Plan) -> Finding {
    let (id, folders) = (id("build", app), app.build_folders(project.root()));
    if folders.is_empty() {
        return Finding::skipped(&id, format!("{app} has not been built"));
    }
    if app.stamps_builds(plan) {
        return Finding::skipped(&id, format!("{} can keep stamps in a build", app.config_file()));
    }
    let walk = |folder: &String| WalkBuilder::new(project.root().join(folder)).standard_filters(false).build();
    let files = folders.iter().flat_map(walk).flatten().map(ignore::DirEntry::into_path);
    let mut code = files.filter(|path| source::is_supported(&path.to_string_lossy()));
    match code.find(|path| fs::read_to_string(path).is_ok_and(|text| text.contains(source::STAMP_ATTRIBUTE))) {
        None => Finding::ok(&id, format!("no source stamp in {}", folders.join(" or "))),
        Some(path) => Finding::fail(
            &id,
            format!("{} holds source stamps", project.relative(&path)),
            "Build it again before you deploy.",
        ),
    }
}
