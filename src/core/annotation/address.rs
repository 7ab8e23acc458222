//! When two addresses are the same page. `web/overlay/shell/address.js` has the same rule for the overlay, and
//! `tests/fixtures/same-page.json` holds both to it.

use std::collections::HashSet;

use percent_encoding::percent_decode_str;
use serde::Deserialize;
use serde_json::Value;
use url::form_urlencoded;

use crate::core::base::text::MASKS;

/// Parameters that track a visit, defeat a cache or sign someone in. A `*` stands for any text.
#[rustfmt::skip]
const DECORATIONS: &[&str] = &[
    "utm_*", "mtm_*", "pk_campaign", "pk_kwd", "mc_cid", "mc_eid", "hsa_*", "_hs*", "__hs*", "gad_*", "*clid", "gclsrc",
    "gbraid", "wbraid", "igshid", "srsltid", "mkt_tok", "_ga", "_gl", "ref", "ref_src", "referrer", "remarq",
    "_", "_t", "_ts", "_v", "_rsc", "ts", "timestamp", "cb", "nocache", "*bust", "*buster", "rand", "rnd",
    "token", "access_token", "id_token", "refresh_token", "auth_token", "token_type", "expires_in", "expires_at",
];
/// Where a page cuts its query.
const SEARCH_LIMIT: usize = 1000;
/// Seconds since 1970 have at least this many.
const CLOCK_DIGITS: usize = 9;
const DIGESTS: u32 = 1021;

type Parameters = Vec<(String, String)>;

/// What a fingerprint's `page` adds to the route.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Recorded {
    search: Option<String>,
    /// Of the query as it was, when masking or the cut took something that selects.
    digest: Option<u32>,
    is_anchor: Option<bool>,
}

pub struct Address {
    path: String,
    /// `None` when it was not recorded.
    search: Option<String>,
    digest: Option<u32>,
    screen: Screen,
}

/// What a hash router shows.
#[derive(Default)]
struct Screen {
    name: String,
    parameters: Parameters,
    /// A plain word, of which nothing says whether it only scrolls.
    is_undecided: bool,
}

impl Address {
    /// Takes a path with its query and its hash.
    pub fn parse(text: &str) -> Self {
        Self::of(text, Recorded { search: Some(String::new()), ..Recorded::default() })
    }

    pub fn recorded(route: &str, page: &Value) -> Self {
        Self::of(route, Recorded::deserialize(page).unwrap_or_default())
    }

    fn of(route: &str, page: Recorded) -> Self {
        let (before_hash, hash) = route.split_once('#').unwrap_or((route, ""));
        let (path, search) = match before_hash.find('?') {
            Some(at) => (&before_hash[..at], Some(before_hash[at..].to_owned())),
            None => (before_hash, page.search),
        };
        // A story is the same whatever its controls and globals are set to.
        let (search, digest) = match story_at(path, search.as_deref().unwrap_or_default()) {
            Some(story) => (Some(format!("id={story}")), None),
            None => (search, page.digest),
        };
        let endings = ["/index.html", "/index.htm", ".html", ".htm"];
        let stem = endings.iter().find_map(|ending| path.strip_suffix(ending));
        let path = decoded(stem.unwrap_or(path.trim_end_matches('/')));
        Self { path, search, digest, screen: Screen::of(hash, page.is_anchor) }
    }

    /// Decoded, and without `/index.html`, `.html` or a final slash.
    pub fn path(&self) -> &str {
        &self.path
    }

    /// A page that has been seen tells whether a plain word in the hash is a screen of its own.
    pub fn learn_from(&mut self, seen: &Self) {
        if seen.path == self.path && seen.screen.name == self.screen.name {
            self.screen.is_undecided &= seen.screen.is_undecided;
        }
    }

    pub fn shows(&self, recorded: &Self) -> bool {
        self.path == recorded.path && self.screen.shows(&recorded.screen) && self.has_query_of(recorded)
    }

    fn has_query_of(&self, recorded: &Self) -> bool {
        let (Some(own), Some(theirs)) = (&self.search, &recorded.search) else { return true };
        match recorded.digest {
            Some(digest) => digest == digest_of(&selecting(own)),
            None => agree(&selecting(&own[..own.floor_char_boundary(SEARCH_LIMIT)]), &selecting(theirs)),
        }
    }
}

