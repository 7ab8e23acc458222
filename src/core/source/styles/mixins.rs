//! The mixins and placeholders of Sass, and the mixins of Less.

use std::collections::HashMap;

use super::files::StyleFiles;
use super::syntax::{Node, Syntax};
use super::text::{bracketed, leading_name};

/// Where a mixin stands: its file, the sheet in that, and the way down to its node.
#[derive(Clone)]
pub struct Address {
    pub file: usize,
    pub sheet: usize,
    pub path: Vec<usize>,
}

#[derive(Default)]
pub struct Mixins(HashMap<String, Vec<Address>>);

impl Mixins {
    pub fn of(files: &StyleFiles) -> Self {
        let mut mixins = Self::default();
        for (file, styles) in files.all.iter().enumerate() {
            for (sheet, text) in styles.sheets.iter().enumerate().filter(|(_, text)| text.syntax != Syntax::Css) {
                mixins.collect(&text.nodes, text.syntax, &Address { file, sheet, path: Vec::new() });
            }
        }
        mixins
    }

    pub fn called(&self, name: &str) -> &[Address] {
        self.0.get(name).map_or(&[], Vec::as_slice)
    }

    fn collect(&mut self, nodes: &[Node], syntax: Syntax, parent: &Address) {
        for (index, node) in nodes.iter().enumerate() {
            let Some(children) = &node.children else { continue };
            let address = Address { path: [&parent.path[..], &[index]].concat(), ..*parent };
            // In Less any class at the top, or in a namespace, can be called.
            let is_callable = |call: &Call<'_>| call.is_definition || parent.path.is_empty();
            if let Some(call) = definition(&node.head, syntax).filter(is_callable) {
                self.0.entry(call.name).or_default().push(address.clone());
            }
            self.collect(children, syntax, &address);
        }
    }
}

/// A mixin's name with its parameters or arguments.
pub struct Call<'a> {
    pub name: String,
    pub arguments: &'a str,
    /// It puts nothing on the page by itself.
    pub is_definition: bool,
    /// It has a guard of Less.
    pub is_guarded: bool,
}

/// For the head of a block.
pub fn definition(head: &str, syntax: Syntax) -> Option<Call<'_>> {
    match syntax {
        Syntax::Css => None,
        Syntax::Less => less_call(head),
        _ if head.starts_with('%') && leading_name(&head[1..]).1.is_empty() => Some(sass_call(head)),
        _ => head.strip_prefix("@mixin ").or_else(|| head.strip_prefix('=')).map(sass_call),
    }
}

pub fn call(node: &Node, syntax: Syntax) -> Option<Call<'_>> {
    let head = &*node.head;
    if syntax == Syntax::Less {
        // `#theme > .button()` is found by its last name.
        let path = &head[..head.find('(').unwrap_or(head.len())];
        let is_call = node.children.is_none() && head.starts_with(['.', '#']);
        return is_call.then(|| less_call(head[path.rfind(['.', '#'])?..].trim_end_matches("!important").trim()))?;
    }
    let short = head.strip_prefix('+').filter(|name| syntax == Syntax::Indented && !name.starts_with([' ', '.']));
    head.strip_prefix("@include ").or(short).map(sass_call)
}

fn sass_call(text: &str) -> Call<'_> {
    let (name, rest) = text.split_at(text.find(['(', ' ']).unwrap_or(text.len()));
    let arguments = bracketed(rest.trim_start()).map_or("", |(inner, _)| inner);
    let name = name.rsplit('.').next().unwrap_or(name).replace('_', "-");
    Call { name, arguments, is_definition: true, is_guarded: false }
}

fn less_call(text: &str) -> Option<Call<'_>> {
    let (name, rest) = leading_name(text.strip_prefix(['.', '#'])?);
    let listed = bracketed(rest.trim_start());
    let (arguments, after) = listed.unwrap_or(("", rest));
    let is_guarded = after.trim_start().starts_with("when");
    let name = text[..=name.len()].to_owned();
    (after.is_empty() || is_guarded).then_some(Call { name, arguments, is_definition: listed.is_some(), is_guarded })
}
