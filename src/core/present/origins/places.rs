//! Origins as links into the editor. Any script on a page can ask for these, so they hold no code.

use std::ops::Not;

use serde::Serialize;

use crate::core::base::{ProjectPath, text};
use crate::core::locate::Anchor;
use crate::core::locate::origins::found::Found;

const MAX_LINKS: usize = 24;
const MAX_LABEL: usize = 60;

#[derive(Serialize)]
pub struct Link {
    kind: &'static str,
    file: ProjectPath,
    line: u32,
    label: String,
    #[serde(skip_serializing_if = "Not::not")]
    unsure: bool,
}

/// Best first. `tag_name` is the element's own.
pub fn links(found: &Found, tag_name: &str) -> Vec<Link> {
    let mut links = Vec::<Link>::new();
    let mut add = |kind, at: &Anchor, label: &str, unsure| {
        let (file, line, label) = (at.file.clone(), at.position.line, text::abridged(label, MAX_LABEL));
        if !links.iter().any(|known| known.file == file && known.line == line) {
            links.push(Link { kind, file, line, label, unsure });
        }
    };
    if let Some(at) = &found.element {
        add("source", at, &at.component.clone().unwrap_or_else(|| format!("<{tag_name}>")), false);
    }
    for container in &found.within {
        add("within", &container.at, &container.code, container.unsure);
    }
    for wording in found.texts.iter().take(3) {
        add("text", &wording.at, &wording.text, wording.unsure);
    }
    for classes in &found.classes {
        add("class", &classes.at, &classes.names.join(" "), classes.unsure);
    }
    for rule in &found.rules {
        let placed = rule.declarations.iter().filter_map(|it| Some((it.at.as_ref()?, it.unsure)));
        if let Some((at, unsure)) = placed.min_by_key(|(at, unsure)| (*unsure, at.position.line)) {
            add("style", at, &rule.selector, unsure);
        }
    }
    for token in &found.tokens {
        add("token", &token.at, &token.name, token.unsure);
    }
    links.truncate(MAX_LINKS);
    links
}
