//! The entries of `allowedOrigins`.

use url::Url;

/// An origin whose port may be `*`.
#[derive(Clone, Debug)]
pub struct OriginPattern {
    origin: Url,
    any_port: bool,
}

impl OriginPattern {
    pub fn parse(entry: &str) -> Option<Self> {
        let entry = entry.trim().trim_end_matches('/');
        let without_port = entry.strip_suffix(":*");
        Some(Self { origin: parse_origin(without_port.unwrap_or(entry))?, any_port: without_port.is_some() })
    }

    pub fn matches(&self, origin: &Url) -> bool {
        self.origin.scheme() == origin.scheme()
            && self.has_host_of(origin)
            && (self.any_port || self.origin.port() == origin.port())
    }

    pub fn has_host_of(&self, url: &Url) -> bool {
        self.origin.host() == url.host()
    }
}

impl std::fmt::Display for OriginPattern {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "{}{}", self.origin.origin().ascii_serialization(), if self.any_port { ":*" } else { "" })
    }
}

/// Parses a web origin: a scheme, a host and a port, and nothing else.
pub fn parse_origin(text: &str) -> Option<Url> {
    let url = Url::parse(text).ok()?;
    let is_bare = url.as_str().strip_suffix('/')? == url.origin().ascii_serialization();
    (is_bare && matches!(url.scheme(), "http" | "https") && !text.contains('*')).then_some(url)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn allows(entry: &str, origin: &str) -> bool {
        parse_origin(origin).is_some_and(|origin| OriginPattern::parse(entry).unwrap().matches(&origin))
    }

    #[test]
    fn entries_are_compared_as_origins() {
        assert!(allows("http://localhost:*", "http://localhost"));
        assert!(allows("http://[::1]:*", "http://[::1]:5173"));
        assert!(allows(" HTTPS://Staging.Example.com:443/ ", "https://staging.example.com"));
        assert!(!allows("https://example.com", "https://example.com:8443"));
        assert!(!allows("http://localhost:*", "https://localhost:3000"));
    }

    #[test]
    fn look_alikes_match_nothing() {
        for origin in ["null", "http://localhost.evil.com", "http://localhost@evil.com", "http://a@localhost", ""] {
            assert!(!allows("http://localhost:*", origin), "{origin}");
        }
    }

    #[test]
    fn an_entry_is_an_origin_and_no_more() {
        for entry in ["*", "localhost:3000", "http://*.example.com", "http://example.com/app", "file:///x"] {
            assert!(OriginPattern::parse(entry).is_none(), "{entry}");
        }
    }
}
