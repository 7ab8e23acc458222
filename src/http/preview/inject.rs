//! Adds the overlay's tag to a page as it streams by, and keeps its addresses on the preview.

use std::sync::Arc;

use axum::body::{Body, Bytes};
use axum::http::{HeaderMap, header};
use futures_util::{StreamExt, stream};
use html_escape::{decode_html_entities, encode_double_quoted_attribute};
use lol_html::html_content::{Attribute, ContentType};
use lol_html::send::{Element, HtmlRewriter, Settings};
use lol_html::{HandlerResult, element, end};
use parking_lot::Mutex;

use super::addresses::{Addresses, rewrite};
use super::astro::Notes;
use super::policy::Widener;
use crate::http::scripts::REROUTE_SCRIPT;
use crate::http::site::PREFIX;

struct Page {
    policies: Widener,
    /// Behind a dev server.
    addresses: Option<Addresses>,
    astro: Option<Notes>,
    own_host: String,
    /// What remarq's paths need before them: the host, once a `<base>` may have named another.
    root: String,
    has_overlay: bool,
    has_met_script: bool,
}

impl Page {
    fn tag(&self, attributes: &str) -> String {
        let nonce = self.policies.nonce.as_ref().map(|nonce| format!(" nonce=\"{nonce}\"")).unwrap_or_default();
        format!("<script {attributes}{nonce}></script>")
    }

    /// Empty after the first time.
    fn overlay(&mut self) -> String {
        if std::mem::replace(&mut self.has_overlay, true) {
            return String::new();
        }
        self.tag(&format!("type=\"module\" src=\"{}{PREFIX}/overlay.js\"", self.root))
    }

    fn visit(&mut self, element: &mut Element<'_, '_>) -> HandlerResult {
        let name = element.tag_name();
        if name == "meta" {
            self.visit_meta(element)?;
        } else if name == "base" {
            self.root = format!("//{}", encode_double_quoted_attribute(&self.own_host));
        }
        self.astro.as_mut().map_or(Ok(()), |notes| notes.stamp(element))?;
        let Some(addresses) = &self.addresses else { return Ok(()) };
        let moved = |attribute: &Attribute<'_>| {
            Some((attribute.name(), addresses.in_attribute(&attribute.name(), &attribute.value())?))
        };
        for (name, value) in element.attributes().iter().filter_map(moved).collect::<Vec<_>>() {
            element.set_attribute(&name, &value)?;
        }
        let is_script = name == "script" && element.namespace_uri().ends_with("xhtml");
        if is_script && !std::mem::replace(&mut self.has_met_script, true) {
            let upstream = encode_double_quoted_attribute(addresses.upstream.origin());
            let attributes = format!("src=\"{}{PREFIX}/{REROUTE_SCRIPT}\" data-upstream=\"{upstream}\"", self.root);
            element.before(&self.tag(&attributes), ContentType::Html);
        }
        Ok(())
    }

    fn visit_meta(&mut self, meta: &mut Element<'_, '_>) -> HandlerResult {
        let content = meta.get_attribute("content").unwrap_or_default();
        let changed = match meta.get_attribute("http-equiv").unwrap_or_default().to_ascii_lowercase().as_str() {
            "content-security-policy" => self.policies.widen(&decode_html_entities(&content)),
            "refresh" => self.addresses.as_ref().and_then(|addresses| addresses.in_refresh(&content)),
            _ => None,
        };
        Ok(changed.map_or(Ok(()), |content| meta.set_attribute("content", &content))?)
    }
}

/// The tag goes at the end of the head, after any import map and any policy. `headers` are the answer's.
pub fn with_overlay(
    page: Body,
    headers: &mut HeaderMap,
    own_host: &str,
    addresses: Option<Addresses>,
    astro: Option<Notes>,
) -> Body {
    let mut policies = Widener::new(own_host, addresses.as_ref().map(|it| Arc::clone(&it.upstream)));
    rewrite(headers, header::CONTENT_SECURITY_POLICY, |policy| policies.widen(policy));
    if let Some(addresses) = addresses.as_ref().filter(|_| policies.is_sandboxed) {
        let advice = "Add allow-scripts and allow-same-origin to it while you develop.";
        addresses.obstacles.note_no_overlay("its Content-Security-Policy has `sandbox`", advice);
    }
    rewrite(headers, header::CONTENT_SECURITY_POLICY_REPORT_ONLY, |policy| policies.widen(policy));
    let output = Arc::new(Mutex::new(Vec::new()));
    let sink = Arc::clone(&output);
    let settings = settings(&Arc::new(Mutex::new(Page {
        policies,
        addresses,
        astro,
        own_host: own_host.to_owned(),
        root: String::new(),
        has_overlay: false,
        has_met_script: false,
    })));
    let mut rewriter = Some(HtmlRewriter::new(settings, move |bytes: &[u8]| sink.lock().extend_from_slice(bytes)));

    let chunks = page.into_data_stream().map(Some).chain(stream::iter([None]));
    Body::from_stream(chunks.map(move |chunk| -> Result<Bytes, axum::BoxError> {
        match (chunk, &mut rewriter) {
            (Some(bytes), Some(rewriter)) => rewriter.write(&bytes?)?,
            (_, ending) => ending.take().map_or(Ok(()), HtmlRewriter::end)?,
        }
        Ok(std::mem::take(&mut *output.lock()).into())
    }))
}

fn settings(page: &Arc<Mutex<Page>>) -> Settings<'static, 'static> {
    let [for_each, for_head, for_body, for_end] = [(); 4].map(|()| Arc::clone(page));
    Settings::new_send()
        .with_strict(false)
        .append_element_content_handler(element!("*", move |element| for_each.lock().visit(element)))
        .append_element_content_handler(element!("head", move |head: &mut Element<'_, '_>| {
            let page = Arc::clone(&for_head);
            head.on_end_tag(Box::new(move |end| {
                end.before(&page.lock().overlay(), ContentType::Html);
                Ok(())
            }))
        }))
        .append_element_content_handler(element!("body", move |body| {
            body.before(&for_body.lock().overlay(), ContentType::Html);
            Ok(())
        }))
        .append_document_content_handler(end!(move |end| {
            end.append(&for_end.lock().overlay(), ContentType::Html);
            Ok(())
        }))
}
