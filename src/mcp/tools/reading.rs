use base64::prelude::{BASE64_STANDARD, Engine};
use rmcp::model::ContentBlock;
use strum::VariantNames;

use super::ID;
use crate::core::record::Status;
use crate::core::record::validate::{self, MAX_COMMENT, MAX_INTEGER, MAX_TEXT};
use crate::core::store::{DEFAULT_LIMIT, Order, Query};
use crate::mcp::parameter::{Kind, Parameter};
use crate::mcp::tool::{Answer, Call, Effect, Run, Tool, answer};

const LIMIT: Parameter = Parameter::optional("limit", Kind::Integer { min: 1, max: 200 }, "");
pub const QUERY: Parameter = Parameter::required("query", Kind::Text { min: 0, max: MAX_COMMENT }, "");

pub const TOOLS: &[Tool] = &[
    Tool {
        name: "get_annotation",
        description: "Read one annotation in full: comment, thread, source line, element and history. Claims nothing.",
        effect: Effect::Reads,
        parameters: &[ID, Parameter::optional("includeImages", Kind::Boolean, "Also return its images")],
        run: Run::Now(get),
    },
    Tool {
        name: "list_annotations",
        description: "List annotations in brief, oldest first, 50 by default. `total` counts all matches; page with \
                      `offset`. Use get_annotation for detail.",
        effect: Effect::Reads,
        parameters: &[
            Parameter::optional("status", Kind::SomeOf(Status::VARIANTS), ""),
            Parameter::optional("route", Kind::Text { min: 0, max: MAX_TEXT }, "URL path and hash"),
            Parameter::optional("file", Kind::Text { min: 0, max: MAX_TEXT }, "Part of the source path"),
            Parameter::optional("viewportBucket", Kind::Integer { min: 0, max: 99_999 }, "Width, such as 1200"),
            LIMIT,
            Parameter::optional("offset", Kind::Integer { min: 0, max: MAX_INTEGER }, ""),
        ],
        run: Run::Now(list),
    },
    Tool {
        name: "search_annotations",
        description: "Find annotations by words in the comment, replies, element text, component or file, best first.",
        effect: Effect::Reads,
        parameters: &[QUERY, LIMIT],
        run: Run::Now(search),
    },
];

fn get(call: &Call) -> Answer {
    let annotation = call.core.get(&call.id()?)?;
    let mut blocks = answer(call.core.full(&annotation))?;
    if call.flag("includeImages") == Some(true) {
        for image in &annotation.extras.images {
            let bytes = call.core.image(&annotation.id, image)?;
            blocks.push(ContentBlock::image(BASE64_STANDARD.encode(bytes), &image.media_type));
        }
    }
    Ok(blocks)
}

fn list(call: &Call) -> Answer {
    let query = Query {
        statuses: validate::one_or_more(call.arguments["status"].clone())?,
        route: call.text("route"),
        file: call.text("file").filter(|part| !part.is_empty()),
        viewport_bucket: call.number("viewportBucket"),
        offset: call.number("offset").unwrap_or(0),
        ..Query::default()
    };
    briefs(call, query)
}

fn search(call: &Call) -> Answer {
    briefs(call, Query { search: call.text("query"), order: Order::Relevance, ..Query::default() })
}

fn briefs(call: &Call, query: Query) -> Answer {
    let page = call.core.list(&Query { limit: call.number("limit").or(Some(DEFAULT_LIMIT)), ..query })?;
    answer(call.core.briefs(&page).bounded())
}
