//! Whether code asks for a translation by its key.

use std::collections::HashSet;

use crate::core::source::strings::{HOLE, Literal, Role};

/// Suffixes that a library adds to the key that the code names.
const FORMS: [&str; 8] = ["zero", "one", "two", "few", "many", "other", "plural", "message"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mention {
    /// Its last part alone, as under a namespace.
    Part,
    Whole,
}

/// What some code spells out that could be a key.
#[derive(Default)]
pub struct Mentions(HashSet<String>);

impl Mentions {
    pub fn add(&mut self, literal: &Literal) {
        // `id="save"` is a coincidence, and `id="cart.save"` is not.
        let could_be_key = match literal.role {
            Role::Bound | Role::Value => true,
            Role::Attribute => literal.text.contains('.'),
            Role::Text | Role::Key => false,
        };
        if could_be_key {
            let is_namespaced = !literal.text.contains(' ');
            let key = literal.text.rsplit_once(':').filter(|_| is_namespaced).map_or(&*literal.text, |(_, key)| key);
            self.0.insert(key.trim_start_matches('.').to_owned());
        }
    }

    pub fn of(&self, key: &str) -> Option<Mention> {
        let without_form = key.rsplit_once(['_', '.']).filter(|(_, form)| FORMS.contains(form)).map(|(stem, _)| stem);
        [key].into_iter().chain(without_form).filter_map(|key| self.of_stem(key)).max()
    }

    /// The file may put a language before the key, and the code a file's name.
    fn of_stem(&self, key: &str) -> Option<Mention> {
        let mut tails = key.match_indices('.').map(|(at, _)| &key[at + 1..]);
        if self.0.contains(key) || tails.clone().any(|tail| tail.contains('.') && self.0.contains(tail)) {
            return Some(Mention::Whole);
        }
        let is_built = |named: &String| {
            named.split_once(HOLE).is_some_and(|(start, _)| start.contains('.') && key.contains(start))
        };
        let is_longer = |named: &String| named.strip_suffix(key).is_some_and(|file| file.ends_with('.'));
        let is_part =
            tails.any(|tail| self.0.contains(tail)) || self.0.iter().any(|named| is_built(named) || is_longer(named));
        is_part.then_some(Mention::Part)
    }
}
