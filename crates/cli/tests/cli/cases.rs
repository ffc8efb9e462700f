//! Small files as people save them, each with its right result: `tests/cases/cases.toml`.

use std::fs;
use std::path::Path;

use serde::Deserialize;
use serde_json::{Map, Value};

use crate::sandbox::Sandbox;

#[derive(Deserialize)]
struct Listing {
    case: Vec<Case>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Case {
    /// The arguments, to which `--json` is added. With no other key, it must exit 0.
    command: String,
    /// Arguments to run first.
    before: Option<String>,
    /// Keys that the answer must have.
    json: Option<Map<String, Value>>,
    /// Texts that the file after `--out` must hold.
    #[serde(default)]
    writes: Vec<String>,
    /// A text that standard error must hold.
    #[serde(default)]
    warns: String,
    /// Exit 2 with this text in the message is right too. Without `json`, only that is.
    or_refused: Option<String>,
}

impl Case {
    fn check(&self, sandbox: &Sandbox) -> Result<(), String> {
        if let Some(before) = &self.before {
            sandbox.run(before).exits(0);
        }
        let run = sandbox.run(&format!("{} --json", self.command));
        if run.code == Some(2) {
            let is_right = self.or_refused.as_ref().is_some_and(|text| run.stderr.contains(text))
                && !run.stderr.contains("unexpected argument");
            return if is_right { Ok(()) } else { Err(run.stderr) };
        }
        if let Some(wanted) = &self.json {
            let answer = run.json();
            return match wanted.iter().find(|(key, value)| !agrees(&answer[key], value)) {
                Some((key, value)) => Err(format!("{key} is {}, not {value}", answer[key])),
                None => Ok(()),
            };
        }
        if self.or_refused.is_some() || run.code != Some(0) || !run.stderr.contains(&self.warns) {
            return Err(format!("exits {:?}, and says: {}", run.code, run.stderr));
        }
        for text in &self.writes {
            let out = self.command.split(' ').skip_while(|&word| word != "--out").nth(1);
            if !sandbox.text(out.unwrap()).contains(text) {
                return Err(format!("does not write {text}"));
            }
        }
        Ok(())
    }
}

fn agrees(found: &Value, wanted: &Value) -> bool {
    match (found.as_f64(), wanted.as_f64()) {
        (Some(found), Some(wanted)) => (found - wanted).abs() <= 1e-3,
        _ => found == wanted,
    }
}

fn copy(from: &Path, to: &Path) {
    if from.is_dir() {
        fs::create_dir_all(to).unwrap();
        for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
            copy(&entry.path(), &to.join(entry.file_name()));
        }
    } else {
        fs::copy(from, to).unwrap();
    }
}

#[test]
fn each_has_its_right_result() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases");
    let listing: Listing =
        toml::from_str(&fs::read_to_string(folder.join("cases.toml")).unwrap()).unwrap();
    let mut faults = Vec::new();
    for case in &listing.case {
        let sandbox = Sandbox::new();
        copy(&folder, &sandbox.path(""));
        fs::create_dir(sandbox.path("out")).unwrap();
        if let Err(fault) = case.check(&sandbox) {
            faults.push(format!("{}\n    {}", case.command, fault.trim_end()));
        }
    }
    assert!(faults.is_empty(), "{} cases fail:\n{}", faults.len(), faults.join("\n"));
}
