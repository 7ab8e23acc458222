//! An annotation in Domscribe's shapes. Its schemas take a missing key, and refuse a null.

use jiff::Timestamp;
use serde_json::{Value, json};

use super::state::State;
use crate::core::Workspace;
use crate::core::annotation::{Actor, Annotation, Event, Source, attempts};
use crate::core::base::{Position, text};
use crate::core::locate::SourceQuery;
use crate::core::present::{Brief, Full};
use crate::core::source::Element;

const EXCERPT: usize = 100;

/// Only of this object: what a page sent below it stays as it is.
pub fn without_nulls(mut object: Value) -> Value {
    if let Some(fields) = object.as_object_mut() {
        fields.retain(|_, value| !value.is_null());
    }
    object
}

/// Adds the keys of `more` that have a value.
pub fn joined(mut object: Value, more: Value) -> Value {
    if let (Some(fields), Value::Object(more)) = (object.as_object_mut(), without_nulls(more)) {
        fields.extend(more);
    }
    object
}

pub fn iso_time(milliseconds: u64) -> String {
    let time = i64::try_from(milliseconds).ok().and_then(|time| Timestamp::from_millisecond(time).ok());
    format!("{:.3}", time.unwrap_or(Timestamp::MAX))
}

/// The element that starts exactly there.
pub fn element_at(workspace: &Workspace, file: &str, start: Position) -> Option<Element> {
    let (line, column) = (start.line, Some(start.column));
    let query = SourceQuery { file: file.to_owned(), line, column, tolerance: None, include_runtime: None };
    let place = workspace.locator.catalog().element_near(&query).ok()?;
    Some(place.element()).filter(|element| element.start == start).cloned()
}

fn element_of(workspace: &Workspace, source: Option<&Source>) -> Option<Element> {
    let source = source.filter(|source| !source.stale)?;
    element_at(workspace, &source.file, Position { line: source.line, column: source.column })
}

/// Its element's id in the manifest now, or else the one that it was stamped with.
pub fn entry_id(workspace: &Workspace, annotation: &Annotation, source: Option<&Source>) -> Option<String> {
    let present = element_of(workspace, source).map(|element| element.id.to_string());
    present.or_else(|| annotation.captured().element_id().map(str::to_owned))
}

pub fn component<'a>(annotation: &'a Annotation, source: Option<&'a Source>) -> Option<&'a str> {
    source.and_then(|source| source.component.as_deref()).or(annotation.captured().component())
}

/// An item of a list.
pub fn summary(workspace: &Workspace, annotation: &Annotation, brief: &Brief<'_>) -> Value {
    let source = brief.source.as_ref();
    let own = json!({
        "status": State::of(annotation),
        "timestamp": iso_time(annotation.timestamp),
        "entryId": entry_id(workspace, annotation, source),
        "componentName": component(annotation, source),
        "userMessageExcerpt": text::clip(&annotation.comment, EXCERPT),
    });
    joined(json!(brief), own)
}

/// What an agent needs, with Domscribe's whole record under `record_key`.
pub fn detail(workspace: &Workspace, annotation: &Annotation, record_key: &str) -> Value {
    let full = workspace.presenter.full(annotation);
    let location = full.source.as_ref().map(|source| {
        let (tag, branch) = (annotation.captured().tag_name(), &full.source_context.branch);
        joined(json!(source), json!({ "componentName": source.component, "tagName": tag, "branch": branch }))
    });
    let fields = json!({
        "found": true,
        "annotationId": annotation.id,
        "userIntent": annotation.comment,
        "thread": full.thread,
        "rejection": full.reasons.rejection,
        "earlier": attempts::earlier(full.lifecycle).map(Event::in_words).collect::<Vec<_>>(),
        "element": element(annotation, &full),
        "origins": full.origins,
        "runtimeContext": runtime(&full),
    });
    joined(fields, json!({ "sourceLocation": location, record_key: record(workspace, annotation, &full) }))
}

fn element(annotation: &Annotation, full: &Full<'_>) -> Value {
    let captured = annotation.captured();
    without_nulls(json!({
        "tagName": captured.tag_name(),
        "dataDs": captured.element_id(),
        "selector": captured.dom_path().unwrap_or_default(),
        "attributes": full.page_data.attributes.clone().filter(Value::is_object).unwrap_or_else(|| json!({})),
        "innerText": captured.text(),
    }))
}

fn runtime(full: &Full<'_>) -> Value {
    json!({ "componentProps": full.page_data.props, "componentState": full.page_data.state })
}

fn record(workspace: &Workspace, annotation: &Annotation, full: &Full<'_>) -> Value {
    let state = State::of(annotation);
    let failure = annotation.lifecycle.last().filter(|_| state == Some(State::Failed));
    let selected = full.page_data.selected_text.as_ref().and_then(Value::as_str);
    let (mode, kind) =
        selected.map_or(("element-click", "element-annotation"), |_| ("text-selection", "text-selection"));
    without_nulls(json!({
        "metadata": without_nulls(json!({
            "id": annotation.id,
            "timestamp": iso_time(annotation.timestamp),
            "mode": mode,
            "status": state,
            "schemaVersion": 1,
            "errorDetails": failure.and_then(Event::words),
        })),
        "interaction": without_nulls(json!({
            "type": kind,
            "selectedText": selected,
            "selectedElement": element(annotation, full),
        })),
        "context": context(workspace, annotation, full),
        "agentResponse": response(annotation).map(|message| json!({ "message": message })),
    }))
}

fn context(workspace: &Workspace, annotation: &Annotation, full: &Full<'_>) -> Value {
    let of_page = |key: &str| full.page_data.page.as_ref().and_then(|page| page[key].as_str()).unwrap_or_default();
    let (path, hash) = annotation.route.split_at(annotation.route.find('#').unwrap_or(annotation.route.len()));
    let size = |side: usize| annotation.viewport.split('x').nth(side).and_then(|size| size.parse::<u32>().ok());
    let entry = element_of(workspace, full.source.as_ref()).zip(full.source.as_ref()).map(|(element, source)| {
        without_nulls(json!({
            "id": element.id,
            "file": source.file,
            "start": element.start,
            "end": element.end,
            "tagName": element.tag.as_str(),
            "componentName": source.component,
        }))
    });
    json!({
        "pageUrl": format!("{}{path}{}{hash}", of_page("origin"), of_page("search")),
        "pageTitle": of_page("title"),
        "viewport": { "width": size(0).unwrap_or(0), "height": size(1).unwrap_or(0) },
        // Domscribe requires one, and remarq records none.
        "userAgent": "",
        "userMessage": annotation.comment,
        "manifestSnapshot": entry.as_slice(),
        "runtimeContext": runtime(full),
    })
}

/// What an agent last said of its work since the step at this position: in a reply, or with a fix.
pub fn response_since(annotation: &Annotation, step: usize) -> Option<&str> {
    let fix = annotation.last_fix_position().filter(|&fix| fix >= step);
    let mut replies = annotation.extras.thread.iter().filter(|reply| reply.events > fix.unwrap_or(step));
    let reply = replies.rfind(|reply| reply.actor == Actor::Agent && !reply.question);
    reply.map(|reply| reply.message.as_str()).or_else(|| annotation.lifecycle[fix?].text(Event::SUMMARY))
}

pub fn response(annotation: &Annotation) -> Option<&str> {
    response_since(annotation, 0)
}
