//! What a person pointed at besides an element, and what they drew. Lengths are CSS pixels from the element's corner.

use serde::{Deserialize, Serialize};

use super::extras::{Image, ImageKind};

/// The element of such a comment only holds the mark.
#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Mark {
    Area {
        x: f64,
        y: f64,
        width: f64,
        height: f64,
        /// How many more elements were in it than the comment records.
        #[serde(default)]
        more: u32,
    },
    Spot {
        x: f64,
        y: f64,
    },
    Page,
}

/// How a further element stands to the mark.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Standing {
    Inside,
    Partly,
    Under,
    Above,
    Below,
    Left,
    Right,
}

#[derive(Deserialize)]
pub struct Stroke {
    pub kind: StrokeKind,
    pub points: Vec<[f64; 2]>,
    /// What its first and last points lie on, in words.
    pub from: Option<String>,
    pub to: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum StrokeKind {
    Pen,
    Arrow,
}

/// The picture with the marks on it. It is a reference, so that the one from before stays clean for comparing.
pub fn is_marked(image: &Image) -> bool {
    image.kind == ImageKind::Reference && image.id.starts_with("marked-")
}
