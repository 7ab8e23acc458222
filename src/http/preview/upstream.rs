//! The dev server behind a preview, and the addresses that name it.

use url::{Position, Url};

use crate::http::guard;

pub struct Upstream(pub Url);

impl Upstream {
    pub fn origin(&self) -> &str {
        &self.0[..Position::BeforePath]
    }

    /// Under another scheme it would make addresses that the preview does not have, and under a name of its own it is
    /// likely one of several sites on that server.
    pub fn may_take_another_host(&self) -> bool {
        self.0.scheme() == "http" && guard::is_local(&self.0) && self.0.domain().is_none_or(|name| name == "localhost")
    }

    /// A server that was asked as `127.0.0.1` may call itself `localhost`, or `0.0.0.0`.
    pub fn has_host_of(&self, url: &Url) -> bool {
        let is_plain = |url: &Url| matches!(url.host_str(), Some("localhost" | "127.0.0.1" | "[::1]" | "0.0.0.0"));
        url.host() == self.0.host() || is_plain(url) && is_plain(&self.0)
    }

    pub fn is_at(&self, url: &Url) -> bool {
        self.has_host_of(url) && url.port_or_known_default() == self.0.port_or_known_default()
    }

    /// What follows the origin in an absolute address of this server, exactly as it is written.
    pub fn path_in<'a>(&self, address: &'a str) -> Option<&'a str> {
        let (scheme, rest) = address.trim_start().split_once("//")?;
        let (host, path) = rest.split_at(rest.find(['/', '?', '#']).unwrap_or(rest.len()));
        let is_web = ["", "http:", "https:"].iter().any(|known| known.eq_ignore_ascii_case(scheme));
        let url = self.0.join(&format!("{scheme}//{host}")).ok().filter(|_| is_web && !host.contains('@'))?;
        self.is_at(&url).then_some(path)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_servers_own_addresses_have_a_path() {
        let upstream = Upstream("http://localhost:8000/app".parse().unwrap());
        for (address, path) in [("HTTP://LOCALHOST:8000", ""), ("//127.0.0.1:8000/a?to=http://b", "/a?to=http://b")] {
            assert_eq!(upstream.path_in(address), Some(path));
        }
        let others =
            ["/a//localhost:8000", "http://localhost:80001/", "http://localhost:8000.example/", "//localhost/"];
        for other in others.into_iter().chain(["http://api.localhost:8000/", "see http://localhost:8000/"]) {
            assert_eq!(upstream.path_in(other), None, "{other}");
        }
    }
}
