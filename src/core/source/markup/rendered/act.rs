//! What a piece of a template's code does to the page, whatever the engine.

use compact_str::CompactString;

/// Of a template, a block or a macro. It is empty when code computes it.
pub type Name = CompactString;

#[derive(Clone, Debug, PartialEq)]
pub enum Act {
    Value(Output),
    Begin(Construct),
    ElseIf,
    Else,
    End,
    /// Leaves this turn of a loop.
    Continue,
    Include(Name),
    /// The whole file is drawn inside that one.
    Layout(Name),
    /// Draws what the file or macro was wrapped around.
    Slot,
    /// Draws what its block overrides.
    Super,
}

/// What lasts until an [`Act::End`].
#[derive(Clone, Debug, PartialEq)]
pub enum Construct {
    Branch,
    Loop,
    /// It draws its body as it is.
    Group,
    /// It is drawn in place, unless a file inside this one overrides it.
    Block(Name),
    /// It is drawn where it is called.
    Define(Name),
    /// A component or a macro draws the body.
    Wrap(Name),
    /// Code that is no template draws markup around the body.
    Helper,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Output {
    /// The macro, named slot or custom tag that it would be.
    pub name: Name,
    pub is_call: bool,
    /// What follows that name. It may pass on markup that the file has captured.
    pub arguments: CompactString,
    /// The message of a translation, which is often what shows.
    pub message: Option<CompactString>,
    pub html: Html,
}

/// Any value can hold elements. This says how likely that is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Html {
    Unlikely,
    Likely,
    /// It may be what another template drew.
    Rendered,
    /// It is the content of a layout: a page's template, or Markdown.
    Content,
}

impl Act {
    pub fn value(html: Html) -> Self {
        Self::named_value("", html)
    }

    pub fn named_value(name: &str, html: Html) -> Self {
        Self::Value(Output { name: name.into(), is_call: false, arguments: Name::default(), message: None, html })
    }

    /// The place for what other files give under a name.
    pub fn place_for(name: Name) -> Vec<Self> {
        vec![Self::Begin(Construct::Block(name)), Self::value(Html::Unlikely), Self::End]
    }
}
