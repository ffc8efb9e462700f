//! Rows under a heading, for a terminal or a notebook.

use std::fmt;

use gridwise_formats::xml::escaped;

/// It prints with aligned columns, and a column of numbers is set to the right.
#[derive(Clone, Debug)]
pub struct Table(Vec<Vec<String>>);

impl Table {
    /// A table of these rows. Each is cut or filled to the length of the heading.
    pub fn new(heading: &[&str], rows: impl IntoIterator<Item = Vec<String>>) -> Self {
        let mut all = vec![heading.iter().map(|&name| name.to_owned()).collect::<Vec<_>>()];
        all.extend(rows);
        all.iter_mut().for_each(|row| row.resize(heading.len(), String::new()));
        Self(all)
    }

    /// The table as an element of a page.
    pub fn html(&self) -> String {
        let mut html = String::from("<table>");
        for (index, row) in self.0.iter().enumerate() {
            let tag = if index == 0 { "th" } else { "td" };
            let cells = row.iter().map(|cell| format!("<{tag}>{}</{tag}>", escaped(cell)));
            html += &format!("<tr>{}</tr>", String::from_iter(cells));
        }
        html + "</table>"
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let is_number =
            |cell: &str| cell.chars().next().is_none_or(|c| c.is_ascii_digit() || c == '-');
        let mut lines = vec![String::new(); self.0.len()];
        for column in 0..self.0[0].len() {
            let cells = || self.0.iter().map(|row| row[column].as_str());
            let width = cells().map(|cell| cell.chars().count()).max().unwrap_or(0);
            let to_right = cells().skip(1).all(is_number);
            for (line, cell) in lines.iter_mut().zip(cells()) {
                *line += &if to_right {
                    format!("{cell:>width$}  ")
                } else {
                    format!("{cell:<width$}  ")
                };
            }
        }
        lines.iter().try_for_each(|line| writeln!(f, "{}", line.trim_end()))
    }
}
