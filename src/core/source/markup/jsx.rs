//! JSX and TSX, read by oxc.

use std::ops::Range;
use std::sync::Arc;

use oxc_allocator::Allocator;
use oxc_ast::ast::{
    Class, ExportDefaultDeclaration, Expression, Function, ImportDeclaration, JSXAttribute, JSXAttributeValue,
    JSXElement, JSXElementName, JSXText, StaticMemberExpression, StringLiteral, TaggedTemplateExpression,
    TemplateElement, TemplateLiteral, VariableDeclarator,
};
use oxc_ast_visit::{Visit, walk};
use oxc_parser::Parser;
use oxc_span::{GetSpan, SourceType, Span};
use oxc_syntax::scope::ScopeFlags;

use super::element::Kind;
use super::outline::{Outline, StartTag};
use super::scan::{Nest, Pieces};
use super::{literal, nesting, tags};
use crate::core::base::Result;
use crate::core::source::skip::Skip;

/// Packages whose lower-case tags are not DOM, though some share a name with it.
const OTHER_RENDERERS: [&str; 5] = ["@react-three/", "react-three-fiber", "@opentui/", "@lynx-js/", "react-blessed"];
const THREE_JS_NAMESAKES: [&str; 4] = ["audio", "line", "path", "source"];
const DOM_ATTRIBUTES: [&str; 11] =
    ["class", "className", "controls", "d", "src", "srcSet", "srcset", "x1", "x2", "y1", "y2"];

/// A script and where it begins in its file.
pub struct Script<'a> {
    pub text: &'a str,
    pub offset: usize,
    pub dialect: SourceType,
}

/// `default_name` names a component that is exported without one.
pub fn read(script: &Script<'_>, default_name: &str, outline: &mut Outline<'_>) -> Result<(), Skip> {
    nesting::with_room_for(script.text, || {
        let allocator = Allocator::default();
        let parsed = Parser::new(&allocator, script.text, script.dialect).parse();
        if parsed.panicked || !parsed.diagnostics.is_empty() {
            return Err(Skip::Syntax);
        }
        let mut reader = Reader {
            script,
            default_name,
            outline,
            in_class_list: false,
            has_other_renderer: false,
            ambiguous: Vec::new(),
            lit_tags: Vec::new(),
            outcome: Ok(()),
        };
        reader.visit_program(&parsed.program);
        if reader.has_other_renderer {
            reader.ambiguous.iter().for_each(|&number| reader.outline.disown(number));
        }
        reader.outcome
    })
}

struct Reader<'r, 'text> {
    script: &'r Script<'r>,
    default_name: &'r str,
    outline: &'r mut Outline<'text>,
    in_class_list: bool,
    has_other_renderer: bool,
    /// Elements such as `<path>` and `<audio>`, which are DOM unless this file draws with something else.
    ambiguous: Vec<usize>,
    lit_tags: Vec<String>,
    outcome: Result<(), Skip>,
}

impl<'r> Reader<'r, '_> {
    fn range(&self, span: Span) -> Range<usize> {
        self.script.offset + span.start as usize..self.script.offset + span.end as usize
    }

    fn spelling(&self, span: Span) -> &'r str {
        span.source_text(self.script.text)
    }

    fn within(&mut self, name: Option<&str>, visit: impl FnOnce(&mut Self)) {
        let Some(name) = name.filter(|name| name.starts_with(char::is_uppercase)) else {
            return visit(self);
        };
        let outer = self.outline.component.replace(Arc::from(name));
        visit(self);
        self.outline.component = outer;
    }

    fn open(&mut self, element: &JSXElement<'_>) -> Result<(), Skip> {
        let tag = &element.opening_element;
        let name = self.spelling(tag.name.span());
        let is_in_dom = self.is_in_dom();
        let attributes = tag.attributes.iter().filter_map(|item| Some(self.spelling(item.as_attribute()?.name.span())));
        let kind = match tag.name {
            JSXElementName::Identifier(_) if may_be_three_js(name, attributes, is_in_dom) => Kind::Other,
            JSXElementName::Identifier(_) if tags::is_dom(name) || name.contains('-') => Kind::Dom,
            JSXElementName::Identifier(_) | JSXElementName::NamespacedName(_) => Kind::Other,
            _ => Kind::Usage,
        };
        let is_foreign = kind == Kind::Other && !tags::is_dom(name) && !tags::is_metadata(name) && name != "slot";
        self.has_other_renderer |= is_foreign && !is_in_dom;

        let name_end = self.range(tag.type_arguments.as_ref().map_or(tag.name.span(), |types| types.span)).end;
        let number = self.outline.open(StartTag { name, kind, span: self.range(tag.span), name_end })?;
        if !is_in_dom && is_ambiguous(name) {
            self.ambiguous.push(number);
        }
        Ok(())
    }

    /// Whether the next element is surely inside DOM. Any component between may start another renderer, as `<Canvas>`
    /// does, except among the shapes of an `<svg>`.
    fn is_in_dom(&self) -> bool {
        let around = || self.outline.open_tags().rev();
        let drawing = around().find(|open| matches!(*open, "svg" | "g" | "foreignObject"));
        drawing.is_some_and(|open| open != "foreignObject")
            || around().find(|open| !is_ambiguous(open)).is_some_and(tags::is_dom)
    }

    /// A hole may hold further templates, whose elements are inside the one that is open there.
    fn lit_template(&mut self, template: &TemplateLiteral<'_>) -> Result<(), Skip> {
        let (text, span) = (literal::without_holes(template, self.script.text), self.range(template.span.shrink(1)));
        let (mut pieces, mut nest) = (Pieces::of(&text, 0), Nest::at(span.start));
        let mut holes = template.expressions.iter().peekable();
        while let Some(piece) = pieces.next() {
            nest.add(&piece, self.outline)?;
            while let Some(hole) = holes.next_if(|hole| self.range(hole.span()).start < span.start + pieces.at()) {
                self.visit_expression(hole);
            }
        }
        nest.finish(span.end, self.outline);
        self.outcome
    }

    fn angular_template(&mut self, span: Span) -> Result<(), Skip> {
        let (text, span) = (self.spelling(span), self.range(span));
        let mut nest = Nest::unstamped(span.start);
        Pieces::of(text, 0).try_for_each(|piece| nest.add(&piece, self.outline))?;
        nest.finish(span.end, self.outline);
        Ok(())
    }

    fn class_names(&mut self, names: &str) {
        if self.in_class_list {
            self.outline.attribute("class", names);
        }
    }
}

