//! The stretches of a file that are surely words or class names, and so may be rewritten.

use std::ops::Range;

use crate::core::base::text::is_among_any_case;

/// The names under which a tag or a table holds words for people.
const WORDY: &str = "alt aria-label answer caption description heading headline label message placeholder question \
    quote subheader subheading subtitle summary tagline text title tooltip";
const CLASS_MERGERS: [&str; 9] = ["cn", "clsx", "cx", "classnames", "classNames", "cva", "tv", "twMerge", "twJoin"];

#[derive(Clone, Debug, PartialEq)]
pub struct Slot {
    /// In bytes, inside its quotes.
    pub span: Range<usize>,
    /// Without escapes, and with its white space collapsed.
    pub text: String,
    pub quoting: Quoting,
    pub purpose: Purpose,
}

/// How text is written there.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Quoting {
    /// With entities, between tags or in a quoted attribute.
    Markup,
    /// A string of JavaScript or JSON, or one of YAML in double quotes.
    Backslashes(char),
    /// YAML's single quotes.
    Doubled,
    /// YAML without quotes.
    Bare,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Purpose {
    /// A tag's content, which is shown as text.
    Content,
    /// An attribute or a prop that holds words.
    Label,
    Classes,
    /// A value under a key. What the file is for decides whether it is words.
    Entry {
        key: String,
        is_in_list: bool,
    },
}

impl Purpose {
    pub fn of_attribute(name: &str) -> Option<Self> {
        match name.to_ascii_lowercase().as_str() {
            "class" | "classname" => Some(Self::Classes),
            name => is_wordy(name).then_some(Self::Label),
        }
    }

    pub fn of_arguments(function: &str) -> Option<Self> {
        CLASS_MERGERS.contains(&function).then_some(Self::Classes)
    }
}

pub fn is_wordy(name: &str) -> bool {
    is_among_any_case(WORDY, name)
}

/// Whether what stands between these tags is code.
pub fn holds_code(tag: &str) -> bool {
    is_among_any_case("script style", tag)
}
