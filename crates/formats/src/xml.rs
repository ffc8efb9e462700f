//! XML with errors that name their line.

use std::borrow::Cow;
use std::fmt::Display;
use std::str::FromStr;

pub use roxmltree::{Document, Node};

use crate::text::quoted;
use crate::{Error, Place, Result, limits, text};

/// Parses [decoded](crate::text::decode) text whose root element must be `root`.
pub fn parse<'a>(text: &'a str, root: &str) -> Result<Document<'a>> {
    if let Some((line, first)) = text::lines(text).next().filter(|(_, it)| !it.starts_with('<')) {
        let cause = format!("{} is not XML: remove a title, or put it in <!-- -->", quoted(first));
        return Err(Error::new(cause).at_line(line));
    }
    check_limits(text)?;
    // Old versions of Tiled wrote a document type.
    let options = roxmltree::ParsingOptions { allow_dtd: true, ..Default::default() };
    let document = Document::parse_with_options(text, options).map_err(|error| match error {
        roxmltree::Error::UnexpectedEndOfStream | roxmltree::Error::UnclosedRootNode => {
            Error::new("the XML ends too soon: is the file cut off?").at_line(text.lines().count())
        }
        _ => {
            let (message, at) = (error.to_string(), error.pos());
            let cause = message.replace(&format!(" at {at}"), "");
            Error::new(format!("bad XML: {cause}"))
                .at(Place::Column(at.row as usize, at.col as usize))
        }
    })?;
    let found = document.root_element();
    if !found.has_tag_name(root) {
        return Err(fault(
            found,
            format!("expected <{root}>, found <{}>", found.tag_name().name()),
        ));
    }
    Ok(document)
}

/// The parser recurses into elements, compares each attribute with all the others, and expands
/// entities to any length. So the tags are looked over first.
fn check_limits(text: &str) -> Result<()> {
    const PASSED_OVER: [(&str, &str); 3] = [("!--", "-->"), ("![CDATA[", "]]>"), ("?", "?>")];
    limits::OBJECTS.check_marks(text.as_bytes(), b"<")?;
    limits::VALUES.check_marks(text.as_bytes(), b",=")?;
    if let Some(offset) = text.find("<!ENTITY") {
        let error = Error::new("entities are not read: write out what they stand for");
        return Err(error.at_line(text::line_of(text.as_bytes(), offset)));
    }
    let (mut depth, mut rest) = (0_usize, text);
    while let Some((_, tag)) = rest.split_once('<') {
        if let Some((start, end)) = PASSED_OVER.iter().find(|(start, _)| tag.starts_with(start)) {
            rest = tag[start.len()..].split_once(end).unwrap_or_default().1;
            continue;
        }
        let (inside, attributes) = inside_of(tag);
        if inside.starts_with('/') {
            depth = depth.saturating_sub(1);
        } else if !inside.starts_with('!') && !inside.ends_with('/') {
            depth += 1;
        }
        let line = || text::line_of(text.as_bytes(), text.len() - tag.len());
        (limits::DEPTH.check(depth).and(limits::ATTRIBUTES.check(attributes)))
            .map_err(|error| error.at_line(line()))?;
        rest = &tag[inside.len()..];
    }
    Ok(())
}

/// What stands before the end of the tag that `text` starts, and how many quoted values that has.
fn inside_of(text: &str) -> (&str, usize) {
    let (mut quote, mut values) = (None, 0);
    let end = text.bytes().position(|byte| {
        match (quote, byte) {
            (None, b'>' | b'<') => return true,
            (None, b'"' | b'\'') => (quote, values) = (Some(byte), values + 1),
            (Some(opened), _) if byte == opened => quote = None,
            _ => {}
        }
        false
    });
    (&text[..end.unwrap_or(text.len())], values)
}

/// An error at the line of `node`.
pub fn fault(node: Node, cause: impl Display) -> Error {
    Error::new(cause).at_line(node.document().text_pos_at(node.range().start).row as usize)
}

/// The child elements called `name`.
pub fn children<'a, 'input>(
    node: Node<'a, 'input>,
    name: &str,
) -> impl Iterator<Item = Node<'a, 'input>> {
    node.children().filter(move |child| child.has_tag_name(name))
}

/// The value of an attribute, if the element has it.
pub fn optional<T: FromStr>(node: Node, name: &str) -> Result<Option<T>> {
    let Some(text) = node.attribute(name) else { return Ok(None) };
    let invalid = |_| fault(node, format!("{} is not a valid `{name}`", quoted(text)));
    text.trim().parse().map(Some).map_err(invalid)
}

/// The value of an attribute that the element must have.
pub fn required<T: FromStr>(node: Node, name: &str) -> Result<T> {
    let missing = || fault(node, format!("<{}> has no `{name}`", node.tag_name().name()));
    optional(node, name)?.ok_or_else(missing)
}

/// Text that stays text in an element.
pub fn escaped(text: &str) -> String {
    quick_xml::escape::escape(printable(text)).into_owned()
}

/// The text with a stand-in for each character that XML cannot hold, even escaped.
pub(crate) fn printable(text: &str) -> Cow<'_, str> {
    let is_barred = |character| {
        matches!(character, '\0'..' ' | '\u{fffe}' | '\u{ffff}')
            && !matches!(character, '\t' | '\n' | '\r')
    };
    if text.contains(is_barred) { text.replace(is_barred, "\u{fffd}").into() } else { text.into() }
}
