use std::fs;
use std::path::PathBuf;

use anyhow::Context;
use owo_colors::OwoColorize;
use serde_json::json;

use crate::cli::options::{Global, Output};
use crate::cli::terminal::{note, printable, say, say_json};
use crate::core::base::{Error, files};
use crate::core::store::team::{Service, Setting, Settings};
use crate::http::staging;

/// Write the overlay's files into a site, for static hosting
///
/// There the overlay talks to Supabase directly. The files hold the database's address and its anon key, which are
/// public. They never hold the project key: each reviewer pastes it once.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  remarq cloud overlay dist
  remarq cloud overlay dist --url https://abcdefgh.supabase.co --anon-key sb_publishable_...")]
pub struct Args {
    /// The site's folder; the files go into remarq/ inside it
    #[arg(value_name = "DIR")]
    site: PathBuf,
    /// Supabase's address, for a build that has no project key [default: team mode's]
    #[arg(long, requires = "anon_key")]
    url: Option<String>,
    /// Supabase's publishable key [default: team mode's]
    #[arg(long, value_name = "KEY", requires = "url")]
    anon_key: Option<String>,
    #[command(flatten)]
    output: Output,
}

impl Args {
    pub fn run(self, global: &Global) -> anyhow::Result<()> {
        let service = match self.url.as_deref().zip(self.anon_key.as_deref()) {
            Some((url, anon_key)) => Service::parse(url, anon_key).map_err(|(setting, problem)| {
                Error::invalid(format!("{} {problem}", if setting == Setting::Url { "--url" } else { "--anon-key" }))
            })?,
            None => Settings::required(&global.project()?)?.service,
        };
        let folder = self.site.join(staging::FOLDER);
        for (name, script) in staging::files(&service) {
            let path = folder.join(name);
            let write = || fs::create_dir_all(files::parent(&path)).and_then(|()| fs::write(&path, script));
            write().with_context(|| format!("cannot write {}", path.display()))?;
        }
        let tag = format!(r#"<script type="module" src="/{}/{}"></script>"#, staging::FOLDER, staging::ENTRY);
        if self.output.json {
            return Ok(say_json(&json!({ "folder": folder.to_string_lossy(), "tag": tag }))?);
        }
        note!("{} {}. Add this to the site's pages:", "wrote".green(), printable(&folder.to_string_lossy()));
        Ok(say!("{tag}")?)
    }
}