fn is_ambiguous(tag: &str) -> bool {
    tags::is_svg(tag) || THREE_JS_NAMESAKES.contains(&tag)
}

/// A stamp empties a three.js scene, and such a tag's file need hold nothing else that gives it away. So the tag is DOM
/// only by its place, or by an attribute that three.js lacks.
fn may_be_three_js<'a>(tag: &str, attributes: impl Iterator<Item = &'a str> + Clone, is_in_dom: bool) -> bool {
    let has_any = |names: &[&str]| attributes.clone().any(|name| names.contains(&name));
    THREE_JS_NAMESAKES.contains(&tag) && (has_any(&["args", "attach"]) || !is_in_dom && !has_any(&DOM_ATTRIBUTES))
}

impl<'a> Visit<'a> for Reader<'_, '_> {
    fn visit_jsx_element(&mut self, element: &JSXElement<'a>) {
        self.outcome = self.outcome.and_then(|()| self.open(element));
        if self.outcome.is_ok() {
            walk::walk_jsx_element(self, element);
            let end_tag = element.closing_element.as_ref().map_or(Span::empty(element.span.end), |tag| tag.span);
            self.outline.close(self.range(end_tag));
        }
    }

    fn visit_jsx_attribute(&mut self, attribute: &JSXAttribute<'a>) {
        let name = self.spelling(attribute.name.span());
        if let Some(JSXAttributeValue::StringLiteral(value)) = &attribute.value {
            return self.outline.attribute(name, &value.value);
        }
        let outer = std::mem::replace(&mut self.in_class_list, matches!(name, "class" | "className"));
        walk::walk_jsx_attribute(self, attribute);
        self.in_class_list = outer;
    }

    fn visit_tagged_template_expression(&mut self, tagged: &TaggedTemplateExpression<'a>) {
        if self.lit_tags.iter().any(|tag| tagged.tag.is_specific_id(tag)) {
            self.outcome = self.outcome.and_then(|()| self.lit_template(&tagged.quasi));
        } else {
            walk::walk_tagged_template_expression(self, tagged);
        }
    }

    fn visit_jsx_text(&mut self, text: &JSXText<'a>) {
        self.outline.text(&text.value);
    }

    fn visit_string_literal(&mut self, literal: &StringLiteral<'a>) {
        self.class_names(&literal.value);
    }

    fn visit_template_element(&mut self, part: &TemplateElement<'a>) {
        self.class_names(&part.value.raw);
    }

    /// `styles.card` names a class of a CSS module.
    fn visit_static_member_expression(&mut self, member: &StaticMemberExpression<'a>) {
        self.class_names(&member.property.name);
        walk::walk_static_member_expression(self, member);
    }

    fn visit_import_declaration(&mut self, import: &ImportDeclaration<'a>) {
        self.lit_tags.extend(literal::lit_tags(import).map(str::to_owned));
        self.has_other_renderer |= OTHER_RENDERERS.iter().any(|package| import.source.value.starts_with(package));
    }

    fn visit_function(&mut self, function: &Function<'a>, flags: ScopeFlags) {
        let name = function.id.as_ref().map(|id| id.name.as_str());
        self.within(name, |reader| walk::walk_function(reader, function, flags));
    }

    fn visit_class(&mut self, class: &Class<'a>) {
        self.within(class.id.as_ref().map(|id| id.name.as_str()), |reader| {
            if let Some(template) = literal::component_option(class, "template") {
                reader.outcome = reader.outcome.and_then(|()| reader.angular_template(template));
            }
            walk::walk_class(reader, class);
        });
    }

    fn visit_variable_declarator(&mut self, variable: &VariableDeclarator<'a>) {
        let value = variable.init.as_ref().map(Expression::get_inner_expression);
        // A call stands for wrappers such as `memo` and `forwardRef`.
        let is_callable = value.is_some_and(|value| value.is_function() || value.is_call_expression());
        let name = variable.id.get_binding_identifier().filter(|_| is_callable).map(|id| id.name.as_str());
        self.within(name, |reader| walk::walk_variable_declarator(reader, variable));
    }

    fn visit_export_default_declaration(&mut self, export: &ExportDefaultDeclaration<'a>) {
        self.within(Some(self.default_name), |reader| walk::walk_export_default_declaration(reader, export));
    }
}
