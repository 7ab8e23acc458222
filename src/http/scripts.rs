//! The browser's modules as they are sent. Lines keep their numbers.

use std::collections::HashSet;
use std::sync::LazyLock;

use oxc_allocator::Allocator;
use oxc_ast::ast::{BindingPattern, Expression, StaticMemberExpression, VariableDeclarator};
use oxc_ast_visit::{Visit, walk};
use oxc_parser::Parser;
use oxc_span::{GetSpan, SourceType};

const GUARD_MODULE: &str = "common/wire/native.js";
/// It must run before the app's scripts, so it is no module and can import nothing.
pub const REROUTE_SCRIPT: &str = "overlay/shell/reroute.js";

/// The members of forms and documents that a named control, form or image can hide.
static DOM_MEMBERS: LazyLock<HashSet<&str>> =
    LazyLock::new(|| include_str!("dom_members.txt").split_whitespace().collect());

/// `name` is the module's path in `web/`.
pub fn prepared(name: &str, script: &str) -> String {
    let code = without_comments(script);
    let runs_in_users_pages = ["overlay/", "common/"].iter().any(|folder| name.starts_with(folder));
    let is_guarded = runs_in_users_pages && ![GUARD_MODULE, REROUTE_SCRIPT].contains(&name);
    if is_guarded { with_native_members(name, &code) } else { code }
}

/// Comments hold the types, and are over a quarter of what a page would download.
fn without_comments(script: &str) -> String {
    let allocator = Allocator::default();
    let mut code = String::with_capacity(script.len());
    let mut copied = 0;
    for comment in &Parser::new(&allocator, script, SourceType::mjs()).parse().program.comments {
        code.push_str(script[copied..comment.span.start as usize].trim_end_matches(' '));
        code.extend(comment.span.source_text(script).matches('\n'));
        copied = comment.span.end as usize;
        // Two words must not run together.
        if !script[copied..].starts_with(char::is_whitespace) {
            code.push(' ');
        }
    }
    code + &script[copied..]
}

/// In a form with `<input name="children">`, `form.children` is that input, and no script can switch that off. Any
/// element may be such a form, so each `x.children` becomes `$dom(x).children`, which is always the browser's own.
fn with_native_members(name: &str, script: &str) -> String {
    let allocator = Allocator::default();
    let mut guards = Guards::default();
    guards.visit_program(&Parser::new(&allocator, script, SourceType::mjs()).parse().program);
    if guards.insertions.is_empty() {
        return script.to_owned();
    }
    guards.insertions.sort_by_key(|&(at, _)| at);

    let to_root = "../".repeat(name.matches('/').count());
    let mut code = format!("import {{ $dom }} from '{to_root}{GUARD_MODULE}';");
    let mut copied = 0;
    for (at, text) in guards.insertions {
        code.extend([&script[copied..at as usize], text]);
        copied = at as usize;
    }
    code + &script[copied..]
}

#[derive(Default)]
struct Guards {
    insertions: Vec<(u32, &'static str)>,
}

impl Guards {
    fn wrap(&mut self, object: &Expression<'_>) {
        if may_be_a_node(object) {
            self.insertions.extend([(object.span().start, "$dom("), (object.span().end, ")")]);
        }
    }
}

impl<'a> Visit<'a> for Guards {
    fn visit_static_member_expression(&mut self, member: &StaticMemberExpression<'a>) {
        if DOM_MEMBERS.contains(member.property.name.as_str()) {
            self.wrap(&member.object);
            // The call ends an optional chain, so the rest must become one again.
            if !member.optional && is_optional(&member.object) {
                self.insertions.push((member.property.span.start - 1, "?"));
            }
        }
        walk::walk_static_member_expression(self, member);
    }

    fn visit_variable_declarator(&mut self, declarator: &VariableDeclarator<'a>) {
        if let (BindingPattern::ObjectPattern(pattern), Some(value)) = (&declarator.id, &declarator.init) {
            let mut names = pattern.properties.iter().filter_map(|property| property.key.static_name());
            if names.any(|name| DOM_MEMBERS.contains(name.as_ref())) {
                self.wrap(value);
            }
        }
        walk::walk_variable_declarator(self, declarator);
    }
}

fn may_be_a_node(object: &Expression<'_>) -> bool {
    match object {
        Expression::ThisExpression(_) | Expression::Super(_) => false,
        Expression::Identifier(identifier) => !identifier.name.starts_with(char::is_uppercase),
        _ => true,
    }
}

fn is_optional(link: &Expression<'_>) -> bool {
    match link {
        Expression::CallExpression(call) => call.optional || is_optional(&call.callee),
        _ => link.as_member_expression().is_some_and(|member| member.optional() || is_optional(member.object())),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_comments_leave_a_script() {
        let script = "/**\n * @type {T}\n */\nlet/* a */b = `/* c */ // d`; // é\nreturn /** e */ (/\\/*/);\n";
        let script = format!("function f() {{\n{script}}}");
        assert_eq!(without_comments(&script), "function f() {\n\n\n\nlet b = `/* c */ // d`;\nreturn (/\\/*/);\n}");
    }

    #[test]
    fn members_that_a_page_can_hide_are_read_natively() {
        for (written, sent) in [
            ("a.parentNode.id = 'é'.length", "$dom($dom(a).parentNode).id = 'é'.length"),
            ("a?.b().matches(c.id)", "$dom(a?.b())?.matches($dom(c).id)"),
            ("a?.children\n  .id", "$dom($dom(a)?.children)\n  ?.id"),
            ("const { id, x } = a.b", "const { id, x } = $dom(a.b)"),
            ("Promise.all([this.id, document.body])", "Promise.all([this.id, $dom(document).body])"),
        ] {
            let expected = format!("import {{ $dom }} from '../../common/wire/native.js';{sent}");
            assert_eq!(prepared("overlay/pick/a.js", written), expected);
            assert_eq!(prepared("board/a.js", written), written);
        }
    }
}
