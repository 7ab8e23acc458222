//! The part of a page that is around an element, as the page tells it.

use std::collections::BTreeMap;

use serde::Deserialize;

#[derive(Debug, Deserialize, Hash)]
pub struct CapturedOutline {
    /// In the page's order, from the start of `<body>`.
    pub parts: Vec<Part>,
    /// Which of them starts the element.
    pub at: usize,
}

#[derive(Debug, Deserialize, Hash)]
#[serde(untagged)]
pub enum Part {
    /// A tag with its attributes. A value that is not told is `None`.
    Start(String, BTreeMap<String, Option<String>>),
    /// It ends in an ellipsis when it was cut.
    Text(String),
    /// The end of an element. The number says nothing.
    End(u8),
    /// Anything, or nothing, that was left out.
    Gap(()),
}
