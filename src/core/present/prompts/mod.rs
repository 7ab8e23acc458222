//! The prompts, which `serve-mcp` offers and `remarq prompt` prints.

/// A set of tool names.
#[derive(Clone, Copy, Debug, PartialEq, strum::EnumString, strum::VariantNames)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum ToolSet {
    Remarq,
    Domscribe,
}

pub struct Prompt {
    pub name: &'static str,
    pub description: &'static str,
    /// The name of its one argument, and what that is.
    pub argument: Option<(&'static str, &'static str)>,
    template: &'static str,
}

/// `watch` comes first, since only remarq's own tools can wait.
pub const ALL: &[Prompt] = &[
    Prompt {
        name: "watch",
        description: "Go on duty: wait for annotations, and fix each one as it arrives",
        argument: None,
        template: include_str!("watch.md"),
    },
    Prompt {
        name: "process_next",
        description: "Claim one annotation, fix it, and report",
        argument: None,
        template: include_str!("process_next.md"),
    },
    Prompt {
        name: "check_status",
        description: "Report remarq's health, the manifest's figures and the queue",
        argument: None,
        template: include_str!("check_status.md"),
    },
    Prompt {
        name: "explore_component",
        description: "Describe one component from the manifest and the open page",
        argument: Some(("componentName", "The component's name")),
        template: include_str!("explore_component.md"),
    },
    Prompt {
        name: "find_annotations",
        description: "Find annotations by text, component, file or status",
        argument: Some(("query", "What to look for")),
        template: include_str!("find_annotations.md"),
    },
];

/// Each placeholder, in remarq's tools and in Domscribe's.
const WORDING: [(&str, &str, &str); 10] = [
    (
        "{live}",
        "`get_annotation` with `live: true`, and read `now`",
        "`domscribe.query.bySource` for the element's line",
    ),
    ("{claim}", "`claim_next` with `timeoutSeconds: 0`", "`domscribe.annotation.process`"),
    (
        "{report}",
        "`claim_fix` with a one-line `summary` and the `files` that you touched",
        "`domscribe.annotation.respond` with a one-line `message`, then `domscribe.annotation.updateStatus` with `processed`",
    ),
    (
        "{unclear}",
        "ask with `reply` and `question: true`",
        "set it to `failed` with `domscribe.annotation.updateStatus`, saying why in `errorDetails`",
    ),
    ("{status}", "`status`", "`domscribe.status`"),
    ("{manifest}", "`query_manifest`", "`domscribe.manifest.query`"),
    ("{by_source}", "`query_by_source`", "`domscribe.query.bySource`"),
    ("{search}", "`search_annotations`", "`domscribe.annotation.search`"),
    ("{list}", "`list_annotations`", "`domscribe.annotation.list`"),
    ("{get}", "`get_annotation`", "`domscribe.annotation.get`"),
];

impl ToolSet {
    /// What the server tells every model. Prompts reach a model only when a person picks one, so the loop is here too.
    pub fn instructions(self) -> &'static str {
        match self {
            Self::Remarq => include_str!("instructions.md").trim_end(),
            Self::Domscribe => include_str!("instructions_domscribe.md").trim_end(),
        }
    }

    pub fn prompts(self) -> &'static [Prompt] {
        match self {
            Self::Remarq => ALL,
            Self::Domscribe => &ALL[1..],
        }
    }

    pub fn prompt(self, name: &str) -> Option<&'static Prompt> {
        self.prompts().iter().find(|prompt| prompt.name == name)
    }
}

impl Prompt {
    /// Its further arguments, which only Domscribe's search can filter by.
    pub fn filters(&self, tools: ToolSet) -> &'static [(&'static str, &'static str)] {
        match (tools, self.name) {
            (ToolSet::Domscribe, "find_annotations") => &[("file", "A source file"), ("entryId", "A data-ds value")],
            _ => &[],
        }
    }

    /// `given` has the value of an argument, by its name.
    pub fn text<'a>(&self, tools: ToolSet, given: impl Fn(&str) -> Option<&'a str>) -> String {
        let text = WORDING.iter().fold(self.template.to_owned(), |text, (placeholder, remarq, domscribe)| {
            text.replace(placeholder, if tools == ToolSet::Remarq { remarq } else { domscribe })
        });
        let words = self.argument.and_then(|(name, _)| given(name)).map(|text| format!("{text:?}"));
        let filters = self.filters(tools).iter().filter_map(|(name, _)| Some(format!("`{name}`: {:?}", given(name)?)));
        let subject = words.into_iter().chain(filters).reduce(|all, next| all + ", " + &next);
        text.replace("{subject}", subject.as_deref().unwrap_or("what the user names (ask if need be)"))
    }
}
