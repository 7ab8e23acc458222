//! What the HTML, SVG and MathML standards say about tag names.

/// A list of what is known to be DOM, because a stamp can crash any other renderer.
#[rustfmt::skip]
pub fn is_dom(tag: &str) -> bool {
    is_svg(tag) || matches!(tag,
        "a" | "abbr" | "address" | "area" | "article" | "aside" | "audio" | "b" | "bdi" | "bdo" | "big" | "blockquote"
        | "body" | "br" | "button" | "canvas" | "caption" | "center" | "cite" | "code" | "col" | "colgroup" | "data"
        | "datalist" | "dd" | "del" | "details" | "dfn" | "dialog" | "div" | "dl" | "dt" | "em" | "embed" | "fieldset"
        | "figcaption" | "figure" | "footer" | "form" | "h1" | "h2" | "h3" | "h4" | "h5" | "h6" | "header" | "hgroup"
        | "hr" | "i" | "iframe" | "img" | "input" | "ins" | "kbd" | "label" | "legend" | "li" | "main" | "map" | "mark"
        | "menu" | "meter" | "nav" | "object" | "ol" | "optgroup" | "option" | "output" | "p" | "picture" | "pre"
        | "progress" | "q" | "rp" | "rt" | "ruby" | "s" | "samp" | "search" | "section" | "select" | "small" | "source"
        | "span" | "strong" | "sub" | "summary" | "sup" | "svg" | "table" | "tbody" | "td" | "textarea" | "tfoot"
        | "th" | "thead" | "time" | "tr" | "track" | "u" | "ul" | "var" | "video" | "wbr"
        | "math" | "mfrac" | "mi" | "mn" | "mo" | "mover" | "mroot" | "mrow" | "msqrt" | "msub" | "msubsup" | "msup"
        | "mtable" | "mtd" | "mtext" | "mtr" | "munder" | "munderover"
    )
}

/// Elements that belong inside an `<svg>`.
#[rustfmt::skip]
pub fn is_svg(tag: &str) -> bool {
    let is_filter = tag.strip_prefix("fe").is_some_and(|rest| rest.starts_with(char::is_uppercase));
    is_filter || matches!(tag,
        "animate" | "animateMotion" | "animateTransform" | "circle" | "clipPath" | "defs" | "desc" | "ellipse"
        | "filter" | "foreignObject" | "g" | "image" | "line" | "linearGradient" | "marker" | "mask" | "path"
        | "pattern" | "polygon" | "polyline" | "radialGradient" | "rect" | "stop" | "symbol" | "text" | "textPath"
        | "tspan" | "use"
    )
}

#[rustfmt::skip]
pub fn is_void(tag: &str) -> bool {
    matches!(tag,
        "area" | "base" | "br" | "col" | "embed" | "hr" | "img" | "input" | "link" | "meta" | "param" | "source"
        | "track" | "wbr"
    )
}

/// Elements that only describe the document, or that a framework consumes. The manifest leaves them out.
pub fn is_metadata(tag: &str) -> bool {
    matches!(tag, "html" | "head" | "base" | "link" | "meta" | "title" | "script" | "style" | "noscript" | "template")
}

/// Whether the start tag `next` ends an `open` element whose end tag was left out.
#[rustfmt::skip]
pub fn ends_implicitly(open: &str, next: &str) -> bool {
    match open {
        "li" => next == "li",
        "dt" | "dd" => matches!(next, "dt" | "dd"),
        "rt" | "rp" => matches!(next, "rt" | "rp"),
        "option" => matches!(next, "option" | "optgroup"),
        "optgroup" => next == "optgroup",
        "td" | "th" => matches!(next, "td" | "th" | "tr" | "tbody" | "tfoot"),
        "tr" => matches!(next, "tr" | "tbody" | "tfoot"),
        "thead" | "tbody" => matches!(next, "tbody" | "tfoot"),
        "p" => matches!(next,
            "address" | "article" | "aside" | "blockquote" | "div" | "dl" | "fieldset" | "footer" | "form" | "h1"
            | "h2" | "h3" | "h4" | "h5" | "h6" | "header" | "hgroup" | "hr" | "li" | "main" | "menu" | "nav" | "ol"
            | "p" | "pre" | "section" | "table" | "ul"
        ),
        _ => false,
    }
}
