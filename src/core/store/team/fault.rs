use std::fmt;

use crate::core::base::{Error, ErrorKind};

/// Why Supabase gave no answer, in the kinds that call for different remedies.
#[derive(Clone, Debug, PartialEq)]
pub enum Fault {
    /// It may pass by itself.
    Unreachable {
        origin: String,
        cause: String,
    },
    AnonKey,
    ProjectKey,
    Migration,
    /// The table lacks the column that this one of web-remarq's migrations adds.
    OldTable(&'static str),
    Refused(String),
}

impl Fault {
    /// For a message that says a column is missing.
    pub fn of_missing_column(message: &str) -> Self {
        let adding = |word| match word {
            "lifecycle" => Some("002_lifecycle.sql"),
            "quality_check" => Some("003_quality.sql"),
            "rev" => Some("004_rev.sql"),
            _ => None,
        };
        message.split([' ', '.', '"', '\'']).find_map(adding).map_or(Self::Migration, Self::OldTable)
    }
}

impl From<Fault> for Error {
    fn from(fault: Fault) -> Self {
        match fault {
            Fault::Unreachable { origin, cause } => {
                Self::new(ErrorKind::Outage, format!("cannot reach Supabase at {origin}: {cause}"))
            }
            Fault::AnonKey => Self::new(ErrorKind::Settings, "Supabase refused the anon key")
                .with_hint("Copy the publishable key from the project's dashboard, under API Keys."),
            Fault::ProjectKey => Self::new(ErrorKind::Settings, "no project in this database has the project key")
                .with_hint("Check the key, or run the statement that `remarq cloud gen-key` printed with it."),
            Fault::Migration => Self::new(ErrorKind::Store, "this needs remarq's migration")
                .with_hint("Run the script from `remarq cloud sql` in Supabase's SQL editor."),
            Fault::OldTable(migration) => {
                Self::new(ErrorKind::Store, format!("the database lacks web-remarq's migration {migration}"))
                    .with_hint("Run the script from `remarq cloud sql` in Supabase's SQL editor, which includes it.")
            }
            Fault::Refused(message) => Self::new(ErrorKind::Store, format!("Supabase refused the request: {message}")),
        }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        Error::from(self.clone()).fmt(out)
    }
}

impl std::error::Error for Fault {}
