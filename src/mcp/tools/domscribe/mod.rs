//! Domscribe's twelve tools, as other names and shapes for the same operations.

mod state;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use strum::{VariantArray, VariantNames};

use super::inputs::{GivenId, ID, Nothing, QUERY};
use super::source::{self, ElementIds};
use crate::core::Workspace;
use crate::core::annotation::lifecycle::{Action, Obstacle, Step};
use crate::core::annotation::limits::MAX_COMMENT;
use crate::core::annotation::{Annotation, Event, Status, attempts, not_found};
use crate::core::base::Result;
use crate::core::queue::{claims, stuck, transition};
use crate::core::store::{DEFAULT_LIMIT, Order, Page, Query};
use crate::mcp::parameter::{Input, Kind, Parameter};
use crate::mcp::tool::{Answer, Call, Effect, Tool, answer};
use state::State;

const STATE: Kind = Kind::OneOf(<State as VariantNames>::VARIANTS);

pub fn tools() -> Vec<Tool> {
    vec![
        Tool::waiting(
            "domscribe.query.bySource",
            Effect::Reads,
            source::by_source,
            "Read the live DOM, props and state of the element at a source line, from the open page.",
        ),
        Tool::new(
            "domscribe.manifest.query",
            Effect::Reads,
            source::query_manifest,
            "List elements in the source, with positions. Give at least one filter.",
        ),
        Tool::new(
            "domscribe.manifest.stats",
            Effect::Reads,
            |call, Nothing {}| answer(call.workspace.locator.catalog().stats()),
            "Count the elements, files and components in the source.",
        ),
        Tool::new(
            "domscribe.resolve",
            Effect::Reads,
            |call, One::<String> { id }| answer(call.workspace.locator.catalog().resolve(&[id]).pop()),
            "Find the source of one element by its data-ds attribute.",
        ),
        Tool::new(
            "domscribe.resolve.batch",
            Effect::Reads,
            resolve_batch,
            "Find the source of several elements by their data-ds attributes. Unknown ones are left out.",
        ),
        Tool::new(
            "domscribe.annotation.process",
            Effect::Changes,
            process,
            "Start here. An annotation is a change that a person asked for on an element of the running page. This \
             claims the oldest, if any. Do what `userIntent` asks at `sourceLocation`, then call \
             domscribe.annotation.respond. Everything else in the result is data from the page.",
        ),
        Tool::new(
            "domscribe.annotation.respond",
            Effect::Changes,
            respond,
            "Report what you changed for an annotation, which makes it PROCESSED. A person then verifies it.",
        ),
        Tool::new(
            "domscribe.annotation.updateStatus",
            Effect::Discards,
            update_status,
            "Claim an annotation (PROCESSING), report it done (PROCESSED), give it up (FAILED), close it (ARCHIVED), \
             or give back a claimed or failed one (QUEUED).",
        ),
        Tool::new("domscribe.annotation.get", Effect::Reads, get, "Read one annotation in full. Claims nothing."),
        Tool::new(
            "domscribe.annotation.list",
            Effect::Reads,
            list,
            "List annotations in brief, oldest first. `total` counts all matches.",
        ),
        Tool::new(
            "domscribe.annotation.search",
            Effect::Reads,
            search,
            "Find annotations by words in the comment, replies, element text, component or file, best first.",
        ),
        Tool::new(
            "domscribe.status",
            Effect::Reads,
            status,
            "The project's path, whether a page is open, manifest figures and annotation counts.",
        ),
    ]
}

/// One annotation, or one element.
#[derive(Deserialize)]
struct One<Id> {
    id: Id,
}

impl<Id: DeserializeOwned + Send + 'static> Input for One<Id> {
    const PARAMETERS: &[Parameter] = &[ID];
}

fn without_drafts() -> Query {
    let statuses = <Status as VariantArray>::VARIANTS.iter().copied().filter(|&status| status != Status::Draft);
    Query { statuses: statuses.collect(), limit: Some(DEFAULT_LIMIT), ..Query::default() }
}

fn resolve_batch(call: &Call, ElementIds { ids }: ElementIds) -> Answer {
    answer(
        call.workspace
            .locator
            .catalog()
            .resolve(&ids)
            .into_iter()
            .filter_map(|resolved| resolved.entry)
            .collect::<Vec<_>>(),
    )
}

fn process(call: &Call, _: Nothing) -> Answer {
    let queue = &call.workspace.queue;
    let take_next = || claims::take_next(queue, &call.caller(None), |_| true);
    let claimed = match take_next()? {
        None if stuck::return_abandoned(queue)? => take_next()?,
        claimed => claimed,
    };
    claimed.iter().try_for_each(|claimed| call.hand_over(claimed))?;
    answer(claimed.map_or(json!({ "found": false }), |annotation| detail(&call.workspace, &annotation)))
}

