use std::fmt;

use sha2::{Digest, Sha256};

use crate::core::base::{Result, random_hex, text};

/// What lets its holder read and write one project. The database keeps only its hash.
#[derive(Clone)]
pub struct ProjectKey(String);

impl ProjectKey {
    pub fn generate() -> Result<Self> {
        Ok(Self(format!("pk_{}", random_hex::<16>()?)))
    }

    pub fn parse(text: &str) -> Option<Self> {
        let rest = text.strip_prefix("pk_")?;
        (rest.len() == 32 && rest.bytes().all(|byte| byte.is_ascii_alphanumeric())).then(|| Self(text.to_owned()))
    }

    pub fn reveal(&self) -> &str {
        &self.0
    }

    pub fn hash(&self) -> String {
        text::hex(&Sha256::digest(&self.0))
    }

    /// The statement that makes a project with this key.
    pub fn registration(&self, name: &str) -> String {
        format!(
            "insert into public.projects (name, secret_key_hash) values ({}, '{}');",
            sql_literal(name),
            self.hash()
        )
    }
}

impl fmt::Debug for ProjectKey {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("ProjectKey(hidden)")
    }
}

/// The `E` form means the same whatever `standard_conforming_strings` says.
fn sql_literal(text: &str) -> String {
    let prefix = if text.contains('\\') { "E" } else { "" };
    format!("{prefix}'{}'", text.replace('\\', r"\\").replace('\'', "''"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_registration_holds_the_hash_and_the_name_as_text() {
        let key = ProjectKey::generate().unwrap();
        assert!(ProjectKey::parse(key.reveal()).is_some());
        let statement = key.registration(r"a'); drop table projects; --\");
        assert!(statement.ends_with(&format!(r"(E'a''); drop table projects; --\\', '{}');", key.hash())));
        assert!(!format!("{statement} {key:?}").contains(key.reveal()));
    }
}
