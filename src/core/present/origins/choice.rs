//! Which origins to show when there is no room for all: what the comment names, then what is nearest the element.

use super::shape::Origins;
use crate::core::annotation::Styled;
use crate::core::base::json;
use crate::core::locate::origins::Topics;
use crate::core::locate::origins::found::{Declaration, Found, Rule};

/// In bytes of JSON.
pub const BUDGET: usize = 2_500;
/// Once something must be left out anyway, what the comment does not name fills only this share of the room, in percent.
const SHARE_OF_UNNAMED: usize = 75;
/// The highest rank of what the comment names, or what nearly every fix needs.
const NEEDED: u8 = 2;
/// After so many that do not fit, the rest is not tried.
const MAX_MISFITS: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Item {
    Within(usize),
    Text(usize),
    Classes(usize),
    Declaration { rule: usize, index: usize },
    Token(usize),
}

pub fn cut(found: &Found, comment: &str, budget: usize) -> Origins {
    let whole = Origins::of(found, 0);
    if json::size(&whole) <= budget {
        return whole;
    }
    let ranked = ranked(found, &Topics::of(comment));
    let shown = |chosen: &[Item]| Origins::of(&only(found, chosen), ranked.len() - chosen.len());
    let (mut chosen, mut misfits) = (Vec::new(), 0);
    for &(rank, item) in &ranked {
        chosen.push(item);
        let room = if rank <= NEEDED { budget } else { budget * SHARE_OF_UNNAMED / 100 };
        if json::size(&shown(&chosen)) > room {
            chosen.pop();
            misfits += 1;
        }
        if misfits == MAX_MISFITS {
            break;
        }
    }
    shown(&chosen)
}

/// Lowest rank first.
fn ranked(found: &Found, topics: &Topics) -> Vec<(u8, Item)> {
    let mut ranked = Vec::new();
    let by_place = |index: usize, first: u8, later: u8| if index < 2 { first } else { later };
    ranked.extend((0..found.within.len()).map(|index| (by_place(index, 1, 3), Item::Within(index))));
    ranked.extend((0..found.classes.len()).map(|index| (by_place(index, 1, 3), Item::Classes(index))));
    for (index, wording) in found.texts.iter().enumerate() {
        let rank = if topics.covers_text(&wording.text) { by_place(index, 0, 2) } else { by_place(index, 3, 6) };
        ranked.push((rank, Item::Text(index)));
    }

    // A token is as wanted as the most wanted of those that use it.
    let mut users = Vec::new();
    for (at, rule) in found.rules.iter().enumerate() {
        for (index, declaration) in rule.declarations.iter().enumerate() {
            let rank = rank_of(declaration, rule, topics);
            users.push((rank, declaration.text.as_str()));
            ranked.push((rank, Item::Declaration { rule: at, index }));
        }
    }
    for (index, token) in found.tokens.iter().enumerate() {
        let of_users = users.iter().filter(|(_, text)| text.contains(&token.name)).map(|(rank, _)| *rank).min();
        let is_colour =
            token.value.starts_with(['#']) || ["rgb", "hsl", "okl"].iter().any(|kind| token.value.starts_with(kind));
        let is_named = topics.covers(&token.name) || is_colour && topics.covers("color");
        let rank = of_users.unwrap_or(u8::MAX).min(if is_named { NEEDED } else { 6 });
        users.push((rank, &token.value));
        ranked.push((rank, Item::Token(index)));
    }
    ranked.sort_unstable();
    ranked
}

fn rank_of(declaration: &Declaration, rule: &Rule, topics: &Topics) -> u8 {
    let is_state_named = rule.when.as_deref().is_some_and(|state| topics.names(state));
    let is_named = topics.covers(&declaration.property) || is_state_named;
    let rank = match (&rule.on, is_named) {
        (Some(Styled::Parent | Styled::Ancestor), true) => 1,
        (Some(Styled::Container), _) => NEEDED,
        (_, true) => 0,
        (Some(Styled::Parent), false) => 5,
        (Some(Styled::Ancestor), false) => 7,
        (None, false) if rule.when.is_none() => 4,
        (_, false) => 6,
    };
    // Nobody edits a library.
    rank + if declaration.at.is_none() { 4 } else { 0 }
}

fn only(found: &Found, chosen: &[Item]) -> Found {
    fn kept<T: Clone>(all: &[T], chosen: &[Item], item: impl Fn(usize) -> Item) -> Vec<T> {
        all.iter().enumerate().filter(|(index, _)| chosen.contains(&item(*index))).map(|(_, it)| it.clone()).collect()
    }
    let rules = found.rules.iter().enumerate().map(|(rule, whole)| Rule {
        declarations: kept(&whole.declarations, chosen, |index| Item::Declaration { rule, index }),
        ..whole.clone()
    });
    Found {
        within: kept(&found.within, chosen, Item::Within),
        rules: rules.collect(),
        tokens: kept(&found.tokens, chosen, Item::Token),
        classes: kept(&found.classes, chosen, Item::Classes),
        texts: kept(&found.texts, chosen, Item::Text),
        ..Found::default()
    }
}
