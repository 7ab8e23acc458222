/// Why remarq leaves an edit to an agent. People read these.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Refusal {
    #[error("Apply is off")]
    Off,
    #[error("Apply works only in a page that remarq serves on this machine")]
    Elsewhere,
    #[error("the element is not from this project's files")]
    Foreign,
    #[error("no value was tried")]
    Nothing,
    #[error("the {0} comes from a library, a default, or a line that was not found")]
    Unwritten(String),
    #[error("it is not certain which line sets the {0}")]
    Unsure(String),
    #[error("the {0} is inherited, so its line styles more than this element")]
    Inherited(String),
    #[error("{0} is made by a build or belongs to a library")]
    Built(String),
    #[error("{0} has changed since")]
    Changed(String),
    #[error("{0} is read-only or not UTF-8")]
    ReadOnly(String),
    #[error("the same stands more than once on its line")]
    Repeated,
    #[error("what is written there may be code or configuration")]
    NotPlain,
    #[error("the line holds more than the words that the page shows")]
    Composed,
    #[error("its line is shared through a mixin or a loop")]
    Shared,
    #[error("it is one part of a `{0}` declaration")]
    PartOf(String),
    #[error("{1:?} is not a plain value for {0}")]
    NotAValue(String, String),
    #[error("there is no class for that value")]
    NoClass,
    #[error("the text is empty")]
    Empty,
    #[error("the text holds {0:?}, which could be read as code there")]
    Syntax(String),
    #[error("the file would not read the same afterwards")]
    Unreadable,
}
