//! Which elements a person means, and the state in which the page was held for them. Neither holds the page's words.

use serde::Deserialize;

#[derive(Clone, Copy, Deserialize)]
pub struct Scope {
    pub choice: Choice,
    /// With the element itself.
    pub count: u32,
    pub by: Option<Likeness>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Choice {
    One,
    All,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Likeness {
    /// One tag in the source draws them all.
    Source,
    Look,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Held {
    /// What the element was in.
    pub inside: Option<Passing>,
    /// What showed with it.
    pub beside: Option<Passing>,
    /// Whether an animation or a video was stopped in it or around it.
    #[serde(default)]
    pub is_paused: bool,
}

/// Something that a page shows only for a while.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Passing {
    Hover,
    Focus,
    Popup,
    Toast,
}
