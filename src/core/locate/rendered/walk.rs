//! Goes through a page token by token, and keeps every place in the templates that is not far behind the best.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use super::cost::{self, Cost};
use super::frames::{Entry, Frame, Frames, Stack};
use super::lattice::{Lattice, Step, Taken};
use super::library::{Library, Spot};
use super::page::{Page, Token};
use super::sight::Sight;
use crate::core::source::rendered::{ANY, Html, Node, Output, Phrase, Shape, Tag};

/// A way that costs this much more than the best is given up.
const BEAM: Cost = 20;
const MAX_STATES_A_TOKEN: usize = 6_000;
const MAX_STATES: usize = 400_000;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum State {
    In(Spot, Stack),
    /// In a page that no template of the project draws.
    Outside,
    /// The page's template has ended.
    Done,
}

pub struct Walk<'a, 'files> {
    page: &'a Page,
    library: &'a mut Library<'files>,
    frames: Frames,
    lattice: Lattice,
    states: Vec<State>,
    /// For each token, the states before it.
    known: Vec<HashMap<State, usize>>,
    waiting: BinaryHeap<Reverse<(Cost, usize)>>,
    token: usize,
    /// The state that is being left, and what the ways at this token may cost.
    from: usize,
    limit: Cost,
    /// The likely files that can begin at this token.
    starters: Option<Vec<usize>>,
}

impl<'a, 'files> Walk<'a, 'files> {
    /// `None` when too many ways are equally good to try them all.
    pub fn through(page: &'a Page, library: &'a mut Library<'files>) -> Option<Lattice> {
        let known = vec![HashMap::new(); page.tokens.len() + 1];
        let (frames, lattice, waiting) = Default::default();
        let states = vec![State::Outside];
        let mut walk = Self {
            page,
            library,
            frames,
            lattice,
            states,
            known,
            waiting,
            token: 0,
            from: 0,
            limit: 0,
            starters: None,
        };
        walk.lattice.reached.push((0, None));
        walk.known[0].insert(State::Outside, 0);
        for token in 0..=page.tokens.len() {
            walk.leave_all_at(token)?;
        }
        Some(walk.lattice)
    }

    fn leave_all_at(&mut self, token: usize) -> Option<()> {
        (self.token, self.starters) = (token, None);
        self.lattice.steps.push(Vec::new());
        self.waiting =
            self.known[token].values().map(|&state| Reverse((self.lattice.reached[state].0, state))).collect();
        self.limit = self.waiting.peek().map_or(0, |Reverse((best, _))| best + BEAM);
        let mut count = 0;
        while let Some(Reverse((cost, state))) = self.waiting.pop().filter(|Reverse((cost, _))| *cost <= self.limit) {
            if cost > self.lattice.reached[state].0 {
                continue;
            }
            count += 1;
            if count > MAX_STATES_A_TOKEN || self.states.len() > MAX_STATES {
                // Ways that are far behind can go.
                (cost > self.limit - BEAM / 2 && self.states.len() <= MAX_STATES).then_some(())?;
                break;
            }
            self.from = state;
            self.leave(self.states[state]);
            if token == self.page.tokens.len() {
                let is_early = matches!(self.states[state], State::In(..));
                self.lattice.ends.push((state, Cost::from(is_early) * cost::REMOVED));
            }
        }
        self.known[token] = HashMap::new();
        Some(())
    }

    fn leave(&mut self, state: State) {
        match state {
            State::Done => self.pass_unwritten(state, None),
            State::Outside => {
                self.pass_any(state);
                if self.token == 0 {
                    for file in self.library.likely.clone() {
                        self.go(State::In(Spot { file, node: 0 }, None), 0);
                    }
                } else {
                    self.enter_unnamed(None, None, cost::IN_FOREIGN_PAGE);
                }
            }
            State::In(spot, stack) => {
                if let Some(shape) = self.library.shape(spot.file) {
                    self.leave_node(&shape, spot, stack);
                }
            }
        }
    }

