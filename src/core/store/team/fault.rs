use crate::core::Error;

/// Why Supabase gave no answer, in the kinds that call for different remedies.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Fault {
    /// It may pass by itself.
    #[error("cannot reach Supabase at {origin}: {cause}")]
    Unreachable { origin: String, cause: String },
    #[error("Supabase refused the anon key. Copy the publishable key from the project's dashboard, under API Keys.")]
    AnonKey,
    #[error(
        "no project in this database has the project key. Check the key, or run the statement that \
         `remarq cloud gen-key` printed with it."
    )]
    ProjectKey,
    #[error("this needs remarq's migration. Run the script from `remarq cloud sql` in Supabase's SQL editor.")]
    Migration,
    #[error("Supabase refused the request: {0}")]
    Refused(String),
}

impl From<Fault> for Error {
    fn from(fault: Fault) -> Self {
        match fault {
            Fault::Unreachable { .. } => Self::Outage(fault.to_string()),
            _ => Self::Storage(fault.to_string()),
        }
    }
}
