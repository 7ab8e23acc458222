//! The files that a fix is likely to edit, so that no two agents are put on one.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::core::annotation::Styled;
use crate::core::locate::Anchor;
use crate::core::locate::origins::found::Found;

/// Empty when nothing is certain. Such a fix may go anywhere.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Footprint(BTreeSet<String>);

impl Footprint {
    /// From the origins of each of an annotation's elements.
    pub fn of(elements: &[Found]) -> Self {
        Self(elements.iter().flat_map(likely_places).map(|place| place.file.to_string()).collect())
    }

    /// Whether the two fixes may edit one file.
    pub fn meets(&self, other: &Self) -> bool {
        self.0.is_empty() || other.0.is_empty() || !self.0.is_disjoint(&other.0)
    }
}

/// Tokens and inherited rules are left out: nearly every element has the same ones, and few fixes go there.
fn likely_places(found: &Found) -> Vec<&Anchor> {
    let own_rules = found.rules.iter().filter(|rule| rule.on != Some(Styled::Ancestor));
    let declarations = own_rules.flat_map(|rule| &rule.declarations);

    let mut places = Vec::from_iter(&found.element);
    places.extend(found.within.iter().filter(|it| !it.unsure).map(|it| &it.at));
    places.extend(declarations.filter(|it| !it.unsure).filter_map(|it| it.at.as_ref()));
    places.extend(found.classes.iter().filter(|it| !it.unsure).map(|it| &it.at));
    places.extend(found.texts.iter().filter(|it| !it.unsure).map(|it| &it.at));
    places.extend(found.tried.iter().flatten().filter(|it| !it.unsure).map(|it| &it.at));
    places
}
