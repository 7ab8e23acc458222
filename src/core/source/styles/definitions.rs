//! The constants at the top level of a script.

use std::cell::Cell;
use std::collections::HashMap;

use oxc_ast::ast::{Declaration, Expression, Program, Statement};

/// Each use copies what it names.
const MOST_USES: usize = 200;

pub struct Definitions<'a> {
    by_name: HashMap<&'a str, &'a Expression<'a>>,
    uses: Cell<usize>,
}

impl<'a> Definitions<'a> {
    pub fn of(program: &'a Program<'a>) -> Self {
        let declaration = |statement: &'a Statement<'a>| match statement {
            Statement::ExportDeclaration(export) => Some(&export.declaration),
            other => other.as_declaration(),
        };
        let mut by_name = HashMap::new();
        for declared in program.body.iter().filter_map(declaration) {
            let Declaration::VariableDeclaration(variables) = declared else { continue };
            let named = variables.declarations.iter();
            by_name.extend(named.filter_map(|one| Some((one.id.get_identifier_name()?.as_str(), one.init.as_ref()?))));
        }
        Self { by_name, uses: Cell::new(0) }
    }

    /// For `name` or `name()`.
    pub fn behind(&self, expression: &Expression<'_>) -> Option<&'a Expression<'a>> {
        let named = if let Expression::CallExpression(call) = expression { &call.callee } else { expression };
        let defined = self.by_name.get(named.get_identifier_reference()?.name.as_str())?;
        (self.uses.replace(self.uses.get() + 1) < MOST_USES).then_some(defined)
    }
}
