//! For each value that was tried, the one line that gave the old value.

use super::found::{Origin, Styles, Written};
use super::style;
use super::written::{Surroundings, classes, texts};
use crate::core::annotation::{CapturedTry, Styled};
use crate::core::locate::anchor::Anchor;

pub fn resolve(around: &Surroundings<'_>) -> Vec<Option<Origin>> {
    around.subject.captured.tried().iter().map(|tried| origin_of(around, tried.as_ref()?)).collect()
}

fn origin_of(around: &Surroundings<'_>, tried: &CapturedTry) -> Option<Origin> {
    let own = |at: Anchor, written, unsure| Origin { at, written, is_inherited: false, matches: None, unsure };
    if let Some(words) = &tried.words {
        return texts::resolve_one(around, words).map(|found| own(found.at, Written::Text(found.text), found.unsure));
    }
    let cascade = tried.cascade();
    let is_doubted = cascade.rules.iter().any(|rule| rule.unsure);
    let Styles { rules, utilities, .. } = style::resolve(around.subject, cascade);
    if let [class] = &utilities[..] {
        let found = classes::resolve(around, &utilities).into_iter().next()?;
        return Some(own(found.at, Written::Class(class.clone()), found.unsure || is_doubted));
    }
    let mut all = rules.iter().flat_map(|rule| rule.declarations.iter().map(move |declaration| (rule, declaration)));
    let (rule, declaration) = all.next()?;
    Some(Origin {
        is_inherited: rule.on == Some(Styled::Ancestor),
        matches: rule.matches,
        ..own(
            declaration.at.clone()?,
            Written::Declaration(declaration.text.clone()),
            declaration.unsure || all.next().is_some(),
        )
    })
}
