//! The facts that go with each observation, gathered a column for each name.

/// Named columns, with a row for each agent of each environment.
#[derive(Clone, Debug, PartialEq)]
pub struct Report {
    /// The columns, in the order in which each row fills them.
    pub columns: Vec<Column>,
    rows: usize,
    /// The column that the row under way fills next.
    next: usize,
}

/// One fact about every agent.
#[derive(Clone, Debug, PartialEq)]
pub struct Column {
    /// What it tells.
    pub name: &'static str,
    /// Its rows, one after another.
    pub values: Values,
}

/// The rows of a [`Column`].
#[derive(Clone, Debug, PartialEq)]
pub enum Values {
    /// A whole number in each row.
    Whole(Vec<i64>),
    /// A real number in each row.
    Real(Vec<f64>),
    /// Equally many whole numbers in each row.
    List(Vec<i64>),
    /// Equally many real numbers in each row.
    Reals(Vec<f64>),
    /// A flag in each row for each number of each of the spec's choices.
    Mask(Vec<bool>),
}

/// The values of the next column, which is of this variant, and is made if this row is the first.
macro_rules! next {
    ($report:ident, $name:ident, $variant:ident) => {{
        if $report.next == $report.columns.len() {
            let values = Values::$variant(Vec::with_capacity($report.rows));
            $report.columns.push(Column { name: $name, values });
        }
        $report.next += 1;
        match &mut $report.columns[$report.next - 1].values {
            Values::$variant(values) => values,
            _ => unreachable!("every row has the same columns"),
        }
    }};
}

impl Report {
    pub(crate) fn new(rows: usize) -> Self {
        Self { columns: Vec::with_capacity(10), rows, next: 0 }
    }

    pub(crate) fn start_row(&mut self) {
        self.next = 0;
    }

    #[inline]
    pub(crate) fn whole(&mut self, name: &'static str, value: i64) {
        next!(self, name, Whole).push(value);
    }

    pub(crate) fn real(&mut self, name: &'static str, value: f64) {
        next!(self, name, Real).push(value);
    }

    pub(crate) fn list(&mut self, name: &'static str, row: impl IntoIterator<Item = i64>) {
        next!(self, name, List).extend(row);
    }

    pub(crate) fn reals(&mut self, name: &'static str, row: impl IntoIterator<Item = f64>) {
        next!(self, name, Reals).extend(row);
    }

    /// The column of masks, to add a row to.
    pub(crate) fn mask(&mut self, name: &'static str) -> &mut Vec<bool> {
        next!(self, name, Mask)
    }
}
