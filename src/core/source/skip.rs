//! The limits on a source file, and why one may be passed over.

use crate::core::base::text::WideEncoding;

pub const MAX_BYTES: usize = 1 << 20;
/// For a thread that parses many files: enough that it rarely has to map a larger stack.
pub const PARSER_STACK: usize = 64 << 20;
pub const MAX_DEPTH: usize = 512;

/// Why a file gives no elements. It then passes through a build unchanged.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum Skip {
    #[error("it has a syntax error")]
    Syntax,
    #[error("it is not UTF-8")]
    Encoding,
    #[error(transparent)]
    Wide(#[from] WideEncoding),
    #[error("it is larger than {} MiB", MAX_BYTES >> 20)]
    TooLarge,
    #[error("it nests more than {MAX_DEPTH} levels deep")]
    TooDeep,
    #[error("it cannot be read ({0})")]
    Unreadable(std::io::ErrorKind),
}

impl Skip {
    /// A syntax error is part of editing, and the framework reports it better.
    pub fn report(self, file: &str) {
        match self {
            Self::Syntax => tracing::debug!("skipped {file:?}: {self}"),
            _ => tracing::warn!("skipped {file:?}: {self}. Its elements get no source line."),
        }
    }
}
