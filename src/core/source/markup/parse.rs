//! Which parser reads a file.

use super::element::Element;
use super::jsx::{self, Script};
use super::outline::Outline;
use super::{html, literal, markdown, rendered, template};
use crate::core::base::Result;
use crate::core::base::text::refuse_wide;
use crate::core::source::dialect::{self, Dialect, Tags};
use crate::core::source::skip::{MAX_BYTES, Skip};

/// Whether files with this name can hold markup.
pub fn is_supported(file: &str) -> bool {
    tags_of(file).is_some()
}

fn tags_of(file: &str) -> Option<Tags> {
    if markdown::is_page(file) {
        return Some(Tags::Markdown);
    }
    Dialect::of(file)?.tags
}

/// `file` is the path from the project's root, with forward slashes.
pub fn parse(file: &str, bytes: &[u8]) -> Result<Vec<Element>, Skip> {
    tags_of(file).map_or(Ok(Vec::new()), |tags| parse_as(tags, file, bytes))
}

pub fn parse_as(tags: Tags, file: &str, bytes: &[u8]) -> Result<Vec<Element>, Skip> {
    if bytes.len() > MAX_BYTES {
        return Err(Skip::TooLarge);
    }
    refuse_wide(bytes)?;
    let text = || str::from_utf8(bytes).map_err(|_| Skip::Encoding);
    let name = component_name(file);
    let mut outline = Outline::new(bytes);
    match tags {
        Tags::Html => match text().ok().and_then(|text| Some((text, rendered::engine_of(text)?))) {
            Some((text, engine)) => html::read(&rendered::without_code(text, engine), &mut outline)?,
            None => html::read(bytes, &mut outline)?,
        },
        Tags::Rendered(engine) => html::read(&rendered::without_code(text()?, engine), &mut outline)?,
        Tags::Markdown => markdown::read(text()?, &mut outline)?,
        Tags::Component(framework) => template::read(text()?, framework, &name, &mut outline)?,
        Tags::Script(script) => {
            let (text, dialect) = (text()?, script.source_type());
            // Most scripts have no JSX, and no element ends without one of these.
            let may_have_jsx = script != dialect::Script::Ts && (text.contains("</") || text.contains("/>"));
            if may_have_jsx || literal::may_be_in(text) {
                jsx::read(&Script { text, offset: 0, dialect }, &name, &mut outline)?;
            }
        }
    }
    Ok(outline.finish(file))
}

/// What a component is called when only its file names it: `user-card.vue` and `UserCard/index.vue` give `UserCard`.
fn component_name(file: &str) -> String {
    let mut stems = file.rsplit('/').map(|part| part.split('.').next().unwrap_or(part));
    let stem = stems.find(|stem| *stem != "index").unwrap_or("index");
    let capitalized = |word: &str| {
        let mut letters = word.chars();
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect::<String>()
    };
    stem.split(|c: char| !c.is_alphanumeric()).map(capitalized).collect()
}
