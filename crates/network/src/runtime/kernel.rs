//! The product of rows of values with a layer's weights, in vectors.
//!
//! A row is read where it lies, as a few runs of values. With the channels last, the patch under a
//! convolution is such a row, so no patch is ever copied:
//!
//! ```text
//! start + runs[0] -> [ a a a | b b b | c c c ] . . .     a 3x3 patch of three channels
//! start + runs[1] -> [ d d d | e e e | f f f ] . . .
//! start + runs[2] -> [ g g g | h h h | i i i ] . . .
//! ```
//!
//! The weights are laid out once, in panels of one or two vectors of outputs. The sums of several
//! rows with one panel stay in registers from first to last.

use rten_simd::ops::{BitOps, NumOps};
use rten_simd::{Isa, SimdOp};

/// The most floats in a panel: two vectors of 512 bits.
const WIDEST_PANEL: usize = 32;

/// The rows that meet every panel before the next rows are read, so that they stay in the cache.
const BLOCK: usize = 96;

pub(super) struct Weights {
    pub(super) inputs: usize,
    pub(super) outputs: usize,
    /// Whether negative sums become 0.
    pub(super) relu: bool,
    /// The outputs in a panel.
    width: usize,
    /// For each panel the biases, and then the weights of each input.
    panels: Vec<f32>,
}

/// Where the rows are.
#[derive(Clone, Copy)]
pub(super) struct Rows<'a> {
    pub(super) values: &'a [f32],
    pub(super) starts: &'a [usize],
    /// Where each run of a row begins, from its start. They are equally long.
    pub(super) runs: &'a [usize],
}

impl Weights {
    /// `weight` takes an input and an output. There is a bias for each output.
    pub(super) fn new(inputs: usize, biases: &[f32], weight: impl Fn(usize, usize) -> f32) -> Self {
        let (outputs, lanes) = (biases.len(), Lanes.dispatch());
        let width = if outputs <= lanes { lanes } else { 2 * lanes };
        let mut panels = vec![0.0; outputs.div_ceil(width) * (inputs + 1) * width];
        for (output, &bias) in biases.iter().enumerate() {
            let column = &mut panels[output / width * (inputs + 1) * width + output % width..];
            column[0] = bias;
            for input in 0..inputs {
                column[(input + 1) * width] = weight(input, output);
            }
        }
        Self { inputs, outputs, relu: false, width, panels }
    }

    /// Writes the outputs of each row, one row after another.
    pub(super) fn apply(&self, rows: Rows, sums: &mut [f32]) {
        for (starts, sums) in rows.starts.chunks(BLOCK).zip(sums.chunks_mut(BLOCK * self.outputs)) {
            Product { weights: self, rows: Rows { starts, ..rows }, sums }.dispatch();
        }
    }
}

/// The floats in a vector of this processor.
struct Lanes;

impl SimdOp for Lanes {
    type Output = usize;

    fn eval<I: Isa>(self, isa: I) -> usize {
        isa.f32().len()
    }
}

struct Product<'a> {
    weights: &'a Weights,
    rows: Rows<'a>,
    sums: &'a mut [f32],
}

impl SimdOp for Product<'_> {
    type Output = ();

    #[inline(always)]
    fn eval<I: Isa>(self, isa: I) {
        // Either tile fits in sixteen registers, with its weights and values.
        if self.weights.width == isa.f32().len() {
            self.in_tiles::<I, 6, 1>(isa);
        } else {
            self.in_tiles::<I, 4, 2>(isa);
        }
    }
}

impl Product<'_> {
    /// It has no closures, which would be compiled without the processor's wider instructions.
    #[inline(always)]
    fn in_tiles<I: Isa, const ROWS: usize, const VECTORS: usize>(self, isa: I) {
        let Self { weights: &Weights { inputs, outputs, relu, ref panels, .. }, rows, sums } = self;
        let ops = isa.f32();
        let (width, length) = (VECTORS * ops.len(), inputs / rows.runs.len());
        for (number, panel) in panels.chunks_exact((inputs + 1) * width).enumerate() {
            let (biases, weights) = panel.split_at(width);
            for (starts, sums) in rows.starts.chunks(ROWS).zip(sums.chunks_mut(ROWS * outputs)) {
                let mut tile = [ops.load_many::<VECTORS>(biases); ROWS];
                for (run, weights) in rows.runs.iter().zip(weights.chunks_exact(length * width)) {
                    // A short tile repeats its last row.
                    let mut values = [&rows.values[..length]; ROWS];
                    for (row, values) in values.iter_mut().enumerate() {
                        *values = &rows.values[starts[row.min(starts.len() - 1)] + run..][..length];
                    }
                    for (input, weights) in (0..length).zip(weights.chunks_exact(width)) {
                        let weights = ops.load_many::<VECTORS>(weights);
                        for (sums, values) in tile.iter_mut().zip(values) {
                            let value = ops.splat(values[input]);
                            for (sum, weight) in sums.iter_mut().zip(weights) {
                                *sum = ops.mul_add(value, weight, *sum);
                            }
                        }
                    }
                }
                let mut results = [[0.0; WIDEST_PANEL]; ROWS];
                for (vectors, results) in tile.into_iter().zip(&mut results) {
                    for (at, sum) in vectors.into_iter().enumerate() {
                        // Processors differ in what `max` makes of a NaN.
                        let cut = ops.select(sum, ops.zero(), ops.gt(sum, ops.zero()));
                        ops.store(if relu { cut } else { sum }, &mut results[at * ops.len()..]);
                    }
                }
                for (results, sums) in results.iter().zip(sums.chunks_exact_mut(outputs)) {
                    match &mut sums[number * width..] {
                        whole if whole.len() >= width => {
                            whole[..width].copy_from_slice(&results[..width]);
                        }
                        part => part.copy_from_slice(&results[..part.len()]),
                    }
                }
            }
        }
    }
}
