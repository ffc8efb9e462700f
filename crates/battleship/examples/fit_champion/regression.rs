//! Linear least squares, gathered one observation at a time.

use std::array;

/// The normal equations for `N` coefficients.
#[derive(Clone)]
pub(crate) struct Regression<const N: usize> {
    products: [[f64; N]; N],
    targets: [f64; N],
    observations: f64,
}

impl<const N: usize> Regression<N> {
    pub(crate) const EMPTY: Self =
        Self { products: [[0.0; N]; N], targets: [0.0; N], observations: 0.0 };

    pub(crate) fn observe(&mut self, inputs: &[f64; N], target: f64) {
        for ((row, sum), input) in self.products.iter_mut().zip(&mut self.targets).zip(inputs) {
            row.iter_mut().zip(inputs).for_each(|(product, other)| *product += input * other);
            *sum += input * target;
        }
        self.observations += 1.0;
    }

    /// Adds the observations of `other`, each counted `weight` times.
    pub(crate) fn merge(&mut self, other: &Self, weight: f64) {
        let ours = self.products.as_flattened_mut().iter_mut().chain(&mut self.targets);
        let theirs = other.products.as_flattened().iter().chain(&other.targets);
        ours.zip(theirs).for_each(|(sum, more)| *sum += weight * more);
        self.observations += weight * other.observations;
    }

    /// Makes the observations so far count for less.
    pub(crate) fn fade(&mut self, weight: f64) {
        let old = std::mem::replace(self, Self::EMPTY);
        self.merge(&old, weight);
    }

    pub(crate) fn observations(&self) -> f64 {
        self.observations
    }

    /// The best coefficients, with `ridge` times their squares added to the error.
    pub(crate) fn solve(&self, ridge: f64) -> [f64; N] {
        let (mut matrix, mut result) = (self.products, self.targets);
        (0..N).for_each(|row| matrix[row][row] += ridge);
        // The matrix is positive definite, so elimination needs no pivoting.
        for pivot in 0..N {
            let (pivot_row, pivot_result) = (matrix[pivot], result[pivot]);
            for row in (0..N).filter(|&row| row != pivot) {
                let factor = matrix[row][pivot] / pivot_row[pivot];
                matrix[row].iter_mut().zip(pivot_row).for_each(|(a, b)| *a -= factor * b);
                result[row] -= factor * pivot_result;
            }
        }
        array::from_fn(|row| result[row] / matrix[row][row])
    }
}

pub(crate) fn dot<const N: usize>(a: &[f64; N], b: &[f64; N]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}
