//! Markup in a script's strings: Lit's `html` templates, and Angular's inline ones.

use oxc_ast::ast::{
    Class, Expression, ImportDeclaration, ImportDeclarationSpecifier, ObjectExpression, TemplateLiteral,
};
use oxc_span::{GetSpan, Span};

const LIT_PACKAGES: [&str; 3] = ["lit", "lit-html", "lit-element"];

/// Whether a script is worth parsing for them.
pub fn may_be_in(script: &str) -> bool {
    script.contains("@Component") || script.contains("'lit") || script.contains("\"lit")
}

/// What the file calls Lit's tags. Another library's `html` may make something that a stamp would harm.
pub fn lit_tags<'i>(import: &'i ImportDeclaration<'_>) -> impl Iterator<Item = &'i str> {
    let is_lit = import.source.value.split('/').next().is_some_and(|package| LIT_PACKAGES.contains(&package));
    import.specifiers.iter().flatten().filter_map(move |specifier| match specifier {
        ImportDeclarationSpecifier::ImportSpecifier(it) if is_lit => {
            matches!(it.imported.name().as_str(), "html" | "svg").then(|| it.local.name.as_str())
        }
        _ => None,
    })
}

/// The text between the backticks, with a NUL for each byte of a `${…}`.
pub fn without_holes(template: &TemplateLiteral<'_>, script: &str) -> String {
    let (mut text, mut at) = (String::new(), template.span.start + 1);
    for part in &template.quasis {
        text.extend(std::iter::repeat_n('\0', part.span.start.saturating_sub(at) as usize));
        text.push_str(part.span.source_text(script));
        at = part.span.end;
    }
    text
}

/// What stands between the quotes of a string in a class's `@Component({…})`.
pub fn component_option(class: &Class<'_>, key: &str) -> Option<Span> {
    let options = class.decorators.iter().find_map(|decorator| component_options(&decorator.expression))?;
    let mut properties = options.properties.iter().filter_map(|member| member.as_property());
    match &properties.find(|property| property.key.is_specific_static_name(key))?.value {
        Expression::TemplateLiteral(it) if !it.expressions.is_empty() => None,
        value @ (Expression::TemplateLiteral(_) | Expression::StringLiteral(_)) => Some(value.span().shrink(1)),
        _ => None,
    }
}

fn component_options<'e, 'a>(decorator: &'e Expression<'a>) -> Option<&'e ObjectExpression<'a>> {
    let Expression::CallExpression(call) = decorator else { return None };
    match call.arguments.first()?.as_expression()? {
        Expression::ObjectExpression(options) if call.callee.is_specific_id("Component") => Some(options),
        _ => None,
    }
}
