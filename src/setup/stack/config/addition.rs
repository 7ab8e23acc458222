//! Adds the import and the call, in the file's own style.

use oxc_ast::ast::{ArrayExpression, Expression, ObjectExpression, Program, Statement};
use oxc_span::{GetSpan, Span};

use super::splice::{NAME, Splice, edit, imported};
use crate::core::base::text::BOM;
use crate::setup::stack::bundler::Hook;
use crate::setup::stack::shim;

/// How many names, calls and functions may stand between the export and its object.
const MAX_HOPS: usize = 8;

/// `None` when the config is too unusual to edit.
pub fn add(text: &str, hook: Hook) -> Option<String> {
    edit(text, |program| {
        let config = Config { text, program, newline: if text.contains("\r\n") { "\r\n" } else { "\n" } };
        let (statement, exported) = program.body.iter().find_map(|it| Some((it, config.export_in(it)?)))?;
        let call = match hook {
            Hook::List(keys) => config.extend(config.object_behind(exported)?, keys)?,
            Hook::Wrapper => Splice(exported.span(), format!("{NAME}({})", exported.span().source_text(text))),
        };
        let import = (!text.contains(shim::FILE)).then(|| config.import(statement));
        Some(import.into_iter().chain([call]).collect())
    })
}

struct Config<'p, 'a> {
    text: &'p str,
    program: &'p Program<'a>,
    newline: &'static str,
}

impl<'p, 'a> Config<'p, 'a> {
    fn export_in(&self, statement: &'p Statement<'a>) -> Option<&'p Expression<'a>> {
        match statement {
            Statement::ExportDefaultDeclaration(export) => export.declaration.as_expression(),
            Statement::ExpressionStatement(statement) => match &statement.expression {
                Expression::AssignmentExpression(it) if it.left.span().source_text(self.text) == "module.exports" => {
                    Some(&it.right)
                }
                _ => None,
            },
            _ => None,
        }
    }

    fn object_behind(&self, mut value: &'p Expression<'a>) -> Option<&'p ObjectExpression<'a>> {
        let mut scope = self.program.body.as_slice();
        for _ in 0..MAX_HOPS {
            value = match value.get_inner_expression() {
                Expression::ObjectExpression(object) => return Some(object),
                Expression::Identifier(name) => declared(scope, &name.name)?,
                Expression::CallExpression(call) if call.callee_name()?.starts_with("define") => {
                    call.arguments.first()?.as_expression()?
                }
                Expression::ArrowFunctionExpression(arrow) => match arrow.get_function_body() {
                    None => arrow.get_expression()?,
                    Some(body) => {
                        scope = &body.statements;
                        sole_result(scope)?
                    }
                },
                _ => return None,
            };
        }
        None
    }

    /// Adds the call to the list under `keys`, making what is missing of them.
    fn extend(&self, object: &ObjectExpression<'_>, keys: &[&str]) -> Option<Splice> {
        let (key, inner_keys) = keys.split_first()?;
        let is_it =
            |at: &usize| object.properties[*at].as_property().is_some_and(|it| it.key.is_specific_static_name(key));
        let found = (0..object.properties.len()).rfind(is_it);
        // A spread could replace the list, or lose its own to a new one.
        if object.properties[found.unwrap_or(0)..].iter().any(|member| member.is_spread()) {
            return None;
        }
        let Some(at) = found else {
            let nested = inner_keys.iter().rfold(format!("[{NAME}()]"), |value, key| format!("{{ {key}: {value} }}"));
            let member = format!("{key}: {nested}");
            return Some(match object.properties.last() {
                Some(last) => self.after(last.span(), &member),
                None => Splice(inside(object.span), format!("{0}  {member},{0}", self.newline)),
            });
        };
        match (object.properties[at].as_property()?.value.get_inner_expression(), inner_keys) {
            (Expression::ArrayExpression(list), []) => Some(self.append_call(list)),
            (Expression::ObjectExpression(inner), [_, ..]) => self.extend(inner, inner_keys),
            _ => None,
        }
    }

