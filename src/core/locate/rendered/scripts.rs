//! Whether a script of the project may have made an element. On the page, that looks like one more turn of a loop.

use super::page::Shown;
use crate::core::source::{Maker, clue};

pub fn may_make(script: &Maker, shown: &Shown, parent: Option<&Shown>) -> bool {
    let mentions = |word: &String| script.words.binary_search(&clue(word)).is_ok();
    let is_named = |it: &Shown| it.classes.iter().chain(it.attributes.get("id").into_iter().flatten()).any(mentions);
    let is_named_by_tag = |it: &Shown| it.classes.is_empty() && !it.attributes.contains_key("id") && mentions(&it.tag);
    let names_parent = parent.is_some_and(is_named);
    let makes_tag = script.tags.contains(&clue(&shown.tag));
    match shown.classes.as_slice() {
        [] => (makes_tag || script.clones) && (names_parent || parent.is_some_and(is_named_by_tag)),
        classes => makes_tag && classes.iter().all(mentions) || script.clones && (names_parent || is_named(shown)),
    }
}
