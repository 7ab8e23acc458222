//! Which elements the person means, and the state that they saw, in words.

use crate::core::annotation::aim::{Choice, Held, Likeness, Passing, Scope};

pub fn scope(Scope { choice, count, by }: Scope) -> String {
    let likeness = match by {
        Some(Likeness::Source) => " One tag in the source draws them.",
        Some(Likeness::Look) => " They look the same, and may be written in several places.",
        None => "",
    };
    match choice {
        Choice::One => format!("Only this one, of {count} alike on the page: leave the others as they are.{likeness}"),
        Choice::All => format!("All {count} like it on the page, not only this one.{likeness}"),
    }
}

pub fn page_state(Held { inside, beside, is_paused }: Held) -> Option<String> {
    let sentences = [
        inside.map(|passing| format!("The element was in {}.", name(passing))),
        beside.map(|passing| format!("With the element, the person saw {}.", name(passing))),
        is_paused.then(|| "An animation or video was paused, so its styles are those of one moment.".to_owned()),
    ];
    let sentences: Vec<_> = sentences.into_iter().flatten().collect();
    (!sentences.is_empty()).then(|| sentences.join(" "))
}

fn name(passing: Passing) -> &'static str {
    match passing {
        Passing::Hover => "something that a `:hover` rule shows or restyles under the pointer",
        Passing::Focus => "something that a `:focus` rule shows or restyles",
        Passing::Popup => "an open menu, tooltip or popover",
        Passing::Toast => "a toast or other message, which may show only for a while",
    }
}
