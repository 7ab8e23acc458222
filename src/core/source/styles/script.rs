//! Finds the styles in a script, and the theme in Tailwind's configuration.

use std::collections::HashSet;

use oxc_allocator::Allocator;
use oxc_ast::ast::{
    CallExpression, Expression, IdentifierReference, JSXAttributeItem, JSXAttributeValue, JSXOpeningElement,
    ObjectProperty, StaticMemberExpression, TaggedTemplateExpression, VariableDeclarator,
};
use oxc_ast_visit::{Visit, walk};
use oxc_parser::Parser;
use oxc_span::{GetSpan, SourceType};

use super::definitions::Definitions;
use super::lines::Lines;
use super::object::{Objects, is_called, properties, text_of};
use super::sheet::{Attribute, Owner, Sheet, ThemeValue};
use super::syntax::{Node, Syntax};
use super::template::read_template;
use super::text::leading_name;
use crate::core::source::markup::nesting::with_room_for;

/// Most scripts have none of these, and need no parsing.
const SIGNS: [&str; 7] = ["style", "Style", "css`", "css(", "css=", "sx=", "Sx"];
const LIT_IMPORTS: [&str; 4] = ["from 'lit'", "from \"lit\"", "lit-element", "/lit@"];
const MAX_THEME_DEPTH: usize = 6;

#[derive(Default)]
pub struct Found {
    pub sheets: Vec<Sheet>,
    pub theme: Vec<ThemeValue>,
}

pub fn read(file: &Lines<'_>, dialect: SourceType, is_tailwind_config: bool) -> Found {
    if !is_tailwind_config && !SIGNS.iter().any(|sign| file.text.contains(sign)) {
        return Found::default();
    }
    let read = || {
        let allocator = Allocator::default();
        let parsed = Parser::new(&allocator, file.text, dialect).parse();
        let definitions = Definitions::of(&parsed.program);
        let objects = Objects { file, offset: 0, is_sx: false, definitions: Some(&definitions) };
        let mut finder = Finder {
            objects,
            is_tailwind_config,
            uses_lit: LIT_IMPORTS.iter().any(|name| file.text.contains(name)),
            name: String::new(),
            constants: Vec::new(),
            found: Found::default(),
        };
        finder.visit_program(&parsed.program);
        Ok(finder.finish())
    };
    with_room_for(file.text, read).unwrap_or_default()
}

struct Finder<'f> {
    objects: Objects<'f>,
    is_tailwind_config: bool,
    /// Whose `css` makes a whole sheet.
    uses_lit: bool,
    /// Of the variable whose value is being read.
    name: String,
    /// Objects that may hold styles.
    constants: Vec<Sheet>,
    found: Found,
}

impl Finder<'_> {
    fn finish(mut self) -> Found {
        let mentioned: HashSet<_> = self.found.sheets.iter().flat_map(|sheet| sheet.mentions.clone()).collect();
        let holds_styles = |name: &String| {
            let lower = name.to_ascii_lowercase();
            mentioned.contains(name) || lower.contains("style") || lower.ends_with("sx")
        };
        self.constants.retain(|sheet| matches!(&sheet.owner, Owner::Named(name) if holds_styles(name)));
        self.found.sheets.append(&mut self.constants);
        self.found
    }

    /// Who owns what a call or a tag with this start defines, if that is styles.
    fn owner_for(&self, callee: &Expression<'_>) -> Option<Owner> {
        let (name, rest) = leading_name(callee.span().source_text(self.objects.file.text));
        match name {
            "styled" if !rest.is_empty() => Some(Owner::Named(self.name.clone())),
            "css" if self.uses_lit => Some(Owner::Page { local: false }),
            "css" if rest.is_empty() => Some(Owner::Named(self.name.clone())),
            "createGlobalStyle" | "injectGlobal" => Some(Owner::Global),
            _ => None,
        }
    }

    fn add_constant(&mut self, name: String, value: &Expression<'_>) {
        let sheet = sheet(self.objects.read(value, 0), Owner::Named(name), |names| names.visit_expression(value));
        self.constants.push(sheet);
    }

    fn add_attribute(&mut self, owner: Owner, value: &Expression<'_>) {
        let is_sx = matches!(owner, Owner::Tag(_, Attribute::Sx));
        let nodes = Objects { is_sx, ..self.objects }.read(value, 0);
        let mut sheet = sheet(nodes, owner, |names| names.visit_expression(value));
        sheet.keys = keys_of(value);
        self.found.sheets.push(sheet);
    }

    fn add_theme(&mut self, path: &[String], property: &ObjectProperty<'_>) {
        let value = match property.value.get_inner_expression() {
            Expression::ObjectExpression(object) if path.len() < MAX_THEME_DEPTH => {
                for inner in properties(object) {
                    let Some(key) = inner.key.static_name() else { continue };
                    let step = (key != "extend").then(|| key.into_owned());
                    self.add_theme(&[path, step.as_slice()].concat(), inner);
                }
                return;
            }
            Expression::ArrayExpression(array) => array.elements.first().and_then(|first| first.as_expression()),
            value => Some(value),
        };
        let (Some(value), [section, path @ ..]) = (value, path) else { return };
        let file = self.objects.file;
        let value = if value.is_string_literal() { text_of(value) } else { value.span().source_text(file.text).into() };
        let line = file.line(property.span.start as usize);
        self.found.theme.push(ThemeValue { section: section.clone(), path: path.into(), value, line });
    }
}

