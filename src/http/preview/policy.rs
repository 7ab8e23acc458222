//! Widens a Content-Security-Policy by what a preview needs, and by nothing else.

use std::sync::Arc;

use url::Url;

use super::upstream::Upstream;
use crate::core::base::random_hex;
use crate::http::site::PREFIX;

const FOR_SCRIPTS: [&str; 3] = ["script-src-elem", "script-src", "default-src"];
const FOR_CONNECTIONS: [&str; 2] = ["connect-src", "default-src"];

/// A directive's name, and then its sources.
type Directive = Vec<String>;

/// For all the policies of one page.
pub struct Widener {
    own_host: String,
    upstream: Option<Arc<Upstream>>,
    /// What remarq's script tags must carry.
    pub nonce: Option<String>,
    /// Whether a policy keeps the page from running scripts as its own origin, which nothing can be added to.
    pub is_sandboxed: bool,
}

impl Widener {
    pub fn new(own_host: &str, upstream: Option<Arc<Upstream>>) -> Self {
        Self { own_host: own_host.to_owned(), upstream, nonce: None, is_sandboxed: false }
    }

    /// Nothing when they can stay as they are.
    pub fn widen(&mut self, policies: &str) -> Option<String> {
        let words = |directive: &str| directive.split_whitespace().map(str::to_owned).collect::<Directive>();
        let parse = |policy: &str| policy.split(';').map(words).filter(|words| !words.is_empty()).collect::<Vec<_>>();
        let given: Vec<_> = policies.split(',').map(parse).collect();
        let mut widened = given.clone();
        widened.iter_mut().for_each(|policy| self.widen_one(policy));
        let spell = |policy: &Vec<Directive>| policy.iter().map(|words| words.join(" ")).collect::<Vec<_>>().join("; ");
        (widened != given).then(|| widened.iter().map(spell).collect::<Vec<_>>().join(", "))
    }

    fn widen_one(&mut self, policy: &mut Vec<Directive>) {
        for directive in policy.iter_mut().filter(|directive| !directive[0].eq_ignore_ascii_case("report-uri")) {
            let twins: Vec<_> = directive[1..].iter().filter_map(|source| self.twin_of(source)).collect();
            directive.extend(twins);
        }
        let lacks_scripts = |sandbox: &Directive| !has(sandbox, "allow-scripts") || !has(sandbox, "allow-same-origin");
        self.is_sandboxed |= deciding(policy, &["sandbox"]).is_some_and(lacks_scripts);

        if let Some(scripts) = deciding(policy, &FOR_SCRIPTS).cloned() {
            let additions = self.for_scripts(&scripts);
            add(policy, &scripts, "script-src", additions);
        }
        if let Some(connections) = deciding(policy, &FOR_CONNECTIONS).filter(|it| !allows_own_origin(it)).cloned() {
            let paths = [("", PREFIX), ("", "/__web-remarq"), ("ws://", PREFIX)];
            add(policy, &connections, "connect-src", paths.map(|(scheme, path)| self.source(scheme, path)).into());
        }
    }

    fn for_scripts(&mut self, directive: &Directive) -> Vec<String> {
        let is_token =
            |nonce: &&str| nonce.chars().all(|letter| letter.is_ascii_alphanumeric() || "+/=-_".contains(letter));
        let mut nonces = directive.iter().filter_map(|source| source.strip_prefix("'nonce-")?.strip_suffix('\''));
        self.nonce = self.nonce.take().or_else(|| nonces.find(is_token).map(str::to_owned));
        // Only a nonce counts beside `strict-dynamic`. Elsewhere a new one would switch `unsafe-inline` off.
        let needs_nonce = has(directive, "'strict-dynamic'");
        if needs_nonce && self.nonce.is_none() {
            self.nonce = random_hex::<16>().ok();
        }
        match self.nonce.as_ref().map(|nonce| format!("'nonce-{nonce}'")) {
            Some(source) if directive.contains(&source) => Vec::new(),
            Some(source) if needs_nonce => vec![source],
            _ if allows_own_origin(directive) => Vec::new(),
            _ => vec![self.source("", PREFIX)],
        }
    }

