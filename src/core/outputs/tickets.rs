//! Keeps one file in `tasks/` for each actionable annotation, and leaves everyone else's files alone.

use std::fs;

use rusqlite::Connection;

use crate::core::project::Project;
use crate::core::record::{Annotation, AnnotationId, Status};
use crate::core::store::database::Fault;
use crate::core::store::{Cursor, rows};
use crate::core::{Core, Error, Result, files, ticket};

pub fn update(db: &Connection, core: &Core, after: Cursor) -> Result<(), Fault> {
    let mut changed = db.prepare_cached("SELECT DISTINCT id FROM changes NOT INDEXED WHERE cursor > ?")?;
    for id in changed.query_map([after], |row| row.get(0))? {
        let id = id?;
        match rows::get(db, &id)?.filter(|annotation| annotation.status.is_actionable()) {
            Some(annotation) => write(core, &annotation)?,
            None => remove(&core.project, &id)?,
        }
    }
    Ok(())
}

pub fn repair(db: &Connection, core: &Core) -> Result<(), Fault> {
    let folder = core.project.tasks_folder();
    let mut status_of = db.prepare("SELECT status FROM annotations WHERE id = ?")?;
    for entry in files::optional(fs::read_dir(&folder)).map_err(Error::file("read", &folder))?.into_iter().flatten() {
        let name = entry.map_err(Error::file("read", &folder))?.file_name();
        let Some(id) = name.to_str().and_then(|name| AnnotationId::parse(name.strip_suffix(".md")?).ok()) else {
            continue;
        };
        let status: Option<Status> = status_of.query_map([&id], |row| row.get(0))?.next().transpose()?;
        if !status.is_some_and(Status::is_actionable) {
            remove(&core.project, &id)?;
        }
    }
    let mut actionable = db.prepare("SELECT record, extras FROM annotations WHERE status IN (?, ?)")?;
    for annotation in actionable.query_map(Status::ACTIONABLE, rows::annotation)? {
        write(core, &annotation?)?;
    }
    Ok(())
}

fn write(core: &Core, annotation: &Annotation) -> Result<()> {
    let project = &core.project;
    let path = project.ticket_file(&annotation.id);
    let text = core.ticket(annotation);
    match files::read_optional(&path)?.as_deref().map(String::from_utf8_lossy) {
        Some(existing) if existing == text => return Ok(()),
        // A power cut can leave a ticket empty.
        Some(existing) if !existing.is_empty() && !ticket::is_about(&existing, &annotation.id) => {
            tracing::warn!("{} is not a ticket, so it was left alone and that annotation has none", path.display());
            return Ok(());
        }
        _ => {}
    }
    // Staged outside the folder, so whoever lists it never sees half a ticket.
    let staged = project.data_file().with_extension("ticket-new");
    let write = || {
        fs::create_dir_all(project.tasks_folder())?;
        fs::write(&staged, text)?;
        fs::rename(&staged, &path)
    };
    write().map_err(Error::file("write", &path))
}

fn remove(project: &Project, id: &AnnotationId) -> Result<()> {
    let path = project.ticket_file(id);
    if fs::read_to_string(&path).is_ok_and(|text| ticket::is_about(&text, id) && ticket::is_from_remarq(&text)) {
        files::optional(fs::remove_file(&path)).map_err(Error::file("remove", &path))?;
    }
    Ok(())
}
