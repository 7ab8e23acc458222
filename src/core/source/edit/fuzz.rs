//! What a person types never becomes code. Each result is read here by other means than the edit's own check.

use oxc_allocator::Allocator;
use oxc_ast::AstKind;
use oxc_ast_visit::Visit;
use oxc_parser::Parser;
use oxc_span::SourceType;
use proptest::prelude::*;

use super::*;
use crate::core::base::text;
use crate::core::testing::holds_both_ways;

const PIECE: &str = "([a-zA-Z]{1,4}|[a-z]{1,4} | |[0-9]|['\"`\\\\&<>/=:;,#*!$%@|?()\\[\\]\n\t\u{2028}\u{a0}é😀-]|</script>|<!--|-->|&lt;|\\$\\{|\\}\\}|true|: |- )";
const VALUE_PIECE: &str =
    "(red|#fff|4px|0|var\\(--a\\)|rgb\\(1 2 3\\)|4px|red|url\\(|[;{}()'\"`\\\\,/*! <>\\]_]|\\$\\{|</style>|!important)";

/// `§` is where the words stand.
const TEXTS: [(&str, &str); 13] = [
    ("a.html", "<div>§<script>go()</script></div>"),
    ("a.html", "<div title=\"§\" id=a></div>"),
    ("a.html", "<div title='§' id=a></div>"),
    ("a.jsx", "<div>§<b /></div>"),
    ("a.jsx", "<div title=\"§\" id='a' />"),
    ("a.jsx", "<div>{'§'}</div>"),
    ("a.jsx", "[{ title: \"§\", id: 1 }]"),
    ("a.jsx", "[{ title: `§`, id: 1 }]"),
    ("data/a.json", "{\"text\": \"§\", \"b\": 1}"),
    ("data/a.yml", "text: § # note\nb: 1\n"),
    ("data/a.yml", "text: '§'\nb: 1\n"),
    ("data/a.yml", "text: \"§\"\nb: 1\n"),
    ("data/a.yml", "items: [§, 1]\n"),
];

fn typed(piece: &'static str, most: usize) -> impl Strategy<Value = String> {
    prop::collection::vec(piece, 1..=most).prop_map(|pieces| pieces.concat())
}

/// Everything that a parser finds in a file, with texts as they are meant.
fn reading(path: &str, file: &str) -> Vec<String> {
    match path.rsplit('.').next().unwrap() {
        "html" => html_reading(file),
        "jsx" => script_reading(file),
        "json" => {
            let object: serde_json::Map<String, serde_json::Value> = serde_json::from_str(file).unwrap();
            object.into_iter().flat_map(|(key, value)| [key, value.as_str().unwrap_or("other").to_owned()]).collect()
        }
        _ => (saphyr_parser::Parser::new_from_str(file).map(|step| step.unwrap().0))
            .map(|event| match event {
                saphyr_parser::Event::Scalar(text, _, 0, None) => text.into_owned(),
                other => format!("{other:?}"),
            })
            .collect(),
    }
}

fn html_reading(file: &str) -> Vec<String> {
    let (found, run) = (std::cell::RefCell::new(Vec::new()), std::cell::RefCell::new(String::new()));
    let decoded = |raw: &str| html_escape::decode_html_entities(raw).into_owned();
    let settings = lol_html::RewriteStrSettings::new()
        .append_element_content_handler(lol_html::element!("*", |element| {
            found.borrow_mut().push(element.tag_name());
            found.borrow_mut().extend(element.attributes().iter().flat_map(|it| [it.name(), decoded(&it.value())]));
            Ok(())
        }))
        .append_document_content_handler(lol_html::doc_text!(|chunk| {
            run.borrow_mut().push_str(chunk.as_str());
            found.borrow_mut().extend(chunk.last_in_text_node().then(|| decoded(&run.take())));
            Ok(())
        }));
    lol_html::rewrite_str(file, settings).unwrap();
    found.take()
}

