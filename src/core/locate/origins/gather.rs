use super::found::{Found, Styles};
use super::subject::Subject;
use super::{containers, style};
use crate::core::locate::place::Place;

pub fn gather(subject: &Subject<'_>) -> Found {
    let Styles { rules, tokens, .. } = style::resolve(subject);
    Found {
        element: subject.place.as_ref().map(Place::anchor),
        within: containers::resolve(subject),
        rules,
        tokens,
        ..Found::default()
    }
}
