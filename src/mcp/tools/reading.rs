use base64::prelude::{BASE64_STANDARD, Engine};
use rmcp::model::ContentBlock;
use serde::Deserialize;
use serde_json::json;
use strum::VariantNames;

use super::inputs::{GivenId, ID, QUERY};
use crate::core::Workspace;
use crate::core::annotation::limits::MAX_TEXT;
use crate::core::annotation::{Annotation, Status};
use crate::core::base::Result;
use crate::core::base::json::MAX_INTEGER;
use crate::core::present::Extent;
use crate::core::present::live::Now;
use crate::core::queue::inspect::{self, Sighting};
use crate::core::store::{DEFAULT_LIMIT, Order, Query};
use crate::mcp::parameter::{Input, Kind, Parameter};
use crate::mcp::tool::{Answer, Call, Effect, Tool, answer};

const LIMIT: Parameter = Parameter::optional("limit", Kind::Integer { min: 1, max: 200 }, "");

pub fn tools() -> Vec<Tool> {
    vec![
        Tool::waiting(
            "get_annotation",
            Effect::Reads,
            get,
            "Read one annotation in full: comment, thread, source line, origins and history. Claims nothing.",
        ),
        Tool::new(
            "list_annotations",
            Effect::Reads,
            list,
            "List annotations in brief, oldest first, 50 by default. `total` counts all matches; page with `offset`. \
             Use get_annotation for detail.",
        ),
        Tool::new(
            "search_annotations",
            Effect::Reads,
            search,
            "Find annotations by words in the comment, replies, element text, component or file, best first.",
        ),
    ]
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
struct Getting {
    id: GivenId,
    include_images: Option<bool>,
    all_origins: Option<bool>,
    live: Option<bool>,
}

impl Input for Getting {
    const PARAMETERS: &[Parameter] = &[
        ID,
        Parameter::optional("includeImages", Kind::Boolean, "Also its images, and before and after pictures"),
        Parameter::optional("allOrigins", Kind::Boolean, "Leave none out"),
        Parameter::optional("live", Kind::Boolean, "Add `now`, from the open page"),
    ];
}

async fn get(call: Call, input: Getting) -> Answer {
    let id = input.id.parse()?;
    let annotation = call.workspace.run(move |workspace| workspace.queue.get(&id)).await?;
    let sighting = match input.live {
        Some(true) => Some(inspect::sighting(&call.workspace.pages, &annotation).await),
        _ => None,
    };
    call.workspace.run(move |workspace| describe(workspace, &annotation, sighting, &input)).await
}

fn describe(
    workspace: &Workspace,
    annotation: &Annotation,
    sighting: Option<Result<Sighting, &'static str>>,
    input: &Getting,
) -> Answer {
    workspace.claimants.note_read(annotation);
    let extent = Extent::all_if(input.all_origins == Some(true));
    let mut described = json!(workspace.presenter.full_with(annotation, extent));
    if let Some(sighting) = sighting {
        described["now"] = json!(Now::of(&workspace.presenter, annotation, sighting, extent));
    }
    let mut blocks = answer(described)?;
    if input.include_images == Some(true) {
        for image in &annotation.extras.images {
            let bytes = workspace.queue.image(&annotation.id, image)?;
            blocks.push(ContentBlock::image(BASE64_STANDARD.encode(bytes), &image.media_type));
        }
    }
    Ok(blocks)
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
struct Listing {
    #[serde(default, deserialize_with = "crate::core::base::check::one_or_more")]
    status: Vec<Status>,
    route: Option<String>,
    file: Option<String>,
    viewport_bucket: Option<u32>,
    limit: Option<usize>,
    offset: Option<usize>,
}

impl Input for Listing {
    const PARAMETERS: &[Parameter] = &[
        Parameter::optional("status", Kind::SomeOf(Status::VARIANTS), ""),
        Parameter::optional("route", Kind::Text { min: 0, max: MAX_TEXT }, "URL path and hash"),
        Parameter::optional("file", Kind::Text { min: 0, max: MAX_TEXT }, "Part of the source path"),
        Parameter::optional("viewportBucket", Kind::Integer { min: 0, max: 99_999 }, "Width, such as 1200"),
        LIMIT,
        Parameter::optional("offset", Kind::Integer { min: 0, max: MAX_INTEGER }, ""),
    ];
}

fn list(call: &Call, input: Listing) -> Answer {
    let query = Query {
        statuses: input.status,
        route: input.route,
        file: input.file.filter(|part| !part.is_empty()),
        viewport_bucket: input.viewport_bucket,
        offset: input.offset.unwrap_or(0),
        ..Query::default()
    };
    briefs(call, query, input.limit)
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
struct Searching {
    query: String,
    limit: Option<usize>,
}

impl Input for Searching {
    const PARAMETERS: &[Parameter] = &[QUERY, LIMIT];
}

fn search(call: &Call, input: Searching) -> Answer {
    briefs(call, Query { search: Some(input.query), order: Order::Relevance, ..Query::default() }, input.limit)
}

fn briefs(call: &Call, query: Query, limit: Option<usize>) -> Answer {
    let page = call.workspace.queue.list(&Query { limit: limit.or(Some(DEFAULT_LIMIT)), ..query })?;
    answer(call.workspace.presenter.briefs(&page).bounded())
}
