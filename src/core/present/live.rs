//! An annotation's element as it is now, with which an agent sees whether its edit took effect.

use serde::Serialize;

use super::origins::Origins;
use super::presenter::{Extent, Presenter};
use crate::core::annotation::Annotation;
use crate::core::annotation::extras::MAX_STYLE_CHANGES;
use crate::core::queue::inspect::Sighting;

#[derive(Serialize)]
#[serde(untagged)]
pub enum Now {
    Seen { changes: Vec<String>, origins: Origins },
    Unseen { notice: &'static str },
}

impl Now {
    pub fn of(
        presenter: &Presenter,
        annotation: &Annotation,
        sighting: Result<Sighting, &'static str>,
        extent: Extent,
    ) -> Self {
        match sighting {
            Ok(Sighting { changes, fingerprint }) => Self::Seen {
                changes: changes.iter().take(MAX_STYLE_CHANGES).map(ToString::to_string).collect(),
                origins: presenter.origins_now(annotation, fingerprint, extent),
            },
            Err(notice) => Self::Unseen { notice },
        }
    }
}
