use std::fmt;

use subtle::ConstantTimeEq;

use crate::core::base::{Error, Result, random_hex};

/// What a page needs to read or write.
#[derive(Clone)]
pub struct Token(String);

impl Token {
    pub fn generate() -> Result<Self> {
        random_hex::<24>().map(Self)
    }

    pub fn parse(text: &str) -> Result<Self> {
        // It travels in a header, where browsers allow nothing beyond Latin-1 and servers disagree beyond ASCII.
        if text.len() >= 16 && text.bytes().all(|byte| byte.is_ascii_graphic()) {
            Ok(Self(text.to_owned()))
        } else {
            Err(Error::invalid("token must have at least 16 ASCII characters and no whitespace"))
        }
    }

    pub fn matches(&self, offered: &str) -> bool {
        self.0.as_bytes().ct_eq(offered.as_bytes()).into()
    }

    pub fn reveal(&self) -> &str {
        &self.0
    }
}

impl fmt::Debug for Token {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("Token(hidden)")
    }
}
