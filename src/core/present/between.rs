//! How one box stands to another: the room between them, and how far their edges are from lining up.

use std::fmt::{self, Display, Formatter};

use serde_json::{Value, json};

use crate::core::annotation::PageBox;

/// Of the second box, from the first. `web/common/review/between.js` measures alike for people.
pub struct Between {
    across: Axis,
    down: Axis,
}

struct Axis {
    /// `None` where the two overlap along it.
    gap: Option<i64>,
    /// Of the start, the centre and the end.
    offsets: [i64; 3],
    words: &'static Words,
}

struct Words {
    lines: [&'static str; 3],
    sides: [&'static str; 2],
    ways: [&'static str; 2],
}

const ACROSS: Words = Words {
    lines: ["left edge", "horizontal centre", "right edge"],
    sides: ["left of", "right of"],
    ways: ["further left", "further right"],
};
const DOWN: Words = Words {
    lines: ["top edge", "vertical centre", "bottom edge"],
    sides: ["above", "below"],
    ways: ["higher", "lower"],
};

impl Between {
    pub fn of(first: PageBox, second: PageBox) -> Self {
        Self {
            across: Axis::of((first.x, first.width), (second.x, second.width), &ACROSS),
            down: Axis::of((first.y, first.height), (second.y, second.height), &DOWN),
        }
    }

    pub fn distance(&self) -> Value {
        json!({ "x": self.across.gap.unwrap_or(0), "y": self.down.gap.unwrap_or(0) })
    }
}

impl Axis {
    fn of((first, first_size): (f64, f64), (second, second_size): (f64, f64), words: &'static Words) -> Self {
        let gap = (first - second - second_size).max(second - first - first_size);
        let offset = |share: f64| whole(second + second_size * share - first - first_size * share);
        Self { gap: (gap > -0.5).then(|| whole(gap)), offsets: [0.0, 0.5, 1.0].map(offset), words }
    }

    fn side(&self) -> Option<String> {
        Some(format!("{} px {}", self.gap?, self.words.sides[usize::from(self.offsets[1] > 0)]))
    }

    fn alignment(&self) -> impl Iterator<Item = String> {
        self.words.lines.iter().zip(self.offsets).map(|(line, offset)| match offset {
            0 => format!("{line} in line"),
            _ => format!("{line} {} px {}", offset.unsigned_abs(), self.words.ways[usize::from(offset > 0)]),
        })
    }
}

impl Display for Between {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let axes = [&self.across, &self.down];
        let sides: Vec<_> = axes.iter().filter_map(|axis| axis.side()).collect();
        if sides.is_empty() {
            write!(out, "overlaps the first")?;
        } else {
            write!(out, "is {} the first", sides.join(" and "))?;
        }
        // Edges can only line up along an axis on which the boxes overlap.
        let edges: Vec<_> = axes.into_iter().filter(|axis| axis.gap.is_none()).flat_map(Axis::alignment).collect();
        if edges.is_empty() { Ok(()) } else { write!(out, ": {}", edges.join(", ")) }
    }
}

pub fn whole(pixels: f64) -> i64 {
    pixels.round() as i64
}

#[cfg(test)]
mod tests {
    use super::*;

    fn from_first([x, y, width, height]: [f64; 4]) -> String {
        let first = PageBox { x: 10.4, y: 10.0, width: 100.4, height: 40.0 };
        Between::of(first, PageBox { x, y, width, height }).to_string()
    }

    #[test]
    fn fractions_of_a_pixel_are_no_misalignment() {
        assert_eq!(
            from_first([30.6, 50.0, 80.2, 9.0]),
            "is 0 px below the first: left edge 20 px further right, horizontal centre 10 px further right, right edge in line"
        );
    }

    #[test]
    fn boxes_apart_on_both_axes_have_no_edges_to_compare() {
        assert_eq!(from_first([-20.0, -30.0, 10.4, 10.0]), "is 20 px left of and 30 px above the first");
    }

    #[test]
    fn a_box_in_another_has_all_its_edges_told() {
        let told = from_first([18.4, 14.0, 84.4, 32.0]);
        assert!(
            told.starts_with("overlaps the first: left edge 8 px further right, horizontal centre in line"),
            "{told}"
        );
        assert!(told.ends_with("vertical centre in line, bottom edge 4 px higher"), "{told}");
    }
}
