//! How a project's site is started, and what `preview` then takes.

use std::path::{Path, PathBuf};
use std::{fmt, fs};

use super::package::Package;
use crate::core::base::{files, platform};
use crate::core::project::Project;

/// Where a site's own HTML is kept, and after those where a build leaves it.
const STATIC_FOLDERS: [&str; 9] = ["", "public", "site", "www", "src", "docs", "dist", "_site", "build"];

enum Sign {
    File(&'static str),
    /// A file that holds this text.
    Holds(&'static str, &'static str),
    Package(&'static str),
}

struct Stack {
    signs: &'static [Sign],
    /// `FILE` stands for the file that gave it away.
    command: &'static str,
    port: u16,
    /// A file that may name another port.
    settings: Option<&'static str>,
}

const fn stack(signs: &'static [Sign], command: &'static str, port: u16) -> Stack {
    Stack { signs, command, port, settings: None }
}

/// Those that serve pages come before the tools that may only build their assets.
#[rustfmt::skip]
const STACKS: &[Stack] = {
    use Sign::{File, Holds, Package};
    &[
        stack(&[File("manage.py")], "python manage.py runserver", 8000),
        stack(&[File("bin/rails")], "bin/rails server", 3000),
        stack(&[File("artisan")], "php artisan serve", 8000),
        stack(&[File("symfony.lock")], "symfony serve --no-tls", 8000),
        stack(&[Holds("mix.exs", ":phoenix")], "mix phx.server", 4000),
        stack(&[Holds("app.py", "flask"), Holds("main.py", "flask"), Holds("wsgi.py", "flask"), Holds("app/__init__.py", "flask")],
            "flask --app FILE run --debug", 5000),
        stack(&[Holds("main.py", "fastapi"), Holds("app.py", "fastapi"), Holds("app/main.py", "fastapi")], "fastapi dev FILE", 8000),
        stack(&[Holds("config.toml", "base_url")], "zola serve", 1111),
        stack(&[File("hugo.toml"), File("hugo.yaml"), File("hugo.json"), File("config/_default"), Holds("config.toml", "baseURL"),
            Holds("config.yaml", "baseURL")], "hugo server", 1313),
        stack(&[File("mkdocs.yml")], "mkdocs serve", 8000),
        stack(&[Package("hexo")], "npx hexo server", 4000),
        Stack { settings: Some("_config.yml"), ..stack(&[Holds("Gemfile", "jekyll"), Holds("Gemfile", "github-pages")], "bundle exec jekyll serve", 4000) },
        Stack { settings: Some("_config.yml"), ..stack(&[File("_config.yml")], "jekyll serve", 4000) },
        stack(&[Package("@11ty/eleventy"), File(".eleventy.js"), File("eleventy.config.js")], "npx @11ty/eleventy --serve", 8080),
        Stack { settings: Some("angular.json"), ..stack(&[File("angular.json")], "npx ng serve", 4200) },
        stack(&[Package("gatsby")], "npx gatsby develop", 8000),
        stack(&[Package("@docusaurus/core")], "npx docusaurus start", 3000),
        stack(&[Package("react-scripts")], "npx react-scripts start", 3000),
        stack(&[File("index.php")], "php -S localhost:8000", 8000),
        stack(&[File("public/index.php")], "php -S localhost:8000 -t public", 8000),
    ]
};

/// Folders count from where the person is.
pub enum Start {
    /// `port` is unknown when only a script names the command.
    Server {
        command: String,
        folder: PathBuf,
        port: Option<u16>,
    },
    Static(PathBuf),
}

impl Start {
    /// Looks in `here` and the folders around it, then one level down.
    pub fn find(project: &Project, here: &Path) -> Option<Self> {
        let root = project.root();
        let inner = if here.starts_with(root) { here } else { root };
        let around: Vec<_> =
            inner.ancestors().take_while(|folder| folder.starts_with(root)).map(Path::to_owned).collect();
        let is_plain = |name: &str| !name.starts_with('.') && name != "node_modules";
        let mut below: Vec<_> = files::entries(inner).filter(|path| path.is_dir()).collect();
        below.retain(|folder| folder.file_name().is_some_and(|name| is_plain(&name.to_string_lossy())));
        below.sort();

        let server = |folder: &PathBuf| {
            let (command, port) = server_in(folder)?;
            Some(Self::Server { command, folder: seen_from(here, folder), port })
        };
        let pages = |folder: &PathBuf| {
            let site =
                STATIC_FOLDERS.iter().map(|name| folder.join(name)).find(|site| site.join("index.html").is_file())?;
            Some(Self::Static(seen_from(here, &site)))
        };
        let nearby = around
            .iter()
            .find_map(server)
            .or_else(|| pages(&inner.to_owned()).filter(|_| inner.join("index.html").is_file()));
        nearby.or_else(|| below.iter().find_map(server)).or_else(|| around.iter().chain(&below).find_map(pages))
    }
}

/// The steps, as part of a sentence.
impl fmt::Display for Start {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Static(folder) => write!(out, "run `remarq preview {}`", for_shell(folder)),
            Self::Server { command, folder, port } => {
                let place = if folder == Path::new(".") { String::new() } else { format!(" in {}", for_shell(folder)) };
                let address = port.map(|port| format!(" http://localhost:{port}")).unwrap_or_default();
                write!(out, "start `{command}`{place}, run `remarq preview{address}`")
            }
        }
    }
}

