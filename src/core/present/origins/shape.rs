//! The `origins` of the full shape, and the same as lines of text. Keys with nothing to say are left out.

use std::fmt;
use std::ops::Not;

use serde::Serialize;

use crate::core::base::{ProjectPath, text};
use crate::core::locate::Anchor;
use crate::core::locate::origins::found::{Found, Rule};

const MAX_CODE: usize = 120;
const MAX_DECLARATION: usize = 200;

#[derive(Debug, Default, Serialize)]
pub struct Origins {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    within: Vec<Within>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    styles: Vec<Style>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    classes: Vec<ClassLine>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    tokens: Vec<Definition>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    texts: Vec<Words>,
    /// How many entries and declarations were left out.
    #[serde(skip_serializing_if = "Option::is_none")]
    more: Option<usize>,
}

#[derive(Debug, Serialize)]
struct Line {
    file: ProjectPath,
    line: u32,
}

#[derive(Debug, Serialize)]
struct Within {
    #[serde(flatten)]
    at: Line,
    code: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    repeated: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    layout: Option<String>,
    #[serde(skip_serializing_if = "Not::not")]
    unsure: bool,
}

#[derive(Debug, Serialize)]
struct Style {
    selector: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    file: Option<ProjectPath>,
    #[serde(skip_serializing_if = "Option::is_none")]
    library: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    on: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    when: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    matches: Option<u32>,
    #[serde(skip_serializing_if = "Not::not")]
    unsure: bool,
    declarations: Vec<String>,
}

#[derive(Debug, Serialize)]
struct ClassLine {
    #[serde(flatten)]
    at: Line,
    names: String,
    #[serde(skip_serializing_if = "Not::not")]
    unsure: bool,
}

#[derive(Debug, Serialize)]
struct Definition {
    name: String,
    value: String,
    #[serde(flatten)]
    at: Line,
    #[serde(skip_serializing_if = "Not::not")]
    unsure: bool,
}

#[derive(Debug, Serialize)]
struct Words {
    text: String,
    #[serde(flatten)]
    at: Line,
    #[serde(skip_serializing_if = "Option::is_none")]
    key: Option<String>,
    #[serde(skip_serializing_if = "Not::not")]
    unsure: bool,
}

impl Origins {
    pub fn of(found: &Found, left_out: usize) -> Self {
        let within = found.within.iter().map(|it| Within {
            at: Line::of(&it.at),
            code: text::abridged(&it.code, MAX_CODE),
            repeated: it.repeated,
            layout: it.layout.clone(),
            unsure: it.unsure,
        });
        let classes = found.classes.iter().map(|it| ClassLine {
            at: Line::of(&it.at),
            names: it.names.join(" "),
            unsure: it.unsure,
        });
        let tokens = found.tokens.iter().map(|it| Definition {
            name: it.name.clone(),
            value: text::abridged(&text::collapsed(&it.value), MAX_DECLARATION),
            at: Line::of(&it.at),
            unsure: it.unsure,
        });
        let texts = found.texts.iter().map(|it| Words {
            text: text::abridged(&it.text, MAX_CODE),
            at: Line::of(&it.at),
            key: it.key.as_deref().map(|key| text::abridged(key, MAX_CODE)),
            unsure: it.unsure,
        });
        Self {
            within: within.collect(),
            styles: found.rules.iter().flat_map(styles_of).collect(),
            classes: classes.collect(),
            tokens: tokens.collect(),
            texts: texts.collect(),
            more: Some(left_out).filter(|&count| count > 0),
        }
    }

    pub fn is_empty(&self) -> bool {
        let Self { within, styles, classes, tokens, texts, more } = self;
        within.len() + styles.len() + classes.len() + tokens.len() + texts.len() == 0 && more.is_none()
    }

    /// The nearest tag around it, if that is in another file than `source`, as the use of a shared component is.
    pub fn use_outside(&self, source: &str) -> Option<String> {
        let nearest = self.within.first().filter(|it| !source.starts_with(&format!("{}:", it.at.file)))?;
        let tag = nearest.code.split([' ', '>']).next()?;
        Some(format!("{tag}> at {}:{}{}", nearest.at.file, nearest.at.line, Notes(&[], nearest.unsure)))
    }

