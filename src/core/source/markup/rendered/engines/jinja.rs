//! Jinja, Django, Nunjucks, Liquid and Twig.

use super::expression::{self, Endings, bare_name, keyword, literal_name};
use crate::core::source::markup::rendered::act::{Act, Construct, Html, Name};

pub fn value(code: &str) -> Act {
    match code.split('|').next().unwrap_or_default().trim() {
        "super()" | "block.super" | "parent()" => Act::Super,
        "caller()" => Act::Slot,
        _ => expression::value(code, false),
    }
}

/// The keyword of a statement whose body is no code, and whether that body is drawn.
pub fn unread_body(code: &str) -> Option<(&str, bool)> {
    match keyword(code).0 {
        word @ ("raw" | "verbatim") => Some((word, true)),
        word @ ("comment" | "highlight" | "schema" | "javascript" | "stylesheet" | "doc") => Some((word, false)),
        _ => None,
    }
}

pub fn statement(code: &str, endings: &Endings<'_>) -> Vec<Act> {
    let (word, rest) = keyword(code);
    let begin = Act::Begin;
    vec![match word {
        "liquid" => return rest.lines().flat_map(|line| line_of_liquid(line, endings)).collect(),
        _ if word.starts_with("end") => Act::End,
        "if" | "unless" | "case" | "switch" | "ifchanged" | "ifequal" | "ifnotequal" => begin(Construct::Branch),
        "elif" | "elsif" | "elseif" | "when" => Act::ElseIf,
        "else" | "empty" | "plural" | "pluralize" => Act::Else,
        "for" | "asyncEach" | "asyncAll" => begin(Construct::Loop),
        "break" | "continue" => Act::Continue,
        "block" if rest.is_empty() => return vec![Act::Slot, begin(Construct::Branch)],
        "block" => begin(Construct::Block(bare_name(rest))),
        "set" if rest.contains('=') => return Vec::new(),
        "macro" | "capture" | "set" => begin(Construct::Define(keyword(rest).0.into())),
        "call" => begin(Construct::Wrap(called(rest))),
        "extends" | "layout" if rest == "none" => return Vec::new(),
        "extends" | "layout" => Act::Layout(file_name(rest)),
        "include" | "render" | "include_cached" | "include_relative" | "section" => Act::Include(file_name(rest)),
        "embed" => begin(Construct::Wrap(file_name(rest))),
        "trans" | "translate" if !rest.starts_with(['"', '\'']) && endings.close(word) => begin(Construct::Group),
        "with" | "spaceless" | "autoescape" | "filter" | "apply" | "blocktrans" | "blocktranslate" | "cache"
        | "language" | "localize" | "localtime" | "timezone" | "paginate" | "compress" => begin(Construct::Group),
        "" | "load" | "assign" | "import" | "from" | "do" | "regroup" => return Vec::new(),
        _ if endings.close(word) => begin(Construct::Helper),
        _ if rest.rsplit(' ').nth(1) == Some("as") => return Vec::new(),
        "trans" | "translate" => expression::value(code, false),
        "echo" => value(rest),
        "url" | "static" | "now" | "cycle" | "firstof" | "widthratio" | "templatetag" => Act::value(Html::Unlikely),
        "csrf_token" => Act::value(Html::Likely),
        _ => Act::named_value(word, Html::Rendered),
    }]
}

fn line_of_liquid(line: &str, endings: &Endings<'_>) -> Vec<Act> {
    if keyword(line).0 == "liquid" { Vec::new() } else { statement(line, endings) }
}

/// Jekyll writes a file's name without quotes.
fn file_name(arguments: &str) -> Name {
    let bare = bare_name(arguments);
    let is_file =
        !arguments.starts_with(['"', '\'']) && [".html", ".liquid", ".svg"].iter().any(|it| bare.ends_with(it));
    if is_file && !bare.contains(['{', '}']) { bare } else { literal_name(arguments) }
}

/// `(user) forms.row(…)` gives `row`.
fn called(arguments: &str) -> Name {
    let call = &arguments[expression::parenthesized(arguments).unwrap_or(0)..];
    call.split('(').next().and_then(|path| path.rsplit('.').next()).unwrap_or_default().trim().into()
}
