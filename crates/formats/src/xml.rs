//! XML with errors that name their line.

use std::fmt::Display;
use std::str::FromStr;

pub use roxmltree::{Document, Node};

use crate::text::quoted;
use crate::{Error, Place, Result};

/// Parses [decoded](crate::text::decode) text whose root element must be `root`.
pub fn parse<'a>(text: &'a str, root: &str) -> Result<Document<'a>> {
    check_depth(text)?;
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

/// The parser recurses, so nesting without end would overflow the stack.
fn check_depth(text: &str) -> Result<()> {
    const DEEPEST: usize = 128;
    let mut depth = 0_usize;
    for (offset, _) in text.match_indices('<') {
        let tag = &text[offset + 1..];
        let tag = tag[..tag.find('<').unwrap_or(tag.len())].trim_end();
        if tag.starts_with('/') {
            depth = depth.saturating_sub(1);
        } else if !tag.starts_with(['?', '!']) && !tag.contains("/>") {
            depth += 1;
        }
        if depth > DEEPEST {
            let error = Error::new(format!("the XML nests deeper than the limit of {DEEPEST}"));
            return Err(error.at_line(crate::text::line_of(text.as_bytes(), offset)));
        }
    }
    Ok(())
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

/// Text that stays text in an element, or in an attribute in double quotes.
pub fn escaped(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '&' => escaped += "&amp;",
            '<' => escaped += "&lt;",
            '>' => escaped += "&gt;",
            '"' => escaped += "&quot;",
            '\n' => escaped += "&#10;",
            '\t' => escaped += "&#9;",
            '\0'..' ' | '\u{fffe}' | '\u{ffff}' => escaped.push(char::REPLACEMENT_CHARACTER),
            _ => escaped.push(character),
        }
    }
    escaped
}
