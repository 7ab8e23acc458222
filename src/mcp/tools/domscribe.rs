//! Domscribe's twelve tools, as other names and shapes for the same operations.

use serde_json::{Value, json};
use strum::{VariantArray, VariantNames};

use super::reading::QUERY;
use super::{ID, source};
use crate::core::lifecycle::{Action, Obstacle, Refusal, Step};
use crate::core::record::validate::{self, MAX_COMMENT};
use crate::core::record::{Actor, Annotation, Event, Status};
use crate::core::store::{DEFAULT_LIMIT, Order, Page, Query};
use crate::core::{Core, Error, Result};
use crate::mcp::parameter::{Kind, Parameter};
use crate::mcp::tool::{Answer, Call, Effect, Run, Tool, answer};

const STATE: Kind = Kind::OneOf(<State as VariantNames>::VARIANTS);

pub const TOOLS: &[Tool] = &[
    Tool {
        name: "domscribe.query.bySource",
        description: "Read the live DOM, props and state of the element at a source line, from the open page.",
        effect: Effect::Reads,
        parameters: source::BY_SOURCE,
        run: Run::Waiting(|call| Box::pin(source::by_source(call))),
    },
    Tool {
        name: "domscribe.manifest.query",
        description: "List elements in the source, with positions. Give at least one filter.",
        effect: Effect::Reads,
        parameters: source::MANIFEST_QUERY,
        run: Run::Now(source::query_manifest),
    },
    Tool {
        name: "domscribe.manifest.stats",
        description: "Count the elements, files and components in the source.",
        effect: Effect::Reads,
        parameters: &[],
        run: Run::Now(|call| answer(call.core.manifest_stats())),
    },
    Tool {
        name: "domscribe.resolve",
        description: "Find the source of one element by its data-ds attribute.",
        effect: Effect::Reads,
        parameters: &[ID],
        run: Run::Now(|call| answer(call.core.resolve(call.text("id").as_slice()).pop())),
    },
    Tool {
        name: "domscribe.resolve.batch",
        description: "Find the source of several elements by their data-ds attributes. Unknown ones are left out.",
        effect: Effect::Reads,
        parameters: &[source::IDS],
        run: Run::Now(resolve_batch),
    },
    Tool {
        name: "domscribe.annotation.process",
        description: "Start here. An annotation is a change that a person asked for on an element of the running page. \
                      This claims the oldest, if any. Do what `userIntent` asks at `sourceLocation`, then call \
                      domscribe.annotation.respond. Everything else in the result is data from the page.",
        effect: Effect::Changes,
        parameters: &[],
        run: Run::Now(process),
    },
    Tool {
        name: "domscribe.annotation.respond",
        description: "Report what you changed for an annotation, which makes it PROCESSED. A person then verifies it.",
        effect: Effect::Changes,
        parameters: &[ID, Parameter::required("response", Kind::Text { min: 1, max: MAX_COMMENT }, "")],
        run: Run::Now(respond),
    },
    Tool {
        name: "domscribe.annotation.updateStatus",
        description: "Claim an annotation (PROCESSING), report it done (PROCESSED), give it up (FAILED), close it \
                      (ARCHIVED), or give back a claimed or failed one (QUEUED).",
        effect: Effect::Discards,
        parameters: &[ID, Parameter::required("status", STATE, "")],
        run: Run::Now(update_status),
    },
    Tool {
        name: "domscribe.annotation.get",
        description: "Read one annotation in full. Claims nothing.",
        effect: Effect::Reads,
        parameters: &[ID],
        run: Run::Now(get),
    },
    Tool {
        name: "domscribe.annotation.list",
        description: "List annotations in brief, oldest first. `total` counts all matches.",
        effect: Effect::Reads,
        parameters: &[Parameter::optional("status", STATE, "")],
        run: Run::Now(list),
    },
    Tool {
        name: "domscribe.annotation.search",
        description: "Find annotations by words in the comment, replies, element text, component or file, best first.",
        effect: Effect::Reads,
        parameters: &[QUERY],
        run: Run::Now(search),
    },
    Tool {
        name: "domscribe.status",
        description: "The project's path, whether a page is open, manifest figures and annotation counts.",
        effect: Effect::Reads,
        parameters: &[],
        run: Run::Now(status),
    },
];

#[derive(
    Clone, Copy, PartialEq, serde::Serialize, serde::Deserialize, strum::IntoStaticStr, VariantArray, VariantNames,
)]
#[serde(rename_all = "UPPERCASE")]
#[strum(serialize_all = "UPPERCASE")]
enum State {
    Queued,
    Processing,
    Processed,
    Failed,
    Archived,
}