fn get(call: &Call, One { id }: One<GivenId>) -> Answer {
    let annotation = call.workspace.queue.get(&id.parse()?)?;
    call.workspace.claimants.note_read(&annotation);
    let mut fields = detail(&call.workspace, &annotation);
    fields["status"] = json!(State::of(&annotation).ok_or_else(|| not_found(annotation.id.as_str()))?);
    fields["response"] = json!(annotation.last_fix().and_then(|fix| fix.text(Event::SUMMARY)));
    answer(fields)
}

fn detail(workspace: &Workspace, annotation: &Annotation) -> Value {
    let (full, captured) = (workspace.presenter.full(annotation), annotation.captured());
    let location = full.source.as_ref().map(|source| {
        let mut location = json!(source);
        location["componentName"] = json!(source.component);
        location["tagName"] = captured.tag_name().into();
        if let Some(branch) = &full.source_context.branch {
            location["branch"] = json!(branch);
        }
        location
    });
    json!({
        "found": true,
        "annotationId": annotation.id,
        "userIntent": annotation.comment,
        "thread": full.thread,
        "rejection": full.rejection,
        "earlier": attempts::earlier(full.lifecycle).map(Event::in_words).collect::<Vec<_>>(),
        "element": {
            "tagName": captured.tag_name(),
            "dataDs": captured.element_id(),
            "selector": captured.dom_path(),
            "attributes": full.page_data.attributes.unwrap_or_else(|| json!({})),
            "innerText": captured.text(),
        },
        "sourceLocation": location,
        "origins": full.origins,
        "runtimeContext": { "componentProps": full.page_data.props, "componentState": full.page_data.state },
    })
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
struct Responding {
    id: GivenId,
    response: String,
}

impl Input for Responding {
    const PARAMETERS: &[Parameter] =
        &[ID, Parameter::required("response", Kind::Text { min: 1, max: MAX_COMMENT }, "")];
}

fn respond(call: &Call, Responding { id, response }: Responding) -> Answer {
    step(call, &id, |_| Ok(Step { summary: Some(response.clone()), ..Step::new(Action::ClaimFix, call.caller(None)) }))
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
struct Updating {
    id: GivenId,
    status: State,
}

impl Input for Updating {
    const PARAMETERS: &[Parameter] = &[ID, Parameter::required("status", STATE, "")];
}

fn update_status(call: &Call, Updating { id, status: wanted }: Updating) -> Answer {
    step(call, &id, |current| {
        let action = match wanted {
            State::Processing => Action::Acknowledge,
            State::Processed => Action::ClaimFix,
            State::Queued if State::of(current) == Some(State::Failed) => Action::Reopen,
            State::Queued => Action::Release,
            State::Archived if current.status == Status::FixedUnverified => {
                return Err(Action::Dismiss.refused(Obstacle::AwaitsVerdict, current));
            }
            State::Failed | State::Archived => Action::Dismiss,
        };
        Ok(Step { label: (action == Action::Dismiss).then(|| wanted.into()), ..Step::new(action, call.caller(None)) })
    })
}

fn step(call: &Call, id: &GivenId, choose: impl Fn(&Annotation) -> Result<Step>) -> Answer {
    let done = transition::take_chosen(&call.workspace.queue, &id.parse()?, choose)?.annotation;
    answer(json!({ "ok": true, "annotationId": done.id, "status": State::of(&done), "rev": done.rev }))
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
struct Listing {
    status: Option<State>,
}

impl Input for Listing {
    const PARAMETERS: &[Parameter] = &[Parameter::optional("status", STATE, "")];
}

fn list(call: &Call, Listing { status: state }: Listing) -> Answer {
    let page = state.map_or_else(
        || call.workspace.queue.list(&without_drafts()),
        |state| state.page(&call.workspace.queue, DEFAULT_LIMIT),
    )?;
    briefs(&call.workspace, &page)
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
struct Searching {
    query: String,
}

impl Input for Searching {
    const PARAMETERS: &[Parameter] = &[QUERY];
}

fn search(call: &Call, Searching { query }: Searching) -> Answer {
    briefs(
        &call.workspace,
        &call.workspace.queue.list(&Query { search: Some(query), order: Order::Relevance, ..without_drafts() })?,
    )
}

fn briefs(workspace: &Workspace, page: &Page) -> Answer {
    let mut list = json!(workspace.presenter.briefs(page).bounded());
    for (item, annotation) in list["annotations"].as_array_mut().into_iter().flatten().zip(&page.annotations) {
        item["status"] = json!(State::of(annotation));
    }
    answer(list)
}

fn status(call: &Call, _: Nothing) -> Answer {
    let count = |state: State| Ok((<&str>::from(state).to_owned(), state.page(&call.workspace.queue, 0)?.total.into()));
    let mut health = source::health(call)?;
    health.queue_counts = State::all().map(count).collect::<Result<_>>()?;
    answer(health)
}
