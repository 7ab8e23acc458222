//! A tag of the app's markup, as a page names it.

use std::collections::BTreeMap;

use serde::Deserialize;

/// Where the framework or a stamp says that a component is used, or that a container is written.
#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct CapturedSite {
    /// Empty when nothing names it.
    pub file: String,
    pub line: Option<u32>,
    pub column: Option<u32>,
    /// Its id in the manifest, from a stamp.
    pub id: Option<String>,
    pub component: Option<String>,
    /// The element that it drew, when it is no use of a component.
    pub tag: Option<String>,
    /// Without a line: the element's first classes, the names that the tag passed with those values that could be
    /// literals, and the start of the text that it drew.
    pub classes: Option<Vec<String>>,
    pub given: Option<BTreeMap<String, Option<String>>>,
    pub text: Option<String>,
    pub layout: Option<String>,
    pub repeated: Option<u32>,
    pub view: Option<CapturedView>,
}

/// An element's place in the template of an Angular component.
#[derive(Debug, Deserialize)]
pub struct CapturedView {
    pub component: String,
    /// Of the component's class.
    pub file: String,
    /// From the whole template down to the element's view: which of the views in it comes next, and of how many.
    pub path: Vec<(usize, usize)>,
    /// Among the `count` elements of that view.
    pub index: usize,
    pub count: usize,
    /// The tags of those near it, the first of which has the index `from`.
    pub tags: Vec<String>,
    pub from: usize,
}
