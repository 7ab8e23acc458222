//! The tools that read annotations.

use serde::Deserialize;
use serde_json::{Value, json};

use super::ids::{ANNOTATION_ID, SHORT_ID};
use super::shapes;
use super::state::{GivenState, SPELLINGS, State};
use crate::core::Workspace;
use crate::core::annotation::limits::{MAX_COMMENT, MAX_TEXT};
use crate::core::annotation::{Annotation, not_found};
use crate::core::base::json::MAX_INTEGER;
use crate::core::base::{Result, check};
use crate::core::store::{DEFAULT_LIMIT, Order, Page, Query};
use crate::mcp::parameter::{Input, Kind, Parameter};
use crate::mcp::tool::{Answer, Call, answer};
use crate::mcp::tools::inputs::GivenId;

/// As in Domscribe, a higher limit is lowered to this.
const MOST: usize = 100;
const COUNT: Kind = Kind::Integer { min: 0, max: MAX_INTEGER };
const TEXT: Kind = Kind::Text { min: 0, max: MAX_TEXT };
const STATUS: Parameter = Parameter::optional("status", Kind::SomeOf(SPELLINGS), "");
const LIMIT: Parameter = Parameter::optional("limit", COUNT, "");

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Getting {
    #[serde(alias = "id")]
    annotation_id: GivenId,
}

impl Input for Getting {
    const PARAMETERS: &[Parameter] = &[ANNOTATION_ID, SHORT_ID];
}

pub fn get(call: &Call, Getting { annotation_id }: Getting) -> Answer {
    let annotation = call.workspace.queue.get(&annotation_id.parse()?)?;
    let state = State::of(&annotation).ok_or_else(|| not_found(annotation.id.as_str()))?;
    call.workspace.claimants.note_read(&annotation);
    let mut fields = shapes::detail(&call.workspace, &annotation, "annotation");
    fields["status"] = state.capitals().into();
    fields["response"] = json!(shapes::response(&annotation));
    answer(fields)
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Listing {
    #[serde(default, deserialize_with = "check::one_or_more")]
    status: Vec<GivenState>,
    limit: Option<usize>,
    offset: Option<usize>,
}

impl Input for Listing {
    const PARAMETERS: &[Parameter] = &[STATUS, LIMIT, Parameter::optional("offset", COUNT, "")];
}

pub fn list(call: &Call, Listing { status, limit, offset }: Listing) -> Answer {
    let query = Query { offset: offset.unwrap_or(0), ..first(limit) };
    let page = in_states(&call.workspace, &states(&status), &query, None)?;
    let is_released_call = limit.or(offset).is_none() && status.iter().all(|given| given.is_in_capitals);
    summaries(&call.workspace, &page, query.offset, is_released_call)
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Searching {
    query: Option<String>,
    entry_id: Option<String>,
    file: Option<String>,
    component_name: Option<String>,
    #[serde(default, deserialize_with = "check::one_or_more")]
    status: Vec<GivenState>,
    limit: Option<usize>,
}

impl Input for Searching {
    const PARAMETERS: &[Parameter] = &[
        Parameter::optional(
            "query",
            Kind::Text { min: 0, max: MAX_COMMENT },
            "Words in the comment, replies, element text, component or file",
        ),
        Parameter::optional("entryId", TEXT, "A data-ds value"),
        Parameter::optional("file", TEXT, "A path, or part of one"),
        Parameter::optional("componentName", TEXT, ""),
        STATUS,
        LIMIT,
    ];
}

pub fn search(call: &Call, Searching { query, entry_id, file, component_name, status, limit }: Searching) -> Answer {
    let workspace = &*call.workspace;
    let [search, entry, file, component] =
        [query, entry_id, file, component_name].map(|filter| filter.filter(|text| !text.is_empty()));
    let asks_for_element = entry.is_some() || component.is_some();
    let is_released_call =
        search.is_some() && !asks_for_element && file.is_none() && status.is_empty() && limit.is_none();

    let order = if search.is_some() { Order::Relevance } else { Order::Newest };
    let file = file.map(|file| workspace.project.relative(file.as_ref()));
    let is_on_element = |annotation: &Annotation| {
        let source = workspace.locator.source(annotation);
        let has_id = |id: &str| {
            annotation.captured().element_id() == Some(id)
                || shapes::entry_id(workspace, annotation, source.as_ref()).as_deref() == Some(id)
        };
        component.as_deref().is_none_or(|name| shapes::component(annotation, source.as_ref()) == Some(name))
            && entry.as_deref().is_none_or(has_id)
    };
    let query = Query { search, file, order, ..first(limit) };
    let page = in_states(workspace, &states(&status), &query, asks_for_element.then_some(&is_on_element))?;
    summaries(workspace, &page, 0, is_released_call)
}

fn first(limit: Option<usize>) -> Query {
    Query { limit: Some(limit.unwrap_or(DEFAULT_LIMIT).min(MOST)), ..Query::default() }
}

fn states(given: &[GivenState]) -> Vec<State> {
    State::ALL.iter().copied().filter(|&state| given.is_empty() || given.iter().any(|it| it.state == state)).collect()
}

/// `test` is for what no store can filter by.
pub fn in_states(
    workspace: &Workspace,
    states: &[State],
    query: &Query,
    test: Option<&dyn Fn(&Annotation) -> bool>,
) -> Result<Page> {
    let mut statuses: Vec<_> = states.iter().flat_map(|state| state.statuses()).copied().collect();
    statuses.dedup();
    let query = Query { statuses, ..query.clone() };
    // Only the history tells these two apart.
    if test.is_none() && states.contains(&State::Failed) == states.contains(&State::Archived) {
        return workspace.queue.list(&query);
    }
    let is_in_state = |annotation: &Annotation| State::of(annotation).is_some_and(|state| states.contains(&state));
    let all = workspace.queue.list(&query.unpaged())?;
    Ok(all.narrowed(&query, |annotation| is_in_state(annotation) && test.is_none_or(|test| test(annotation))))
}

/// Both shapes have `status` and `timestamp`. A call that remarq's first release understood keeps that one's values.
fn summaries(workspace: &Workspace, page: &Page, offset: usize, is_released_call: bool) -> Answer {
    let briefs = workspace.presenter.briefs(page).bounded().annotations;
    let summary = |(annotation, brief)| {
        let mut item = shapes::summary(workspace, annotation, brief);
        if is_released_call {
            item["status"] = json!(State::of(annotation).map(State::capitals));
            item["timestamp"] = annotation.timestamp.into();
        }
        item
    };
    let items: Vec<Value> = page.annotations.iter().zip(&briefs).map(summary).collect();
    answer(json!({ "annotations": items, "total": page.total, "hasMore": offset + items.len() < page.total }))
}