    /// A policy cannot name an IPv6 address.
    fn source(&self, scheme: &str, folder: &str) -> String {
        if self.own_host.starts_with('[') { "'self'".to_owned() } else { format!("{scheme}{}{folder}/", self.own_host) }
    }

    /// For a source that names the dev server, the same at the preview.
    fn twin_of(&self, source: &str) -> Option<String> {
        let upstream = self.upstream.as_ref()?;
        let (scheme, rest) = source.split_once("://").unwrap_or(("", source));
        let (host, path) = rest.split_at(rest.find('/').unwrap_or(rest.len()));
        let any_port = host.strip_suffix(":*");
        let spelt = if scheme.is_empty() { upstream.0.scheme() } else { scheme };
        let url = Url::parse(&format!("{spelt}://{}", any_port.unwrap_or(host))).ok()?;
        let is_named = if any_port.is_some() { upstream.has_host_of(&url) } else { upstream.is_at(&url) };
        let own_scheme = if scheme.to_ascii_lowercase().starts_with("ws") { "ws://" } else { "" };
        is_named.then(|| format!("{own_scheme}{}{path}", self.own_host))
    }
}

fn has(directive: &Directive, source: &str) -> bool {
    directive.iter().any(|own| own.eq_ignore_ascii_case(source))
}

fn allows_own_origin(directive: &Directive) -> bool {
    has(directive, "'self'") || has(directive, "*")
}

/// The first of these that the policy has.
fn deciding<'p>(policy: &'p [Directive], names: &[&str]) -> Option<&'p Directive> {
    names.iter().find_map(|name| policy.iter().find(|directive| directive[0].eq_ignore_ascii_case(name)))
}

/// `default-src` stays as it is, since it decides about more. A copy under the `narrower` name takes the additions.
fn add(policy: &mut Vec<Directive>, to: &Directive, narrower: &str, additions: Vec<String>) {
    if additions.is_empty() {
        return;
    }
    let mut widened: Directive =
        to.iter().filter(|it| !it.eq_ignore_ascii_case("'none'")).cloned().chain(additions).collect();
    if to[0].eq_ignore_ascii_case("default-src") {
        widened[0] = narrower.to_owned();
        policy.push(widened);
    } else if let Some(own) = policy.iter_mut().find(|own| *own == to) {
        *own = widened;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn widened(policy: &str) -> Option<String> {
        let upstream = Arc::new(Upstream("http://localhost:8000".parse().unwrap()));
        let mut widener = Widener::new("own:1", Some(upstream));
        widener.widen(policy).map(|policy| policy.replace(widener.nonce.as_deref().unwrap_or("N"), "N"))
    }

    #[test]
    fn a_policy_gains_only_what_it_lacks() {
        for enough in ["default-src 'self'", "script-src 'nonce-abc' 'strict-dynamic'", "img-src data:;;"] {
            assert_eq!(widened(enough), None, "{enough}");
        }
        let ours = "own:1/__remarq/ own:1/__web-remarq/ ws://own:1/__remarq/";
        let cases = [
            ("Default-Src 'none'", format!("Default-Src 'none'; script-src own:1/__remarq/; connect-src {ours}")),
            ("script-src 'unsafe-inline'", "script-src 'unsafe-inline' own:1/__remarq/".into()),
            ("script-src 'sha256-a' 'strict-dynamic'", "script-src 'sha256-a' 'strict-dynamic' 'nonce-N'".into()),
            ("connect-src ws://localhost:*/a", format!("connect-src ws://localhost:*/a ws://own:1/a {ours}")),
            (
                "img-src 127.0.0.1:8000, font-src localhost:9",
                "img-src 127.0.0.1:8000 own:1, font-src localhost:9".into(),
            ),
        ];
        for (policy, expected) in cases {
            assert_eq!(widened(policy), Some(expected));
        }
    }
}
