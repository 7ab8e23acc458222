//! Which longhands a property sets.

const SIDES: [&str; 4] = ["top", "right", "bottom", "left"];
const LINE: [&str; 3] = ["width", "style", "color"];

/// A part that begins with a dash is appended to the shorthand's name.
const SHORTHANDS: [(&str, &str); 33] = [
    ("animation", "-name -duration -timing-function -delay -iteration-count -direction -fill-mode -play-state"),
    ("background", "-color -image -position -size -repeat -attachment -origin -clip"),
    ("background-position", "-x -y"),
    ("border-image", "-source -slice -width -outset -repeat"),
    (
        "border-radius",
        "border-top-left-radius border-top-right-radius border-bottom-right-radius border-bottom-left-radius",
    ),
    ("border-spacing", "border-horizontal-spacing border-vertical-spacing"),
    ("column-rule", "-width -style -color"),
    ("columns", "column-width column-count"),
    ("container", "-name -type"),
    ("flex", "-grow -shrink -basis"),
    ("flex-flow", "flex-direction flex-wrap"),
    ("font", "-size -family -weight -style -variant -stretch line-height"),
    ("font-variant", "-caps -ligatures -numeric"),
    ("gap", "row-gap column-gap"),
    ("grid", "-template -auto-flow -auto-rows -auto-columns"),
    ("grid-area", "grid-row grid-column"),
    ("grid-column", "-start -end"),
    ("grid-row", "-start -end"),
    ("grid-template", "-columns -rows -areas"),
    ("inset", "top right bottom left"),
    ("list-style", "-type -position -image"),
    ("mask", "-image -size -repeat -position"),
    ("outline", "-width -style -color"),
    ("overflow", "-x -y"),
    ("overscroll-behavior", "-x -y"),
    ("place-content", "align-content justify-content"),
    ("place-items", "align-items justify-items"),
    ("place-self", "align-self justify-self"),
    ("text-decoration", "-line -style -color -thickness"),
    ("text-stroke", "-width -color"),
    ("text-wrap", "-mode -style"),
    ("transition", "-property -duration -timing-function -delay"),
    ("white-space", "-collapse text-wrap-mode"),
];

/// Under today's names. None for a property of another browser.
pub fn longhands(property: &str) -> Vec<String> {
    if property.starts_with("--") {
        return vec![property.to_owned()];
    }
    let name = match property.strip_prefix("-webkit-").unwrap_or(property) {
        "word-wrap" => "overflow-wrap",
        old @ ("grid-gap" | "grid-row-gap" | "grid-column-gap") => old.trim_start_matches("grid-"),
        // Builds add these for browsers that are long gone.
        "box-align" | "box-pack" | "box-flex" => return Vec::new(),
        foreign if foreign.starts_with(['-', '*', '_']) => return Vec::new(),
        name => name,
    };
    match parts(name) {
        Some(parts) => parts.iter().flat_map(|part| longhands(part)).collect(),
        None => vec![name.to_owned()],
    }
}

fn parts(name: &str) -> Option<Vec<String>> {
    if let Some((_, parts)) = SHORTHANDS.iter().find(|(shorthand, _)| *shorthand == name) {
        let whole = |part: &str| if part.starts_with('-') { format!("{name}{part}") } else { part.to_owned() };
        return Some(parts.split(' ').map(whole).collect());
    }
    let each = |ends: &[&str]| Some(ends.iter().map(|end| format!("{name}-{end}")).collect());
    match name.split('-').collect::<Vec<_>>()[..] {
        ["margin" | "padding" | "border"] | ["scroll", "margin" | "padding"] => each(&SIDES),
        ["margin" | "padding" | "border" | "inset", "inline" | "block"] => each(&["start", "end"]),
        ["border", side] if SIDES.contains(&side) => each(&LINE),
        ["border", "inline" | "block", "start" | "end"] => each(&LINE),
        ["border", aspect] if LINE.contains(&aspect) => {
            Some(SIDES.map(|side| format!("border-{side}-{aspect}")).into())
        }
        ["border", axis @ ("inline" | "block"), aspect] => {
            Some(["start", "end"].map(|end| format!("border-{axis}-{end}-{aspect}")).into())
        }
        _ => None,
    }
}

/// `backgroundColor` gives `background-color`, and `WebkitMask` gives `-webkit-mask`.
pub fn from_camel_case(key: &str) -> String {
    if key.starts_with("--") {
        return key.to_owned();
    }
    let mut name = String::new();
    for letter in key.chars() {
        name.extend(letter.is_ascii_uppercase().then_some('-'));
        name.push(letter.to_ascii_lowercase());
    }
    name
}
