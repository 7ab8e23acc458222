//! Follows a sheet's imports, nesting and mixins as its build would, to the rules that it gives.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::block::{Block, Declared, Text};
use super::condition;
use super::context::Context;
use super::expansion::Expansion;
use super::file::StyleFile;
use super::files::{Imported, StyleFiles, imports_of};
use super::mixins::{self, Address, Call, Mixins};
use super::object::THEMED;
use super::property::longhands;
use super::selector::{keys, nested};
use super::sheet::Owner;
use super::syntax::{Node, Syntax};
use super::text::{HOLE, bracketed, leading_name, split, split_pair};
use super::utility::{class_properties, split_variants};
use super::variables::Variables;
use crate::core::base::ProjectPath;

const MAX_DEPTH: usize = 80;
/// Mixins and loops multiply, so the work is counted: in nodes, and in bytes of selectors and values.
const BUDGET: usize = 32 << 20;
const COST_OF_A_NODE: usize = 128;
const STATES: [&str; 6] = ["hover", "focus", "focus-visible", "focus-within", "active", "disabled"];

pub fn expand(entry: &Arc<StyleFile>, files: &StyleFiles, mixins: &Mixins) -> Expansion {
    let mut walk = Walk {
        files,
        mixins,
        entry: (Arc::clone(entry), 0),
        variables: Variables::new(),
        loaded: HashSet::from([entry.path.clone()]),
        budget: BUDGET,
        blocks: Vec::new(),
        libraries: Vec::new(),
        longhands: HashMap::new(),
    };
    for (index, sheet) in entry.sheets.iter().enumerate() {
        walk.entry.1 = index;
        let mut context = Context { syntax: sheet.syntax, ..Context::of(entry) };
        if !matches!(sheet.owner, Owner::Page { .. } | Owner::Global) {
            context.selectors = vec!["&".into()];
            walk.open(&mut context);
        }
        walk.nodes(&sheet.nodes, &context);
    }
    Expansion::new(Arc::clone(entry), walk.blocks, walk.libraries)
}

struct Walk<'f> {
    files: &'f StyleFiles,
    mixins: &'f Mixins,
    entry: (Arc<StyleFile>, usize),
    variables: Variables,
    loaded: HashSet<ProjectPath>,
    budget: usize,
    blocks: Vec<Block>,
    libraries: Vec<String>,
    /// Shared among the declarations of one property.
    longhands: HashMap<String, Arc<[String]>>,
}

impl<'f> Walk<'f> {
    fn nodes(&mut self, nodes: &[Node], context: &Context<'_>) {
        if context.depth > MAX_DEPTH {
            return;
        }
        // Whether a branch of the `@if` at hand was taken, if that is known.
        let mut taken = None;
        for node in nodes {
            if !self.spend(COST_OF_A_NODE + node.head.len()) {
                return;
            }
            if let Some((is_first, test)) = branch_of(&node.head) {
                let earlier = if is_first { Some(false) } else { taken };
                taken = self.branch(node, test, earlier, context);
                continue;
            }
            match (mixins::call(node, context.syntax), &node.children) {
                (Some(call), content) => self.include(&call, content.as_deref(), context),
                (None, Some(children)) => self.block(&node.head, children, context),
                (None, None) => self.statement(node, context),
            }
        }
    }

    fn branch(&mut self, node: &Node, test: &str, earlier: Option<bool>, context: &Context<'_>) -> Option<bool> {
        let children = node.children.as_deref().unwrap_or_default();
        let holds = condition::holds(&self.variables.fill(test, context.syntax));
        match (earlier, holds) {
            (Some(true), _) | (_, Some(false)) => return earlier,
            (Some(false), Some(true)) => self.nodes(children, &context.deeper()),
            _ => self.nodes(children, &context.maybe()),
        }
        holds
    }

    fn spend(&mut self, cost: usize) -> bool {
        self.budget = self.budget.saturating_sub(cost);
        self.budget > 0
    }

    fn scoped(&mut self, bound: Vec<(String, String)>, nodes: &[Node], context: &Context<'_>) {
        self.variables.enter(bound);
        self.nodes(nodes, context);
        self.variables.leave();
    }

    /// Begins the block that takes the declarations under this context.
    fn open(&mut self, context: &mut Context<'_>) {
        if context.selectors.is_empty() {
            return;
        }
        let selector = context.selectors.join(", ");
        self.spend(2 * selector.len());
        (context.block, context.block_conditions) = (Some(self.blocks.len()), context.conditions);
        self.blocks.push(Block {
            keys: keys(&selector),
            selector,
            queries: context.queries.clone(),
            is_wrapped: context.is_wrapped,
            is_conditional: context.conditions > 0,
            is_open: false,
            libraries_before: self.libraries.len(),
            declarations: Vec::new(),
            entry: self.entry.clone(),
        });
    }

    fn rule(&mut self, children: &[Node], mut context: Context<'_>) {
        self.open(&mut context);
        self.scoped(Vec::new(), children, &context);
    }

