/// One of the three things that lead to a team's store.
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

    /// Its key in `config.json`.
    pub fn field(self) -> &'static str {
        match self {
            Self::Url => "supabaseUrl",
            Self::AnonKey => "supabaseAnonKey",
            Self::ProjectKey => "projectKey",
        }
    }
}
