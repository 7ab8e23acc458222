//! The overlay as plain files, for a site that has no remarq program behind it.

use serde_json::{Value, json};

use super::assets::WebFiles;
use super::scripts;
use crate::core::store::team::Service;

/// Not [`super::site::PREFIX`]: some static hosts leave out a folder that starts with an underscore.
pub const FOLDER: &str = "remarq";
pub const ENTRY: &str = "overlay.js";

/// Each script, with its path inside [`FOLDER`].
pub fn files(service: &Service) -> impl Iterator<Item = (String, String)> {
    let is_needed = |name: &str| name.ends_with(".js") && (name.starts_with("overlay/") || name.starts_with("common/"));
    let modules = WebFiles::iter().filter(move |name| is_needed(name)).filter_map(|name| {
        let script = scripts::prepared(&name, &String::from_utf8_lossy(&WebFiles::get(&name)?.data));
        Some((name.into_owned(), script))
    });
    let settings = json!({ "api": service.api(), "headers": Value::from_iter(service.headers()) });
    let entry = format!("import {{ start }} from './overlay/staging.js';\n\nstart({settings:#});\n");
    modules.chain([(ENTRY.to_owned(), entry)])
}
