//! Finds the code in a template.

use std::ops::Range;

use super::act::{Act, Html};
use super::engines::{Endings, blade, erb, go, handlebars, jinja, php};
use crate::core::base::text;
use crate::core::source::dialect::{Delimiters, Engine, HOLES, Hole};

/// In these, braces are a script's or an example's.
const LITERAL_TAGS: [&str; 6] = ["script", "style", "pre", "code", "textarea", "template"];

pub struct Code {
    pub span: Range<usize>,
    pub acts: Vec<Act>,
}

/// Whose template a file called `.html` is. `None` for plain HTML.
pub fn engine_of(html: &str) -> Option<Engine> {
    let has_front_matter = front_matter(html).is_some();
    if !has_front_matter && !["{{", "{%", "<%", "<?php"].iter().any(|opener| html.contains(opener)) {
        return None;
    }
    let text = outside_literal_tags(html);
    let has = |opener: &str, closer: &str| text.split_once(opener).is_some_and(|(_, rest)| rest.contains(closer));
    let starts = || text.split("{{").skip(1).map(|code| code.trim_start_matches(['-', '~', ' ']));
    let is_go = |code: &str| {
        code.starts_with(['.', '$'])
            || ["end ", "end}", "partial ", "template \""].iter().any(|it| code.starts_with(it))
    };
    match () {
        () if has("{%", "%}") => Some(Engine::Jinja),
        () if text.contains("<?php") => Some(Engine::Php),
        () if has("<%", "%>") => Some(Engine::Erb),
        () if starts().any(|code| code.starts_with(['#', '>', '{'])) => Some(Engine::Handlebars),
        () if starts().any(is_go) => Some(Engine::Go),
        () => (has_front_matter || has("{{", "}}")).then_some(Engine::Jinja),
    }
}

fn outside_literal_tags(html: &str) -> String {
    let (mut kept, mut rest) = (String::new(), html);
    while let Some(at) = rest.find('<') {
        kept.push_str(&rest[..=at]);
        rest = &rest[at + 1..];
        let is_it = |tag: &&str| rest.strip_prefix(*tag).is_some_and(|after| after.starts_with([' ', '>', '\n', '\r']));
        if let Some(tag) = LITERAL_TAGS.into_iter().find(is_it) {
            rest = &rest[rest.find(&format!("</{tag}")).unwrap_or(rest.len())..];
        }
    }
    kept + rest
}

fn front_matter(text: &str) -> Option<Code> {
    let (matter, end) = text::front_matter(text)?;
    let layout = text[matter].lines().find_map(|line| line.strip_prefix("layout:"));
    let layout = layout.map(|name| name.trim().trim_matches(['"', '\''])).filter(|it| !["null", "false"].contains(it));
    Some(Code { span: 0..end, acts: layout.map(|name| Act::Layout(name.into())).into_iter().collect() })
}

/// The text with spaces for all code that a reader of HTML could take for markup.
pub fn without_code(text: &str, engine: Engine) -> Vec<u8> {
    let mut plain = text.as_bytes().to_vec();
    for Code { span, acts } in read(text, engine) {
        let is_harmless = matches!(acts[..], [Act::Value(_)]) && !text[span.clone()].contains(['<', '>', '"', '\'']);
        if !is_harmless || text[..span.start].ends_with(char::is_alphanumeric) {
            plain[span].fill(b' ');
        }
    }
    plain
}

/// In the order of the text.
pub fn read(text: &str, engine: Engine) -> Vec<Code> {
    let delimiters = HOLES.iter().filter(|it| it.engines.contains(&engine)).collect();
    let mut finder = Finder { text, engine, endings: Endings::of(text), delimiters };
    let mut all = Vec::from_iter(front_matter(text));
    let mut at = all.last().map_or(0, |matter| matter.span.end);
    while let Some(start) = text[at..].find(['{', '<', '@']).map(|found| at + found) {
        let (code, next) = finder.at(start).unwrap_or((None, start + 1));
        all.extend(code);
        at = next;
    }
    all
}

struct Finder<'a> {
    text: &'a str,
    engine: Engine,
    endings: Endings<'a>,
    /// Those whose closer may still come.
    delimiters: Vec<&'static Delimiters>,
}