impl Screen {
    fn of(hash: &str, is_anchor: Option<bool>) -> Self {
        if is_anchor == Some(true) {
            return Self::default();
        }
        let hash = hash.split('#').next().unwrap_or_default();
        let is_path = hash.starts_with(['/', '!']);
        let (name, query) = match hash.split_once('?') {
            Some(parts) => parts,
            None if !is_path && hash.contains('=') => ("", hash),
            None => (hash, ""),
        };
        let is_undecided = is_anchor.is_none() && !is_path && !name.is_empty() && !name.contains('/');
        let name = decoded(name.trim_start_matches(['!', '/']).trim_end_matches('/'));
        Self { name, parameters: selecting(query), is_undecided }
    }

    fn shows(&self, recorded: &Self) -> bool {
        let may_be_none = |screen: &Self| screen.name.is_empty() || screen.is_undecided;
        let is_named_alike = self.name == recorded.name || may_be_none(self) && may_be_none(recorded);
        is_named_alike && agree(&self.parameters, &recorded.parameters)
    }
}

/// The id of the story that Storybook's frame shows at this address.
fn story_at(path: &str, query: &str) -> Option<String> {
    let mut parameters = selecting(query).into_iter().filter(|_| path.ends_with("/iframe.html"));
    parameters.find(|(name, _)| name == "id").map(|(_, id)| id).filter(|id| id.contains("--"))
}

fn decoded(text: &str) -> String {
    percent_decode_str(text).decode_utf8_lossy().into_owned()
}

fn selecting(query: &str) -> Parameters {
    let all = form_urlencoded::parse(query.strip_prefix('?').unwrap_or(query).as_bytes());
    all.into_owned().filter(|(name, value)| !is_decoration(&name.to_ascii_lowercase(), value)).collect()
}

fn is_decoration(name: &str, value: &str) -> bool {
    let is_named = |pattern: &&str| match pattern.split_once('*') {
        Some((start, end)) => name.starts_with(start) && name.ends_with(end),
        None => name == *pattern,
    };
    let is_clock = |text: &str| text.len() >= CLOCK_DIGITS && text.bytes().all(|byte| byte.is_ascii_digit());
    match name {
        // These two also name a topic or a video.
        "t" => is_clock(value),
        "v" => value.bytes().all(|byte| byte.is_ascii_hexdigit() || byte == b'.'),
        _ => DECORATIONS.iter().any(is_named) || value.is_empty() && is_clock(name),
    }
}

/// A masked value agrees with any.
fn agree(shown: &Parameters, recorded: &Parameters) -> bool {
    let masked = recorded.iter().filter(|(_, value)| MASKS.iter().any(|mask| value.contains(mask)));
    let masked: HashSet<&str> = masked.map(|(name, _)| name.as_str()).collect();
    in_order(shown, &masked) == in_order(recorded, &masked)
}

fn in_order(parameters: &Parameters, masked: &HashSet<&str>) -> String {
    let spelled = |(name, value): &(String, String)| match masked.contains(name.as_str()) {
        true => name.clone(),
        false => format!("{name}={value}"),
    };
    let mut all: Vec<_> = parameters.iter().map(spelled).collect();
    all.sort_unstable();
    all.join("&")
}

fn digest_of(parameters: &Parameters) -> u32 {
    in_order(parameters, &HashSet::new()).encode_utf16().fold(0, |sum, unit| (sum * 31 + u32::from(unit)) % DIGESTS)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_case_of_the_shared_table_holds() {
        let table = std::fs::read(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/same-page.json")).unwrap();
        let cases: Vec<Value> = serde_json::from_slice(&table).unwrap();
        assert!(cases.len() > 10);
        for case in cases {
            let recorded = Address::recorded(case["route"].as_str().unwrap(), &case["page"]);
            for (key, expected) in [("same", true), ("other", false)] {
                for shown in case[key].as_array().unwrap() {
                    assert_eq!(Address::parse(shown.as_str().unwrap()).shows(&recorded), expected, "{shown} in {case}");
                }
            }
        }
    }
}