    fn leave_node(&mut self, shape: &Shape, spot: Spot, stack: Stack) {
        let to = |node| State::In(spot.at(node), stack);
        let (here, next) = (to(spot.node), to(spot.node + 1));
        let node = &shape.nodes[spot.node];
        match node {
            Node::Open(tag) => self.leave_tag(tag, spot, stack),
            Node::Close(name) => {
                let closes = |tag: &String| name == tag || name.contains(ANY);
                if matches!(self.current(), Some(Token::Close(tag)) if closes(tag)) {
                    self.step(next, self.token + 1, 0, Taken::Nothing, None);
                }
                self.step(next, self.token, cost::STRAY_END, Taken::Nothing, Some(spot.file));
            }
            Node::Text(phrase) => self.leave_text(phrase, next, spot.file),
            Node::Value(output) => self.leave_value(shape, output, spot, stack),
            Node::Fork(other) => [next, to(*other)].into_iter().for_each(|state| self.go(state, 0)),
            Node::Jump(end) | Node::Define { end } => self.go(to(*end), 0),
            Node::Include(name) => self.leave_include(name, spot, stack),
            Node::Wrap { name, end } => self.leave_wrap(shape, name.as_deref(), spot, *end, stack),
            Node::Block { name, end } => self.leave_block(name, spot, *end, stack),
            Node::Slot => {
                if !self.enter_body(spot, stack) {
                    self.hold(Html::Content, spot, stack);
                }
            }
            Node::Super(name) => {
                let all = self.sight(spot, stack).overrides(name);
                let overridden = all.iter().skip_while(|it| it.file != spot.file).find(|it| it.file != spot.file);
                match overridden {
                    Some(block) => self.enter(block.next(), stack, Some(spot.next()), Entry::Named, 0),
                    None => self.hold(Html::Likely, spot, stack),
                }
            }
            Node::Return => {
                let frame = self.frames.outward(stack).next();
                let back = |frame: Frame| frame.back.map_or(State::Outside, |back| State::In(back, frame.outer));
                self.go(frame.map_or(State::Done, back), 0);
            }
        }
        if matches!(node, Node::Open(_) | Node::Close(_) | Node::Text(_)) {
            self.pass_unwritten(here, Some(spot.file));
        }
    }

    fn leave_tag(&mut self, tag: &Tag, spot: Spot, stack: Stack) {
        let (to, blames) = (|node| State::In(spot.at(node), stack), Some(spot.file));
        if let Some(cost) = self.page.shown(self.token).and_then(|shown| cost::of_tag(tag, shown)) {
            let is_cut = matches!(self.page.tokens[self.token + 1..], [Token::Gap, Token::Close(_), ..]);
            let (node, token) = tag.close.filter(|_| is_cut).map_or((spot.node + 1, 1), |close| (close, 2));
            self.step(to(node), self.token + token, cost, Taken::Drawn(spot), blames);
        }
        let cost = if self.is_in_gap() { 0 } else { cost::REMOVED };
        self.step(to(tag.close.unwrap_or(spot.node) + 1), self.token, cost, Taken::Nothing, blames);
    }

    /// One text of the page can hold several phrases. One of them takes it, and the others pass beside it.
    fn leave_text(&mut self, phrase: &Phrase, next: State, file: usize) {
        let cost_at = |token: usize| match self.page.tokens.get(token)? {
            Token::Text(said) => cost::of_phrase(phrase, said),
            _ => None,
        };
        let (here, before) = (cost_at(self.token), self.token.checked_sub(1).and_then(cost_at));
        if let Some(cost) = here {
            self.step(next, self.token + 1, cost, Taken::Nothing, Some(file));
        }
        let is_shown = here.or(before).is_some() || self.is_in_gap();
        self.step(next, self.token, if is_shown { 0 } else { cost::OTHER_TEXT }, Taken::Nothing, Some(file));
    }

