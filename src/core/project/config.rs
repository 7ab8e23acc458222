//! `config.json`: the project's identity, its token, and who may call.

use std::{env, fmt};

use serde_json::{Value, json};
use subtle::ConstantTimeEq;

use super::origin::{OriginPattern, parse_origin};
use super::project::Project;
use super::{Error, Result, files, json};

pub const DEFAULT_PORT: u16 = 1817;
const DEFAULT_ORIGINS: [&str; 3] = ["http://localhost:*", "http://127.0.0.1:*", "http://[::1]:*"];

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

#[derive(Clone, Debug)]
pub struct Config {
    pub project_id: String,
    pub token: Token,
    pub allowed_origins: Vec<OriginPattern>,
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

    pub(super) fn change(project: &Project, change: impl FnOnce(&mut Value)) -> Result<()> {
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
                Error::Storage(format!("REMARQ_PORT must be a port number from 0 to 65535, not {text:?}"))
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
        Ok(Self {
            project_id: project_id.to_owned(),
            token,
            allowed_origins: origins.iter().enumerate().map(parse_entry).collect::<Result<_, _>>()?,
            port,
        })
    }
}

fn read_fields(project: &Project) -> Result<Value> {
    let path = project.config_file();
    let bytes = files::read_optional(&path)?
        .ok_or_else(|| Error::Storage(format!("{} is missing. Restart remarq to make a new one.", path.display())))?;
    let fields = json::parse(bytes).map_err(|error| malformed(project, &error.to_string()))?;
    if fields.is_object() { Ok(fields) } else { Err(malformed(project, "it must hold a JSON object")) }
}

fn malformed(project: &Project, problem: &str) -> Error {
    let path = project.config_file();
    Error::Storage(format!("{} is malformed: {problem}. It was left as it is; correct it.", path.display()))
}

pub fn random_hex<const BYTES: usize>() -> Result<String> {
    let mut bytes = [0; BYTES];
    getrandom::fill(&mut bytes).map_err(|cause| Error::Storage(format!("cannot get random bytes: {cause}")))?;
    Ok(bytes.map(|byte| format!("{byte:02x}")).concat())
}
