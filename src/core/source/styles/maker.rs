//! Who wrote a file, as far as its place and its text show.

use super::kind::{FileKind, stem};
use super::syntax::Syntax;

const BUILD_FOLDERS: [&str; 4] = ["dist", "build", "out", "_site"];
const VENDOR_FOLDERS: [&str; 5] = ["vendor", "vendors", "bower_components", "third_party", "third-party"];
/// Below these, `vendors` or `build` is a part of the app.
const APP_FOLDERS: [&str; 6] = ["app", "pages", "components", "views", "features", "routes"];

#[derive(Clone, Debug, PartialEq)]
pub enum Maker {
    Author,
    /// It looks built, so its source is preferred if the project has that.
    Build,
    /// Tailwind's output, which nobody edits.
    Generator,
    Library(String),
}

impl Maker {
    pub fn of(path: &str, kind: FileKind, text: &str) -> Self {
        if let Some(package) = vendored(path, kind) {
            return Self::Library(package.to_owned());
        }
        let css = if kind == FileKind::Sheet(Syntax::Css) { text } else { "" };
        let has_tailwind_defaults = css.contains("--tw-ring-offset-shadow:") && css.contains("--tw-skew-x:");
        if has_tailwind_defaults || css.contains("! tailwindcss v") {
            return Self::Generator;
        }
        let is_built = is_in_build(path) || path.ends_with(".min.css") || css.contains("sourceMappingURL=");
        if is_built { Self::Build } else { Self::Author }
    }
}

/// The next build undoes an edit there.
pub fn is_in_build(path: &str) -> bool {
    let mut outside_source = path.split('/').take_while(|name| *name != "src" && !APP_FOLDERS.contains(name));
    outside_source.any(|name| BUILD_FOLDERS.contains(&name))
}

fn vendored(path: &str, kind: FileKind) -> Option<&str> {
    let names: Vec<_> = path.split('/').collect();
    let (above, below) = names.split_at(names.iter().position(|name| VENDOR_FOLDERS.contains(name))? + 1);
    // A lone partial, such as `vendors/_datepicker.scss`, holds the project's overrides.
    let is_copy = below.len() > 1 || kind == FileKind::Sheet(Syntax::Css);
    let is_in_app = above.iter().any(|name| APP_FOLDERS.contains(name));
    below.first().map(|package| stem(package)).filter(|_| is_copy && !is_in_app)
}