    fn leave_value(&mut self, shape: &Shape, output: &Output, spot: Spot, stack: Stack) {
        let message = output.message.as_deref().and_then(Phrase::of);
        if let (Some(phrase), Some(Token::Text(said))) = (message, self.current())
            && let Some(cost) = cost::of_phrase(&phrase, said)
        {
            self.step(State::In(spot.next(), stack), self.token + 1, cost, Taken::Nothing, Some(spot.file));
        }
        let is_passed =
            |name: &str| output.arguments.split(|c: char| !c.is_alphanumeric() && c != '_').any(|it| it == name);
        for &(_, node) in shape.definitions.iter().filter(|(name, _)| !name.is_empty() && is_passed(name)) {
            if matches!(shape.nodes[node], Node::Define { end } if end <= spot.node) {
                self.enter(spot.at(node + 1), stack, Some(spot), Entry::Named, 0);
            }
        }
        let starts = self.sight(spot, stack).drawers_of(output);
        for &(start, entry) in &starts {
            self.enter(start, stack, Some(spot.next()), entry, 0);
        }
        if !starts.is_empty() {
            self.go(State::In(spot.next(), stack), 0);
            self.swallow(State::In(spot, stack), cost::ADDED / 2);
        } else if output.html == Html::Rendered && self.library.draws_unnamed(&output.name) {
            // It makes no Markdown, but its template may be a package's.
            self.hold(Html::Unlikely, spot, stack);
            self.enter_unnamed(stack, Some(spot), cost::UNNAMED_FILE);
        } else {
            self.hold(output.html, spot, stack);
        }
    }

    /// A hole takes any texts and whole elements.
    fn hold(&mut self, html: Html, spot: Spot, stack: Stack) {
        let prose = self.page.shown(self.token).map_or(0, |shown| shown.prose);
        self.go(State::In(spot.next(), stack), 0);
        // Markdown gains what a template would for tags that say nothing.
        self.swallow(State::In(spot, stack), if html == Html::Unlikely { cost::UNLIKELY_HTML } else { -prose });
        match html {
            Html::Content if self.enter_body(spot, stack) => {}
            Html::Content | Html::Rendered => self.enter_unnamed(stack, Some(spot), cost::UNNAMED_FILE),
            Html::Likely | Html::Unlikely => {}
        }
    }

    fn leave_include(&mut self, name: &str, spot: Spot, stack: Stack) {
        let starts = self.sight(spot, stack).starts_of(name);
        if starts.is_empty() {
            return self.hold(Html::Rendered, spot, stack);
        }
        starts.into_iter().for_each(|start| self.enter(start, stack, Some(spot.next()), Entry::Named, 0));
        self.go(State::In(spot.next(), stack), if self.is_in_gap() { 0 } else { cost::REMOVED });
    }

    fn leave_wrap(&mut self, shape: &Shape, name: Option<&str>, spot: Spot, end: usize, stack: Stack) {
        let is_layout = spot.node == 0;
        let mut starts = name.map(|name| self.sight(spot, stack).starts_of(name)).unwrap_or_default();
        starts.retain(|start| !is_layout || *start != spot);
        let is_known = !starts.is_empty();
        if is_layout && name == Some("") {
            starts = self.library.likely.iter().map(|&file| Spot { file, node: 0 }).filter(|it| *it != spot).collect();
            starts.retain(|it| {
                shape.definitions.iter().any(|(name, _)| !self.library.defined_in(it.file, name).is_empty())
            });
        }
        starts.into_iter().for_each(|start| self.enter(start, stack, Some(spot.at(end)), Entry::Wrap(spot), 0));
        if !is_known || self.is_in_gap() {
            self.go(State::In(spot.at(end), stack), 0);
        }
        if !is_known {
            // What is not the project's may draw anything around the body and its blocks.
            self.pass_any(State::In(spot, stack));
            let blocks = shape.definitions.iter().map(|&(_, node)| node).filter(|node| (spot.node..end).contains(node));
            for node in blocks.chain([spot.node]) {
                let cost = Cost::from(is_layout) * cost::IN_FOREIGN_PAGE / 2;
                self.enter(spot.at(node + 1), stack, Some(spot), Entry::Named, cost);
            }
        }
    }

    fn leave_block(&mut self, name: &str, spot: Spot, end: usize, stack: Stack) {
        let mut blocks = self.sight(spot, stack).overrides(name);
        let last_word = blocks.first().map_or(spot.file, |first| first.file);
        blocks.retain(|block| block.file == last_word && (last_word != spot.file || self.library.is_define(*block)));
        if last_word == spot.file {
            blocks.push(spot);
            // Hugo's pages and the views of Rails do not name their layout.
            for other in self.library.defined(name) {
                if self.library.is_define(other) && self.library.shape(other.file).is_some_and(|it| !it.has_layout) {
                    blocks.push(other);
                }
            }
        }
        blocks.into_iter().for_each(|block| self.enter(block.next(), stack, Some(spot.at(end)), Entry::Named, 0));
        if self.frames.outward(stack).all(|frame| !matches!(frame.entry, Entry::Wrap(_))) {
            self.swallow(State::In(spot, stack), cost::OVERRIDDEN);
            self.go(State::In(spot.at(end), stack), cost::OVERRIDDEN);
        }
    }