    fn block(&mut self, head: &str, children: &[Node], outer: &Context<'_>) {
        if mixins::definition(head, outer.syntax).is_some_and(|mixin| mixin.is_definition) {
            return;
        }
        if head == Node::CONDITION {
            return self.nodes(children, &outer.maybe());
        }
        if head == Node::WRAPPER {
            return self.rule(children, Context { is_wrapped: true, ..outer.deeper() });
        }
        if let Some((keyword, rest)) = head.strip_prefix('@').map(leading_name).filter(|(name, _)| !name.is_empty()) {
            return self.at_rule(&keyword.to_ascii_lowercase(), rest.trim(), children, outer);
        }
        // Sass's `font: { size: 1em }`.
        if let Some(family) = head.strip_suffix(':') {
            let whole = |child: &Node| Node {
                head: format!("{family}-{}", child.head).into(),
                written: Some(child.head.clone()),
                ..child.clone()
            };
            return self.nodes(&children.iter().map(whole).collect::<Vec<_>>(), &outer.deeper());
        }
        let (head, context) = match head.split_once(" when ") {
            Some((head, _guard)) => (head, outer.maybe()),
            None => (head.split(":extend(").next().unwrap_or(head), outer.deeper()),
        };
        let mut list = self.variables.interpolate(head, outer.syntax);
        // CSS-in-JS takes `:hover` for `&:hover`.
        if outer.selectors == ["&"] && list.starts_with(':') {
            list.insert(0, '&');
        }
        self.rule(children, Context { selectors: nested(&outer.selectors, &list), ..context });
    }

    fn at_rule(&mut self, keyword: &str, rest: &str, children: &[Node], outer: &Context<'_>) {
        let mut context = outer.deeper();
        match keyword {
            "media" | "container" => context.queries.push(self.text(rest, outer.syntax)),
            "supports" | "layer" => {}
            "scope" => context.selectors = Vec::new(),
            "at-root" if rest.contains('&') => {
                context.selectors = nested(&outer.selectors, &self.variables.interpolate(rest, outer.syntax));
            }
            "at-root" => context.selectors = nested(&[], &self.variables.interpolate(rest, outer.syntax)),
            "theme" => context.selectors = vec![":root".into(), ":host".into()],
            "utility" => context.selectors = vec![format!(".{}", rest.replace('*', "\u{1}"))],
            "variant" if STATES.contains(&rest) => context.selectors = nested(&outer.selectors, &format!("&:{rest}")),
            "screen" | "variant" => context.is_wrapped = true,
            "each" | "for" | "while" => {
                let known = self.variables.rounds(rest, outer.syntax);
                let context = if known.is_some() { context } else { outer.maybe() };
                let rounds = known.unwrap_or_else(|| vec![Variables::unknown(rest)]);
                return rounds.into_iter().for_each(|bound| self.scoped(bound, children, &context));
            }
            _ => return,
        }
        self.rule(children, context);
    }

    fn statement(&mut self, node: &Node, context: &Context<'_>) {
        let (head, syntax) = (&*node.head, context.syntax);
        let sigil = if syntax == Syntax::Less { '@' } else { '$' };
        let pair = split_pair(head);
        let variable = pair.and_then(|(name, value)| Some((name.strip_prefix(sigil)?, value)));
        if let Some((name, value)) = variable.filter(|(name, _)| leading_name(name).1.is_empty()) {
            return self.variables.assign(name, value, syntax, context.conditions == 0);
        }
        match head.strip_prefix('@').map(leading_name) {
            Some(("import" | "use" | "forward", _)) => self.import(node, context),
            Some(("apply", classes)) => self.apply(node, classes, context),
            Some(("extend", target)) => self.extend(target.trim_end_matches("!optional").trim(), context),
            Some(("content", _)) => {
                let Some((nodes, caller)) = context.content else { return };
                let (file, syntax, content) = (Arc::clone(&caller.file), caller.syntax, caller.content);
                self.nodes(nodes, &Context { file, syntax, content, ..context.deeper() });
            }
            Some((keyword, _)) if !keyword.is_empty() => {}
            _ => {
                let Some((name, value)) = pair else { return };
                let name = self.variables.interpolate(name, syntax);
                let property = if name.starts_with("--") { name } else { name.to_ascii_lowercase() };
                self.declare(node, property, value, None, context);
            }
        }
    }

    fn declare(&mut self, node: &Node, property: String, value: &str, class: Option<&str>, context: &Context<'_>) {
        let Some(block) = context.block else { return };
        let flag = value.rsplit_once('!').filter(|(_, flag)| flag.trim().eq_ignore_ascii_case("important"));
        let value = self.text(flag.map_or(value, |(value, _)| value.trim()), context.syntax);
        self.spend(value.text.len());
        let known = self.longhands.entry(property.clone()).or_insert_with(|| longhands(&property).into());
        self.blocks[block].declarations.push(Declared {
            longhands: Arc::clone(known),
            file: Arc::clone(&context.file),
            line: node.line,
            written: node.as_written(),
            property,
            value,
            is_important: flag.is_some(),
            is_conditional: context.conditions > context.block_conditions,
            applied: class.map(str::to_owned),
        });
    }

