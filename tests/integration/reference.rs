//! `completions/`, `man/` and `docs/commands.md` come from the command line's definition.
//!
//! `REMARQ_UPDATE=1 cargo test reference` writes them anew.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use crate::support::Project;

/// The command and all below it that help shows.
fn visible(command: clap::Command) -> Vec<clap::Command> {
    let below: Vec<_> = command.get_subcommands().filter(|below| !below.is_hide_set()).cloned().collect();
    [command].into_iter().chain(below.into_iter().flat_map(visible)).collect()
}

fn generated() -> BTreeMap<String, String> {
    let mut files = BTreeMap::new();
    let project = Project::new();
    for (shell, name) in
        [("bash", "remarq.bash"), ("zsh", "_remarq"), ("fish", "remarq.fish"), ("powershell", "_remarq.ps1")]
    {
        files.insert(format!("completions/{name}"), project.ok(&["completions", shell]));
    }

    let mut definition = remarq::cli::definition().disable_help_subcommand(true).term_width(100);
    definition.build();
    let mut reference = include_str!("fixtures/commands-introduction.md").to_owned();
    for command in visible(definition) {
        let name = command.get_bin_name().unwrap_or(command.get_name()).to_owned();
        assert!(command.get_after_help().is_some_and(|text| text.to_string().contains("Example")), "{name}");
        let mut page = Vec::new();
        clap_mangen::Man::new(command.clone()).source("remarq").render(&mut page).unwrap();
        files.insert(format!("man/{}.1", name.replace(' ', "-")), String::from_utf8(page).unwrap());

        let about = command.get_long_about().or(command.get_about()).unwrap().to_string();
        let is_repeated =
            |argument: &clap::Arg| name != "remarq" && (argument.is_global_set() || argument.get_id() == "help");
        let brief = command.mut_args(|argument| if is_repeated(&argument) { argument.hide(true) } else { argument });
        let help = brief.about(textwrap::fill(&about, 100)).render_help().to_string();
        reference += &format!(
            "\n## {name}\n\n```text\n{}\n```\n",
            help.lines().map(str::trim_end).collect::<Vec<_>>().join("\n")
        );
    }
    files.insert("docs/commands.md".to_owned(), reference);
    files
}

#[test]
fn generated_files_have_not_drifted() {
    let (root, files) = (Path::new(env!("CARGO_MANIFEST_DIR")), generated());
    for (name, content) in &files {
        let path = root.join(name);
        if std::env::var_os("REMARQ_UPDATE").is_some() {
            fs::create_dir_all(path.parent().unwrap()).and_then(|()| fs::write(&path, content)).unwrap();
        }
        let is_current = fs::read_to_string(path).is_ok_and(|committed| committed == *content);
        assert!(is_current, "{name} has drifted. Run `REMARQ_UPDATE=1 cargo test reference`.");
    }
    for page in fs::read_dir(root.join("man")).unwrap() {
        let name = format!("man/{}", page.unwrap().file_name().display());
        assert!(files.contains_key(&name), "{name} belongs to no command");
    }
}