impl Finder<'_> {
    /// The code that starts here, if any does, and where to go on.
    fn at(&mut self, start: usize) -> Option<(Option<Code>, usize)> {
        let rest = &self.text[start..];
        let code = |length, acts| Some((Some(Code { span: start..start + length, acts }), start + length));
        if rest.starts_with('@') {
            return self.at_sign(start);
        }
        let (delimiters, inner, length) = self.delimited(rest)?;
        match jinja::unread_body(inner).filter(|_| delimiters.opener == "{%") {
            Some((keyword, is_drawn)) => {
                let end = start + end_of_body(rest, keyword).max(length);
                let acts = (keyword == "highlight").then(|| Act::value(Html::Likely)).into_iter().collect();
                Some((code(if is_drawn { length } else { end - start }, acts)?.0, end))
            }
            None => code(length, self.acts(delimiters, inner)),
        }
    }

    fn at_sign(&self, start: usize) -> Option<(Option<Code>, usize)> {
        (self.engine == Engine::Blade && !self.text[..start].ends_with(char::is_alphanumeric)).then_some(())?;
        let rest = &self.text[start..];
        let code = |length, acts| Some(Code { span: start..start + length, acts });
        if let Some(block) = rest.strip_prefix("@php").filter(|block| !block.trim_start().starts_with('(')) {
            let (statements, after) = block.split_once("@endphp").unwrap_or((block, ""));
            return Some((code(rest.len() - after.len(), php::statements(statements)), self.text.len() - after.len()));
        }
        if rest.starts_with("@verbatim") {
            return Some((
                code("@verbatim".len(), Vec::new()),
                start + rest.find("@endverbatim").unwrap_or(rest.len()),
            ));
        }
        if rest.starts_with("@{") || rest.starts_with("@@") {
            return Some((None, start + 2));
        }
        let (length, acts) = blade::directive(rest, &self.endings)?;
        Some((code(length, acts), start + length))
    }

    /// With the code between them, and the length of all three.
    fn delimited<'t>(&mut self, rest: &'t str) -> Option<(&'static Delimiters, &'t str, usize)> {
        let index = self.delimiters.iter().position(|it| rest.starts_with(it.opener.trim_end()))?;
        let delimiters = self.delimiters[index];
        let inside = &rest[delimiters.opener.trim_end().len()..];
        let closer =
            if self.engine == Engine::Handlebars && rest.starts_with("{{{") { "}}}" } else { delimiters.closer };
        let is_go_comment = self.engine == Engine::Go && inside.trim_start_matches(['-', ' ']).starts_with("/*");
        let from = if is_go_comment { inside.find("*/").unwrap_or(inside.len()) } else { 0 };
        let (end, closer) = match inside[from..].find(closer) {
            Some(end) => (from + end, closer),
            // PHP needs no closer at the end of a file.
            None if closer == "?>" => (inside.len(), ""),
            None => {
                self.delimiters.remove(index);
                return None;
            }
        };
        let inner = inside[..end].trim_matches(['-', '+', '~']).trim();
        Some((delimiters, inner, rest.len() - inside.len() + end + closer.len()))
    }

    fn acts(&self, &Delimiters { opener, hole, .. }: &Delimiters, code: &str) -> Vec<Act> {
        match (self.engine, hole) {
            (_, Hole::Comment) => Vec::new(),
            (Engine::Jinja, Hole::Value) => vec![jinja::value(code)],
            (Engine::Jinja, _) if ["endraw", "endverbatim", "endcomment"].contains(&code) => Vec::new(),
            (Engine::Jinja, _) => jinja::statement(code, &self.endings),
            (Engine::Blade, Hole::Value) if opener != "<?=" => vec![blade::value(code, opener == "{!!")],
            (Engine::Blade | Engine::Php, Hole::Value) => vec![php::value(code)],
            (Engine::Blade | Engine::Php, _) => php::statements(code),
            (Engine::Erb, Hole::Value) => erb::value(code),
            (Engine::Erb, _) => erb::statements(code),
            (Engine::Go, _) => go::action(code),
            (Engine::Handlebars, _) => vec![handlebars::mustache(code)],
        }
    }
}

/// A body that is drawn ends before its closing statement, and any other after it.
fn end_of_body(rest: &str, keyword: &str) -> usize {
    let ending = format!("end{keyword}");
    let closes = |at: &usize| rest[at + 2..].trim_start_matches(['-', ' ']).starts_with(&ending);
    let start = rest.match_indices("{%").map(|(at, _)| at).find(closes).unwrap_or(rest.len());
    match keyword {
        "raw" | "verbatim" => start,
        _ => rest[start..].find("%}").map_or(rest.len(), |end| start + end + 2),
    }
}
