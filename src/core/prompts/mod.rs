//! The prompts, which `serve-mcp` offers and `remarq prompt` prints.

pub struct Prompt {
    pub name: &'static str,
    pub description: &'static str,
    pub text: &'static str,
}

pub const ALL: &[Prompt] = &[Prompt {
    name: "watch",
    description: "Go on duty: wait for annotations, and fix each one as it arrives",
    text: include_str!("watch.md"),
}];

pub fn find(name: &str) -> Option<&'static Prompt> {
    ALL.iter().find(|prompt| prompt.name == name)
}
