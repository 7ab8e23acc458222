//! A rule that the page recorded, in the terms in which files are searched.

use std::collections::HashSet;

use crate::core::annotation::{CapturedRule, SheetKind, Styled};
use crate::core::source::styles::{longhands, selector};

pub struct Wanted<'a> {
    pub rule: &'a CapturedRule,
    pub keys: Vec<String>,
    /// The page left some of its selectors out.
    pub is_shortened: bool,
    pub winners: Vec<Winner<'a>>,
    /// The longhands of all its declarations, if the page listed them.
    pub properties: Option<HashSet<String>>,
}

pub struct Winner<'a> {
    pub property: &'a str,
    pub value: &'a str,
    pub longhands: Vec<String>,
    /// How many rules of its sheet have this selector and property, and how many of those are it or follow it.
    pub twins: usize,
    pub from_end: usize,
}

impl Winner<'_> {
    pub fn each_longhand(&self) -> impl Iterator<Item = Self> {
        self.longhands.iter().map(|longhand| Self { longhands: vec![longhand.clone()], ..*self })
    }
}

impl<'a> Wanted<'a> {
    pub fn new(rule: &'a CapturedRule, kind: SheetKind) -> Self {
        let winner = |(property, value): (&'a String, &'a String)| {
            let names = rule.only.get(property).map_or(std::slice::from_ref(property), Vec::as_slice);
            let (place, twins) =
                rule.twins.get(property).copied().filter(|(place, twins)| place < twins).unwrap_or((0, 1));
            let longhands = names.iter().flat_map(|name| longhands(name)).collect();
            Winner { property, value, longhands, twins, from_end: twins - place }
        };
        let all = |rest: &Vec<String>| rest.iter().chain(rule.won.keys()).flat_map(|name| longhands(name)).collect();
        let shortened = rule.selector.strip_suffix(", …");
        Self {
            rule,
            keys: selector::keys(if kind == SheetKind::Attribute { "&" } else { shortened.unwrap_or(&rule.selector) }),
            is_shortened: shortened.is_some(),
            winners: rule.won.iter().map(winner).collect(),
            properties: rule.rest.as_ref().map(all),
        }
    }

    /// Or one of its pseudo-elements.
    pub fn is_on_element(&self) -> bool {
        matches!(self.rule.on, None | Some(Styled::PseudoElement(_)))
    }
}
