//! The Supabase project: its address and its anon key. Neither is a secret, so a page may hold them.

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use serde_json::{Value, json};
use url::{Host, Url};

use super::setting::Setting;
use crate::core::base::Result;

#[derive(Clone)]
pub struct Service {
    /// Ends with a slash.
    pub url: Url,
    pub anon_key: String,
}

impl Service {
    /// Fails with the setting that is wrong, and the end of a sentence about it.
    pub fn parse(url: &str, anon_key: &str) -> Result<Self, (Setting, &'static str)> {
        Ok(Self {
            url: parse_url(url.trim()).map_err(|problem| (Setting::Url, problem))?,
            anon_key: parse_anon_key(anon_key.trim()).map_err(|problem| (Setting::AnonKey, problem))?,
        })
    }

    pub fn origin(&self) -> String {
        self.url.origin().ascii_serialization()
    }

    /// Where PostgREST is. Ends with a slash.
    pub fn api(&self) -> String {
        format!("{}rest/v1/", self.url)
    }

    /// The older kind of anon key is a JWT, and also goes in `Authorization`. A publishable key must not.
    pub fn headers(&self) -> impl Iterator<Item = (&'static str, String)> + use<> {
        let bearer = jwt_claims(&self.anon_key).map(|_| ("authorization", format!("Bearer {}", self.anon_key)));
        [("apikey", self.anon_key.clone())].into_iter().chain(bearer)
    }
}

pub(super) fn parse_url(text: &str) -> Result<Url, &'static str> {
    const FORM: &str = "must be an address such as https://abcdefgh.supabase.co";
    let mut url = Url::parse(text).map_err(|_| FORM)?;
    let is_loopback = match url.host().ok_or(FORM)? {
        Host::Domain(name) => name == "localhost",
        Host::Ipv4(address) => address.is_loopback(),
        Host::Ipv6(address) => address.is_loopback(),
    };
    if url.scheme() == "http" && !is_loopback {
        return Err("must use https; plain http is only for this machine");
    }
    let has_more = !url.username().is_empty() || url.password().or(url.query()).or(url.fragment()).is_some();
    if has_more || !matches!(url.scheme(), "http" | "https") {
        return Err(FORM);
    }
    // The dashboard shows the address both with and without the API's path.
    url.set_path(&format!("{}/", url.path().trim_end_matches('/').trim_end_matches("/rest/v1")));
    Ok(url)
}

pub(super) fn parse_anon_key(text: &str) -> Result<String, &'static str> {
    let role = jwt_claims(text).map(|claims| claims["role"].clone());
    if text.starts_with("sb_secret_") || role == Some(json!("service_role")) {
        return Err("is a secret or service-role key, which bypasses row security, so remarq refuses it. Use the \
                    publishable (anon) key");
    }
    let is_publishable = text.starts_with("sb_publishable_") || role == Some(json!("anon"));
    if is_publishable && text.bytes().all(|byte| byte.is_ascii_graphic()) {
        Ok(text.to_owned())
    } else {
        Err("must be the project's publishable key (sb_publishable_…) or its anon key (eyJ…)")
    }
}

fn jwt_claims(key: &str) -> Option<Value> {
    serde_json::from_slice(&BASE64_URL_SAFE_NO_PAD.decode(key.split('.').nth(1)?).ok()?).ok()
}
