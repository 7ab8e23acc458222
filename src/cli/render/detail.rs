//! One annotation in full.

use std::fmt::{self, Display, Formatter};

use owo_colors::OwoColorize;

use super::words::{age, deed, from_here, one_line, place, status, who, wrapped};
use crate::cli::terminal::printable;
use crate::core::annotation::Actor;
use crate::core::annotation::extras::{Amendment, Reply};
use crate::core::changes::Absence;
use crate::core::present::Full;
use crate::core::project::Project;

const UNCONFIRMED: &str = " (as picked; the file no longer confirms it)";

pub struct Detail<'a> {
    pub project: &'a Project,
    pub full: &'a Full<'a>,
}

/// Such as "Ada asked".
pub fn headline(reply: &Reply) -> String {
    let did = if reply.question { "asked" } else { "replied" };
    format!("{} {did}", who(Some(reply.actor), reply.actor_name.as_deref()).bold())
}

fn amendment(amendment: &Amendment) -> Option<String> {
    let did = match amendment.kind.as_str() {
        Amendment::EDIT => "edited the comment",
        Amendment::IMAGE => "attached an image",
        Amendment::RETRY => "asked for another try",
        _ => return None,
    };
    Some(format!("{} {did}", who(Some(Actor::Designer), amendment.actor_name.as_deref()).bold()))
}

impl Display for Detail<'_> {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let full = self.full;
        let (label, colour) = status(full.status, &full.flags);
        writeln!(out, "{}  {}\n\n{}\n", full.id.bold(), label.style(colour), wrapped(full.comment, 2))?;
        self.element(out)?;
        let code = match &full.change {
            Ok(change) => change.lines(),
            Err(Absence::NoFix) => Vec::new(),
            Err(absence) => vec![format!("Not known: {absence}.")],
        };
        if !code.is_empty() {
            writeln!(out, "\n{}", "What the last fix changed in the code".bold())?;
            code.iter().try_for_each(|line| writeln!(out, "  {}", printable(line)))?;
        }
        if let Some(changes) = &full.comparison {
            writeln!(out, "\n{}", "What the last fix changed".bold())?;
            changes.iter().try_for_each(|change| writeln!(out, "{}", wrapped(change, 2)))?;
        }
        writeln!(out, "\n{}", "History".bold())?;
        self.history(out)
    }
}

impl Detail<'_> {
    fn element(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let Full { route, source, source_context, origins, search_hints, page_data, images, .. } = self.full;
        let mut fact = |name: &str, text: &str| writeln!(out, "{} {text}", format_args!("{name:<8}").dimmed());
        let words = page_data.text.as_ref().and_then(|text| text.as_str()).unwrap_or_default();
        fact("Page", &one_line(&format!("{route} at {}", page_data.viewport)))?;
        fact("Element", &one_line(&format!("<{}> {words}", search_hints.tag_name)))?;
        self.full.scope.iter().try_for_each(|scope| fact("Scope", scope))?;
        self.full.page_state.iter().try_for_each(|state| fact("State", state))?;
        self.full.tried.iter().try_for_each(|tried| fact("Tried", &one_line(&tried.to_string())))?;
        self.full.pointing.iter().try_for_each(|line| fact("Pointing", &one_line(line)))?;
        if !images.is_empty() {
            let kinds: Vec<_> = images.iter().map(|image| image.kind.to_string()).collect();
            fact("Images", &format!("{} (see them with `remarq board`)", kinds.join(", ")))?;
        }
        let place = source.as_ref().map_or("unknown".to_owned(), |source| {
            let component = source.component.as_deref().map(|name| format!(" in {}", one_line(name)));
            let doubt = if source.stale && !source_context.built { UNCONFIRMED } else { "" };
            format!("{}{}{doubt}", place(self.project, source).cyan(), component.unwrap_or_default())
        });
        fact("Source", &place)?;
        source_context.lines().iter().try_for_each(|line| writeln!(out, "         {}", printable(line)))?;
        let path = |file: &str| from_here(self.project, file);
        if !origins.is_empty() {
            writeln!(out, "\n{}", "Origins".bold())?;
            origins.lines(&path).iter().try_for_each(|line| writeln!(out, "  {}", printable(line)))?;
        }
        for other in &page_data.other_elements {
            let words = other.text.as_deref().unwrap_or_default();
            writeln!(out, "\n{} {}", "Also".bold(), one_line(&format!("<{}> {words}", other.tag_name)))?;
            let doubt = if other.stale { UNCONFIRMED } else { "" };
            other.source.iter().try_for_each(|source| writeln!(out, "  source: {}{doubt}", path(source)))?;
            other.origins.lines(&path).iter().try_for_each(|line| writeln!(out, "  {}", printable(line)))?;
        }
        Ok(())
    }

    /// Events and replies in the order in which they happened.
    fn history(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let Full { lifecycle, thread, amendments, .. } = self.full;
        let events = lifecycle.iter().zip(1..).filter(|(event, _)| !event.is_answer());
        let events = events.map(|(event, at)| (at, event.timestamp, deed(event), event.words()));
        let replies =
            thread.iter().map(|reply| (reply.events, reply.timestamp, headline(reply), Some(&*reply.message)));
        let amended = amendments.iter().filter_map(|it| Some((it.events, it.timestamp, amendment(it)?, None)));
        let mut said: Vec<_> = replies.chain(amended).collect();
        said.sort_by_key(|(_, timestamp, ..)| *timestamp);
        let mut entries: Vec<_> = events.chain(said).collect();
        entries.sort_by_key(|(at, ..)| *at);
        for (_, timestamp, what, words) in entries {
            writeln!(out, "  {} {what}", format_args!("{:<9}", age(timestamp)).dimmed())?;
            words.map_or(Ok(()), |words| writeln!(out, "{}", wrapped(words, 14)))?;
        }
        Ok(())
    }
}
