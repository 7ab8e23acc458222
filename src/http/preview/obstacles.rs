//! What a preview cannot make work by itself. Each is told once at the terminal, and kept for `doctor`.

use std::sync::Arc;

use url::{Position, Url};

use super::upstream::Upstream;
use crate::core::base::text;
use crate::core::peers::Presence;

const MOST: usize = 8;
const MAX_ADDRESS: usize = 200;
/// Under these names OAuth, OpenID Connect and CAS take the address to come back to.
const RETURN_PARAMETERS: [&str; 4] = ["redirect_uri", "redirect_url", "post_logout_redirect_uri", "service"];

#[derive(Clone)]
pub struct Obstacles(pub Arc<Presence>);

impl Obstacles {
    pub fn note(&self, problem: String, advice: String) {
        let obstacle = (problem, advice);
        let is_new = |known: &[(String, String)]| known.len() < MOST && !known.contains(&obstacle);
        if self.0.own().is_some_and(|process| is_new(&process.obstacles)) {
            tracing::warn!("{}. {}", obstacle.0, obstacle.1);
            self.0.update(|process| process.obstacles.push(obstacle));
        }
    }

    pub fn note_no_overlay(&self, why: &str, advice: &str) {
        self.note(format!("a page gets no overlay, since {why}"), advice.to_owned());
    }

    /// A provider compares the address to come back to with the one it knows, so that is never rewritten.
    pub fn look_for_sign_in(&self, address: &str, upstream: &Upstream, own_host: &str) {
        let Some(provider) = Url::parse(address).ok().filter(|url| !upstream.is_at(url)) else { return };
        let mut returns = provider.query_pairs().filter(|(name, _)| RETURN_PARAMETERS.contains(&&**name));
        let Some(back) = returns.find_map(|(_, address)| Url::parse(&address).ok()) else { return };
        let host_of = |url: &Url| text::abridged(&url[Position::BeforeHost..Position::AfterPort], MAX_ADDRESS);
        let (provider, wanted) =
            (host_of(&provider), format!("http://{own_host}{}", text::abridged(back.path(), MAX_ADDRESS)));
        if host_of(&back) == own_host {
            self.note(
                format!("signing in at {provider} comes back to the preview"),
                format!("{provider} must know {wanted} as a redirect address."),
            );
        } else if upstream.is_at(&back) {
            let advice =
                format!("Open the preview again afterwards, or give your app and {provider} the address {wanted}.");
            self.note(format!("signing in at {provider} comes back to the dev server, outside the preview"), advice);
        }
    }
}
