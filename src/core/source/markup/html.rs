//! HTML, read as a browser's tokenizer reads it.

use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;

use lol_html::errors::RewritingError;
use lol_html::html_content::{Element, EndTag};
use lol_html::{HtmlRewriter, Settings, doc_text, element};

use super::element::Kind;
use super::outline::{Outline, StartTag};
use crate::core::base::Result;
use crate::core::source::skip::Skip;

/// End tags that were met but not yet given to the outline, which their handlers cannot borrow.
type Ended = Rc<RefCell<Vec<(usize, Range<usize>)>>>;

pub fn read(html: &[u8], outline: &mut Outline<'_>) -> Result<(), Skip> {
    let outline = RefCell::new(outline);
    let ended = Ended::default();
    let catch_up = || {
        let mut outline = outline.borrow_mut();
        for (number, end_tag) in ended.take() {
            outline.close_through(number, end_tag);
        }
        outline
    };

    let on_element = element!("*", |element: &mut Element<'_, '_>| {
        let mut outline = catch_up();
        let (name, span) = (element.tag_name(), element.source_location().bytes());
        let name_length = html[span.clone()].iter().position(|byte| b" \t\r\n\x0c/>".contains(byte));
        let name_end = span.start + name_length.unwrap_or_default();
        outline.close_implied(&name, span.start);
        let number = outline.open(StartTag { name: &name, kind: Kind::Dom, span: span.clone(), name_end })?;
        for attribute in element.attributes() {
            outline.attribute(&attribute.name(), &attribute.value());
        }
        let Some(handlers) = element.end_tag_handlers() else {
            outline.close(span.end..span.end);
            return Ok(());
        };
        let ended = Rc::clone(&ended);
        handlers.push(Box::new(move |end_tag: &mut EndTag<'_>| {
            if end_tag.name() == name {
                ended.borrow_mut().push((number, end_tag.source_location().bytes()));
            }
            Ok(())
        }));
        Ok(())
    });
    let on_text = doc_text!(|text| {
        catch_up().text(text.as_str());
        Ok(())
    });

    let settings = Settings::new()
        .with_strict(false)
        .append_element_content_handler(on_element)
        .append_document_content_handler(on_text);
    let mut rewriter = HtmlRewriter::new(settings, |_: &[u8]| {});
    rewriter.write(html).and_then(|()| rewriter.end()).map_err(|error| match error {
        RewritingError::ContentHandlerError(cause) => cause.downcast().map_or(Skip::Syntax, |skip| *skip),
        _ => Skip::Syntax,
    })?;
    catch_up();
    Ok(())
}
