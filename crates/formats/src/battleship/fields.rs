//! The fields of one line of a board or a log.
//!
//! Each line finds its own separator, since a board's labels, its frame and its rows often differ
//! in that. Empty fields are kept: in a spreadsheet they are squares.

/// The fields between the line's tabs, semicolons, commas or bars, outside double quotes.
pub(super) fn split(line: &str) -> Vec<&str> {
    let find = |text: &str| ['\t', ';', ',', '|', '│'].into_iter().find(|&it| text.contains(it));
    let unquoted: String = line.split('"').step_by(2).collect();
    let separator = find(unquoted.trim_matches(is_padding)).or_else(|| find(&unquoted));
    let mut is_quoted = false;
    let separates = |symbol: char| {
        is_quoted ^= symbol == '"';
        !is_quoted && Some(symbol) == separator
    };
    line.split(separates).map(|field| field.trim_matches(is_padding)).collect()
}

/// What spreadsheets and scripts leave around a field.
pub(super) fn is_padding(symbol: char) -> bool {
    symbol.is_whitespace() || ",;\"'[]".contains(symbol)
}
