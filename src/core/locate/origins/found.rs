//! What was found for one element. It is kept in `picks/`; a file that no longer fits these types is made again.

use serde::{Deserialize, Serialize};

use crate::core::annotation::{Captured, Source, Styled};
use crate::core::base::ProjectPath;
use crate::core::locate::anchor::Anchor;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Found {
    /// The element's own tag.
    pub element: Option<Anchor>,
    /// Nearest first.
    pub within: Vec<Container>,
    pub rules: Vec<Rule>,
    pub tokens: Vec<Token>,
    pub classes: Vec<Classes>,
    pub texts: Vec<Wording>,
    pub hints: Vec<Hint>,
    /// One for each value that was tried.
    #[serde(default)]
    pub tried: Vec<Option<Origin>>,
}

impl Found {
    pub fn anchors(&self) -> impl Iterator<Item = &Anchor> {
        let declarations = self.rules.iter().flat_map(|rule| &rule.declarations);
        (self.element.iter())
            .chain(self.within.iter().map(|container| &container.at))
            .chain(declarations.filter_map(|declaration| declaration.at.as_ref()))
            .chain(self.tokens.iter().map(|token| &token.at))
            .chain(self.classes.iter().map(|classes| &classes.at))
            .chain(self.texts.iter().map(|wording| &wording.at))
            .chain(self.tried.iter().flatten().map(|origin| &origin.at))
    }

    /// Where an element is now, or else where the page said that it was.
    pub fn source(found: Option<&Self>, captured: Captured<'_>) -> Option<Source> {
        match found.and_then(|found| found.element.as_ref()) {
            Some(at) => Some(Source::at(&at.file, at.position, None)),
            None => captured.source().map(|source| Source { stale: true, ..source }),
        }
    }

    /// Takes the certainty from its tags and classes in these files.
    pub fn doubt_tags(&mut self, is_doubted: impl Fn(&ProjectPath) -> bool) {
        self.element.take_if(|element| is_doubted(&element.file));
        self.within.iter_mut().for_each(|container| container.unsure |= is_doubted(&container.at.file));
        self.classes.iter_mut().for_each(|classes| classes.unsure |= is_doubted(&classes.at.file));
    }

    /// Takes it from its words and its inline styles too.
    pub fn doubt(&mut self, is_doubted: impl Fn(&ProjectPath) -> bool) {
        self.doubt_tags(&is_doubted);
        self.texts.iter_mut().for_each(|wording| wording.unsure |= is_doubted(&wording.at.file));
        self.tried.iter_mut().flatten().for_each(|origin| origin.unsure |= is_doubted(&origin.at.file));
        let inline = self.rules.iter_mut().filter(|rule| rule.selector == "style");
        for declaration in inline.flat_map(|rule| &mut rule.declarations) {
            declaration.unsure |= declaration.at.as_ref().is_some_and(|at| is_doubted(&at.file));
        }
    }
}

/// A tag that places the element: a use of its component, or a container around it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Container {
    pub at: Anchor,
    /// Its start tag. Following it fills this in.
    #[serde(skip)]
    pub code: String,
    /// How it lays out its children.
    pub layout: Option<String>,
    /// How many that one tag draws, if more than one.
    pub repeated: Option<u32>,
    pub unsure: bool,
}

#[derive(Default)]
pub struct Styles {
    /// The element's own first.
    pub rules: Vec<Rule>,
    pub tokens: Vec<Token>,
    /// The element's classes that a utility framework generated.
    pub utilities: Vec<String>,
}

/// Its declarations may stand in several files, as a mixin's do.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Rule {
    pub selector: String,
    /// The package, for a rule that is not the project's.
    pub library: Option<String>,
    /// Whom it styles, if not the element.
    pub on: Option<Styled>,
    pub when: Option<String>,
    /// How many elements it styles, if more than one.
    pub matches: Option<u32>,
    pub declarations: Vec<Declaration>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Declaration {
    /// Nothing in a library's rule.
    pub at: Option<Anchor>,
    /// As CSS names it.
    pub property: String,
    /// As written, without its semicolon or comma.
    pub text: String,
    pub unsure: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Token {
    pub at: Anchor,
    pub name: String,
    /// As written.
    pub value: String,
    pub unsure: bool,
}

/// Utility classes that are written on one line.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Classes {
    pub at: Anchor,
    pub names: Vec<String>,
    pub unsure: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Wording {
    pub at: Anchor,
    /// As the page showed it.
    pub text: String,
    pub key: Option<String>,
    pub unsure: bool,
}

/// Where the value that a tried one replaces is written.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Origin {
    pub at: Anchor,
    pub written: Written,
    /// An ancestor has it.
    pub is_inherited: bool,
    /// How many elements its rule styles, if more than one.
    pub matches: Option<u32>,
    pub unsure: bool,
}

/// As it read at the pick.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Written {
    Declaration(String),
    Class(String),
    Text(String),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Hint {
    pub query: String,
    pub glob: String,
    pub confidence: Confidence,
    /// Nothing when the project has no files to look in.
    pub seen_in: Option<ProjectPath>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Confidence {
    High,
    Medium,
    Low,
}
