use std::fs;

use serde_json::Value;

use super::{BINARY, Project};

impl Project {
    /// One of `doctor`'s checks.
    pub fn check(&self, id: &str) -> Value {
        let report: Value = serde_json::from_str(&self.run(&["doctor", "--json"]).stdout).unwrap();
        let found = report["checks"].as_array().unwrap().iter().find(|check| check["id"] == id);
        found.unwrap_or_else(|| panic!("no check {id} in {report:#}")).clone()
    }

    /// Expects this finding, with this text in its detail or its hint, and gives the hint.
    #[track_caller]
    pub fn finds(&self, id: &str, status: &str, text: &str) -> String {
        let check = self.check(id);
        let [detail, hint] = ["detail", "hint"].map(|key| check[key].as_str().unwrap_or_default());
        assert!(check["status"] == status && (detail.contains(text) || hint.contains(text)), "{check:#}");
        hint.to_owned()
    }

    /// Runs each command that a hint quotes.
    pub fn follow(&self, hint: &str) {
        for command in hint.split('`').skip(1).step_by(2) {
            self.shell(&format!("remarq() {{ '{BINARY}' \"$@\"; }}; {command}"));
        }
    }

    /// A counter, summed over what the running processes say of themselves.
    pub fn count_of(&self, counter: &str) -> u64 {
        let files = fs::read_dir(self.path(".remarq/run")).unwrap().flatten();
        files
            .filter_map(|file| serde_json::from_slice::<Value>(&fs::read(file.path()).ok()?).ok()?[counter].as_u64())
            .sum()
    }

    /// Changes what the one running process says of itself.
    pub fn alter_process(&self, key: &str, value: Value) {
        let mut paths = fs::read_dir(self.path(".remarq/run")).unwrap().map(|entry| entry.unwrap().path());
        let path = paths.find(|path| path.extension().is_some_and(|extension| extension == "json")).unwrap();
        let mut process: Value = serde_json::from_slice(&fs::read(&path).unwrap()).unwrap();
        process[key] = value;
        fs::write(path, process.to_string()).unwrap();
    }
}
