//! The fingerprint's keys, by name and with types. None of it is trusted, and a value of the wrong type counts as absent.

use serde::Deserialize;
use serde_json::{Map, Value};

use super::aim::{Held, Scope};
use super::cascade::CapturedCascade;
use super::mark::{Mark, Standing, Stroke};
use super::outline::CapturedOutline;
use super::site::{CapturedSite, CapturedView};
use super::source::Source;
use super::tried::CapturedTry;
use super::words::CapturedWords;
use crate::core::base::json;

#[derive(Clone, Copy)]
pub struct Captured<'a>(&'a Map<String, Value>);

/// In the top document, so that all elements of one comment share a frame.
#[derive(Clone, Copy, Deserialize)]
pub struct PageBox {
    pub x: f64,
    pub y: f64,
    pub width: f64,
    pub height: f64,
}

/// Where in the element the person clicked, as shares of its width and height.
#[derive(Deserialize)]
pub struct Pin {
    pub x: f64,
    pub y: f64,
}

/// What the page saw of the element, in shapes of its own. remarq passes these on unread.
pub struct Observed<'a> {
    pub text: Option<&'a Value>,
    pub selection: Option<&'a Value>,
    pub attributes: Option<&'a Value>,
    pub styles: Option<&'a Value>,
    pub bounds: Option<&'a Value>,
    pub spacing: Option<&'a Value>,
    pub props: Option<&'a Value>,
    pub state: Option<&'a Value>,
    pub page: Option<&'a Value>,
}

impl<'a> Captured<'a> {
    pub(super) const BRANCH: &'static str = "gitBranch";
    pub(super) const APP: &'static str = "appFolder";
    pub(super) const UPSTREAM: &'static str = "upstream";
    pub(super) const FOREIGN: &'static str = "foreignSource";
    pub(super) const OTHERS: &'static str = "also";

    pub(super) fn of(fields: &'a Map<String, Value>) -> Self {
        Self(fields)
    }

