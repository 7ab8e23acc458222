//! What a person does on a page. An action may arrive late and more than once, so each is safe to repeat.

use serde::Deserialize;
use serde_json::{Value, json};
use strum::VariantArray;

use super::attempts;
use super::event::{Actor, EventKind};
use super::extras::{MAX_IMAGE_ID, StyleChange};
use super::id::{AnnotationId, Rev};
use super::lifecycle::{Action, Caller, Step};
use super::limits::{MAX_ACTOR_NAME, MAX_COMMENT, MAX_OPERATION_ID, MAX_REASON};
use super::record::{Annotation, QualityCheck, bucket_in};
use super::reply::NewReply;
use super::status::Status;
use super::validate;
use crate::core::base::json::MAX_INTEGER;
use crate::core::base::{Result, check, random_hex};

pub enum PageAction {
    Create(Box<Annotation>),
    Edit(Edit, Caller),
    Retry(Caller),
    Delete,
    /// Takes the image with this id off a draft.
    Detach(String),
    Reply(NewReply),
    Compare {
        seen: Rev,
        changes: Vec<StyleChange>,
    },
    Step(Step),
    RejectAndUndo(Step),
    /// `basis` names the edit that the person was shown.
    Apply {
        caller: Caller,
        basis: String,
        /// When it is not stored yet. That spares the person a round trip.
        draft: Option<Box<Annotation>>,
    },
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Edit {
    pub comment: String,
    pub previous: String,
    pub quality_check: Option<QualityCheck>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Envelope {
    operation_id: String,
    actor_name: Option<String>,
    reason: Option<String>,
    rev: Option<Rev>,
}

impl PageAction {
    /// The actions that a page may offer on an annotation now.
    pub fn allowed_on(annotation: &Annotation) -> Vec<&'static str> {
        let steps = Action::allowed_on(annotation).filter(|action| action.is_for_reviewers());
        let retry = attempts::failure(annotation).map(|_| "retry");
        let has_images = !annotation.extras.images.is_empty();
        let detach = (annotation.status == Status::Draft && has_images).then_some("detach");
        steps.map(Into::into).chain(retry).chain(detach).chain(["reply", "edit", "delete"]).collect()
    }

    pub fn parse(id: &AnnotationId, mut body: Value, default_name: Option<&str>) -> Result<Self> {
        let steps = Action::VARIANTS.iter().filter(|action| action.is_for_reviewers());
        let names: Vec<&str> = ["create", "edit", "delete", "reply", "retry", "compare", "apply", "detach"]
            .into_iter()
            .chain(steps.map(Into::into))
            .collect();
        let name = body["action"].as_str().unwrap_or_default().to_owned();
        check::object(&body, "the action", |action| {
            action.key("action").one_of(&names);
            action.key("operationId").text(1, MAX_OPERATION_ID);
            action.optional("actorName").text(0, MAX_ACTOR_NAME);
            action.optional("reason").text(0, MAX_REASON);
            let is_about_a_fix = matches!(name.as_str(), "verify" | "reject" | "compare");
            if is_about_a_fix { action.key("rev") } else { action.optional("rev") }.integer(0, MAX_INTEGER);
            if name == "create" {
                action.key("annotation").object(|annotation| annotation.key("status").one_of(&["draft", "pending"]));
            } else if name == "edit" {
                action.key("comment").text(0, MAX_COMMENT);
                action.key("previous").text(0, MAX_COMMENT);
                action.optional("qualityCheck").object(validate::quality_check);
            } else if name == "reply" {
                action.key("message").text(1, MAX_COMMENT);
            } else if name == "compare" {
                StyleChange::list_rules(&mut action.key("changes"));
            } else if name == "apply" {
                action.optional("annotation").object(|annotation| annotation.key("status").one_of(&["draft"]));
                action.key("basis").text(1, MAX_OPERATION_ID);
            } else if name == "detach" {
                action.key("imageId").text(1, MAX_IMAGE_ID);
            }
        })?;

        let record = body["annotation"].take();
        let Envelope { operation_id, actor_name, reason, rev } = check::typed(body.clone())?;
        let name_given = actor_name.filter(|name| !name.trim().is_empty());
        let author = name_given.or(default_name.map(str::to_owned));
        let caller = Caller::new(Actor::Designer, author, Some(operation_id));
        Ok(match name.as_str() {
            "create" => Self::Create(Box::new(new_annotation(id, record, &caller)?)),
            "edit" => Self::Edit(check::typed(body)?, caller),
            "retry" => Self::Retry(caller),
            "delete" => Self::Delete,
            "detach" => Self::Detach(check::typed(body["imageId"].take())?),
            "reply" => {
                Self::Reply(NewReply { caller, message: check::typed(body["message"].take())?, question: false })
            }
            "compare" => Self::Compare { seen: rev.unwrap_or(0), changes: check::typed(body["changes"].take())? },
            "apply" => {
                let draft =
                    record.is_object().then(|| new_annotation(id, record, &caller).map(Box::new)).transpose()?;
                Self::Apply { caller, basis: check::typed(body["basis"].take())?, draft }
            }
            "reject" if body["undo"] == true => {
                Self::RejectAndUndo(Step { reason, seen: rev, ..Step::new(Action::Reject, caller) })
            }
            _ => Self::Step(Step { reason, seen: rev, ..Step::new(check::typed(name.into())?, caller) }),
        })
    }
}

/// The comment in `{annotation}`, which is still being written. Its id is one that no stored annotation has.
pub fn unsent(mut body: Value) -> Result<Annotation> {
    check::object(&body, "the request", |body| body.key("annotation").object(|_| {}))?;
    let id = AnnotationId::parse(&format!("unsent-{}", random_hex::<8>()?))?;
    new_annotation(&id, body["annotation"].take(), &Caller::new(Actor::Designer, None, None))
}

fn new_annotation(id: &AnnotationId, mut record: Value, caller: &Caller) -> Result<Annotation> {
    record["id"] = json!(id);
    record["viewportBucket"] = bucket_in(&record).into();
    record["lifecycle"] = json!([caller.event(EventKind::Created, record["timestamp"].as_u64().unwrap_or(1))]);
    validate::annotation(record, 1)
}