    fn append_call(&self, list: &ArrayExpression<'_>) -> Splice {
        let call = format!("{NAME}()");
        match list.elements.last() {
            Some(last) => self.after(last.span(), &call),
            None => Splice(inside(list.span), call),
        }
    }

    /// A new last item, on a line of its own if `last` has one.
    fn after(&self, last: Span, item: &str) -> Splice {
        let indent = self.text[..last.start as usize].rsplit('\n').next().unwrap_or_default();
        if !indent.trim().is_empty() {
            return Splice(Span::empty(last.end), format!(", {item}"));
        }
        let line = format!("{}{indent}{item}", self.newline);
        let rest = self.rest_of_line(last.end);
        match rest.strip_prefix(',').filter(|after| is_blank_or_comment(after)) {
            Some(_) => Splice(Span::empty(last.end + rest.len() as u32), format!("{line},")),
            None => Splice(Span::empty(last.end), format!(",{line}")),
        }
    }

    /// After the imports that the file opens with, or else first.
    fn import(&self, export: &Statement<'_>) -> Splice {
        let Self { text, newline, .. } = self;
        let last = self.program.body.iter().map_while(|it| Some((it.span(), imported(it)?.span))).last();
        let quote = if last.is_some_and(|(_, module)| module.source_text(text).starts_with('"')) { '"' } else { '\'' };
        let module = format!("{quote}./{}{quote}", shim::FILE);
        let end = if last.map_or(export.span(), |(span, _)| span).source_text(text).ends_with(';') { ";" } else { "" };
        let line = match export {
            Statement::ExportDefaultDeclaration(_) => format!("import {{ {NAME} }} from {module}{end}"),
            _ => format!("const {{ {NAME} }} = require({module}){end}"),
        };
        match last.map(|(span, _)| span.end).or(self.program.directives.last().map(|it| it.span.end)) {
            Some(at) => {
                let comment = Some(self.rest_of_line(at)).filter(|rest| is_blank_or_comment(rest)).unwrap_or_default();
                Splice(Span::empty(at + comment.len() as u32), format!("{newline}{line}"))
            }
            None => {
                // TypeScript heeds `// @ts-check` and its like only at the very top.
                let body = text.trim_start_matches(BOM);
                let is_pragma = |line: &&str| line.starts_with("// @ts-") || line.starts_with("///");
                let pragmas: usize = body.split_inclusive('\n').take_while(is_pragma).map(str::len).sum();
                Splice(Span::empty((text.len() - body.len() + pragmas) as u32), format!("{line}{newline}{newline}"))
            }
        }
    }

    fn rest_of_line(&self, from: u32) -> &str {
        self.text[from as usize..].lines().next().unwrap_or_default()
    }
}

/// Just after the opening bracket.
fn inside(brackets: Span) -> Span {
    Span::empty(brackets.start + 1)
}

fn is_blank_or_comment(text: &str) -> bool {
    text.trim().is_empty() || text.trim_start().starts_with("//")
}

fn declared<'p, 'a>(scope: &'p [Statement<'a>], name: &str) -> Option<&'p Expression<'a>> {
    let constants = scope.iter().filter_map(|statement| match statement {
        Statement::VariableDeclaration(declaration) if declaration.kind.is_const() => Some(&declaration.declarations),
        _ => None,
    });
    constants.flatten().find(|it| it.id.get_identifier_name().is_some_and(|own| own == name))?.init.as_ref()
}

/// What a function returns, if it has no branch that could return something else.
fn sole_result<'p, 'a>(body: &'p [Statement<'a>]) -> Option<&'p Expression<'a>> {
    let is_plain =
        |it: &Statement<'_>| matches!(it, Statement::VariableDeclaration(_) | Statement::ExpressionStatement(_));
    match body.iter().find(|statement| !is_plain(statement))? {
        Statement::ReturnStatement(statement) => statement.argument.as_ref(),
        _ => None,
    }
}
