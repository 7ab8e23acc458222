use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, IntoStaticStr, VariantArray, VariantNames};

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    Display,
    EnumString,
    IntoStaticStr,
    VariantArray,
    VariantNames,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Status {
    Draft,
    Pending,
    InProgress,
    FixedUnverified,
    Verified,
    Dismissed,
}

impl Status {
    /// The statuses that have a ticket.
    pub const ACTIONABLE: [Self; 2] = [Self::Pending, Self::InProgress];

    pub fn is_actionable(self) -> bool {
        Self::ACTIONABLE.contains(&self)
    }
}