    fn sight(&mut self, spot: Spot, stack: Stack) -> Sight<'_, 'files> {
        Sight { library: self.library, frames: &self.frames, spot, stack }
    }

    /// Says whether there is one.
    fn enter_body(&mut self, spot: Spot, stack: Stack) -> bool {
        let Some((wrap, around)) = self.frames.wrap(stack) else { return false };
        self.enter(wrap.next(), stack, Some(spot.next()), Entry::Body(around), 0);
        true
    }

    fn enter_unnamed(&mut self, stack: Stack, back: Option<Spot>, cost: Cost) {
        if self.lattice.reached[self.from].0 + cost > self.limit {
            return;
        }
        let starters = self.starters.take().unwrap_or_else(|| self.library.starters(self.current()));
        for &file in starters.iter().filter(|&&file| back.is_none_or(|back| back.file != file)) {
            self.enter(Spot { file, node: 0 }, stack, back, Entry::Unnamed, cost);
        }
        self.starters = Some(starters);
    }

    fn enter(&mut self, start: Spot, outer: Stack, back: Option<Spot>, entry: Entry, cost: Cost) {
        if let Some(inner) = self.frames.push(Frame { outer, back, entry }) {
            self.go(State::In(start, Some(inner)), cost);
        }
    }

    /// Stays while the page goes on by a text, or by a whole element that costs this.
    fn swallow(&mut self, state: State, cost: Cost) {
        match self.current() {
            Some(Token::Open(shown)) => self.step(state, shown.after, cost, Taken::Whole, None),
            Some(Token::Text(_) | Token::Gap) => self.step(state, self.token + 1, 0, Taken::Nothing, None),
            Some(Token::Close(_)) | None => {}
        }
    }

    fn pass_any(&mut self, state: State) {
        if self.current().is_some() {
            self.step(state, self.token + 1, 0, Taken::Tag, None);
        }
    }

    /// Stays while the page shows what the template does not have here.
    fn pass_unwritten(&mut self, state: State, file: Option<usize>) {
        let (cost, taken) = match self.current() {
            Some(Token::Open(shown)) => {
                self.step(state, shown.after, cost::ADDED, Taken::Whole, None);
                (cost::of_unwritten_start(shown), Taken::Tag)
            }
            Some(Token::Close(tag)) => (cost::of_unwritten_end(tag), Taken::Nothing),
            Some(Token::Text(_)) => (cost::OTHER_TEXT, Taken::Nothing),
            Some(Token::Gap) => (0, Taken::Nothing),
            None => return,
        };
        self.step(state, self.token + 1, cost, taken, file);
    }

    fn current(&self) -> Option<&'a Token> {
        self.page.tokens.get(self.token)
    }

    fn is_in_gap(&self) -> bool {
        matches!(self.current(), Some(Token::Gap))
    }

    fn go(&mut self, state: State, cost: Cost) {
        self.step(state, self.token, cost, Taken::Nothing, None);
    }

    fn step(&mut self, state: State, token: usize, cost: Cost, taken: Taken, blames: Option<usize>) {
        let total = self.lattice.reached[self.from].0 + cost;
        if total > self.limit && cost > 0 {
            return;
        }
        let to = *self.known[token].entry(state).or_insert_with(|| {
            self.states.push(state);
            self.lattice.reached.push((Cost::MAX, None));
            self.states.len() - 1
        });
        let step = Step { from: self.from, to, cost, taken, blames };
        self.lattice.steps[self.token].push(step);
        if total < self.lattice.reached[to].0 {
            self.lattice.reached[to] = (total, Some(step));
            if token == self.token {
                self.waiting.push(Reverse((total, to)));
            }
        }
    }
}
