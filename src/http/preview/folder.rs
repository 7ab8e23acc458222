//! Serves a folder, with each HTML element stamped with its place in the source.

use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use axum::Router;
use axum::extract::{Request, State};
use axum::http::{HeaderMap, HeaderValue, Method, StatusCode, header};
use axum::response::{Html, IntoResponse, Redirect, Response};
use axum::routing::get;
use percent_encoding::percent_decode_str;
use tower::ServiceExt;
use tower_http::services::ServeFile;

use super::navigation::Navigation;
use super::{inject, notice};
use crate::core::base::platform;
use crate::core::project::Project;
use crate::core::source;
use crate::http::guard::header_text;
use crate::http::reloads::{self, Reloads};

struct Folder {
    root: PathBuf,
    project: Project,
    reloads: Arc<Reloads>,
}

pub fn router(root: PathBuf, project: Project, reloads: Arc<Reloads>) -> Router {
    Router::new().fallback(get(serve)).with_state(Arc::new(Folder { root, project, reloads }))
}

impl Folder {
    /// Checked after links are followed too, so that none leads out of the folder or to a hidden file.
    fn resolve(&self, relative: &Path) -> Option<PathBuf> {
        let is_name =
            |part: Component<'_>| matches!(part, Component::Normal(name) if !name.as_encoded_bytes().starts_with(b"."));
        let is_plain = |path: &Path| path.components().all(is_name);
        // On Windows a request can name a drive or another machine, which must not even be asked.
        let real = is_plain(relative).then(|| platform::real_path(self.root.join(relative)))?.ok()?;
        (is_plain(real.strip_prefix(&self.root).ok()?) && !self.project.is_store_file(&real)).then_some(real)
    }

    fn find_file(&self, relative: &str) -> Option<PathBuf> {
        let candidates = [relative.into(), Path::new(relative).join("index.html"), format!("{relative}.html").into()];
        candidates.iter().filter_map(|candidate: &PathBuf| self.resolve(candidate)).find(|path| path.is_file())
    }
}

async fn serve(State(folder): State<Arc<Folder>>, request: Request) -> Response {
    let path = request.uri().path();
    let decoded = percent_decode_str(path).decode_utf8_lossy();
    let relative = decoded.trim_start_matches('/');
    let Some(file) = folder.find_file(relative) else {
        return notice::page(
            StatusCode::NOT_FOUND,
            "No such file",
            &format!("The folder has no page or file at {decoded}"),
        );
    };
    if !path.ends_with('/') && folder.resolve(Path::new(relative)).as_deref() == file.parent() {
        let name = path.rsplit('/').next().unwrap_or_default();
        let query = request.uri().query().map(|query| format!("?{query}")).unwrap_or_default();
        return Redirect::temporary(&format!("./{name}/{query}")).into_response();
    }

    let is_html = mime_guess::from_path(&file).first() == Some(mime_guess::mime::TEXT_HTML);
    let is_page = is_html && request.extensions().get::<Navigation>().is_some();
    let own_host = header_text(request.headers(), header::HOST).unwrap_or_default().to_owned();
    folder.reloads.note_served(&file, is_page && request.method() == Method::GET);
    let age = reloads::age_of(&file);
    let mut response = if is_html {
        stamped(&folder, file, is_page.then_some(&own_host)).await
    } else {
        ServeFile::new(file).oneshot(request).await.into_response()
    };
    response.headers_mut().insert(header::CACHE_CONTROL, HeaderValue::from_static("no-store"));
    if let Some(age) = age {
        response.headers_mut().insert(reloads::AGE_HEADER, age.into());
    }
    response
}

/// `shown_at` is the preview's host, for a page that gets the overlay.
async fn stamped(folder: &Folder, file: PathBuf, shown_at: Option<&str>) -> Response {
    let name = folder.project.relative(&file);
    let read = tokio::task::spawn_blocking(move || std::fs::read(file).map(|html| source::stamp_html(&name, &html)));
    match read.await.map_err(std::io::Error::from).flatten() {
        Ok(html) => match shown_at {
            Some(host) => {
                Html(inject::with_overlay(html.into(), &mut HeaderMap::new(), host, None, None)).into_response()
            }
            None => Html(html).into_response(),
        },
        Err(cause) => notice::page(StatusCode::INTERNAL_SERVER_ERROR, "This file cannot be read", &cause.to_string()),
    }
}
