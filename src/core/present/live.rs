//! An annotation's element as it is now, with which an agent sees whether its edit took effect.

use serde::Serialize;

use super::origins::Origins;
use super::presenter::{Extent, Presenter};
use crate::core::annotation::Annotation;
use crate::core::annotation::extras::MAX_STYLE_CHANGES;
use crate::core::queue::inspect::Sighting;

const NO_DIFFERENCE: &str = "No difference was measured. No picture was compared, so something may still have changed.";

#[derive(Serialize)]
#[serde(untagged)]
pub enum Now {
    Seen {
        changes: Vec<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        notice: Option<&'static str>,
        origins: Origins,
    },
    Unseen {
        notice: &'static str,
    },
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
                notice: changes.is_empty().then_some(NO_DIFFERENCE),
                changes: changes.iter().take(MAX_STYLE_CHANGES).map(ToString::to_string).collect(),
                origins: presenter.origins_now(annotation, fingerprint, extent),
            },
            Err(notice) => Self::Unseen { notice },
        }
    }
}