impl<'a> Visit<'a> for Finder<'_> {
    fn visit_variable_declarator(&mut self, declarator: &VariableDeclarator<'a>) {
        let name = declarator.id.get_identifier_name().map(|name| name.to_string()).unwrap_or_default();
        if let Some(value) = &declarator.init
            && let Expression::ObjectExpression(object) = value.get_inner_expression()
        {
            self.add_constant(name.clone(), value);
            for member in properties(object).filter(|member| matches!(member.value, Expression::ObjectExpression(_))) {
                self.add_constant(format!("{name}.{}", member.key.static_name().unwrap_or_default()), &member.value);
            }
        }
        let outer = std::mem::replace(&mut self.name, name);
        walk::walk_variable_declarator(self, declarator);
        self.name = outer;
    }

    fn visit_tagged_template_expression(&mut self, tagged: &TaggedTemplateExpression<'a>) {
        let Some(owner) = self.owner_for(&tagged.tag) else { return };
        let nodes = read_template(self.objects.file, 0, &tagged.quasi);
        self.found.sheets.push(sheet(nodes, owner, |names| names.visit_tagged_template_expression(tagged)));
    }

    fn visit_call_expression(&mut self, call: &CallExpression<'a>) {
        let Some(owner) = self.owner_for(&call.callee) else { return walk::walk_call_expression(self, call) };
        let arguments = call.arguments.iter().filter_map(|argument| argument.as_expression());
        let nodes = arguments.flat_map(|argument| self.objects.read(argument, 0)).collect();
        self.found.sheets.push(sheet(nodes, owner, |names| names.visit_call_expression(call)));
    }

    fn visit_jsx_opening_element(&mut self, tag: &JSXOpeningElement<'a>) {
        let file = self.objects.file;
        let own = |kind| Owner::Tag(file.position(tag.span.start as usize), kind);
        for item in &tag.attributes {
            let JSXAttributeItem::Attribute(attribute) = item else { continue };
            let Some(JSXAttributeValue::ExpressionContainer(container)) = &attribute.value else { continue };
            let Some(value) = container.expression.as_expression() else { continue };
            match attribute.name.span().source_text(file.text) {
                "style" => self.add_attribute(own(Attribute::Style), value),
                "sx" => self.add_attribute(own(Attribute::Sx), value),
                "css" => self.add_attribute(own(Attribute::Css), value),
                "styles" if tag.name.span().source_text(file.text).starts_with("Global") => {
                    self.add_attribute(Owner::Global, value);
                }
                _ => self.visit_expression(value),
            }
        }
    }

    fn visit_object_property(&mut self, property: &ObjectProperty<'a>) {
        match property.value.get_inner_expression() {
            _ if self.is_tailwind_config && is_called(property, "theme") => self.add_theme(&[], property),
            Expression::ObjectExpression(slots) if is_called(property, "styleOverrides") => {
                let component = self.name.rsplit('.').next().unwrap_or_default();
                for slot in properties(slots) {
                    let owner = Owner::Theme(format!("{component}-{}", slot.key.static_name().unwrap_or_default()));
                    self.found.sheets.push(sheet(self.objects.read(&slot.value, 0), owner, |_| {}));
                }
            }
            _ => {
                let member = format!("{}.{}", self.name, property.key.static_name().unwrap_or_default());
                let outer = std::mem::replace(&mut self.name, member);
                walk::walk_object_property(self, property);
                self.name = outer;
            }
        }
    }
}

/// Of an object, or of those in a list.
fn keys_of(value: &Expression<'_>) -> Vec<String> {
    let parts = match value.get_inner_expression() {
        Expression::ArrayExpression(list) => list.elements.iter().filter_map(|part| part.as_expression()).collect(),
        one => vec![one],
    };
    let mut keys = Vec::new();
    for part in parts {
        let Expression::ObjectExpression(object) = part else { continue };
        keys.extend(properties(object).filter_map(|property| Some(property.key.static_name()?.into_owned())));
    }
    keys
}

fn sheet(nodes: Vec<Node>, owner: Owner, visit: impl FnOnce(&mut Mentions)) -> Sheet {
    let mut mentions = Mentions(Vec::new());
    visit(&mut mentions);
    mentions.0.sort_unstable();
    mentions.0.dedup();
    Sheet { mentions: mentions.0, ..Sheet::new(nodes, Syntax::Scss, owner) }
}

/// The variables that an expression reads, as `name` or `name.member`.
struct Mentions(Vec<String>);

impl<'a> Visit<'a> for Mentions {
    fn visit_identifier_reference(&mut self, identifier: &IdentifierReference<'a>) {
        self.0.push(identifier.name.to_string());
    }

    fn visit_static_member_expression(&mut self, member: &StaticMemberExpression<'a>) {
        match &member.object {
            Expression::Identifier(object) => self.0.push(format!("{}.{}", object.name, member.property.name)),
            object => self.visit_expression(object),
        }
    }
}
