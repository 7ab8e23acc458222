//! The templates that one page may have come from, under the names that they call each other.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::cost;
use super::page::{Page, Token};
use crate::core::base::prefer;
use crate::core::source::rendered::{Node, Shape, template_name};
use crate::core::source::{AllIndexed, Engine, InclusionTags, Indexed, Role, Summary, Templates, clue};

/// Of more templates, only those that share most with the page are tried unless another names them.
const MAX_LIKELY: usize = 128;

pub type Summaries = [Arc<Indexed<Summary>>];

/// A node of a template.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Spot {
    pub file: usize,
    pub node: usize,
}

impl Spot {
    pub fn at(self, node: usize) -> Self {
        Self { node, ..self }
    }

    pub fn next(self) -> Self {
        self.at(self.node + 1)
    }
}

pub struct Library<'a> {
    templates: &'a Templates,
    pub files: &'a Summaries,
    pub likely: Vec<usize>,
    shapes: Vec<Option<Arc<Indexed<Shape>>>>,
    names: Vec<String>,
    called: HashMap<(usize, String), Vec<usize>>,
    defined: HashMap<String, Vec<Spot>>,
    inclusions: AllIndexed<InclusionTags>,
}

impl<'a> Library<'a> {
    pub fn new(templates: &'a Templates, files: &'a Summaries, page: &Page) -> Self {
        let names = files.iter().map(|file| format!("/{}", template_name(&file.path))).collect();
        let (likely, shapes) = (likely(files, page), vec![None; files.len()]);
        let (called, defined) = Default::default();
        Self {
            templates,
            files,
            likely,
            shapes,
            names,
            called,
            defined,
            inclusions: templates.inclusions.recent_files(),
        }
    }

    /// `None` for a file that is gone, or cannot be read.
    pub fn shape(&mut self, file: usize) -> Option<Arc<Indexed<Shape>>> {
        if self.shapes[file].is_none() {
            self.shapes[file] = self.templates.shapes.file(&self.files[file].path);
        }
        self.shapes[file].clone().filter(|shape| !shape.nodes.is_empty())
    }

    /// The files that a name may mean. A bar parts names of which any may count.
    pub fn called(&mut self, name: &str, from: usize) -> Vec<usize> {
        let key = (from, name.to_owned());
        if !self.called.contains_key(&key) {
            let engine = self.shape(from).and_then(|shape| shape.engine);
            let files = name.split('|').flat_map(|name| self.find(name, from, engine)).collect();
            self.called.insert(key.clone(), files);
        }
        self.called[&key].clone()
    }

    pub fn is_define(&mut self, spot: Spot) -> bool {
        self.shape(spot.file).is_some_and(|shape| matches!(shape.nodes[spot.node], Node::Define { .. }))
    }

    /// The files that a custom tag of the project draws.
    pub fn drawn_by(&mut self, tag: &str, from: usize) -> Vec<usize> {
        let modules = Arc::clone(&self.inclusions);
        modules
            .iter()
            .flat_map(|module| module.drawn_by(tag))
            .flatten()
            .flat_map(|name| self.called(name, from))
            .collect()
    }

    /// Whether a custom tag of the project draws a template whose name it computes.
    pub fn draws_unnamed(&self, tag: &str) -> bool {
        self.inclusions.iter().flat_map(|module| module.drawn_by(tag)).any(|name| name.is_none())
    }

    fn find(&self, name: &str, from: usize, engine: Option<Engine>) -> Vec<usize> {
        let ending = format!("/{}", template_name(name));
        let is_it =
            |own: &str| own.ends_with(&ending) || own.strip_suffix("/index").is_some_and(|it| it.ends_with(&ending));
        let is_drawn = |file: usize| self.files[file].role != Role::None && self.files[file].role != Role::Page;
        let mut files: Vec<_> = (0..self.files.len()).filter(|&it| is_drawn(it) && is_it(&self.names[it])).collect();
        let folder = self.names[from].rsplit_once('/').unwrap_or_default().0;
        if engine == Some(Engine::Go) && !name.contains("partials/") {
            files.retain(|&file| !self.names[file].contains("/layouts/partials/"));
        } else if engine == Some(Engine::Go) {
            // A site's partial overrides its theme's.
            prefer(&mut files, |&file| !self.names[file].contains("/themes/"));
        }
        let is_relative = matches!(engine, Some(Engine::Php | Engine::Erb));
        prefer(&mut files, |&file| is_relative && self.names[file].strip_suffix(&ending) == Some(folder));
        prefer(&mut files, |&file| self.files[file].path.ends_with(name));
        files
    }

    /// The likely files that can begin with this token, and that name no layout of their own.
    pub fn starters(&mut self, token: Option<&Token>) -> Vec<usize> {
        let mut files = self.likely.clone();
        files.retain(|&file| self.shape(file).is_some_and(|shape| !shape.has_layout && can_start(&shape, token)));
        files
    }

    /// Where any file defines a macro or fills a layout's place under this name.
    pub fn defined(&mut self, name: &str) -> Vec<Spot> {
        if !self.defined.contains_key(name) {
            let wanted = clue(name);
            let mut files: Vec<_> =
                (0..self.files.len()).filter(|&it| self.files[it].names.contains(&wanted)).collect();
            if files.len() > MAX_LIKELY {
                files.retain(|file| self.likely.contains(file));
            }
            let spots = files.into_iter().flat_map(|file| self.defined_in(file, name)).collect();
            self.defined.insert(name.to_owned(), spots);
        }
        self.defined[name].clone()
    }

    pub fn defined_in(&mut self, file: usize, name: &str) -> Vec<Spot> {
        let shape = self.shape(file);
        let named = shape.iter().flat_map(|shape| &shape.definitions).filter(|(own, _)| !own.is_empty() && own == name);
        named.map(|&(_, node)| Spot { file, node }).collect()
    }
}

/// Files that share equally much stay or go together, so that none is certain for lack of its twin.
fn likely(files: &Summaries, page: &Page) -> Vec<usize> {
    let clues = page.clues();
    let drawn = files.iter().enumerate().filter(|(_, file)| matches!(file.role, Role::Template | Role::Fragment));
    let shared = |file: &Summary| file.clues.iter().filter(|clue| clues.contains(clue)).count();
    let mut ranked: Vec<_> = drawn.map(|(index, file)| (shared(file), index)).collect();
    ranked.sort_by_key(|&(shared, _)| Reverse(shared));
    let too_few = ranked.get(MAX_LIKELY).map(|&(shared, _)| shared);
    ranked.into_iter().filter(|&(shared, _)| Some(shared) > too_few).map(|(_, index)| index).collect()
}

fn can_start(shape: &Shape, token: Option<&Token>) -> bool {
    let (mut waiting, mut seen) = (vec![0], HashSet::new());
    while let Some(node) = waiting.pop() {
        match (&shape.nodes[node], token) {
            _ if !seen.insert(node) => {}
            (_, Some(Token::Close(_)) | None) | (Node::Close(_) | Node::Return, _) => {}
            (Node::Fork(other), _) => waiting.extend([node + 1, *other]),
            (Node::Jump(end) | Node::Define { end }, _) => waiting.push(*end),
            (Node::Value(output), _) if !output.is_call => waiting.push(node + 1),
            (Node::Open(tag), Some(Token::Open(shown))) if cost::of_tag(tag, shown).is_none() => {}
            (Node::Open(_), Some(Token::Text(_))) | (Node::Text(_), Some(Token::Open(_))) => {}
            _ => return true,
        }
    }
    false
}
