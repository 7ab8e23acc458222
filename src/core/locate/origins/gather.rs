use super::found::{Found, Origin, Styles};
use super::subject::Subject;
use super::written::{Surroundings, classes, hints, texts};
use super::{containers, style, tried};
use crate::core::locate::place::Place;

pub fn gather(subject: &Subject<'_>) -> Found {
    let Styles { rules, tokens, utilities } = style::resolve(subject, subject.captured.cascade());
    let around = Surroundings::of(subject);
    let texts = texts::resolve(&around);
    Found {
        element: subject.place.as_ref().map(Place::anchor),
        within: containers::resolve(subject),
        rules,
        tokens,
        classes: classes::resolve(&around, &utilities),
        hints: hints::resolve(&around, &texts),
        tried: tried::resolve(&around),
        texts: texts.into_iter().map(|(wording, _)| wording).collect(),
    }
}

pub fn of_tried_values(subject: &Subject<'_>) -> Vec<Option<Origin>> {
    tried::resolve(&Surroundings::of(subject))
}
