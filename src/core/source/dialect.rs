//! The languages that a page can be written in, and how each is read. A new one is a row of [`DIALECTS`].

pub struct Dialect {
    /// Of its files' names, after a dot.
    endings: &'static str,
    /// Nothing when its elements get no line.
    pub tags: Option<Tags>,
    pub words: Words,
    pub styles: Option<Styles>,
}

/// Which parser finds its elements.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tags {
    Script(Script),
    Component(Framework),
    /// The content tells whether it is plain, or some engine's.
    Html,
    Markdown,
    /// A server or a site generator fills its holes, so its elements are matched and never stamped.
    Rendered(Engine),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Script {
    Jsx,
    Ts,
    Tsx,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Framework {
    Vue,
    Svelte,
    Astro,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Engine {
    /// Also Django, Nunjucks, Liquid and Twig.
    Jinja,
    Blade,
    Php,
    Erb,
    Go,
    Handlebars,
}

/// Which reader finds its texts and class names.
#[derive(Clone, Copy)]
pub enum Words {
    Script(Script),
    Template(Braces),
    Indented,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Braces {
    Double,
    /// `{name}` is a value too.
    Single,
}

/// What its styles are part of.
#[derive(Clone, Copy)]
pub enum Styles {
    Script,
    /// A build takes them out.
    Component,
    Page,
}

const DOUBLE: Words = Words::Template(Braces::Double);
const SINGLE: Words = Words::Template(Braces::Single);

/// The first row that fits a name counts.
#[rustfmt::skip]
const DIALECTS: &[Dialect] = &[
    row("js jsx mjs", Some(Tags::Script(Script::Jsx)), Words::Script(Script::Jsx), Some(Styles::Script)),
    row("cjs", None, Words::Script(Script::Jsx), Some(Styles::Script)),
    row("ts mts cts", Some(Tags::Script(Script::Ts)), Words::Script(Script::Ts), Some(Styles::Script)),
    row("tsx", Some(Tags::Script(Script::Tsx)), Words::Script(Script::Tsx), Some(Styles::Script)),
    row("vue", Some(Tags::Component(Framework::Vue)), DOUBLE, Some(Styles::Component)),
    row("svelte", Some(Tags::Component(Framework::Svelte)), SINGLE, Some(Styles::Component)),
    row("astro", Some(Tags::Component(Framework::Astro)), SINGLE, Some(Styles::Component)),
    row("html htm", Some(Tags::Html), DOUBLE, Some(Styles::Page)),
    rendered("jinja jinja2 j2 njk nunjucks liquid twig tera", Engine::Jinja),
    rendered("blade.php", Engine::Blade),
    rendered("php phtml", Engine::Php),
    rendered("erb", Engine::Erb),
    rendered("gohtml tmpl", Engine::Go),
    rendered("hbs handlebars mustache", Engine::Handlebars),
    row("ejs cshtml razor", None, DOUBLE, Some(Styles::Page)),
    row("heex", None, SINGLE, Some(Styles::Page)),
    row("eex jsp edge xhtml", None, DOUBLE, None),
    row("marko templ tpl", None, SINGLE, None),
    row("pug jade haml slim", None, Words::Indented, None),
];

const fn row(endings: &'static str, tags: Option<Tags>, words: Words, styles: Option<Styles>) -> Dialect {
    Dialect { endings, tags, words, styles }
}

const fn rendered(endings: &'static str, engine: Engine) -> Dialect {
    row(endings, Some(Tags::Rendered(engine)), DOUBLE, Some(Styles::Page))
}

impl Dialect {
    pub fn of(path: &str) -> Option<&'static Self> {
        let has_ending = |ending: &str| {
            let split = path.len().checked_sub(ending.len()).and_then(|at| path.split_at_checked(at));
            split.is_some_and(|(stem, own)| stem.ends_with('.') && own.eq_ignore_ascii_case(ending))
        };
        DIALECTS.iter().find(|dialect| dialect.endings.split(' ').any(has_ending))
    }
}

impl Script {
    pub fn source_type(self) -> oxc_span::SourceType {
        match self {
            Self::Jsx => oxc_span::SourceType::jsx(),
            Self::Ts => oxc_span::SourceType::ts().with_module(true),
            Self::Tsx => oxc_span::SourceType::tsx().with_module(true),
        }
    }
}

/// How code is set off from the markup around it.
pub struct Delimiters {
    pub opener: &'static str,
    pub closer: &'static str,
    pub hole: Hole,
    pub engines: &'static [Engine],
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Hole {
    Value,
    /// A branch or a loop. The texts on its two sides need not be shown together.
    Statement,
    Comment,
}

/// Longer openers first. Words and styles are read with all of them, whatever the engine.
#[rustfmt::skip]
pub const HOLES: &[Delimiters] = {
    use Engine::{Blade, Erb, Go, Handlebars, Jinja, Php};
    &[
        hole("{{!--", "--}}", Hole::Comment, &[Handlebars]),
        hole("{{--", "--}}", Hole::Comment, &[Blade]),
        hole("{{!", "}}", Hole::Comment, &[Handlebars]),
        hole("{{/*", "}}", Hole::Comment, &[]),
        hole("<%#", "%>", Hole::Comment, &[Erb]),
        hole("{# ", "#}", Hole::Comment, &[Jinja]),
        hole("{{", "}}", Hole::Value, &[Jinja, Blade, Go, Handlebars]),
        hole("{!!", "!!}", Hole::Value, &[Blade]),
        hole("<%=", "%>", Hole::Value, &[Erb]),
        hole("<?=", "?>", Hole::Value, &[Php, Blade]),
        hole("<?php", "?>", Hole::Statement, &[Php, Blade]),
        hole("{%", "%}", Hole::Statement, &[Jinja]),
        hole("<%", "%>", Hole::Statement, &[Erb]),
    ]
};

const fn hole(opener: &'static str, closer: &'static str, hole: Hole, engines: &'static [Engine]) -> Delimiters {
    Delimiters { opener, closer, hole, engines }
}
