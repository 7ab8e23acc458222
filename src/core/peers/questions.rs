//! Questions for open pages, from any process.
//!
//! A page talks only to the process that serves it, so a question is left in `run/asks/` and signalled like a write.
//! That needs no port or token, and reaches a dev server in a container on the same disk.

use std::collections::HashSet;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use serde::Serialize;
use serde_json::Value;
use tempfile::{NamedTempFile, TempDir};

use super::presence::Presence;
use super::signal::Signal;
use crate::core::base::lock::{self, HeldFile};
use crate::core::base::{files, random_hex};
use crate::core::project::Project;

const QUESTION: &str = "question";
const ANSWER: &str = "answer";
/// A frozen page never answers.
const PATIENCE: Duration = Duration::from_millis(1500);
/// Pages bound their answers; one that is larger did not come from the overlay.
const MAX_ANSWER_BYTES: usize = 100_000;

/// What one page has been asked.
#[derive(Default)]
pub struct Asked(HashSet<String>);

/// The pages that are open, whichever process serves them.
pub struct Pages {
    folder: PathBuf,
    presence: Arc<Presence>,
    signal: Arc<Signal>,
}

impl Pages {
    pub fn new(project: &Project, presence: Arc<Presence>, signal: Arc<Signal>) -> Self {
        Self { folder: project.run_folder().join("asks"), presence, signal }
    }

    pub fn count(&self) -> usize {
        self.presence.processes().iter().map(|process| process.pages as usize).sum()
    }

    /// The first answer that is not null.
    pub async fn ask(&self, question: &impl Serialize) -> Option<Value> {
        let pages = self.count();
        let mut wakeups = self.signal.subscribe();
        let leave_question = || {
            fs::create_dir_all(&self.folder)?;
            let folder = TempDir::with_prefix_in("ask-", &self.folder)?;
            HeldFile::publish(&folder.path().join(QUESTION), &serde_json::to_vec(question)?).map(|file| (folder, file))
        };
        let left = (pages > 0).then(leave_question)?;
        let (folder, _held) = left.inspect_err(|cause| tracing::warn!("cannot ask the open pages: {cause}")).ok()?;
        if self.presence.own().is_none() {
            // A short command hears no other process yet. If it cannot, it looks again after a second.
            self.signal.listen().ok();
        }
        self.signal.send();

        let first_answer = async {
            loop {
                let is_answer = |path: &PathBuf| files::has_extension(path, ANSWER);
                let answers: Vec<_> =
                    files::entries(folder.path()).filter(is_answer).filter_map(|path| read(&path)).collect();
                let all_answered = answers.len() >= pages;
                match answers.into_iter().find(|answer| !answer.is_null()) {
                    None if !all_answered => wakeups.next().await,
                    answer => return answer,
                }
            }
        };
        tokio::time::timeout(PATIENCE, first_answer).await.ok()?
    }

    /// The questions that this page has not had yet, each with its id.
    pub fn new_questions(&self, asked: &mut Asked) -> Vec<(String, Value)> {
        let earlier = std::mem::take(&mut asked.0);
        let open = files::entries(&self.folder).filter_map(|folder| {
            let question = read(&folder.join(QUESTION))?;
            // Its asker holds it while it waits, so otherwise it was killed.
            if !lock::is_held(&folder.join(QUESTION)) {
                fs::remove_dir_all(&folder).ok();
                return None;
            }
            Some((folder.file_name()?.to_str()?.to_owned(), question))
        });
        let open: Vec<(String, Value)> = open.collect();
        asked.0.extend(open.iter().map(|(id, _)| id.clone()));
        open.into_iter().filter(|(id, _)| !earlier.contains(id)).collect()
    }

    /// Passes on a page's answer. One that comes too late has nowhere to go.
    pub fn answer(&self, asked: &Asked, id: &str, answer: &Value) {
        let json = Some(answer.to_string()).filter(|json| json.len() <= MAX_ANSWER_BYTES);
        if asked.0.contains(id)
            && let Ok(name) = random_hex::<4>()
            && let path = self.folder.join(id).join(name).with_extension(ANSWER)
            && leave_answer(&path, json.as_deref().unwrap_or("null").as_bytes()).is_ok()
        {
            self.signal.send();
        }
    }
}

/// The file appears whole.
fn leave_answer(path: &Path, content: &[u8]) -> io::Result<()> {
    let mut staged = NamedTempFile::new_in(files::parent(path))?;
    staged.write_all(content)?;
    Ok(staged.persist(path).map(drop)?)
}

fn read(path: &Path) -> Option<Value> {
    serde_json::from_slice(&fs::read(path).ok()?).ok()
}
