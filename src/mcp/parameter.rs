//! A tool's parameter. Its schema and its check come from one description, so they cannot disagree.
//!
//! Schemas are written out, because derived ones use `$ref` and type lists, which some clients refuse.

use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::core::base::check::Field;

/// What a tool takes. Its fields are the parameters' values, read once they have passed their checks.
pub trait Input: DeserializeOwned + Send + 'static {
    const PARAMETERS: &[Parameter];
}

#[derive(Clone, Copy)]
pub enum Kind {
    Text {
        min: usize,
        max: usize,
    },
    Integer {
        min: u64,
        max: u64,
    },
    Boolean,
    OneOf(&'static [&'static str]),
    /// Declared as a list. One name alone is taken too.
    SomeOf(&'static [&'static str]),
    Texts {
        max: usize,
    },
}

#[derive(Clone, Copy)]
pub struct Parameter {
    pub name: &'static str,
    pub is_required: bool,
    kind: Kind,
    /// Empty when the name says it all: every byte of a schema costs each conversation.
    description: &'static str,
}

impl Parameter {
    pub const fn required(name: &'static str, kind: Kind, description: &'static str) -> Self {
        Self { name, is_required: true, kind, description }
    }

    pub const fn optional(name: &'static str, kind: Kind, description: &'static str) -> Self {
        Self { name, is_required: false, kind, description }
    }

    pub fn schema(&self) -> Value {
        let mut schema = match self.kind {
            Kind::Text { .. } => json!({ "type": "string" }),
            Kind::Integer { min, max } if max > 1_000 => json!({ "type": "integer", "minimum": min }),
            Kind::Integer { min, max } => json!({ "type": "integer", "minimum": min, "maximum": max }),
            Kind::Boolean => json!({ "type": "boolean" }),
            Kind::OneOf(names) => json!({ "type": "string", "enum": names }),
            Kind::SomeOf(names) => json!({ "type": "array", "items": { "type": "string", "enum": names } }),
            Kind::Texts { .. } => json!({ "type": "array", "items": { "type": "string" } }),
        };
        if !self.description.is_empty() {
            schema["description"] = self.description.into();
        }
        schema
    }

    pub fn check(&self, arguments: &mut Field<'_>) {
        let mut field = if self.is_required { arguments.key(self.name) } else { arguments.optional(self.name) };
        match self.kind {
            Kind::Text { min, max } => field.text(min, max),
            Kind::Integer { min, max } => field.integer(min, max),
            Kind::Boolean => drop(field.satisfies("true or false", Value::is_boolean)),
            Kind::OneOf(names) => field.one_of(names),
            Kind::SomeOf(names) => field.one_or_more_of(names),
            Kind::Texts { max } => field.list(0, max, |item| item.text(0, 1_024)),
        }
    }
}
