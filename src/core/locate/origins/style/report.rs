//! Collects what was found into rules, tokens and utilities.

use super::search::Hit;
use super::theme::ThemeEntry;
use super::wanted::Winner;
use crate::core::annotation::CapturedRule;
use crate::core::base::{Position, text};
use crate::core::locate::anchor::Anchor;
use crate::core::locate::origins::found::{Declaration, Rule, Styles, Token};
use crate::core::source::styles::StyleFile;
use crate::core::source::styles::text::{is_name_part, split_pair, unquoted};

const MAX_SELECTOR: usize = 120;

#[derive(Default)]
pub struct Report {
    pub styles: Styles,
}

impl Report {
    pub fn add_hit(&mut self, recorded: &CapturedRule, hit: &Hit) {
        let Hit { declared, selector, is_sure } = hit;
        let declaration = Declaration {
            at: Some(anchor(&declared.file, declared.line)),
            property: declared.property.clone(),
            text: declared.written.clone(),
            unsure: !is_sure,
        };
        self.add(heading(recorded, selector, None), declaration);
    }

    pub fn add_library(&mut self, recorded: &CapturedRule, library: &str, winner: &Winner<'_>, is_sure: bool) {
        let text = format!("{}: {}", winner.property, winner.value);
        let declaration = Declaration { at: None, property: winner.property.into(), text, unsure: !is_sure };
        self.add(heading(recorded, &recorded.selector, Some(library)), declaration);
    }

    pub fn add_definition(&mut self, Hit { declared, is_sure, .. }: &Hit) {
        let value = split_pair(&declared.written).map_or("", |(_, value)| value);
        // A script's value stands in quotes that are not part of it.
        let value = if declared.written.starts_with("--") { value } else { unquoted(value) };
        let at = anchor(&declared.file, declared.line);
        self.add_token(Token { at, name: declared.property.clone(), value: value.into(), unsure: !is_sure });
    }

    pub fn add_theme(&mut self, entry: &ThemeEntry, is_sure: bool) {
        let at = anchor(&entry.file, entry.line);
        self.add_token(Token { at, name: entry.name.clone(), value: entry.value.clone(), unsure: !is_sure });
    }

    /// Whether a line that was found names this custom property.
    pub fn uses(&self, name: &str) -> bool {
        let declarations = self.styles.rules.iter().flat_map(|rule| &rule.declarations).map(|one| &one.text);
        let mut texts = declarations.chain(self.styles.tokens.iter().map(|token| &token.value));
        texts.any(|text| text.split(|letter| !is_name_part(letter)).any(|word| word == name))
    }

    fn add_token(&mut self, token: Token) {
        if !self.styles.tokens.iter().any(|known| known.at == token.at && known.name == token.name) {
            self.styles.tokens.push(token);
        }
    }

    fn add(&mut self, heading: Rule, declaration: Declaration) {
        let rules = &mut self.styles.rules;
        let is_same = |rule: &Rule| {
            (&rule.selector, &rule.library, &rule.on, &rule.when, rule.matches)
                == (&heading.selector, &heading.library, &heading.on, &heading.when, heading.matches)
        };
        let index = rules.iter().position(is_same).unwrap_or(rules.len());
        rules.extend((index == rules.len()).then_some(heading));

        let declarations = &mut rules[index].declarations;
        match declarations.iter_mut().find(|known| known.at == declaration.at && known.text == declaration.text) {
            Some(known) => known.unsure &= declaration.unsure,
            None => declarations.push(declaration),
        }
        declarations.sort_by_key(|one| one.at.as_ref().map(|at| at.position.line));
    }
}

fn heading(recorded: &CapturedRule, selector: &str, library: Option<&str>) -> Rule {
    Rule {
        selector: text::abridged(selector, MAX_SELECTOR),
        library: library.map(str::to_owned),
        on: recorded.on.clone(),
        when: recorded.when.clone(),
        matches: recorded.matches.filter(|count| *count > 1),
        declarations: Vec::new(),
    }
}

fn anchor(file: &StyleFile, line: u32) -> Anchor {
    Anchor { file: file.path.clone(), copy: file.hash, position: Position { line, column: 0 }, component: None }
}
