//! A captured outline, checked and ready to be compared.

use std::collections::{BTreeMap, HashSet};

use crate::core::annotation::{CapturedOutline, Part};
use crate::core::base::text::{MASKS, is_among};
use crate::core::source::clue;
use crate::core::source::rendered::{Phrase, letters};

/// A page sends fewer.
const MAX_PARTS: usize = 1_200;
const MAX_ATTRIBUTES: usize = 64;
const MAX_BYTES: usize = 2_000;
const MARKDOWN_TAGS: &str = "p h1 h2 h3 h4 h5 h6 ul ol li a em strong code pre blockquote img br hr table thead tbody \
    tr th td del sup dl dt dd";

pub struct Page {
    pub tokens: Vec<Token>,
    /// The tokens that start the element, its parent, and so on.
    pub lineage: Vec<usize>,
}

pub enum Token {
    Open(Shown),
    Close(String),
    Text(Said),
    Gap,
}

pub struct Shown {
    pub tag: String,
    pub classes: Vec<String>,
    pub attributes: BTreeMap<String, Option<String>>,
    /// The token after its end.
    pub after: usize,
    /// How many tags that Markdown can make it is or holds.
    pub prose: i32,
}

pub struct Said {
    pub letters: String,
    pub length: usize,
    /// Whether a part of it is cut or masked.
    pub is_partial: bool,
}

impl Page {
    /// `None` for one that is too large, or whose tags do not pair.
    pub fn of(CapturedOutline { parts, at }: CapturedOutline) -> Option<Self> {
        let (mut tokens, mut open, mut lineage) = (Vec::new(), Vec::<usize>::new(), Vec::new());
        for (index, part) in (parts.len() <= MAX_PARTS).then_some(parts)?.into_iter().enumerate() {
            let token = match part {
                Part::Start(tag, attributes) => {
                    open.push(index);
                    if index == at {
                        lineage = open.iter().rev().copied().collect();
                    }
                    Token::Open(Shown::new(tag, attributes)?)
                }
                Part::End(_) => {
                    let start = open.pop()?;
                    let is_prose = |it: &&Token| matches!(it, Token::Open(shown) if shown.is_prose());
                    let prose = tokens[start..].iter().filter(is_prose).count() as i32;
                    let Token::Open(shown) = &mut tokens[start] else { return None };
                    (shown.after, shown.prose) = (index + 1, prose);
                    Token::Close(shown.tag.clone())
                }
                Part::Text(text) => {
                    let letters = letters((text.len() <= MAX_BYTES).then_some(&text)?);
                    Token::Text(Said { length: letters.chars().count(), letters, is_partial: is_partial(&text) })
                }
                Part::Gap(()) => Token::Gap,
            };
            tokens.push(token);
        }
        (open.is_empty() && !lineage.is_empty()).then_some(Self { tokens, lineage })
    }

    pub fn shown(&self, token: usize) -> Option<&Shown> {
        match self.tokens.get(token)? {
            Token::Open(shown) => Some(shown),
            _ => None,
        }
    }

    /// As a template's summary has them.
    pub fn clues(&self) -> HashSet<u32> {
        let mut clues = HashSet::new();
        for token in &self.tokens {
            match token {
                Token::Open(shown) => {
                    clues.extend(shown.classes.iter().chain(shown.attributes.values().flatten()).map(|it| clue(it)));
                }
                Token::Text(said) => clues.extend(Phrase::of(&said.letters).map(|phrase| clue(&phrase.start))),
                Token::Close(_) | Token::Gap => {}
            }
        }
        clues
    }
}

impl Shown {
    fn new(tag: String, mut attributes: BTreeMap<String, Option<String>>) -> Option<Self> {
        let is_small =
            attributes.len() <= MAX_ATTRIBUTES && attributes.values().flatten().all(|it| it.len() <= MAX_BYTES);
        let class = attributes.remove("class").flatten().unwrap_or_default();
        let classes = class.split_whitespace().map(str::to_owned).collect();
        is_small.then(|| Self { tag: tag.to_lowercase(), classes, attributes, after: 0, prose: 0 })
    }

    fn is_prose(&self) -> bool {
        is_among(MARKDOWN_TAGS, &self.tag)
    }
}

pub fn is_partial(text: &str) -> bool {
    text.ends_with('…') || MASKS.iter().any(|mask| text.contains(mask))
}
