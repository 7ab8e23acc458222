//! Joins tags, texts and acts into a shape. It never fails: an end that closes nothing is passed over.

use super::act::{Act, Construct, Name};
use super::shape::{Node, Phrase, Shape};
use super::tag::Tag;
use crate::core::source::dialect::Engine;
use crate::core::source::markup::tags;
use crate::core::source::skip::MAX_DEPTH;

struct Begun {
    construct: Construct,
    /// Its first node.
    head: usize,
    /// The fork that leads to its next alternative.
    fork: Option<usize>,
    /// The jumps at the ends of its alternatives.
    exits: Vec<usize>,
    /// How many tags were open.
    tags: usize,
}

pub struct Builder {
    shape: Shape,
    begun: Vec<Begun>,
    open: Vec<usize>,
    layout: Option<Name>,
}

impl Builder {
    pub fn new(engine: Option<Engine>) -> Self {
        // The first node gives way to a layout.
        let shape = Shape { nodes: vec![Node::Jump(1)], engine, ..Shape::default() };
        Self { shape, begun: Vec::new(), open: Vec::new(), layout: None }
    }

    pub fn is_too_deep(&self) -> bool {
        self.begun.len().max(self.open.len()) > MAX_DEPTH
    }

    pub fn text(&mut self, text: &str) {
        self.shape.nodes.extend(Phrase::of(text).map(Node::Text));
    }

    pub fn open(&mut self, mut tag: Tag, closes_itself: bool) {
        let in_this_branch = self.begun.last().map_or(0, |begun| begun.tags);
        while let Some(name) =
            self.open.get(in_this_branch..).and_then(<[_]>::last).map(|&at| self.name_at(at).to_owned())
            && tags::ends_implicitly(&name, &tag.name)
        {
            self.close(&name);
        }
        tag.is_optional = self.begun.iter().any(|it| matches!(it.construct, Construct::Branch | Construct::Loop));
        let name = tag.name.clone();
        self.open.push(self.shape.nodes.len());
        self.shape.nodes.push(Node::Open(Box::new(tag)));
        if closes_itself || tags::is_void(&name) {
            self.close(&name);
        }
    }

    pub fn close(&mut self, name: &str) {
        let here = self.shape.nodes.len();
        if let Some(depth) = self.open.iter().rposition(|&at| self.name_at(at) == name) {
            let is_in_this_branch = self.begun.last().is_none_or(|begun| begun.tags <= depth);
            if let Node::Open(tag) = &mut self.shape.nodes[self.open[depth]] {
                tag.close = is_in_this_branch.then_some(here);
            }
            self.open.truncate(depth);
        }
        if let [.., Node::Open(_) | Node::Close(_), Node::Text(phrase)] = &mut self.shape.nodes[..] {
            phrase.is_whole = true;
        }
        self.shape.nodes.push(Node::Close(name.into()));
    }

    /// An act that is not `is_shown` stands in the head, a tag, a script or a comment. It only steers.
    pub fn act(&mut self, act: Act, is_shown: bool) {
        let node = match act {
            Act::Begin(Construct::Block(_) | Construct::Wrap(_) | Construct::Helper) if !is_shown => {
                return self.begin(Construct::Group);
            }
            Act::Begin(construct) => return self.begin(construct),
            Act::ElseIf => return self.alternative(true),
            Act::Else => return self.alternative(false),
            Act::End => return self.end(),
            Act::Layout(name) => {
                // Of two that branches choose from, either may count.
                self.layout =
                    Some(self.layout.take().map_or_else(|| name.clone(), |other| format!("{other}|{name}").into()));
                return;
            }
            Act::Continue => match self.begun.iter().rfind(|it| it.construct == Construct::Loop) {
                Some(begun) => Node::Fork(begun.head),
                None => return,
            },
            _ if !is_shown => return,
            Act::Value(output) => Node::Value(Box::new(output)),
            Act::Include(name) => Node::Include(name),
            Act::Slot => Node::Slot,
            Act::Super => Node::Super(self.block_name()),
        };
        self.shape.nodes.push(node);
    }

    pub fn finish(mut self) -> Shape {
        while !self.begun.is_empty() {
            self.end();
        }
        if let Some(name) = self.layout {
            self.shape.nodes.push(Node::Return);
            self.shape.nodes[0] = Node::Wrap { name: Some(name), end: self.shape.nodes.len() };
            self.shape.has_layout = true;
        }
        self.shape.nodes.push(Node::Return);
        self.shape
    }

    fn begin(&mut self, construct: Construct) {
        let head = self.placeholder();
        let fork = matches!(construct, Construct::Branch | Construct::Loop).then_some(head);
        self.begun.push(Begun { construct, head, fork, exits: Vec::new(), tags: self.open.len() });
    }

    fn alternative(&mut self, has_condition: bool) {
        let Some(mut begun) = self.begun.pop() else { return };
        if begun.construct == Construct::Group {
            (begun.construct, begun.fork) = (Construct::Branch, Some(begun.head));
        }
        if let Some(fork) = begun.fork.take() {
            self.repeat(&mut begun);
            begun.exits.push(self.placeholder());
            self.shape.nodes[fork] = Node::Fork(self.shape.nodes.len());
            begun.fork = has_condition.then(|| self.placeholder());
            self.open.truncate(begun.tags);
        }
        self.begun.push(begun);
    }

    /// Ends the body of a loop. What follows an `else` is drawn once.
    fn repeat(&mut self, begun: &mut Begun) {
        if begun.construct == Construct::Loop {
            self.shape.nodes.push(Node::Fork(begun.head + 1));
            begun.construct = Construct::Branch;
        }
    }

    fn end(&mut self) {
        let Some(mut begun) = self.begun.pop() else { return };
        self.repeat(&mut begun);
        let Begun { construct, head, fork, exits, tags } = begun;
        let is_drawn_in_place = matches!(construct, Construct::Branch | Construct::Loop | Construct::Group);
        if !is_drawn_in_place {
            self.open.truncate(tags);
        }
        let Shape { nodes, definitions, .. } = &mut self.shape;
        nodes.push(if is_drawn_in_place { Node::Jump(nodes.len() + 1) } else { Node::Return });
        let end = nodes.len();
        exits.into_iter().for_each(|exit| nodes[exit] = Node::Jump(end));
        fork.into_iter().for_each(|fork| nodes[fork] = Node::Fork(end));
        if let Construct::Block(name) | Construct::Define(name) = &construct {
            definitions.push((name.clone(), head));
        }
        nodes[head] = match construct {
            Construct::Block(name) => Node::Block { name, end },
            Construct::Define(_) => Node::Define { end },
            Construct::Wrap(name) => Node::Wrap { name: Some(name), end },
            Construct::Helper => Node::Wrap { name: None, end },
            Construct::Branch | Construct::Loop | Construct::Group => return,
        };
    }

    /// A node that does nothing, until its target is known.
    fn placeholder(&mut self) -> usize {
        let at = self.shape.nodes.len();
        self.shape.nodes.push(Node::Jump(at + 1));
        at
    }

    fn name_at(&self, node: usize) -> &str {
        match &self.shape.nodes[node] {
            Node::Open(tag) => &tag.name,
            _ => "",
        }
    }

    fn block_name(&self) -> Name {
        let name = |begun: &Begun| match &begun.construct {
            Construct::Block(name) => Some(name.clone()),
            _ => None,
        };
        self.begun.iter().rev().find_map(name).unwrap_or_default()
    }
}
