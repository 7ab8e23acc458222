//! The includes, layouts and macros that a way has entered, so that it leaves each where it came in.

use std::collections::HashMap;
use std::iter::successors;

use super::library::Spot;

const MAX_DEPTH: usize = 32;
/// How often one include may be inside itself, as in a menu of menus.
const MAX_RECURSION: usize = 4;
const MAX_UNNAMED: usize = 2;

/// `None` is the template that the page began with.
pub type Stack = Option<usize>;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Frame {
    pub outer: Stack,
    /// `None` leads back into a page that is no template's.
    pub back: Option<Spot>,
    pub entry: Entry,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Entry {
    Named,
    Unnamed,
    /// A template that code renders by itself, so that it sees no block of the page.
    Apart,
    /// A layout or a component, from this node.
    Wrap(Spot),
    /// What was written inside a wrap, with the frames that stood around that.
    Body(Stack),
}

#[derive(Default)]
pub struct Frames {
    all: Vec<Frame>,
    known: HashMap<Frame, Stack>,
}

impl Frames {
    /// `None` past a limit.
    pub fn push(&mut self, frame: Frame) -> Stack {
        if let Some(known) = self.known.get(&frame) {
            return *known;
        }
        let count = |holds: &dyn Fn(&Frame) -> bool| self.outward(frame.outer).filter(holds).count();
        let has_room = count(&|_| true) < MAX_DEPTH
            && count(&|outer| outer.back == frame.back) < MAX_RECURSION
            && (frame.entry != Entry::Unnamed || count(&|outer| outer.entry == Entry::Unnamed) < MAX_UNNAMED);
        let stack = has_room.then_some(self.all.len());
        self.all.push(frame);
        self.known.insert(frame, stack);
        stack
    }

    pub fn outward(&self, stack: Stack) -> impl Iterator<Item = Frame> {
        successors(stack.map(|top| self.all[top]), |frame| frame.outer.map(|outer| self.all[outer]))
    }

    /// The nearest wrap whose body is not being drawn already, with the frames around it.
    pub fn wrap(&self, mut stack: Stack) -> Option<(Spot, Stack)> {
        loop {
            let frame = self.all[stack?];
            stack = match frame.entry {
                Entry::Wrap(spot) => return Some((spot, frame.outer)),
                Entry::Body(around) => around,
                Entry::Named | Entry::Unnamed | Entry::Apart => frame.outer,
            };
        }
    }
}
