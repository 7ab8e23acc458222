//! From tried values to the edits that would put them into the files.

use serde::Serialize;
use xxhash_rust::xxh3::Xxh3;

use super::origins::found::{Origin, Written};
use super::place::Place;
use super::sources::Sources;
use crate::core::annotation::{CapturedTry, Styled};
use crate::core::base::{ProjectPath, text};
use crate::core::source::content_hash;
use crate::core::source::edit::{self, Refusal, Setting, Splice, Spot};
use crate::core::source::styles::is_in_build;

/// How much of a line is shown on each side of what changes.
const CONTEXT: usize = 40;

#[derive(Default)]
pub struct Plan {
    pub files: Vec<Rewrite>,
    pub lines: Vec<PlannedLine>,
}

pub struct Rewrite {
    pub file: ProjectPath,
    pub before: String,
    pub after: String,
    splices: Vec<Splice>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct PlannedLine {
    file: ProjectPath,
    line: u32,
    /// What stands before the change, what goes, what comes, and what stands after it.
    parts: [String; 4],
    /// The first of the tried values that it sets.
    tried: usize,
    /// Whether it stands in the element's own tag, and so reaches only what that draws.
    is_in_tag: bool,
}

impl Plan {
    /// `origins` has one for each tried value, and `own_tag` is the element's.
    pub(super) fn of(
        sources: &Sources,
        tried: Vec<Option<CapturedTry>>,
        origins: Vec<Option<Origin>>,
        own_tag: Option<&Place>,
    ) -> Result<Self, Refusal> {
        let placed: Vec<_> = tried.into_iter().zip(origins).map(certain).collect::<Result<_, _>>()?;
        let mut plan = Self::default();
        for (index, (_, origin)) in placed.iter().enumerate() {
            let shares_it =
                |(_, other): &&(CapturedTry, Origin)| other.at == origin.at && other.written == origin.written;
            if placed[..index].iter().any(|earlier| shares_it(&earlier)) {
                continue;
            }
            let values: Vec<_> = placed.iter().filter(shares_it).map(|(tried, _)| tried).collect();
            let (file, line) = (origin.at.file.clone(), origin.at.position.line);
            let rewrite = plan.rewrite_of(sources, origin)?;
            let splice = splice_for(&Spot::new(&file, &rewrite.before, line), origin, &values)?;
            let parts = parts_around(&rewrite.before, &splice);
            rewrite.add(splice)?;

            let holds_it = |tag: &Place| (tag.element().start.line..=tag.element().end.line).contains(&line);
            let is_in_tag = own_tag.is_some_and(|tag| tag.file.path == file && holds_it(tag));
            plan.lines.push(PlannedLine { file, line, parts, tried: index, is_in_tag });
        }
        plan.files.retain(|rewrite| rewrite.before != rewrite.after);
        if plan.files.is_empty() { Err(Refusal::Nothing) } else { Ok(plan) }
    }

    /// Differs as soon as one of its files or edits does.
    pub fn basis(&self) -> String {
        let mut hash = Xxh3::new();
        for Rewrite { file, before, after, .. } in &self.files {
            [file.as_str(), before, after].iter().for_each(|part| hash.update(part.as_bytes()));
        }
        format!("{:032x}", hash.digest128())
    }

    pub fn file_names(&self) -> String {
        self.files.iter().map(|rewrite| rewrite.file.as_str()).collect::<Vec<_>>().join(" or ")
    }

    fn rewrite_of(&mut self, sources: &Sources, origin: &Origin) -> Result<&mut Rewrite, Refusal> {
        let file = &origin.at.file;
        if let Some(known) = self.files.iter().position(|rewrite| rewrite.file == *file) {
            return Ok(&mut self.files[known]);
        }
        if sources.is_built(file) || is_in_build(file) && !file.ends_with(".html") {
            return Err(Refusal::Built(file.to_string()));
        }
        let content = sources.tree.read(file).filter(|content| content_hash(content) == origin.at.copy);
        let content = content.ok_or_else(|| Refusal::Changed(file.to_string()))?;
        let is_writable = sources.tree.path(file).metadata().is_ok_and(|it| !it.permissions().readonly());
        let before = String::from_utf8(content).ok().filter(|_| is_writable);
        let before = before.ok_or_else(|| Refusal::ReadOnly(file.to_string()))?;
        Ok(self.files.push_mut(Rewrite { file: file.clone(), after: before.clone(), before, splices: Vec::new() }))
    }
}

impl Rewrite {
    fn add(&mut self, splice: Splice) -> Result<(), Refusal> {
        if self.splices.iter().any(|other| other.span.start <= splice.span.end && splice.span.start <= other.span.end) {
            return Err(Refusal::Repeated);
        }
        self.splices.push(splice);
        self.splices.sort_by_key(|splice| splice.span.start);
        self.after = self.splices.iter().rfold(self.before.clone(), |text, splice| splice.made_in(&text));
        Ok(())
    }
}

fn certain((tried, origin): (Option<CapturedTry>, Option<Origin>)) -> Result<(CapturedTry, Origin), Refusal> {
    let tried = tried.ok_or(Refusal::Nothing)?;
    let property = text::abridged(&tried.property, CONTEXT);
    let is_inherited = || tried.cascade().rules.iter().any(|rule| rule.on == Some(Styled::Ancestor));
    match origin {
        None if is_inherited() => Err(Refusal::Inherited(property)),
        None => Err(Refusal::Unwritten(property)),
        Some(origin) if origin.unsure => Err(Refusal::Unsure(property)),
        Some(origin) if origin.is_inherited => Err(Refusal::Inherited(property)),
        Some(origin) => Ok((tried, origin)),
    }
}

/// The values all have this origin.
fn splice_for(spot: &Spot<'_>, origin: &Origin, values: &[&CapturedTry]) -> Result<Splice, Refusal> {
    match (&origin.written, values) {
        (Written::Text(shown), [only]) => edit::reword(spot, shown, &only.to),
        (Written::Class(class), [first, others @ ..]) if others.iter().all(|other| other.classes == first.classes) => {
            let swap = first.classes.as_ref().filter(|swap| swap.from == *class).ok_or(Refusal::NoClass)?;
            edit::swap_class(spot, &first.property, class, &swap.to)
        }
        (Written::Declaration(written), _) => {
            let settings =
                values.iter().map(|it| Setting { property: &it.property, value: &it.to, is_uniform: it.is_uniform });
            edit::set_values(spot, written, &settings.collect::<Vec<_>>())
        }
        (Written::Class(_), _) => Err(Refusal::NoClass),
        (Written::Text(_), _) => Err(Refusal::Repeated),
    }
}

fn parts_around(file: &str, Splice { span, text }: &Splice) -> [String; 4] {
    let before = file[..span.start].rsplit(['\n', '\r']).next().unwrap_or_default();
    let after = file[span.end..].split(['\n', '\r']).next().unwrap_or_default();
    let near = &before[before.ceil_char_boundary(before.len().saturating_sub(8 * CONTEXT))..];
    [
        text::ending(near.trim_start(), CONTEXT),
        text::collapsed(&file[span.clone()]),
        text.clone(),
        text::abridged(after.trim_end(), CONTEXT),
    ]
}
