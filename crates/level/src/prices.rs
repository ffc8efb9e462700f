//! Costs for the solver, with one row for all the cells that want the same.

use std::collections::HashMap;

use gridwise_wfc::Costs;

#[derive(Clone)]
pub(crate) struct Prices {
    rows: Vec<Vec<f32>>,
    /// By cell.
    pub(crate) row_of: Vec<u32>,
}

impl Prices {
    /// `key` writes down what a cell wants, and `row` prices each value for that.
    pub(crate) fn by_key<C>(
        cells: impl Iterator<Item = C>,
        key: impl Fn(C, &mut Vec<u8>),
        row: impl Fn(&[u8]) -> Vec<f32>,
    ) -> Self {
        let mut prices = Self { rows: Vec::new(), row_of: Vec::new() };
        let mut known: HashMap<Vec<u8>, u32> = HashMap::new();
        let (mut wanted, mut previous) = (Vec::new(), Vec::new());
        for cell in cells {
            std::mem::swap(&mut wanted, &mut previous);
            wanted.clear();
            key(cell, &mut wanted);
            // Most cells want the same as the one before.
            let same = prices.row_of.last().filter(|_| wanted == previous);
            let number = same.or_else(|| known.get(&wanted)).copied().unwrap_or_else(|| {
                let number = prices.add_row(row(&wanted));
                known.insert(wanted.clone(), number);
                number
            });
            prices.row_of.push(number);
        }
        prices
    }

    /// Returns the row's number.
    pub(crate) fn add_row(&mut self, row: Vec<f32>) -> u32 {
        self.rows.push(row);
        self.rows.len() as u32 - 1
    }

    /// Adds to the price of each value in one cell.
    pub(crate) fn raise(&mut self, cell: usize, more: impl Iterator<Item = f32>) {
        let row =
            self.rows[self.row_of[cell] as usize].iter().zip(more).map(|(own, more)| own + more);
        self.row_of[cell] = self.add_row(row.collect());
    }

    pub(crate) fn costs(self) -> Costs {
        Costs::new(self.rows, self.row_of)
    }
}
