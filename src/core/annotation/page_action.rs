//! What a person does on a page. An action may arrive late and more than once, so each is safe to repeat.

use serde::Deserialize;
use serde_json::{Value, json};
use strum::VariantArray;

use super::{NewReply, Transition, until_won};
use crate::core::lifecycle::{Action, Caller, Step};
use crate::core::record::extras::StyleChange;
use crate::core::record::validate::{self, MAX_ACTOR_NAME, MAX_COMMENT, MAX_INTEGER, MAX_OPERATION_ID, MAX_REASON};
use crate::core::record::{Actor, Annotation, AnnotationId, EventKind, QualityCheck, Rev, bucket_of, viewport_width};
use crate::core::store::Swap;
use crate::core::{Core, Error, Result};

pub enum PageAction {
    Create(Box<Annotation>),
    Edit(Edit),
    Delete,
    Reply(NewReply),
    Compare { seen: Rev, changes: Vec<StyleChange> },
    Step(Step),
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Edit {
    comment: String,
    previous: String,
    quality_check: Option<QualityCheck>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Envelope {
    operation_id: String,
    actor_name: Option<String>,
    reason: Option<String>,
    rev: Option<Rev>,
}

pub struct Applied {
    /// Nothing when the annotation is gone.
    pub annotation: Option<Annotation>,
    pub replayed: bool,
}

impl From<Transition> for Applied {
    fn from(done: Transition) -> Self {
        Self { annotation: Some(done.annotation), replayed: done.replayed }
    }
}

impl PageAction {
    /// The actions that a page may offer on an annotation now.
    pub fn allowed_on(annotation: &Annotation) -> Vec<&'static str> {
        let steps = Action::allowed_on(annotation).filter(|action| action.is_for_reviewers());
        steps.map(Into::into).chain(["reply", "edit", "delete"]).collect()
    }

    pub fn parse(id: &AnnotationId, mut body: Value, default_name: Option<&str>) -> Result<Self> {
        let steps = Action::VARIANTS.iter().filter(|action| action.is_for_reviewers());
        let names: Vec<&str> =
            ["create", "edit", "delete", "reply", "compare"].into_iter().chain(steps.map(Into::into)).collect();
        let name = body["action"].as_str().unwrap_or_default().to_owned();
        validate::check(&body, "the action", |action| {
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
            }
        })?;

        let record = body["annotation"].take();
        let Envelope { operation_id, actor_name, reason, rev } = validate::typed(body.clone())?;
        let name_given = actor_name.filter(|name| !name.trim().is_empty());
        let author = name_given.or(default_name.map(str::to_owned));
        let caller = Caller::new(Actor::Designer, author, Some(operation_id));
        Ok(match name.as_str() {
            "create" => Self::Create(Box::new(new_annotation(id, record, &caller)?)),
            "edit" => Self::Edit(validate::typed(body)?),
            "delete" => Self::Delete,
            "reply" => {
                Self::Reply(NewReply { caller, message: validate::typed(body["message"].take())?, question: false })
            }
            "compare" => Self::Compare { seen: rev.unwrap_or(0), changes: validate::typed(body["changes"].take())? },
            _ => Self::Step(Step { reason, seen: rev, ..Step::new(validate::typed(name.into())?, caller) }),
        })
    }
}

fn new_annotation(id: &AnnotationId, mut record: Value, caller: &Caller) -> Result<Annotation> {
    record["id"] = json!(id);
    record["viewportBucket"] = record["viewport"].as_str().and_then(viewport_width).map_or(0, bucket_of).into();
    record["lifecycle"] = json!([caller.event(EventKind::Created, record["timestamp"].as_u64().unwrap_or(1))]);
    validate::annotation(record, 1)
}

impl Core {
    pub fn act(&self, id: &AnnotationId, action: PageAction) -> Result<Applied> {
        match action {
            PageAction::Create(new) => self.create(&new),
            PageAction::Edit(edit) => self.edit(id, &edit),
            PageAction::Delete => self.delete(id, None).map(|_| Applied { annotation: None, replayed: false }),
            PageAction::Reply(reply) => self.reply(id, &reply).map(Applied::from),
            PageAction::Compare { seen, changes } => self.compare(id, seen, &changes).map(Applied::from),
            PageAction::Step(step) => self.transition(id, &step).map(Applied::from),
        }
    }

    fn create(&self, new: &Annotation) -> Result<Applied> {
        let operation_id = |annotation: &Annotation| annotation.lifecycle.first().and_then(|event| event.op_id.clone());
        until_won(|| match self.store.get(&new.id)? {
            Some(current) if operation_id(&current) == operation_id(new) => {
                Ok(Some(Applied { annotation: Some(current), replayed: true }))
            }
            Some(current) => Err(Error::Conflict(Some(current.into()))),
            None if self.store.was_deleted(&new.id)? => Ok(Some(Applied { annotation: None, replayed: true })),
            None => {
                let cursor = self.commit(&[Swap::Create(new)])?;
                Ok(cursor.map(|_| Applied { annotation: Some(new.clone()), replayed: false }))
            }
        })
    }

    /// An edit leaves no event, so it is the text that tells a repeat from a conflict.
    fn edit(&self, id: &AnnotationId, edit: &Edit) -> Result<Applied> {
        until_won(|| {
            let current = self.get(id)?;
            if current.comment == edit.comment && current.quality_check == edit.quality_check {
                return Ok(Some(Applied { annotation: Some(current), replayed: true }));
            }
            if current.comment != edit.previous && current.comment != edit.comment {
                return Err(Error::Conflict(Some(current.into())));
            }
            let mut next = Annotation {
                comment: edit.comment.clone(),
                // A check of the old text says nothing about the new one.
                quality_check: edit.quality_check.clone(),
                ..current.next_revision()
            };
            if next.comment != current.comment {
                next.extras.note_edit_of(&current.comment);
            }
            Ok(self.update(&current, next)?.map(|next| Transition::made(next).into()))
        })
    }
}
