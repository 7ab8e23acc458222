//! Finds the tag that an Angular page names by its place in a view.

use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use super::place::Place;
use super::sources::Sources;
use crate::core::annotation::CapturedView;
use crate::core::base::only;
use crate::core::source::SourceFile;
use crate::core::source::angular::{Template, Views};

/// Nothing unless the view in the file has the very tags that the page's has.
pub fn place(sources: &Sources, view: &CapturedView, app: Option<&str>) -> Option<Place> {
    let (file, template) = template_of(sources, view, app)?;
    let text = String::from_utf8(sources.text_of(&file)?).ok()?;
    let views = match template {
        Template::Inline(span) => Views::of(text.get(..span.end)?, span.start),
        Template::Url(_) => Views::of(&text, 0),
    };
    let elements = &views.at(&view.path)?.elements;
    let is_as_shown = elements.len() == view.count
        && elements.iter().skip(view.from).zip(&view.tags).all(|((own, _), shown)| own.eq_ignore_ascii_case(shown));
    let (_, start) = elements.get(view.index).filter(|_| is_as_shown)?;
    Place::only_in(&file, |element| element.opening_span.start as usize == *start)
}

/// The file that holds the component's template.
pub fn file(sources: &Sources, view: &CapturedView, app: Option<&str>) -> Option<Arc<SourceFile>> {
    template_of(sources, view, app).map(|(file, _)| file)
}

fn template_of(sources: &Sources, view: &CapturedView, app: Option<&str>) -> Option<(Arc<SourceFile>, Template)> {
    let in_script = |script: Arc<SourceFile>| {
        let template = Template::of(str::from_utf8(&sources.text_of(&script)?).ok()?, &view.component)?;
        let file = match &template {
            Template::Inline(_) => script,
            Template::Url(url) => sources.at(beside(&script.path, url)?.to_str()?)?,
        };
        Some((file, template))
    };
    only(sources.called(&view.file, app).into_iter().filter_map(in_script))
}

fn beside(file: &str, url: &str) -> Option<PathBuf> {
    let mut path = Path::new(file).parent()?.to_owned();
    for part in Path::new(url).components() {
        match part {
            Component::ParentDir => path.pop().then_some(())?,
            Component::Normal(name) => path.push(name),
            _ => {}
        }
    }
    Some(path)
}
