//! Parses markup. One pass over a file gives its elements, from which come both its stamps and its manifest entries.

mod element;
mod html;
mod outline;
mod position;
mod stamp;
mod tags;

pub use element::{Clue, Element, ElementId, Kind, Mark};
use outline::Outline;
pub use position::Position;

pub const MAX_BYTES: usize = 1 << 20;
pub const MAX_DEPTH: usize = 512;

/// Why a file gives no elements. It then passes through a build unchanged.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum Skip {
    #[error("it has a syntax error")]
    Syntax,
    #[error("it is larger than {} MiB", MAX_BYTES >> 20)]
    TooLarge,
    #[error("it nests more than {MAX_DEPTH} levels deep")]
    TooDeep,
}

/// `file` is the page's path from the project's root. A page that cannot be read comes back as it is.
pub fn stamp_html(file: &str, html: &[u8]) -> Vec<u8> {
    let mut outline = Outline::new(html);
    let read = if html.len() > MAX_BYTES { Err(Skip::TooLarge) } else { html::read(html, &mut outline) };
    match read {
        Ok(()) => stamp::apply(html, &stamp::stamps(file, &outline.finish(file))),
        Err(skip) => {
            tracing::warn!("{file} is not stamped: {skip}");
            html.to_vec()
        }
    }
}

#[cfg(test)]
mod tests;
