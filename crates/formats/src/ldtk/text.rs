//! JSON that stays text: finding its parts, and replacing some of them.

use std::collections::BTreeMap;
use std::ops::Range;

use serde::{Deserialize, Serialize};
use serde_json::ser::{PrettyFormatter, Serializer};
use serde_json::value::RawValue;

use crate::text::line_of;
use crate::{Error, Place, Result};

/// A value within a file.
#[derive(Clone, Copy)]
pub(super) struct Node<'a> {
    file: &'a str,
    pub(super) text: &'a str,
}

impl<'a> Node<'a> {
    pub(super) fn root(file: &'a str) -> Self {
        Self { file, text: file }
    }

    fn span(self) -> Range<usize> {
        let start = self.text.as_ptr().addr() - self.file.as_ptr().addr();
        start..start + self.text.len()
    }

    fn line(self) -> usize {
        line_of(self.file.as_bytes(), self.span().start)
    }

    pub(super) fn parse<T: Deserialize<'a>>(self) -> Result<T> {
        serde_json::from_str(self.text).map_err(|error| {
            let line = self.line() + error.line().saturating_sub(1);
            Error::new(Error::from(error).message()).at(Place::Line(line))
        })
    }

    pub(super) fn object(self) -> Result<Object<'a>> {
        Ok(Object { node: self, members: self.parse()? })
    }

    /// The items of a list. Null has none.
    pub(super) fn items(self) -> Result<impl Iterator<Item = Self>> {
        let items: Option<Vec<&RawValue>> = self.parse()?;
        Ok(items.into_iter().flatten().map(move |item| Self { text: item.get(), ..self }))
    }

    /// What starts a line that is as deep as the one on which it starts. A minified file has no lines.
    fn newline(self) -> String {
        const LONGEST_LINE: usize = 512;
        let before = &self.file.as_bytes()[..self.span().start];
        let near = &before[before.len().saturating_sub(LONGEST_LINE)..];
        let Some(start) = near.iter().rposition(|&byte| byte == b'\n') else {
            return String::new();
        };
        near[start..]
            .iter()
            .take_while(|byte| byte.is_ascii_whitespace())
            .map(|&it| char::from(it))
            .collect()
    }
}

/// An object within a file.
#[derive(Clone)]
pub(super) struct Object<'a> {
    pub(super) node: Node<'a>,
    members: BTreeMap<String, &'a RawValue>,
}

impl<'a> Object<'a> {
    pub(super) fn get(&self, key: &str) -> Option<Node<'a>> {
        Some(Node { text: self.members.get(key)?.get(), ..self.node })
    }

    /// The value at `key`, which must be there.
    pub(super) fn need(&self, key: &str) -> Result<Node<'a>> {
        self.get(key)
            .ok_or_else(|| Error::new(format!("`{key}` is missing")).at_line(self.node.line()))
    }

    /// The value at `key`, or the default if it is missing or null.
    pub(super) fn field<T: Deserialize<'a> + Default>(&self, key: &str) -> Result<T> {
        Ok(self.get(key).map(Node::parse::<Option<T>>).transpose()?.flatten().unwrap_or_default())
    }

    /// The objects of the list at `key`, if there is one.
    pub(super) fn list(&self, key: &str) -> Result<Vec<Self>> {
        let Some(list) = self.get(key) else { return Ok(Vec::new()) };
        list.items()?.map(Node::object).collect()
    }
}

/// Replacements of parts of one file, which do not overlap. A part is replaced only once.
#[derive(Default)]
pub(super) struct Edits(Vec<(Range<usize>, String)>);

impl Edits {
    /// Replaces a value with text that is indented already.
    pub(super) fn replace(&mut self, node: Node, text: String) {
        self.0.push((node.span(), text));
    }

    /// Gives `key` a value, if the object has that key.
    pub(super) fn update(&mut self, object: &Object, key: &str, value: impl Serialize) {
        if object.get(key).is_some() {
            self.set(object, key, &pretty(&value));
        }
    }

    /// Gives `key` a value whose text is indented from the margin.
    pub(super) fn set(&mut self, object: &Object, key: &str, text: &str) {
        match object.get(key) {
            Some(node) => self.replace(node, indented(text, &node.newline())),
            None => self.insert(object.node, format!("\"{key}\": {text}"), true),
        }
    }

    /// Adds items at the end of a list. Their text is indented from the margin.
    pub(super) fn push(&mut self, object: &Object, key: &str, items: &[String]) {
        match object.get(key).filter(|list| list.text.starts_with('[')) {
            _ if items.is_empty() => {}
            Some(list) => self.insert(list, items.join(",\n"), false),
            None => self.set(object, key, &list(items)),
        }
    }

    /// Adds members to an object or items to a list, first or last.
    pub(super) fn insert(&mut self, within: Node, text: String, is_first: bool) {
        let (outer, whole) = (within.newline(), within.text.trim_end());
        let inner = if outer.is_empty() { String::new() } else { format!("{outer}\t") };
        let text = indented(&format!("\n{text}"), &inner);
        let open = within.span().start + whole.len() - whole.trim_start().len() + 1;
        let content = within.file[open..within.span().start + whole.len() - 1].trim_end();
        self.0.push(match (content.is_empty(), is_first) {
            (true, _) => (open..open, text + &outer),
            (false, true) => (open..open, text + ","),
            (false, false) => (open + content.len()..open + content.len(), format!(",{text}")),
        });
    }

    /// The text of `node`, within which they all lie, once they are made.
    pub(super) fn apply(mut self, node: Node) -> String {
        self.0.sort_by_key(|(span, _)| (span.start, span.end));
        self.0.dedup_by(|next, kept| next.0 == kept.0 && !next.0.is_empty());
        let (mut text, mut done) = (String::new(), node.span().start);
        for (span, new) in self.0 {
            text.extend([&node.file[done..span.start], &new]);
            done = span.end;
        }
        text + &node.file[done..node.span().end]
    }

    /// Like [`apply`](Self::apply), and indented from the margin.
    pub(super) fn extract(self, node: Node) -> String {
        match node.newline() {
            newline if newline.is_empty() => self.apply(node),
            newline => self.apply(node).replace(&newline, "\n"),
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

fn indented(text: &str, newline: &str) -> String {
    match newline {
        "" => text.lines().map(str::trim_start).collect(),
        _ => text.replace('\n', newline),
    }
}

/// A list with an item on each line.
pub(super) fn list(items: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let mut text = String::from("[");
    for item in items {
        text.extend(["\n\t", &item.as_ref().replace('\n', "\n\t"), ","]);
    }
    let end = if text.pop() == Some(',') { "\n]" } else { "[]" };
    text + end
}

/// JSON that is indented with tabs, as the editor's is.
pub(super) fn pretty(value: &impl Serialize) -> String {
    let mut serializer =
        Serializer::with_formatter(Vec::new(), PrettyFormatter::with_indent(b"\t"));
    value.serialize(&mut serializer).expect("every key is a string");
    String::from_utf8(serializer.into_inner()).expect("JSON is UTF-8")
}
