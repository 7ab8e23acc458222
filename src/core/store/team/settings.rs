//! The three settings of team mode. A message about one names it, and never shows its value.

use std::env;

use serde_json::Value;

use super::key::ProjectKey;
use super::service::{Service, parse_anon_key, parse_url};
use super::setting::Setting;
use crate::core::base::{Error, ErrorKind, Result, files, json};
use crate::core::project::{Config, Git, Project};

/// Their place in `config.json`.
const SECTION: &str = "cloud";

#[derive(Clone)]
pub struct Settings {
    pub service: Service,
    pub project_key: ProjectKey,
}

impl Settings {
    /// From the environment, else from `config.json`. `None` means the local store.
    pub fn of(project: &Project) -> Result<Option<Self>> {
        Self::from_environment()?.map_or_else(|| Self::saved(project), |settings| Ok(Some(settings)))
    }

    pub fn required(project: &Project) -> Result<Self> {
        Self::of(project)?
            .ok_or_else(|| Error::new(ErrorKind::Settings, "team mode is off").with_hint("Run `remarq init --cloud`."))
    }

    pub fn from_environment() -> Result<Option<Self>> {
        let read =
            |setting: Setting| env::var_os(setting.variable()).unwrap_or_default().to_string_lossy().into_owned();
        Self::parse(Setting::ALL.map(read), |setting| setting.variable().to_owned())
    }

    fn saved(project: &Project) -> Result<Option<Self>> {
        let path = project.config_file();
        let Some(bytes) = files::read_optional(&path)? else { return Ok(None) };
        // A broken file that has nothing to do with team mode must not stop what works without it. The zeros
        // are those of UTF-16.
        if !String::from_utf8_lossy(&bytes).replace('\0', "").contains(&format!("\"{SECTION}\"")) {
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
            return Err(Error::new(ErrorKind::Settings, format!("{SECTION} in {} must be an object", path.display())));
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
            return Err(Error::new(ErrorKind::Settings, format!("team mode also needs {names}")).with_hint(advice));
        }
        let refuse = |setting, problem| Error::new(ErrorKind::Settings, format!("{} {problem}", name(setting)));
        let [url, anon_key, project_key] = values;
        Ok(Some(Self {
            service: Service::parse(url, anon_key).map_err(|(setting, problem)| refuse(setting, problem))?,
            project_key: parse_project_key(project_key).map_err(|problem| refuse(Setting::ProjectKey, problem))?,
        }))
    }

    /// What is wrong with a value, as the end of a sentence about it.
    pub fn check(setting: Setting, text: &str) -> Result<(), &'static str> {
        let text = text.trim();
        match setting {
            Setting::Url => parse_url(text).map(drop),
            Setting::AnonKey => parse_anon_key(text).map(drop),
            Setting::ProjectKey => parse_project_key(text).map(drop),
        }
    }

    /// Refuses where git would track the keys.
    pub fn save(&self, project: &Project) -> Result<()> {
        Config::load_or_create(project)?;
        let git = Git::at(&project.state_folder());
        // Git does not count a file that it already tracks as ignored.
        if git.output(&["rev-parse", "--show-toplevel"]).is_some()
            && git.output(&["check-ignore", "config.json"]).is_none()
        {
            let problem = "git would track .remarq/config.json, so the keys were not saved";
            return Err(Error::new(ErrorKind::Settings, problem).with_hint("`remarq doctor` says how to hide it."));
        }
        let values = [self.service.url.as_str(), &self.service.anon_key, self.project_key.reveal()];
        Config::change(project, |fields| {
            let mut section = fields[SECTION].as_object().cloned().unwrap_or_default();
            section.extend(
                Setting::ALL.into_iter().zip(values).map(|(setting, value)| (setting.field().into(), value.into())),
            );
            fields[SECTION] = section.into();
        })
    }

    /// Takes them out of `config.json`, even if they are malformed.
    pub fn forget(project: &Project) -> Result<()> {
        Config::change(project, |fields| drop(fields.as_object_mut().map(|fields| fields.shift_remove(SECTION))))
    }

    pub fn are_saved(project: &Project) -> bool {
        !matches!(Self::saved(project), Ok(None))
    }

    /// Whether the two open the same store.
    pub fn leads_where(&self, other: &Self) -> bool {
        self.service.url == other.service.url && self.project_key.hash() == other.project_key.hash()
    }

    /// Tells one team's store from another, and gives away nothing.
    pub fn store_name(&self) -> String {
        format!("team-{}", &self.project_key.hash()[..8])
    }
}

fn parse_project_key(text: &str) -> Result<ProjectKey, &'static str> {
    ProjectKey::parse(text).ok_or("must be pk_ and 32 letters or digits, as `remarq cloud gen-key` prints it")
}

#[cfg(test)]
mod tests {
    use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
    use serde_json::json;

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
            assert_eq!(with(Setting::Url, given).unwrap().unwrap().service.url.as_str(), meant);
        }
        assert_eq!(with(Setting::AnonKey, &jwt("anon")).unwrap().unwrap().service.headers().count(), 2);
        assert!(Settings::parse(Default::default(), |_| unreachable!()).unwrap().is_none());
    }
}