    pub fn tag_name(self) -> &'a str {
        self.text_at("tagName").unwrap_or_default()
    }

    pub fn dom_path(self) -> Option<&'a str> {
        self.text_at("domPath")
    }

    pub fn text(self) -> Option<&'a str> {
        self.text_at("textContent")
    }

    pub fn id(self) -> Option<&'a str> {
        self.text_at("id")
    }

    pub fn test_id(self) -> Option<&'a str> {
        self.text_at("dataTestId")
    }

    pub fn annotate_id(self) -> Option<&'a str> {
        self.text_at("dataAnnotate")
    }

    pub fn label(self) -> Option<&'a str> {
        self.text_at("ariaLabel")
    }

    pub fn role(self) -> Option<&'a str> {
        self.text_at("role")
    }

    /// Its id in the manifest, from its stamp.
    pub fn element_id(self) -> Option<&'a str> {
        self.text_at("dataDs")
    }

    /// The file that the framework names, when it knows no line.
    pub fn detected_file(self) -> Option<&'a str> {
        self.text_at("detectedFile")
    }

    pub fn view(self) -> Option<CapturedView> {
        CapturedView::deserialize(self.value_at("detectedView")?).ok()
    }

    /// Whether that file holds the very tag, as against a use of a component that draws it.
    pub fn detected_file_has_tag(self) -> bool {
        self.value_at("detectedFileHasTag").is_some_and(|value| value == true)
    }

    pub fn classes(self) -> Vec<&'a str> {
        self.list_at("stableClasses").iter().filter_map(Value::as_str).collect()
    }

    /// Its classes from CSS modules, as those files name them.
    pub fn module_classes(self) -> impl Iterator<Item = &'a str> {
        self.list_at("cssModules").iter().filter_map(|module| module["localName"].as_str())
    }

    pub fn component(self) -> Option<&'a str> {
        self.text_at("componentName").or_else(|| self.text_at("detectedComponent"))
    }

    /// A build stamp wins over what was detected at run time.
    pub fn source(self) -> Option<Source> {
        self.stamp().or_else(|| Source::parse(self.text_at("detectedSource")?, self.text_at("detectedComponent")))
    }

    pub fn stamp(self) -> Option<Source> {
        Source::parse(self.text_at("sourceLocation")?, self.text_at("componentName"))
    }

    /// Of the first `most`, innermost first.
    pub fn call_sites(self, most: usize) -> impl Iterator<Item = CapturedSite> + use<'a> {
        self.list_at("callSites").iter().take(most).filter_map(|site| CapturedSite::deserialize(site).ok())
    }

    pub fn cascade(self) -> CapturedCascade {
        self.value_at("cascade").map(CapturedCascade::of).unwrap_or_default()
    }

    /// The first `most` of the tags that place it, nearest first. `None` when the page recorded no such thing.
    pub fn trail(self, most: usize) -> Option<Vec<CapturedSite>> {
        let steps = self.value_at("trail")?["steps"].as_array()?;
        Some(steps.iter().take(most).filter_map(|step| CapturedSite::deserialize(step).ok()).collect())
    }

    pub fn outline(self) -> Option<CapturedOutline> {
        CapturedOutline::deserialize(self.value_at("outline")?).ok()
    }

    /// When the page was read, in milliseconds.
    pub fn seen_at(self) -> Option<u64> {
        self.value_at("trail")?["at"].as_u64()
    }

    /// The further elements of one comment.
    pub fn others(self) -> impl Iterator<Item = Self> {
        self.list_at(Self::OTHERS).iter().filter_map(Value::as_object).map(Self)
    }

    /// The element's own first. A client that records none has its text and its label, which may be its descendants'.
    pub fn words(self) -> Vec<CapturedWords> {
        const MOST: usize = 12;
        const MAX_BYTES: usize = 2_000;
        let fallback = [("text", self.text()), ("label", self.label())].into_iter().filter_map(|(kind, text)| {
            Some(CapturedWords {
                text: text?.to_owned(),
                kind: kind.to_owned(),
                inner: true,
                ..CapturedWords::default()
            })
        });
        let recorded =
            self.list_at("words").iter().take(MOST).filter_map(|words| CapturedWords::deserialize(words).ok());
        let all = recorded.chain(fallback.filter(|_| self.value_at("words").is_none()));
        all.filter(|words| words.text.len() <= MAX_BYTES).collect()
    }

    /// One that cannot be read keeps its place, since an edit without it would not be the one that was asked for.
    pub fn tried(self) -> Vec<Option<CapturedTry>> {
        const MOST: usize = 32;
        const MAX_BYTES: usize = 16 << 10;
        let read = |(index, tried): (usize, &Value)| {
            (index < MOST && json::size(tried) <= MAX_BYTES).then(|| CapturedTry::deserialize(tried).ok())?
        };
        self.list_at("tried").iter().take(MOST + 1).enumerate().map(read).collect()
    }

    /// The git branch that was checked out.
    pub fn branch(self) -> Option<&'a str> {
        self.text_at(Self::BRANCH)
    }

    /// The folder of the app that showed the page, from the project's root.
    pub fn app(self) -> Option<&'a str> {
        self.text_at(Self::APP)
    }

    /// Whether the file that it names was seen to be another than the project's of that name.
    pub fn is_foreign(self) -> bool {
        self.value_at(Self::FOREIGN).is_some_and(|value| value == true)
    }

    /// The language that the page says it is in.
    pub fn language(self) -> Option<&'a str> {
        self.value_at("page")?.get("lang")?.as_str()
    }

    /// All of them, generated ones too.
    pub fn all_classes(self) -> Vec<&'a str> {
        let raw = self.list_at("rawClasses").iter().filter_map(Value::as_str);
        raw.chain(self.classes()).collect()
    }

    pub fn page_box(self) -> Option<PageBox> {
        PageBox::deserialize(self.value_at("pageBox")?).ok()
    }

    pub fn mark(self) -> Option<Mark> {
        Mark::deserialize(self.value_at("mark")?).ok()
    }

    /// Of a further element that a mark brought in.
    pub fn standing(self) -> Option<Standing> {
        Standing::deserialize(self.value_at("stands")?).ok()
    }

    pub fn strokes(self) -> Vec<Stroke> {
        const MOST: usize = 12;
        self.list_at("strokes").iter().take(MOST).filter_map(|stroke| Stroke::deserialize(stroke).ok()).collect()
    }

    pub fn pin(self) -> Option<Pin> {
        Pin::deserialize(self.value_at("pin")?).ok()
    }

    pub fn scope(self) -> Option<Scope> {
        Scope::deserialize(self.value_at("scope")?).ok()
    }

    pub fn held(self) -> Option<Held> {
        Held::deserialize(self.value_at("held")?).ok()
    }

    pub fn observed(self) -> Observed<'a> {
        Observed {
            text: self.value_at("textContent"),
            selection: self.value_at("selection"),
            attributes: self.value_at("attributes"),
            styles: self.value_at("styles"),
            bounds: self.value_at("box"),
            spacing: self.value_at("spacing"),
            props: self.value_at("props"),
            state: self.value_at("state"),
            page: self.value_at("page"),
        }
    }

    /// What tells this element from another. Stored picks depend on these values and their order.
    pub fn identity(self) -> [Option<&'a str>; 4] {
        [self.text_at("sourceLocation"), self.text_at("detectedSource"), self.dom_path(), self.text()]
    }

    fn value_at(self, key: &str) -> Option<&'a Value> {
        self.0.get(key).filter(|value| !value.is_null())
    }

    fn text_at(self, key: &str) -> Option<&'a str> {
        self.value_at(key)?.as_str().filter(|text| !text.is_empty())
    }

    fn list_at(self, key: &str) -> &'a [Value] {
        self.value_at(key).and_then(Value::as_array).map_or(&[], Vec::as_slice)
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn source_of(fields: Value) -> Option<String> {
        let source = Captured::of(fields.as_object().unwrap()).source()?;
        Some(format!("{source} {:?}", source.component))
    }

    #[test]
    fn a_stamp_wins_and_keeps_its_own_component() {
        let fields =
            json!({"sourceLocation": "C:\\a.tsx:2:0", "detectedSource": "b.tsx:3:1", "detectedComponent": "B"});
        assert_eq!(source_of(fields).unwrap(), "C:/a.tsx:2:0 None");
    }

    #[test]
    fn a_location_that_is_not_one_gives_no_line() {
        for location in ["a.tsx", "a.tsx:3", "a.tsx:0:0", ":1:1", "a.tsx:x:1", "a.tsx:99999999999:1"] {
            assert_eq!(source_of(json!({ "sourceLocation": location })), None, "{location}");
        }
    }
}