    /// For a ticket or a terminal. `path` spells a file for its reader.
    pub fn lines(&self, path: &dyn Fn(&str) -> String) -> Vec<String> {
        let place = |at: &Line| format!("{}:{}", path(&at.file), at.line);
        let mut lines = Vec::new();
        for it in &self.within {
            let notes = Notes(
                &[("", it.layout.clone()), ("drawn ", it.repeated.map(|count| format!("{count} times")))],
                it.unsure,
            );
            lines.push(format!("within: {}  {}{notes}", place(&it.at), it.code));
        }
        for it in &self.styles {
            let matches = it.matches.map(|count| format!("{count} elements"));
            let notes =
                Notes(&[("on the ", it.on.clone()), ("when ", it.when.clone()), ("matches ", matches)], it.unsure);
            let home =
                it.file.as_deref().map_or_else(|| format!("library {}", it.library.as_deref().unwrap_or("")), path);
            lines.push(format!("style: {home}  {}{notes}", it.selector));
            lines.extend(it.declarations.iter().map(|declaration| format!("  {declaration}")));
        }
        for it in &self.classes {
            lines.push(format!("classes: {}  {}{}", place(&it.at), it.names, Notes(&[], it.unsure)));
        }
        for it in &self.tokens {
            lines.push(format!("token: {}  {}: {}{}", place(&it.at), it.name, it.value, Notes(&[], it.unsure)));
        }
        for it in &self.texts {
            lines.push(format!(
                "text: {}  \"{}\"{}",
                place(&it.at),
                it.text,
                Notes(&[("key ", it.key.clone())], it.unsure)
            ));
        }
        lines.extend(
            self.more.map(|count| format!("{count} more: `allOrigins` or `remarq show --all-origins` lists them")),
        );
        lines
    }
}

impl Line {
    fn of(anchor: &Anchor) -> Self {
        Self { file: anchor.file.clone(), line: anchor.position.line }
    }
}

/// One for each file that the rule's declarations stand in. Those that are unsure stand apart from the certain.
fn styles_of(rule: &Rule) -> Vec<Style> {
    let mut declarations: Vec<_> = rule.declarations.iter().collect();
    let files: Vec<_> = declarations.iter().map(|it| it.at.as_ref().map(|at| &at.file)).collect();
    declarations.sort_by_key(|it| {
        let at = it.at.as_ref();
        (it.unsure, files.iter().position(|file| *file == at.map(|at| &at.file)), at.map(|at| at.position.line))
    });
    let mut styles = Vec::<Style>::new();
    for declaration in declarations {
        let (file, unsure) = (declaration.at.as_ref().map(|at| at.file.clone()), declaration.unsure);
        let written = text::abridged(&text::collapsed(&declaration.text), MAX_DECLARATION);
        let shown =
            declaration.at.as_ref().map_or_else(|| written.clone(), |at| format!("{}| {written}", at.position.line));
        match styles.last_mut().filter(|style| style.file == file && style.unsure == unsure) {
            Some(style) if style.declarations.contains(&shown) => {}
            Some(style) => style.declarations.push(shown),
            None => styles.push(Style {
                selector: text::abridged(&rule.selector, MAX_CODE),
                library: rule.library.clone().filter(|_| file.is_none()),
                file,
                on: rule.on.as_ref().map(ToString::to_string),
                when: rule.when.clone(),
                matches: rule.matches,
                unsure,
                declarations: vec![shown],
            }),
        }
    }
    styles
}

/// Those that are given, each after its lead-in, and whether the entry is unsure.
struct Notes<'a>(&'a [(&'a str, Option<String>)], bool);

impl fmt::Display for Notes<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let given = self.0.iter().filter_map(|(lead, note)| Some(format!("{lead}{}", note.as_ref()?)));
        let notes: Vec<_> = given.chain(self.1.then(|| "unsure".to_owned())).collect();
        if notes.is_empty() { Ok(()) } else { write!(out, "  ({})", notes.join("; ")) }
    }
}
