//! The three settings of team mode. A message about one names it, and never shows its value.

use std::env;

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use serde_json::{Value, json};
use url::{Host, Url};

use super::ProjectKey;
use crate::core::config::Config;
use crate::core::project::Project;
use crate::core::{Error, Result, files, json};

/// Their place in `config.json`.
const SECTION: &str = "cloud";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Setting {
    Url,
    AnonKey,
    ProjectKey,
}

impl Setting {
    pub const ALL: [Self; 3] = [Self::Url, Self::AnonKey, Self::ProjectKey];

    pub fn variable(self) -> &'static str {
        match self {
            Self::Url => "REMARQ_SUPABASE_URL",
            Self::AnonKey => "REMARQ_SUPABASE_ANON_KEY",
            Self::ProjectKey => "REMARQ_PROJECT_KEY",
        }
    }

    fn field(self) -> &'static str {
        match self {
            Self::Url => "supabaseUrl",
            Self::AnonKey => "supabaseAnonKey",
            Self::ProjectKey => "projectKey",
        }
    }

    /// What is wrong with a value, as the end of a sentence about it.
    pub fn check(self, text: &str) -> Result<(), &'static str> {
        match self {
            Self::Url => parse_url(text).map(drop),
            Self::AnonKey => parse_anon_key(text).map(drop),
            Self::ProjectKey => parse_project_key(text).map(drop),
        }
    }
}

#[derive(Clone)]
pub struct Settings {
    /// Ends with a slash.
    pub url: Url,
    pub anon_key: String,
    pub project_key: ProjectKey,
}

impl Settings {
    /// From the environment, else from `config.json`. `None` means the local store.
    pub fn of(project: &Project) -> Result<Option<Self>> {
        Self::from_environment()?.map_or_else(|| Self::saved(project), |settings| Ok(Some(settings)))
    }

    pub fn from_environment() -> Result<Option<Self>> {
        let read =
            |setting: Setting| env::var_os(setting.variable()).unwrap_or_default().to_string_lossy().into_owned();
        Self::parse(Setting::ALL.map(read), |setting| setting.variable().to_owned())
    }

    pub fn saved(project: &Project) -> Result<Option<Self>> {
        let path = project.config_file();
        let Some(bytes) = files::read_optional(&path)? else { return Ok(None) };
        // A broken file that has nothing to do with team mode must not stop what works without it.
        if !String::from_utf8_lossy(&bytes).contains(&format!("\"{SECTION}\"")) {
            return Ok(None);
        }
        let fields = json::parse(bytes).map_err(Error::file("read", &path))?;
        let text = |value: &Value| match value {
            Value::Null => String::new(),
            Value::String(text) => text.clone(),
            other => other.to_string(),
        };
        let section = &fields[SECTION];
        if !section.is_object() && !section.is_null() {
            return Err(Error::Storage(format!("{SECTION} in {} must be an object", path.display())));
        }
        let values = Setting::ALL.map(|setting| text(&section[setting.field()]));
        Self::parse(values, |setting| format!("{SECTION}.{} in {}", setting.field(), path.display()))
    }

    /// Takes the values in the order of [`Setting::ALL`]. `name` says where one came from.
    pub fn parse(values: [String; 3], name: impl Fn(Setting) -> String) -> Result<Option<Self>> {
        let values = values.each_ref().map(|value| value.trim());
        let missing: Vec<_> = Setting::ALL.into_iter().zip(values).filter(|(_, value)| value.is_empty()).collect();
        if missing.len() == values.len() {
            return Ok(None);
        }
        if !missing.is_empty() {
            let names = missing.iter().map(|&(setting, _)| name(setting)).collect::<Vec<_>>().join(" and ");
            let advice = "Set all three of its settings, or none to use the local store.";
            return Err(Error::Storage(format!("team mode also needs {names}. {advice}")));
        }
        let refuse = |setting, problem| Error::Storage(format!("{} {problem}", name(setting)));
        let [url, anon_key, project_key] = values;
        Ok(Some(Self {
            url: parse_url(url).map_err(|problem| refuse(Setting::Url, problem))?,
            anon_key: parse_anon_key(anon_key).map_err(|problem| refuse(Setting::AnonKey, problem))?,
            project_key: parse_project_key(project_key).map_err(|problem| refuse(Setting::ProjectKey, problem))?,
        }))
    }

