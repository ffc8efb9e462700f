//! The facts that go with each observation, gathered a column for each name.

/// Named columns, with a row for each agent of each environment.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Report {
    /// The columns, in the order in which they were first named.
    pub columns: Vec<Column>,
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
    /// Equally many zeros and ones in each row.
    Mask(Vec<i8>),
}

impl Report {
    pub(crate) fn whole(&mut self, name: &'static str, value: i64) {
        if let Values::Whole(values) = self.column(name, || Values::Whole(Vec::new())) {
            values.push(value);
        }
    }

    pub(crate) fn real(&mut self, name: &'static str, value: f64) {
        if let Values::Real(values) = self.column(name, || Values::Real(Vec::new())) {
            values.push(value);
        }
    }

    pub(crate) fn list(&mut self, name: &'static str, row: impl IntoIterator<Item = i64>) {
        if let Values::List(values) = self.column(name, || Values::List(Vec::new())) {
            values.extend(row);
        }
    }

    pub(crate) fn mask(&mut self, name: &'static str, row: impl IntoIterator<Item = bool>) {
        if let Values::Mask(values) = self.column(name, || Values::Mask(Vec::new())) {
            values.extend(row.into_iter().map(i8::from));
        }
    }

    fn column(&mut self, name: &'static str, empty: impl FnOnce() -> Values) -> &mut Values {
        let known = self.columns.iter().position(|column| column.name == name);
        let index = known.unwrap_or_else(|| {
            self.columns.push(Column { name, values: empty() });
            self.columns.len() - 1
        });
        &mut self.columns[index].values
    }
}
