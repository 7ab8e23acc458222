//! Takes the import and the calls out of a config that has been edited since `init`.

use oxc_ast::ast::{ArrayExpression, CallExpression, Expression, IdentifierReference, ObjectExpression};
use oxc_ast_visit::{Visit, walk};
use oxc_span::{GetSpan, Span};

use super::splice::{NAME, Splice, edit, imported};
use crate::core::base::text::BOM;
use crate::setup::stack::bundler::Hook;
use crate::setup::stack::shim;

/// `None` when the plugin is used in some way that cannot simply be cut out.
pub fn remove(text: &str, hook: Hook) -> Option<String> {
    edit(text, |program| {
        let is_shim = |statement: &&_| imported(statement).is_some_and(|module| module.value.ends_with(shim::FILE));
        let import = program.body.iter().find(is_shim)?.span();
        let mut cutter = Cutter { text, hook, splices: Vec::new(), is_still_used: false };
        cutter.cut_import(import);
        cutter.visit_program(program);
        (!cutter.is_still_used).then_some(cutter.splices)
    })
}

struct Cutter<'t> {
    text: &'t str,
    hook: Hook,
    splices: Vec<Splice>,
    is_still_used: bool,
}

impl Cutter<'_> {
    fn cut(&mut self, start: usize, end: usize) {
        self.splices.push(Splice(Span::new(start as u32, end as u32), String::new()));
    }

    /// Where no other code is above it, with the blank line that `init` put below.
    fn cut_import(&mut self, import: Span) {
        let (before, after) = (&self.text[..import.start as usize], &self.text[import.end as usize..]);
        let is_first = before.trim_start_matches(BOM).lines().all(|line| line.starts_with("//"));
        match ["\n\n", "\r\n\r\n"].iter().find(|gap| is_first && after.starts_with(*gap)) {
            Some(gap) => self.cut(before.len(), import.end as usize + gap.len()),
            None => self.cut_line(import),
        }
    }

    /// With its line, if nothing else is on that.
    fn cut_line(&mut self, span: Span) {
        let (start, end) = (span.start as usize, span.end as usize);
        let before = self.text[..start].trim_end_matches([' ', '\t']);
        let after = self.text[end..].split_inclusive('\n').next().unwrap_or_default();
        if (before.is_empty() || before.ends_with('\n')) && after.trim().is_empty() {
            self.cut(before.len(), end + after.len());
        } else {
            self.cut(start, end);
        }
    }

    /// With the comma that follows it, or else the one before.
    fn cut_item(&mut self, item: Span) {
        let (before, after) = (&self.text[..item.start as usize], &self.text[item.end as usize..]);
        match after.strip_prefix(',') {
            Some(rest) => self.cut_line(item.expand_right((after.len() - rest.trim_start_matches(' ').len()) as u32)),
            None => self.cut(before.trim_end().strip_suffix(',').unwrap_or(before).len(), item.end as usize),
        }
    }
}

fn is_plugin(item: &Expression<'_>) -> bool {
    matches!(item, Expression::CallExpression(call) if call.callee.is_specific_id(NAME))
}

/// Whether this is the list, or an object on the way to it, with nothing in it but the plugin.
fn holds_only_plugin(value: &Expression<'_>, keys: &[&str]) -> bool {
    match value {
        Expression::ArrayExpression(list) if keys.is_empty() => {
            matches!(list.elements.as_slice(), [only] if only.as_expression().is_some_and(is_plugin))
        }
        Expression::ObjectExpression(object) => {
            object.properties.len() == 1 && member_for_plugin(object, keys).is_some()
        }
        _ => false,
    }
}

/// The member that is there for the plugin alone. Beside a spread, even an empty list means something.
fn member_for_plugin(object: &ObjectExpression<'_>, keys: &[&str]) -> Option<usize> {
    let members = &object.properties;
    let (key, inner_keys) = keys.split_first().filter(|_| !members.iter().any(|member| member.is_spread()))?;
    members.iter().position(|member| {
        member
            .as_property()
            .is_some_and(|it| it.key.is_specific_static_name(key) && holds_only_plugin(&it.value, inner_keys))
    })
}

impl<'a> Visit<'a> for Cutter<'_> {
    fn visit_object_expression(&mut self, object: &ObjectExpression<'a>) {
        let spare = match self.hook {
            // Code that adds to the list later needs it.
            Hook::List(keys) if !keys.iter().any(|key| self.text.contains(&format!(".{key}"))) => {
                (0..keys.len()).find_map(|depth| member_for_plugin(object, &keys[depth..]))
            }
            _ => None,
        };
        for (at, member) in object.properties.iter().enumerate() {
            match (spare == Some(at), object.properties.len()) {
                (true, 1) => self.cut(object.span.start as usize + 1, object.span.end as usize - 1),
                (true, _) => self.cut_item(member.span()),
                (false, _) => self.visit_object_property_kind(member),
            }
        }
    }

    fn visit_array_expression(&mut self, list: &ArrayExpression<'a>) {
        // A second in one list is left, so that no two cuts overlap.
        let plugin = list.elements.iter().position(|item| item.as_expression().is_some_and(is_plugin));
        for (at, item) in list.elements.iter().enumerate() {
            match self.hook {
                Hook::List(_) if plugin == Some(at) => self.cut_item(item.span()),
                _ => self.visit_array_expression_element(item),
            }
        }
    }

    fn visit_call_expression(&mut self, call: &CallExpression<'a>) {
        match (self.hook, call.arguments.first()) {
            (Hook::Wrapper, Some(config)) if call.callee.is_specific_id(NAME) => {
                self.cut(call.span.start as usize, config.span().start as usize);
                self.cut(config.span().end as usize, call.span.end as usize);
                self.visit_argument(config);
            }
            _ => walk::walk_call_expression(self, call),
        }
    }

    fn visit_identifier_reference(&mut self, reference: &IdentifierReference<'a>) {
        self.is_still_used |= reference.name == NAME;
    }
}
