//! The style values that may be written: plain lengths, numbers, colours and custom properties.

use cssparser::color::{parse_hash_color, parse_named_color};
use cssparser::{ParseError, Parser, ParserInput, Token};

use super::refusal::Refusal;
use crate::core::base::text::{self, is_among_any_case};

const MAX_BYTES: usize = 120;
const UNITS: &str = "px rem em ch ex lh vw vh vmin vmax dvw dvh svw svh lvw lvh pt cqw cqh";
const COLOUR_FUNCTIONS: &str = "rgb rgba hsl hsla hwb lab lch oklab oklch";

#[derive(Clone, Copy, PartialEq)]
enum Grammar {
    Length { is_signed: bool, keywords: &'static str },
    LineHeight,
    Weight,
    Colour,
}

fn grammar_of(property: &str) -> Option<Grammar> {
    let length = |is_signed, keywords| Grammar::Length { is_signed, keywords };
    Some(match property.split_once('-').unwrap_or((property, "")) {
        ("padding", "top" | "right" | "bottom" | "left") | ("font", "size") | ("border", "radius") => length(false, ""),
        ("margin", "top" | "right" | "bottom" | "left") => length(true, "auto"),
        ("row" | "column", "gap") => length(false, "normal"),
        ("width" | "height", "") => length(false, "auto fit-content min-content max-content"),
        ("letter", "spacing") => length(true, "normal"),
        ("line", "height") => Grammar::LineHeight,
        ("font", "weight") => Grammar::Weight,
        ("color", "") | ("background" | "border", "color") => Grammar::Colour,
        _ => return None,
    })
}

pub fn check(property: &str, value: &str) -> Result<(), Refusal> {
    // The tokenizer would pass over comments, read escapes, and close what was left open.
    let is_plain = value.len() <= MAX_BYTES
        && value == value.trim()
        && value.chars().all(|letter| letter.is_ascii_alphanumeric() || "#%.,()/ -_".contains(letter))
        && value.matches('(').count() == value.matches(')').count();
    let parses = |grammar| Parser::new(&mut ParserInput::new(value)).parse_entirely(|it| one(it, grammar)).is_ok();
    if is_plain && grammar_of(property).is_some_and(parses) {
        return Ok(());
    }
    Err(Refusal::NotAValue(property.to_owned(), text::abridged(value, MAX_BYTES)))
}

type Parsed<'i> = Result<(), ParseError<'i, ()>>;

fn one<'i>(parser: &mut Parser<'i, '_>, grammar: Grammar) -> Parsed<'i> {
    let may_be = |value: f32| value >= 0.0 || matches!(grammar, Grammar::Length { is_signed: true, .. });
    let fits = match (parser.next()?.clone(), grammar) {
        (Token::Function(name), _) if name == "var" => return parser.parse_nested_block(custom_property),
        (Token::Function(name), Grammar::Colour) if is_among_any_case(COLOUR_FUNCTIONS, &name) => {
            return parser.parse_nested_block(channels);
        }
        (Token::Hash(digits) | Token::IDHash(digits), Grammar::Colour) => parse_hash_color(digits.as_bytes()).is_ok(),
        (Token::Ident(name), Grammar::Colour) => {
            is_among_any_case("transparent currentcolor", &name) || parse_named_color(&name).is_ok()
        }
        (Token::Number { value, .. }, Grammar::Weight) => (1.0..=1000.0).contains(&value),
        (Token::Ident(name), Grammar::Weight) => is_among_any_case("normal bold", &name),
        (_, Grammar::Colour | Grammar::Weight) => false,
        (Token::Dimension { value, unit, .. }, _) => may_be(value) && is_among_any_case(UNITS, &unit),
        (Token::Percentage { unit_value, .. }, _) => may_be(unit_value),
        (Token::Number { value, .. }, _) => value == 0.0 || value > 0.0 && grammar == Grammar::LineHeight,
        (Token::Ident(name), Grammar::Length { keywords, .. }) => is_among_any_case(keywords, &name),
        (Token::Ident(name), Grammar::LineHeight) => is_among_any_case("normal", &name),
        _ => false,
    };
    if fits { Ok(()) } else { Err(parser.new_custom_error(())) }
}

fn custom_property<'i>(parser: &mut Parser<'i, '_>) -> Parsed<'i> {
    let is_custom = parser.expect_ident()?.strip_prefix("--").is_some_and(|name| !name.is_empty());
    if is_custom { Ok(()) } else { Err(parser.new_custom_error(())) }
}

/// Three numbers and maybe an opacity, or a custom property that holds them.
fn channels<'i>(parser: &mut Parser<'i, '_>) -> Parsed<'i> {
    let mut shape = String::new();
    while let Ok(token) = parser.next().cloned() {
        shape.push(match token {
            Token::Number { .. } | Token::Percentage { .. } => 'n',
            Token::Dimension { unit, .. } if is_among_any_case("deg", &unit) => 'n',
            Token::Comma => ',',
            Token::Delim('/') => '/',
            Token::Function(name) if name == "var" => parser.parse_nested_block(custom_property).map(|()| 'v')?,
            _ => '?',
        });
    }
    if is_among_any_case("nnn nnn/n n,n,n n,n,n,n v v/n v,n", &shape) {
        Ok(())
    } else {
        Err(parser.new_custom_error(()))
    }
}