    fn text(&self, written: &str, syntax: Syntax) -> Text {
        let plain = written.trim_end_matches(THEMED);
        let text = if syntax == Syntax::Css { plain.to_owned() } else { self.variables.fill(plain, syntax) };
        Text { is_literal: text == written && !text.contains(HOLE), text }
    }

    fn import(&mut self, node: &Node, context: &Context<'_>) {
        let settings = node.head.split_once(" with").and_then(|(_, rest)| bracketed(rest.trim_start()));
        for (name, value) in settings.into_iter().flat_map(|(list, _)| split(list, b',')).filter_map(split_pair) {
            self.variables.assign(name.trim_start_matches('$'), value, context.syntax, true);
        }
        for name in imports_of(node) {
            match self.files.resolve(&context.file.path, name) {
                Imported::Library(package) => self.libraries.push(package),
                Imported::File(file) if self.loaded.insert(file.path.clone()) => {
                    let Some(sheet) = file.sheets.first() else { continue };
                    // Less puts nothing of such a file on the page unless it is called.
                    let inner = if node.head.contains("reference") { context.maybe() } else { context.deeper() };
                    self.nodes(&sheet.nodes, &Context { file: Arc::clone(&file), syntax: sheet.syntax, ..inner });
                }
                Imported::File(_) | Imported::Unknown => {}
            }
        }
    }

    /// A build may bring in mixins that no import names, so those of other files count when no loaded one has the name.
    fn definitions(&self, name: &str, context: &Context<'_>) -> Vec<&'f Address> {
        let all = self.mixins.called(name);
        let path_of = |address: &Address| &self.files.all[address.file].path;
        let own: Vec<_> = all.iter().filter(|address| *path_of(address) == context.file.path).collect();
        let loaded: Vec<_> = all.iter().filter(|address| self.loaded.contains(path_of(address))).collect();
        [own, loaded].into_iter().find(|found| !found.is_empty()).unwrap_or_else(|| all.iter().collect())
    }

    fn include(&mut self, call: &Call<'_>, content: Option<&[Node]>, context: &Context<'_>) {
        self.spend(self.mixins.called(&call.name).len() * COST_OF_A_NODE);
        let definitions = self.definitions(&call.name, context);
        if definitions.is_empty() {
            if let Some(block) = context.block.filter(|_| content.is_none()) {
                self.blocks[block].is_open = true;
            }
            let wrapped = Context { is_wrapped: true, ..context.deeper() };
            return content.into_iter().for_each(|nodes| self.rule(nodes, wrapped.clone()));
        }
        for address in &definitions {
            let file = &self.files.all[address.file];
            let sheet = &file.sheets[address.sheet];
            let Some(node) = node_at(&sheet.nodes, &address.path) else { continue };
            let Some(mixin) = mixins::definition(&node.head, sheet.syntax) else { continue };
            let is_certain = definitions.len() == 1
                && !mixin.is_guarded
                && (self.loaded.contains(&file.path) || self.libraries.is_empty());
            let inner = if is_certain { context.deeper() } else { context.maybe() };
            let content = content.map(|nodes| (nodes, context));
            let inner = Context { file: Arc::clone(file), syntax: sheet.syntax, content, ..inner };
            let bound = self.variables.bind(mixin.arguments, call.arguments, context.syntax);
            self.scoped(bound, node.children.as_deref().unwrap_or_default(), &inner);
        }
    }

    /// A placeholder's rule gets the selectors that extend it. Any other rule is found by its own.
    fn extend(&mut self, target: &str, outer: &Context<'_>) {
        let Some(placeholder) = mixins::definition(target, outer.syntax) else { return };
        let mut context = outer.maybe();
        self.open(&mut context);
        self.include(&placeholder, None, &context);
    }

    fn apply(&mut self, node: &Node, classes: &str, outer: &Context<'_>) {
        for class in classes.split_whitespace().filter(|class| !class.ends_with("important")) {
            let (variants, name) = split_variants(class);
            let mut context = outer.clone();
            for variant in &variants {
                if STATES.contains(variant) {
                    context.selectors = nested(&context.selectors, &format!("&:{variant}"));
                } else {
                    context.is_wrapped = true;
                }
            }
            if !variants.is_empty() {
                self.open(&mut context);
            }
            let Some(block) = context.block else { return };
            self.blocks[block].is_open = true;
            for property in class_properties(name).into_iter().chain([String::new()]) {
                self.declare(node, property, "\u{1}", Some(name), &context);
            }
        }
    }
}

/// Whether it begins an `@if`, and what it tests.
fn branch_of(head: &str) -> Option<(bool, &str)> {
    match head.strip_prefix('@').map(leading_name)? {
        ("if", test) => Some((true, test)),
        ("else", rest) => Some((false, rest.trim_start().strip_prefix("if").unwrap_or("true"))),
        _ => None,
    }
}

fn node_at<'n>(nodes: &'n [Node], path: &[usize]) -> Option<&'n Node> {
    let (first, below) = path.split_first()?;
    below.iter().try_fold(nodes.get(*first)?, |node, index| node.children.as_ref()?.get(*index))
}
