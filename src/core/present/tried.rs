//! The values that a person tried on the page, each with the line that gave the old one.

use std::fmt::{self, Display, Formatter};
use std::ops::Not;

use serde::Serialize;
use serde_json::Value;

use crate::core::annotation::{Captured, ClassSwap};
use crate::core::base::{ProjectPath, text};
use crate::core::locate::origins::found::{Found, Origin, Written};

const MAX_VALUE: usize = 2_000;

#[derive(Debug, Serialize)]
pub struct Tried {
    property: String,
    from: String,
    to: String,
    /// The utility classes that would give the new value.
    #[serde(skip_serializing_if = "Option::is_none")]
    classes: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    origin: Option<Line>,
}

#[derive(Debug, Serialize)]
struct Line {
    file: ProjectPath,
    line: u32,
    #[serde(flatten)]
    written: Written,
    #[serde(skip_serializing_if = "Not::not")]
    inherited: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    matches: Option<u32>,
    #[serde(skip_serializing_if = "Not::not")]
    unsure: bool,
}

impl Tried {
    pub fn all(captured: Captured<'_>, found: Option<&Found>) -> Vec<Self> {
        let readable = captured.tried().into_iter().enumerate().filter_map(|(index, tried)| Some((index, tried?)));
        let shape = readable.map(|(index, tried)| {
            let [property, from, to] = [tried.property, tried.from, tried.to].map(|it| text::abridged(&it, MAX_VALUE));
            let classes = tried.classes.map(|ClassSwap { to, .. }| text::abridged(&to.join(" "), MAX_VALUE));
            let origin = found.and_then(|found| found.tried.get(index)?.clone()).map(Line::of);
            Self { property, from, to, classes, origin }
        });
        shape.collect()
    }
}

impl Line {
    fn of(Origin { at, written, is_inherited, matches, unsure }: Origin) -> Self {
        Self { file: at.file, line: at.position.line, written, inherited: is_inherited, matches, unsure }
    }
}

impl Display for Tried {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let Self { property, from, to, classes, origin } = self;
        write!(out, "{property}: {} → {}", Value::from(&**from), Value::from(&**to))?;
        classes.iter().try_for_each(|classes| write!(out, ", as the classes {classes}"))?;
        let Some(Line { file, line, written, inherited, matches, unsure }) = origin else {
            return write!(out, "   (no line was found for the old value)");
        };
        write!(out, "   at {file}:{line}")?;
        if let Written::Declaration(code) | Written::Class(code) = written {
            write!(out, " `{code}`")?;
        }
        let matches = matches.map(|count| format!("styles {count} elements"));
        let notes = [unsure.then_some("unsure"), inherited.then_some("inherited"), matches.as_deref()];
        notes.into_iter().flatten().try_for_each(|note| write!(out, " ({note})"))
    }
}
