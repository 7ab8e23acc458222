//! What the HTML, SVG and MathML standards say about tag names.

/// Whether a page can show this element. A list of what is known, because a stamp can crash any other renderer.
#[rustfmt::skip]
pub fn is_visible(tag: &str) -> bool {
    matches!(tag,
        "a" | "abbr" | "address" | "area" | "article" | "aside" | "audio" | "b" | "bdi" | "bdo" | "big" | "blockquote"
        | "body" | "br" | "button" | "canvas" | "caption" | "center" | "cite" | "code" | "col" | "colgroup" | "data"
        | "datalist" | "dd" | "del" | "details" | "dfn" | "dialog" | "div" | "dl" | "dt" | "em" | "embed" | "fieldset"
        | "figcaption" | "figure" | "footer" | "form" | "h1" | "h2" | "h3" | "h4" | "h5" | "h6" | "header" | "hgroup"
        | "hr" | "i" | "iframe" | "img" | "input" | "ins" | "kbd" | "label" | "legend" | "li" | "main" | "map" | "mark"
        | "menu" | "meter" | "nav" | "object" | "ol" | "optgroup" | "option" | "output" | "p" | "picture" | "pre"
        | "progress" | "q" | "rp" | "rt" | "ruby" | "s" | "samp" | "search" | "section" | "select" | "small" | "span"
        | "strong" | "sub" | "summary" | "sup" | "table" | "tbody" | "td" | "textarea" | "tfoot" | "th" | "thead"
        | "time" | "tr" | "u" | "ul" | "var" | "video" | "wbr"
        | "svg" | "circle" | "ellipse" | "foreignObject" | "g" | "image" | "line" | "path" | "polygon" | "polyline"
        | "rect" | "text" | "textPath" | "tspan" | "use"
        | "math" | "mfrac" | "mi" | "mn" | "mo" | "mover" | "mroot" | "mrow" | "msqrt" | "msub" | "msubsup" | "msup"
        | "mtable" | "mtd" | "mtext" | "mtr" | "munder" | "munderover"
    )
}

/// Elements that only describe the document, or that a framework consumes.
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
