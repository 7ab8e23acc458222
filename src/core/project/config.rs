//! `config.json`: the project's identity, its token, and who may call.

use std::env;

use serde_json::{Value, json};

use super::layout::Project;
use super::origin::{OriginPattern, parse_origin};
use super::token::Token;
use crate::core::base::{Error, ErrorKind, Result, files, json, random_hex};

pub const DEFAULT_PORT: u16 = 1817;
const DEFAULT_ORIGINS: [&str; 3] = ["http://localhost:*", "http://127.0.0.1:*", "http://[::1]:*"];

#[derive(Clone, Debug)]
pub struct Config {
    pub project_id: String,
    pub token: Token,
    pub allowed_origins: Vec<OriginPattern>,
    /// Whether pages on this machine may have tried values written into the files, if someone has chosen.
    pub apply: Option<bool>,
    port: Option<u16>,
}

impl Config {
    /// Reads the file as it is now. Servers call this for each request, so a change needs no restart.
    pub fn load(project: &Project) -> Result<Self> {
        Self::from_fields(&read_fields(project)?).map_err(|problem| malformed(project, &problem))
    }

    pub fn load_or_create(project: &Project) -> Result<Self> {
        project.make_folders()?;
        if !project.config_file().exists() {
            let fields = json!({
                "projectId": format!("prj_{}", random_hex::<8>()?),
                "token": Token::generate()?.reveal(),
                "allowedOrigins": DEFAULT_ORIGINS,
            });
            files::create_once(&project.config_file(), format!("{fields:#}\n").as_bytes())?;
        }
        Self::load(project)
    }

    pub fn allows(&self, origin: &str) -> bool {
        parse_origin(origin).is_some_and(|origin| self.allowed_origins.iter().any(|allowed| allowed.matches(&origin)))
    }

    /// Keeps the rest of the file, unknown keys included.
    pub fn set_token(project: &Project, token: &Token) -> Result<()> {
        Self::change(project, |fields| fields["token"] = token.reveal().into())
    }

    pub fn change(project: &Project, change: impl FnOnce(&mut Value)) -> Result<()> {
        if !project.config_file().exists() {
            Self::load_or_create(project)?;
        }
        let mut fields = read_fields(project)?;
        change(&mut fields);
        Self::from_fields(&fields).map_err(|problem| malformed(project, &problem))?;
        files::replace(&project.config_file(), format!("{fields:#}\n").as_bytes())
    }

    /// The endpoint's port, if someone chose one.
    pub fn chosen_port(&self) -> Result<Option<u16>> {
        let variable = env::var_os("REMARQ_PORT").unwrap_or_default();
        match variable.to_string_lossy().trim() {
            "" => Ok(self.port),
            text => text.parse().map(Some).map_err(|_| {
                Error::new(
                    ErrorKind::Settings,
                    format!("REMARQ_PORT must be a port number from 0 to 65535, not {text:?}"),
                )
            }),
        }
    }

    // Read by hand, because serde's messages quote the value, which may be the token.
    fn from_fields(fields: &Value) -> Result<Self, String> {
        let is_id_character = |c: char| c.is_ascii_alphanumeric() || matches!(c, '_' | '-');
        let project_id = fields["projectId"]
            .as_str()
            .filter(|id| (4..=64).contains(&id.len()) && id.chars().all(is_id_character))
            .ok_or("projectId must be 4 to 64 letters, digits, `_` or `-`")?;
        let token = Token::parse(fields["token"].as_str().unwrap_or_default()).map_err(|error| error.to_string())?;
        let origins = match &fields["allowedOrigins"] {
            Value::Null => &DEFAULT_ORIGINS.map(Value::from).to_vec(),
            other => other.as_array().ok_or("allowedOrigins must be a list")?,
        };
        let parse_entry = |(index, entry): (usize, &Value)| {
            entry.as_str().and_then(OriginPattern::parse).ok_or_else(|| {
                format!(
                    "allowedOrigins[{index}] must be an origin such as \"https://app.test\" or \"http://app.test:*\""
                )
            })
        };
        let port =
            serde_json::from_value(fields["port"].clone()).map_err(|_| "port must be a number from 0 to 65535")?;
        let apply = serde_json::from_value(fields["apply"].clone()).map_err(|_| "apply must be true or false")?;
        Ok(Self {
            apply,
            project_id: project_id.to_owned(),
            token,
            allowed_origins: origins.iter().enumerate().map(parse_entry).collect::<Result<_, _>>()?,
            port,
        })
    }
}

fn read_fields(project: &Project) -> Result<Value> {
    let path = project.config_file();
    let missing = || Error::new(ErrorKind::Settings, format!("{} is missing", path.display()));
    let bytes = files::read_optional(&path)?.ok_or_else(|| missing().with_hint("Restart remarq to make a new one."))?;
    let fields = json::parse(bytes).map_err(|error| malformed(project, &error.to_string()))?;
    if fields.is_object() { Ok(fields) } else { Err(malformed(project, "it must hold a JSON object")) }
}

fn malformed(project: &Project, problem: &str) -> Error {
    let path = project.config_file();
    Error::new(ErrorKind::Settings, format!("{} is malformed: {problem}", path.display()))
        .with_hint("It was left as it is; correct it.")
}
