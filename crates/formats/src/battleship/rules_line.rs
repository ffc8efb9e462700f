//! The comment with which a log or a board gives its format's version and its rules:
//!
//! ```text
//! # gridwise-shots 1 size=8x8 fleet=4,3,2 touching=allowed sinkings=plain named-hits=false
//! ```

use gridwise_battleship::{Axes, Rules};

use super::{Fleet, fields};
use crate::text::quoted;
use crate::{Error, Result};

const VERSION: &str = "1";

/// The line for a file of this `format`, such as `gridwise-shots`.
pub(super) fn write(format: &str, rules: &Rules) -> String {
    let fleet: Vec<String> = rules.fleet().iter().map(usize::to_string).collect();
    let mut text = format!("# {format} {VERSION} size={} fleet={}", rules.size(), fleet.join(","));
    text += &format!(" touching={} sinkings={}", rules.touching(), rules.sinkings());
    text += &format!(" named-hits={}", rules.named_hits());
    if rules.salvo() > 1 {
        text += &format!(" salvo={}", rules.salvo());
    }
    if *rules.axes() != Axes::default() {
        text += &format!(" axes={}", rules.axes());
    }
    text + "\n"
}

/// The rules that a comment gives, without its `#`, if it is such a line.
pub(super) fn read(format: &str, comment: &str) -> Result<Option<Rules>> {
    let comment = comment.trim_matches(fields::is_padding).to_lowercase();
    let Some(header) = comment.strip_prefix(format) else { return Ok(None) };
    let mut words = words(header).into_iter();
    let version = words.next().unwrap_or_default();
    if version != VERSION {
        let cause =
            format!("this file has format {}, and only {VERSION} is known", quoted(&version));
        return Err(Error::new(cause));
    }
    let mut rules = Rules::builder();
    for word in words {
        rules = match word.split_once('=') {
            Some(("size", size)) => rules.size(size.parse()?),
            Some(("fleet", fleet)) => rules.fleet(fleet.parse::<Fleet>()?.0),
            Some(("touching", touching)) => rules.touching(touching.parse()?),
            Some(("sinkings", sinkings)) => rules.sinkings(sinkings.parse()?),
            Some(("named-hits", flag @ ("true" | "false"))) => rules.named_hits(flag == "true"),
            Some(("salvo", shots)) if let Ok(shots) = shots.parse() => rules.salvo(shots),
            Some(("axes", axes)) => rules.axes(axes.parse()?),
            _ => return Err(Error::new(format!("{} is not a rule", quoted(&word)))),
        };
    }
    Ok(Some(rules.build()?))
}

/// A spreadsheet puts its own separator in the lists of `fleet` and `axes`, so those are joined again.
fn words(header: &str) -> Vec<String> {
    let mut words: Vec<String> = Vec::new();
    for part in header.split(fields::is_padding).filter(|part| !part.is_empty()) {
        let goes_on = |list: &str| match list.split_once('=') {
            Some(("fleet", _)) => part.parse::<usize>().is_ok(),
            Some(("axes", labels)) => !labels.contains(',') && !part.contains('='),
            _ => false,
        };
        match words.last_mut().filter(|list| goes_on(list)) {
            Some(list) => list.extend([",", part]),
            None => words.push(part.into()),
        }
    }
    words
}