fn server_in(folder: &Path) -> Option<(String, Option<u16>)> {
    let package = Package::in_folder(folder);
    let read = |name: &str| fs::read_to_string(folder.join(name)).unwrap_or_default();
    let shown_by = |sign: &Sign| match *sign {
        Sign::File(name) => folder.join(name).exists().then_some(name),
        Sign::Holds(name, text) => read(name).contains(text).then_some(name),
        Sign::Package(name) => package.uses(name).then_some(name),
    };
    let known = STACKS.iter().find_map(|stack| {
        let file = stack.signs.iter().find_map(shown_by)?;
        let chosen = stack.settings.and_then(|name| port_in(&read(name)));
        Some((stack.command.replace("FILE", file), chosen.or(Some(stack.port))))
    });
    let by_script = || {
        let (name, script) = package.dev_script()?;
        let locks = [("pnpm-lock.yaml", "pnpm"), ("yarn.lock", "yarn"), ("bun.lock", "bun")];
        let manager = locks.iter().find(|(lock, _)| folder.join(lock).exists()).map_or("npm", |(_, manager)| manager);
        Some((format!("{manager} run {name}"), port_in(script)))
    };
    // Vite's `index.html` is no static site.
    let is_vites = package.uses("vite") && folder.join("index.html").exists();
    known.or_else(by_script).or_else(|| is_vites.then(|| ("npx vite".to_owned(), None)))
}

/// The number after the word `port`, in JSON, YAML or a command line.
fn port_in(text: &str) -> Option<u16> {
    let lines = text.lines().filter(|line| !line.trim_start().starts_with('#'));
    let words: Vec<_> = lines
        .flat_map(|line| line.split(|c: char| !c.is_alphanumeric() && c != '_'))
        .filter(|word| !word.is_empty())
        .collect();
    words.windows(2).find(|pair| pair[0] == "port")?[1].parse().ok()
}

fn seen_from(here: &Path, folder: &Path) -> PathBuf {
    let below = |(steps, shared): (usize, &Path)| Some((steps, folder.strip_prefix(shared).ok()?));
    let (steps, rest) = here.ancestors().enumerate().find_map(below).unwrap_or((0, folder));
    let start = if steps == 0 { PathBuf::from(".") } else { std::iter::repeat_n("..", steps).collect() };
    start.join(rest).components().collect()
}

pub fn for_shell(folder: &Path) -> String {
    let text = folder.to_string_lossy();
    let is_plain = text.chars().all(|c| c.is_alphanumeric() || "/\\._-".contains(c));
    if is_plain { text.into_owned() } else { platform::shell_quoted(&text) }
}
