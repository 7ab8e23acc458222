use super::report::Report;
use super::scope::Scope;
use super::search::{Hit, Search};
use super::theme::{ThemeEntry, entry_for, theme_of};
use super::wanted::{Wanted, Winner};
use crate::core::annotation::{CapturedCascade, CapturedRule, CapturedSheet, SheetKind, Styled};
use crate::core::locate::origins::found::Styles;
use crate::core::locate::origins::subject::Subject;
use crate::core::locate::origins::topics::Topics;
use crate::core::locate::place::Place;
use crate::core::locate::sources::Sources;
use crate::core::source::styles::{Catalog, Declared, selector, stem};

const RESET_FILES: [&str; 5] = ["reset", "normalize", "preflight", "reboot", "sanitize"];

pub fn resolve(subject: &Subject<'_>, mut cascade: CapturedCascade) -> Styles {
    if cascade.rules.is_empty() && cascade.container_rules.is_empty() && cascade.utilities.is_empty() {
        return Styles::default();
    }
    forget_foreign_sheets(&mut cascade, subject.sources);
    let places: Vec<_> = subject.place.iter().chain(subject.uses).collect();
    resolve_in(&subject.sources.styles.catalog(), &cascade, &places, &Topics::of(subject.comment))
}

/// A child app's sheet can have the path of one of the project's, below another root.
fn forget_foreign_sheets(cascade: &mut CapturedCascade, sources: &Sources) {
    let is_foreign = |sheet: &CapturedSheet| {
        let name = sheet.name.as_deref().filter(|_| sheet.kind == SheetKind::File && sheet.library.is_none());
        name.is_some_and(|name| sources.is_anothers(name))
    };
    let foreign: Vec<_> = cascade.sheets.iter().map(is_foreign).collect();
    for rules in [&mut cascade.rules, &mut cascade.tokens, &mut cascade.container_rules, &mut cascade.container_tokens]
    {
        rules.retain(|rule| foreign.get(rule.sheet) != Some(&true));
    }
}

/// `places` are the element's own tag, then its call sites.
pub fn resolve_in(catalog: &Catalog, cascade: &CapturedCascade, places: &[&Place], topics: &Topics) -> Styles {
    let page = places.first().map(|place| &place.file.path);
    let scopes: Vec<_> = cascade.sheets.iter().map(|sheet| Scope::of(catalog, sheet, page)).collect();
    let search_for = |rule: &CapturedRule| {
        Some(Search { catalog, scope: scopes.get(rule.sheet)?, kind: cascade.sheets[rule.sheet].kind, places })
    };
    let mut resolver = Resolver { theme: theme_of(catalog), report: Report::default() };
    resolver.report.styles.utilities =
        cascade.utilities.iter().filter(|class| !is_defined(class, &scopes)).cloned().collect();

    for rule in &cascade.rules {
        let Some(search) = search_for(rule) else { continue };
        resolver.add_rule(&Wanted::new(rule, search.kind), &search, &|_| true);
    }
    // People click the words in a card to speak of the card. Whether they do, only the comment tells.
    let is_named = |rule: &&CapturedRule| rule.won.keys().any(|property| topics.covers(property));
    for rule in cascade.container_rules.iter().filter(is_named) {
        let Some(search) = search_for(rule) else { continue };
        resolver.add_rule(&Wanted::new(rule, search.kind), &search, &|winner| topics.covers(winner.property));
    }
    let own_tokens = cascade.tokens.iter().map(|rule| (rule, !rule.guessed));
    for (rule, is_used) in own_tokens.chain(cascade.container_tokens.iter().map(|rule| (rule, false))) {
        let Some(search) = search_for(rule) else { continue };
        let hits = search.hits(&Wanted::new(rule, search.kind));
        let definitions = hits.iter().flatten().filter(|hit| hit.declared.property.starts_with("--"));
        for hit in definitions {
            if is_used || resolver.report.uses(&hit.declared.property) {
                resolver.report.add_definition(hit);
            }
        }
    }
    resolver.report.styles
}

struct Resolver {
    theme: Vec<ThemeEntry>,
    report: Report,
}

impl Resolver {
    fn add_rule(&mut self, wanted: &Wanted<'_>, search: &Search<'_>, is_asked: &dyn Fn(&Winner<'_>) -> bool) {
        for (winner, hits) in wanted.winners.iter().zip(search.hits(wanted)).filter(|(winner, _)| is_asked(winner)) {
            if hits.is_empty() {
                self.add_unwritten(wanted, winner, search);
            }
            for hit in hits.iter().filter(|hit| !is_reset(&hit.declared)) {
                self.add_hit(wanted, winner, hit);
            }
        }
    }

    fn add_hit(&mut self, wanted: &Wanted<'_>, winner: &Winner<'_>, hit: &Hit) {
        self.report.add_hit(wanted.rule, hit);
        if let Some(class) = &hit.declared.applied {
            self.add_theme(class, winner);
        }
    }

    /// No file of the project has it, so a generator or a library made it.
    fn add_unwritten(&mut self, wanted: &Wanted<'_>, winner: &Winner<'_>, search: &Search<'_>) {
        let rule = wanted.rule;
        let classes = selector::classes(&rule.selector);
        classes.iter().for_each(|class| self.add_theme(class, winner));

        let is_utility = classes.iter().any(|class| self.report.styles.utilities.contains(class));
        // A library's rules for bare tags are resets, and those of its other elements are too far away to be of use.
        let is_of_use = (!classes.is_empty() || search.kind == SheetKind::Script) && rule.on != Some(Styled::Ancestor);
        let says_something = !winner.value.is_empty() && !winner.longhands.is_empty();
        if is_of_use
            && says_something
            && !is_utility
            && let Some((library, is_sure)) = search.library_of(wanted)
        {
            self.report.add_library(rule, library, winner, is_sure);
        }
    }

    fn add_theme(&mut self, class: &str, winner: &Winner<'_>) {
        if let Some((entry, is_sure)) = entry_for(&self.theme, class, winner) {
            self.report.add_theme(entry, is_sure);
        }
    }
}

fn is_defined(class: &str, scopes: &[Scope]) -> bool {
    let key = [format!(".{class}")];
    let mut expansions = scopes.iter().flat_map(|scope| &scope.expansions);
    expansions.any(|expansion| expansion.blocks_with(&key).iter().any(|block| block.keys.contains(&key[0])))
}

fn is_reset(declared: &Declared) -> bool {
    RESET_FILES.contains(&stem(&declared.file.path))
}