    pub fn save(&self, project: &Project) -> Result<()> {
        let values = [self.url.as_str(), &self.anon_key, self.project_key.reveal()];
        let section = Value::from_iter(Setting::ALL.map(Setting::field).into_iter().zip(values));
        Config::change(project, |fields| fields[SECTION] = section)
    }

    pub fn origin(&self) -> String {
        self.url.origin().ascii_serialization()
    }

    /// Tells one team's store from another, and gives away no key.
    pub fn store_name(&self) -> String {
        format!("{} (project {})", self.origin(), &self.project_key.hash()[..8])
    }

    /// The older kind of anon key, which also goes in `Authorization`.
    pub fn anon_key_is_jwt(&self) -> bool {
        jwt_claims(&self.anon_key).is_some()
    }
}

fn parse_url(text: &str) -> Result<Url, &'static str> {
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

fn parse_anon_key(text: &str) -> Result<String, &'static str> {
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

fn parse_project_key(text: &str) -> Result<ProjectKey, &'static str> {
    ProjectKey::parse(text).ok_or("must be pk_ and 32 letters or digits, as `remarq cloud gen-key` prints it")
}

fn jwt_claims(key: &str) -> Option<Value> {
    serde_json::from_slice(&BASE64_URL_SAFE_NO_PAD.decode(key.split('.').nth(1)?).ok()?).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    const GOOD: [&str; 3] = ["https://a.supabase.co", "sb_publishable_abc", "pk_0123456789abcdefABCDEF0123456789"];

    fn with(setting: Setting, value: &str) -> Result<Option<Settings>> {
        let mut values = GOOD.map(String::from);
        values[setting as usize] = value.to_owned();
        Settings::parse(values, |setting| setting.variable().to_owned())
    }

    fn jwt(role: &str) -> String {
        format!("eyJhbGciOiJIUzI1NiJ9.{}.c2ln", BASE64_URL_SAFE_NO_PAD.encode(json!({ "role": role }).to_string()))
    }

    #[test]
    fn a_bad_value_is_named_and_not_shown() {
        let cases = [
            (Setting::Url, "a.supabase.co.test"),
            (Setting::Url, "http://a.supabase.co"),
            (Setting::Url, "http://localhost.example.com"),
            (Setting::Url, "postgres://postgres:hunter2@db.supabase.co/postgres"),
            (Setting::Url, "https://me:hunter2@a.supabase.co"),
            (Setting::AnonKey, "sb_secret_hunter2"),
            (Setting::AnonKey, &jwt("service_role")),
            (Setting::AnonKey, "sb_publishable_a\nb"),
            (Setting::AnonKey, GOOD[2]),
            (Setting::ProjectKey, "pk_short"),
            (Setting::ProjectKey, "    "),
        ];
        for (setting, value) in cases {
            let message = with(setting, value).err().expect(value).to_string();
            assert!(message.contains(setting.variable()) && !message.contains(value), "{message}");
        }
    }

    #[test]
    fn values_are_taken_as_people_paste_them() {
        for (given, meant) in [
            (" https://a.supabase.co/rest/v1/\r\n", "https://a.supabase.co/"),
            ("http://127.0.0.1:54321", "http://127.0.0.1:54321/"),
            ("HTTPS://Example.com/supabase", "https://example.com/supabase/"),
        ] {
            assert_eq!(with(Setting::Url, given).unwrap().unwrap().url.as_str(), meant);
        }
        assert!(with(Setting::AnonKey, &jwt("anon")).unwrap().unwrap().anon_key_is_jwt());
        assert!(Settings::parse(Default::default(), |_| unreachable!()).unwrap().is_none());
    }
}