fn script_reading(file: &str) -> Vec<String> {
    struct Nodes(Vec<String>, bool);
    impl<'a> Visit<'a> for Nodes {
        fn enter_node(&mut self, kind: AstKind<'a>) {
            let decoded = |raw: &str| html_escape::decode_html_entities(raw).into_owned();
            self.1 |= matches!(kind, AstKind::JSXAttribute(_));
            self.0.push(match kind {
                AstKind::JSXText(text) => decoded(&text.value),
                AstKind::StringLiteral(attribute) if self.1 => decoded(&attribute.value),
                AstKind::StringLiteral(string) => string.value.to_string(),
                AstKind::TemplateElement(part) => part.value.cooked.unwrap().to_string(),
                other => format!("{:?}", other.ty()),
            });
        }
    }
    let allocator = Allocator::default();
    let parsed = Parser::new(&allocator, file, SourceType::jsx()).parse();
    assert!(parsed.diagnostics.is_empty(), "{file}");
    let mut nodes = Nodes(Vec::new(), false);
    nodes.visit_program(&parsed.program);
    nodes.0
}

#[test]
fn typed_words_stay_words() {
    const OLD: &str = "Old words";
    holds_both_ways((prop::sample::select(&TEXTS), typed(PIECE, 6)), |((path, frame), typed)| {
        let file = frame.replace('§', OLD);
        let splice = match reword(&Spot::new(path, &file, 1), OLD, &typed) {
            Ok(splice) => splice,
            Err(refusal) => {
                prop_assert!(matches!(refusal, Refusal::Syntax(_) | Refusal::Empty), "{refusal}");
                return Ok(false);
            }
        };
        let (edited, (head, tail)) = (splice.made_in(&file), frame.split_once('§').unwrap());
        prop_assert!(edited.starts_with(head) && edited.ends_with(tail), "{edited}");
        let meant = |text: String| if text == OLD { text::collapsed(&typed) } else { text };
        prop_assert_eq!(reading(path, &edited), reading(path, &file).into_iter().map(meant).collect::<Vec<_>>());
        Ok(true)
    });
}

#[test]
fn a_typed_value_stays_one_value() {
    let frames = [
        ("a.html", "<p style=\"color: §\">a</p>", "color: §"),
        ("a.html", "<style>p { color: §; top: 0 }</style>", "color: §"),
        ("a.jsx", "<p style={{ color: '§' }} />", "color: '§'"),
        ("a.jsx", "const P = styled.p`color: §;`", "color: §"),
    ];
    holds_both_ways(
        (prop::sample::select(frames.to_vec()), typed(VALUE_PIECE, 2)),
        |((path, frame, written), value)| {
            let file = frame.replace('§', "teal");
            let setting = Setting { property: "color", value: &value, is_uniform: false };
            let Ok(splice) = set_values(&Spot::new(path, &file, 1), &written.replace('§', "teal"), &[setting]) else {
                return Ok(false);
            };
            prop_assert!(["red", "#fff", "#fff0", "var(--a)", "rgb(1 2 3)"].contains(&value.as_str()), "{value}");
            let edited = splice.made_in(&file);
            prop_assert_eq!(&edited, &frame.replace('§', &value));
            prop_assert_eq!(reading(path, &edited).len(), reading(path, &file).len());
            Ok(true)
        },
    );
}

#[test]
fn a_typed_class_stays_one_class() {
    let frames = [("a.html", "<p class=\"a §\">a</p>"), ("a.jsx", "<p className={cn(`§ ${b}`, 'c')} />")];
    holds_both_ways((prop::sample::select(frames.to_vec()), typed(VALUE_PIECE, 2)), |((path, frame), value)| {
        let (file, class) = (frame.replace('§', "bg-teal"), format!("bg-[{}]", value.replace(' ', "_")));
        let Ok(splice) =
            swap_class(&Spot::new(path, &file, 1), "background-color", "bg-teal", std::slice::from_ref(&class))
        else {
            return Ok(false);
        };
        let meant: Vec<_> = reading(path, &file).iter().map(|text| text.replace("bg-teal", &class)).collect();
        prop_assert_eq!(reading(path, &splice.made_in(&file)), meant);
        Ok(true)
    });
}
