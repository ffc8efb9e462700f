//! Records of what users rely on, which a test compares with what the code now offers.

use std::collections::{BTreeSet, HashSet};
use std::path::Path;
use std::{env, fs};

use serde_json::Value;

/// Fails the calling test unless the file at `path` has the lines of `text`, and lists those that
/// are gone and new. With `GRIDWISE_UPDATE=1` it writes the file instead.
#[track_caller]
pub fn snapshot(path: impl AsRef<Path>, text: &str) {
    let (path, name) = (path.as_ref(), path.as_ref().display());
    if env::var_os("GRIDWISE_UPDATE").is_some_and(|value| value == "1") {
        let lines: String = text.lines().flat_map(|line| [line, "\n"]).collect();
        fs::write(path, lines).unwrap_or_else(|error| panic!("{name}: {error}"));
    }
    let advice = format!("run this test with GRIDWISE_UPDATE=1 and commit {name}");
    let recorded = fs::read_to_string(path).unwrap_or_else(|error| panic!("{error}: {advice}"));
    assert!(
        recorded.lines().eq(text.lines()),
        "Gone, which breaks users' programs:\n{}\nNew, and kept for ever once released:\n{}\n\
         If that is meant, {advice}.",
        only_in(&recorded, text),
        only_in(text, &recorded),
    );
}

fn only_in(these: &str, others: &str) -> String {
    let others: HashSet<_> = others.lines().collect();
    these.lines().filter(|line| !others.contains(line)).flat_map(|line| [line, "\n"]).collect()
}

/// The keys that some JSON values have, each with every type that it was seen to hold. A `status`
/// is recorded by its word, since programs branch on that.
///
/// ```
/// let mut shapes = gridwise_testkit::Shapes::default();
/// shapes.add("answer", &serde_json::json!({"status": "found", "costs": [1.5, null]}));
/// assert_eq!(
///     shapes.text(),
///     "answer.costs: array\nanswer.costs[]: null\nanswer.costs[]: number\n\
///      answer.status: \"found\"\nanswer: object\n"
/// );
/// ```
#[derive(Debug, Default)]
pub struct Shapes(BTreeSet<String>);

impl Shapes {
    /// Adds a value, and all that it holds, under the name `path`.
    pub fn add(&mut self, path: &str, json: &Value) {
        let kind = match json {
            Value::Null => "null",
            Value::Bool(_) => "boolean",
            Value::Number(_) => "number",
            Value::String(_) if path.ends_with(".status") => &json.to_string(),
            Value::String(_) => "string",
            Value::Array(items) => {
                let path = format!("{path}[]");
                items.iter().for_each(|item| self.add(&path, item));
                "array"
            }
            Value::Object(entries) => {
                entries.iter().for_each(|(key, value)| self.add(&format!("{path}.{key}"), value));
                "object"
            }
        };
        self.note(path, kind);
    }

    /// Adds any other fact about `path`.
    pub fn note(&mut self, path: &str, fact: &str) {
        self.0.insert(format!("{path}: {fact}\n"));
    }

    /// A line for each type or fact, sorted, for a [`snapshot()`].
    pub fn text(&self) -> String {
        self.0.iter().map(String::as_str).collect()
    }
}
