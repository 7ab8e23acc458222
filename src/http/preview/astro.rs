//! Turns the notes that Astro's development server writes on elements into stamps, before its toolbar removes them.

use std::collections::HashMap;
use std::sync::Arc;

use html_escape::{decode_html_entities, encode_double_quoted_attribute};
use lol_html::HandlerResult;
use lol_html::send::Element;

use crate::core::locate::{AstroStamp, Locator};
use crate::core::source::STAMP_ATTRIBUTE;

/// It lasts for one page, and reads each file once.
pub struct Notes {
    locator: Arc<Locator>,
    by_file: HashMap<String, Vec<AstroStamp>>,
}

impl Notes {
    pub fn new(locator: &Arc<Locator>) -> Self {
        Self { locator: Arc::clone(locator), by_file: HashMap::new() }
    }

    pub fn stamp(&mut self, element: &mut Element<'_, '_>) -> HandlerResult {
        let Some(location) = element.get_attribute("data-astro-source-loc") else { return Ok(()) };
        let file = element.get_attribute("data-astro-source-file").filter(|_| !element.has_attribute(STAMP_ATTRIBUTE));
        let Some(file) = file else { return Ok(()) };
        let read = |file: &String| self.locator.catalog().astro_stamps(&decode_html_entities(file));
        let (stamps, tag) = (self.by_file.entry(file).or_insert_with_key(read), element.tag_name());
        let mut fitting = stamps.iter().filter(|it| it.location == location && it.tag.eq_ignore_ascii_case(&tag));
        if let (Some(AstroStamp { source, id, .. }), None) = (fitting.next(), fitting.next()) {
            element.set_attribute(STAMP_ATTRIBUTE, &encode_double_quoted_attribute(source))?;
            element.set_attribute("data-ds", &id.to_string())?;
        }
        Ok(())
    }
}
