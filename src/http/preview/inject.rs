//! Adds the overlay's tag to a page as it streams by.

use std::sync::Arc;

use axum::body::{Body, Bytes};
use axum::http::{HeaderMap, header};
use futures_util::{StreamExt, stream};
use lol_html::html_content::ContentType;
use lol_html::send::{Element, HtmlRewriter, Settings};
use lol_html::{element, end};
use parking_lot::Mutex;

use crate::http::guard::header_text;
use crate::http::site::PREFIX;

/// Whether a browser will show the answer as a page. HTML that a script fetches is left alone.
pub fn is_navigation(request: &HeaderMap) -> bool {
    header_text(request, "sec-fetch-dest").is_none_or(|use_as| matches!(use_as, "document" | "iframe" | "frame"))
}

struct Tag {
    nonce: Option<String>,
    is_placed: bool,
}

impl Tag {
    /// Empty after the first time.
    fn take(&mut self) -> String {
        if std::mem::replace(&mut self.is_placed, true) {
            return String::new();
        }
        let nonce = self.nonce.as_ref().map(|nonce| format!(" nonce=\"{nonce}\"")).unwrap_or_default();
        format!("<script type=\"module\" src=\"{PREFIX}/overlay.js\"{nonce}></script>")
    }
}

/// The tag goes at the end of the head, after any import map and any policy. It takes the policy's nonce.
pub fn with_overlay(page: Body, headers: &HeaderMap) -> Body {
    let mut policies = headers.get_all(header::CONTENT_SECURITY_POLICY).iter();
    let nonce = policies.find_map(|policy| script_nonce(policy.to_str().ok()?));
    let output = Arc::new(Mutex::new(Vec::new()));
    let sink = Arc::clone(&output);
    let settings = settings(&Arc::new(Mutex::new(Tag { nonce, is_placed: false })));
    let mut rewriter = Some(HtmlRewriter::new(settings, move |bytes: &[u8]| sink.lock().extend_from_slice(bytes)));

    let chunks = page.into_data_stream().map(Some).chain(stream::iter([None]));
    Body::from_stream(chunks.map(move |chunk| {
        match chunk {
            Some(bytes) => rewriter.as_mut().map(|rewriter| Ok::<_, axum::BoxError>(rewriter.write(&bytes?)?)),
            None => rewriter.take().map(|rewriter| Ok(rewriter.end()?)),
        }
        .transpose()
        .map(|_| Bytes::from(std::mem::take(&mut *output.lock())))
    }))
}

fn settings(tag: &Arc<Mutex<Tag>>) -> Settings<'static, 'static> {
    let [for_policy, for_head, for_body, for_end] = [(); 4].map(|()| Arc::clone(tag));
    Settings::new_send()
        .with_strict(false)
        .append_element_content_handler(element!("meta[http-equiv='content-security-policy' i]", move |meta| {
            let nonce = meta.get_attribute("content").and_then(|policy| script_nonce(&policy));
            let mut tag = for_policy.lock();
            tag.nonce = tag.nonce.take().or(nonce);
            Ok(())
        }))
        .append_element_content_handler(element!("head", move |head: &mut Element<'_, '_>| {
            let tag = Arc::clone(&for_head);
            head.on_end_tag(Box::new(move |end| {
                end.before(&tag.lock().take(), ContentType::Html);
                Ok(())
            }))
        }))
        .append_element_content_handler(element!("body", move |body| {
            body.before(&for_body.lock().take(), ContentType::Html);
            Ok(())
        }))
        .append_document_content_handler(end!(move |end| {
            end.append(&for_end.lock().take(), ContentType::Html);
            Ok(())
        }))
}

fn script_nonce(policy: &str) -> Option<String> {
    let directive = |name: &str| policy.split(';').find(|directive| directive.split_whitespace().next() == Some(name));
    let sources = ["script-src-elem", "script-src", "default-src"].into_iter().find_map(directive)?;
    let nonce = sources.split_whitespace().find_map(|source| source.strip_prefix("'nonce-")?.strip_suffix('\''))?;
    nonce.chars().all(|c| c.is_ascii_alphanumeric() || "+/=-_".contains(c)).then(|| nonce.to_owned())
}
