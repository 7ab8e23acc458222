//! What a person marked, drew or measured, in words.

use serde_json::Value;

use super::between::{Between, whole};
use super::other_element::OtherElement;
use crate::core::annotation::mark::{self, Mark, Standing, Stroke, StrokeKind};
use crate::core::annotation::{Annotation, Captured};
use crate::core::base::text;

const MAX_NAME: usize = 80;

pub fn in_words(annotation: &Annotation, others: &[OtherElement]) -> Vec<String> {
    let captured = annotation.captured();
    let mut lines = captured.mark().map_or_else(|| measurement(captured, others), |mark| marking(&mark, others));
    let strokes = captured.strokes();
    lines.extend(strokes.iter().filter_map(drawing));
    match annotation.extras.images.iter().position(mark::is_marked) {
        Some(index) => lines.push(format!(
            "Image {} shows this in pink, which is not part of the page. Look at it: get_annotation with includeImages.",
            index + 1
        )),
        None if !strokes.is_empty() => lines.push("No picture of the drawing is stored.".to_owned()),
        None => {}
    }
    lines
}

fn marking(mark: &Mark, others: &[OtherElement]) -> Vec<String> {
    const HOLDER: &str = "from the top left of the element at source, which is only its container.";
    let headline = match *mark {
        Mark::Area { x, y, width, height, .. } => {
            format!("They marked an area of {} × {} px, at {} {HOLDER}", whole(width), whole(height), point([x, y]))
        }
        Mark::Spot { x, y } => format!("They marked a spot, at {} {HOLDER}", point([x, y])),
        Mark::Page => "They mean the whole page, not one element. Its main parts follow, if any were found.".to_owned(),
    };
    let around = others.iter().filter_map(|other| Some(format!("{}: {}", standing(other.stands?), element(other))));
    let unrecorded = match *mark {
        Mark::Area { more: more @ 1.., .. } => Some(format!("{more} more in it were not recorded.")),
        _ => None,
    };
    [headline].into_iter().chain(around).chain(unrecorded).collect()
}

fn standing(standing: Standing) -> &'static str {
    match standing {
        Standing::Inside => "In it",
        Standing::Partly => "Partly in it",
        Standing::Under => "Under it",
        Standing::Above => "Above it",
        Standing::Below => "Below it",
        Standing::Left => "To its left",
        Standing::Right => "To its right",
    }
}

fn element(other: &OtherElement) -> String {
    let words = other.text.as_deref().map(|words| format!(" {}", Value::from(text::abridged(words, MAX_NAME))));
    let place = match &other.source {
        Some(source) if other.stale => format!("at {source} (stale)"),
        Some(source) => format!("at {source}"),
        None => "(no line was found)".to_owned(),
    };
    let used = other.source.as_deref().and_then(|source| other.origins.use_outside(source));
    let used = used.map(|tag| format!(", within {tag}"));
    format!("<{}>{} {place}{}", other.tag_name, words.unwrap_or_default(), used.unwrap_or_default())
}

/// Only of a pair, which is what the person was shown.
fn measurement(captured: Captured<'_>, others: &[OtherElement]) -> Vec<String> {
    let second = captured.others().next().and_then(Captured::page_box);
    match (others, captured.page_box().zip(second)) {
        ([other], Some((first, second))) => {
            vec![format!("The second element, {}, {}.", element(other), Between::of(first, second))]
        }
        _ => Vec::new(),
    }
}

fn drawing(stroke: &Stroke) -> Option<String> {
    let end = |at: &[f64; 2], on: &Option<String>| {
        let on = on.as_deref().map(|name| format!(" on {}", text::abridged(name, MAX_NAME)));
        format!("{}{}", point(*at), on.unwrap_or_default())
    };
    let (from, to) = (end(stroke.points.first()?, &stroke.from), end(stroke.points.last()?, &stroke.to));
    let what = match stroke.kind {
        StrokeKind::Pen => format!("a freehand stroke that spans {},", extent(&stroke.points)),
        StrokeKind::Arrow => "an arrow".to_owned(),
    };
    Some(format!("They drew {what} from {from} to {to}, in px from the element's top left."))
}

/// A ring ends where it began, so its ends alone would not say what it circles.
fn extent(points: &[[f64; 2]]) -> String {
    let corner = |pick: fn(f64, f64) -> f64| {
        point([0, 1].map(|axis| points.iter().map(|at| at[axis]).reduce(pick).unwrap_or_default()))
    };
    format!("{} to {}", corner(f64::min), corner(f64::max))
}

fn point([x, y]: [f64; 2]) -> String {
    format!("({}, {})", whole(x), whole(y))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::core::testing::annotation;

    fn told(fingerprint: Value) -> Vec<String> {
        let mut marked = annotation("a1");
        marked.fingerprint = serde_json::from_value(fingerprint).unwrap();
        in_words(&marked, &[])
    }

    #[test]
    fn marks_that_cannot_be_read_say_nothing() {
        for mark in [json!(3), json!({"kind": "lasso"}), json!({"kind": "area", "x": "1"})] {
            assert_eq!(told(json!({"mark": mark, "strokes": [mark, null]})), [""; 0]);
        }
    }

    #[test]
    fn a_drawing_whose_picture_is_missing_says_so() {
        let lines = told(json!({"strokes": [{"kind": "arrow", "points": [[1, 2], [30.4, -4]], "to": "Footer"}]}));
        let arrow = "They drew an arrow from (1, 2) to (30, -4) on Footer, in px from the element's top left.";
        assert_eq!(lines, [arrow, "No picture of the drawing is stored."]);
    }
}
