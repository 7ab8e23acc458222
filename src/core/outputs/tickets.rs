//! Keeps one file in `tasks/` for each actionable annotation, and leaves everyone else's files alone.

use std::collections::HashSet;
use std::fs;
use std::path::PathBuf;

use crate::core::annotation::AnnotationId;
use crate::core::base::{Error, Result, files, platform};
use crate::core::present::{Presenter, ticket};
use crate::core::project::Project;
use crate::core::store::{Cursor, Mirror};

pub fn path(project: &Project, id: &AnnotationId) -> PathBuf {
    project.tasks_folder().join(format!("{id}.md"))
}

pub fn update(mirror: &Mirror, project: &Project, presenter: &Presenter, after: Cursor) -> Result<()> {
    mirror.each_changed(after, |id, annotation| match annotation {
        Some(annotation) if annotation.status.is_actionable() => {
            let text = presenter.ticket(&annotation);
            if is_due(project, id, &text)? { replace(project, id, &text) } else { Ok(()) }
        }
        _ => remove(project, id),
    })
}

pub fn remove_all_but(project: &Project, actionable: &HashSet<AnnotationId>) -> Result<()> {
    let folder = project.tasks_folder();
    for entry in files::optional(fs::read_dir(&folder)).map_err(Error::file("read", &folder))?.into_iter().flatten() {
        let name = entry.map_err(Error::file("read", &folder))?.file_name();
        let id = name.to_str().and_then(|name| AnnotationId::parse(name.strip_suffix(".md")?).ok());
        if let Some(id) = id.filter(|id| !actionable.contains(id)) {
            remove(project, &id)?;
        }
    }
    Ok(())
}

/// Whether its file lacks this text, and may be replaced.
pub fn is_due(project: &Project, id: &AnnotationId, text: &str) -> Result<bool> {
    let path = path(project, id);
    Ok(match files::read_optional(&path)?.as_deref().map(String::from_utf8_lossy) {
        // A power cut can leave a ticket empty.
        Some(existing) if !existing.is_empty() && !ticket::is_about(&existing, id) => {
            tracing::warn!("{} is not a ticket, so it was left alone and that annotation has none", path.display());
            false
        }
        existing => existing.is_none_or(|existing| existing != text),
    })
}

pub fn replace(project: &Project, id: &AnnotationId, text: &str) -> Result<()> {
    let path = path(project, id);
    // Staged outside the folder, so whoever lists it never sees half a ticket.
    let staged = project.data_file().with_extension("ticket-new");
    let write = || {
        fs::create_dir_all(project.tasks_folder())?;
        fs::write(&staged, text)?;
        platform::rename(&staged, &path)
    };
    write().map_err(Error::file("write", &path))
}

fn remove(project: &Project, id: &AnnotationId) -> Result<()> {
    let path = path(project, id);
    if fs::read_to_string(&path).is_ok_and(|text| ticket::is_about(&text, id) && ticket::is_from_remarq(&text)) {
        files::optional(fs::remove_file(&path)).map_err(Error::file("remove", &path))?;
    }
    Ok(())
}