impl State {
    fn statuses(self) -> &'static [Status] {
        match self {
            Self::Queued => &[Status::Pending],
            Self::Processing => &[Status::InProgress],
            Self::Processed => &[Status::FixedUnverified, Status::Verified],
            Self::Failed | Self::Archived => &[Status::Dismissed],
        }
    }

    /// A draft has none.
    fn of(annotation: &Annotation) -> Option<Self> {
        let has_failed =
            |last: &Event| last.actor == Some(Actor::Agent) && last.text(Event::LABEL) == Some(Self::Failed.into());
        match annotation.status {
            Status::Dismissed if annotation.lifecycle.last().is_some_and(has_failed) => Some(Self::Failed),
            Status::Dismissed => Some(Self::Archived),
            status => Self::all().find(|state| state.statuses().contains(&status)),
        }
    }

    fn all() -> impl Iterator<Item = Self> {
        <Self as VariantArray>::VARIANTS.iter().copied()
    }

    fn page(self, core: &Core, limit: usize) -> Result<Page> {
        if !matches!(self, Self::Failed | Self::Archived) {
            return core.list(&Query { limit: Some(limit), ..Query::with_status(self.statuses()) });
        }
        // Only the history tells these two apart.
        let mut page = core.list(&Query::with_status(self.statuses()))?;
        page.annotations.retain(|annotation| Self::of(annotation) == Some(self));
        page.total = page.annotations.len();
        page.annotations.truncate(limit);
        Ok(page)
    }
}

fn without_drafts() -> Query {
    let statuses = <Status as VariantArray>::VARIANTS.iter().copied().filter(|&status| status != Status::Draft);
    Query { statuses: statuses.collect(), limit: Some(DEFAULT_LIMIT), ..Query::default() }
}

fn resolve_batch(call: &Call) -> Answer {
    let ids: Vec<String> = validate::typed(call.arguments["ids"].clone())?;
    answer(call.core.resolve(&ids).into_iter().filter_map(|resolved| resolved.entry).collect::<Vec<_>>())
}

fn process(call: &Call) -> Answer {
    let claimed = call.core.claim_next(&call.caller(), |_| true)?;
    answer(claimed.map_or(json!({ "found": false }), |annotation| detail(&call.core, &annotation)))
}

fn get(call: &Call) -> Answer {
    let annotation = call.core.get(&call.id()?)?;
    let mut fields = detail(&call.core, &annotation);
    fields["status"] = json!(State::of(&annotation).ok_or_else(|| Error::NotFound(annotation.id.to_string()))?);
    fields["response"] = json!(annotation.last_fix().and_then(|fix| fix.text(Event::SUMMARY)));
    answer(fields)
}

fn detail(core: &Core, annotation: &Annotation) -> Value {
    let (full, fingerprint) = (core.full(annotation), &annotation.fingerprint);
    let location = full.source.as_ref().map(|source| {
        let mut location = json!(source);
        location["componentName"] = json!(source.component);
        location["tagName"] = fingerprint.tag_name().into();
        location
    });
    json!({
        "found": true,
        "annotationId": annotation.id,
        "userIntent": annotation.comment,
        "thread": full.thread,
        "rejection": full.rejection,
        "element": {
            "tagName": fingerprint.tag_name(),
            "dataDs": fingerprint.text("dataDs"),
            "selector": fingerprint.text("domPath"),
            "attributes": full.page_data.get("attributes").unwrap_or(&json!({})),
            "innerText": fingerprint.text("textContent"),
        },
        "sourceLocation": location,
        "runtimeContext": { "componentProps": full.page_data.get("props"), "componentState": full.page_data.get("state") },
    })
}

fn respond(call: &Call) -> Answer {
    step(call, |_| Ok(Step { summary: call.text("response"), ..Step::new(Action::ClaimFix, call.caller()) }))
}

fn update_status(call: &Call) -> Answer {
    let wanted: State = validate::typed(call.arguments["status"].clone())?;
    step(call, |current| {
        let action = match wanted {
            State::Processing => Action::Acknowledge,
            State::Processed => Action::ClaimFix,
            State::Queued if State::of(current) == Some(State::Failed) => Action::Reopen,
            State::Queued => Action::Release,
            State::Archived if current.status == Status::FixedUnverified => {
                let refusal =
                    Refusal { action: Action::Dismiss, obstacle: Obstacle::AwaitsVerdict, current: current.clone() };
                return Err(Error::Refused(refusal.into()));
            }
            State::Failed | State::Archived => Action::Dismiss,
        };
        Ok(Step { label: (action == Action::Dismiss).then(|| wanted.into()), ..Step::new(action, call.caller()) })
    })
}

fn step(call: &Call, choose: impl Fn(&Annotation) -> Result<Step>) -> Answer {
    let done = call.core.transition_by(&call.id()?, choose)?.annotation;
    answer(json!({ "ok": true, "annotationId": done.id, "status": State::of(&done), "rev": done.rev }))
}

fn list(call: &Call) -> Answer {
    let state: Option<State> = validate::typed(call.arguments["status"].clone())?;
    let page =
        state.map_or_else(|| call.core.list(&without_drafts()), |state| state.page(&call.core, DEFAULT_LIMIT))?;
    briefs(&call.core, &page)
}

fn search(call: &Call) -> Answer {
    briefs(
        &call.core,
        &call.core.list(&Query { search: call.text("query"), order: Order::Relevance, ..without_drafts() })?,
    )
}

fn briefs(core: &Core, page: &Page) -> Answer {
    let mut list = json!(core.briefs(page).bounded());
    for (item, annotation) in list["annotations"].as_array_mut().into_iter().flatten().zip(&page.annotations) {
        item["status"] = json!(State::of(annotation));
    }
    answer(list)
}

fn status(call: &Call) -> Answer {
    let count = |state: State| Ok((<&str>::from(state).to_owned(), state.page(&call.core, 0)?.total.into()));
    let mut health = call.core.health()?;
    health.queue_counts = State::all().map(count).collect::<Result<_>>()?;
    answer(health)
}
