//! Convolutions and dense layers whose weights are in the file.

use rten_onnx::onnx::NodeProto;
use rten_tensor::prelude::*;
use rten_tensor::{Tensor, TensorView};

use super::kernel::{Rows, Weights};
use super::nodes::{Nodes, attribute, integer, integers};

/// From ONNX's `[images, channels, rows, columns]` to the order in memory here, and back.
const CHANNELS_LAST: [usize; 4] = [0, 2, 3, 1];
const CHANNELS_FIRST: [usize; 4] = [0, 3, 1, 2];

/// The library lays out fewer than this in less time than it takes to plan one more stretch.
const LEAST_DENSE_WEIGHTS: usize = 30_000;

pub(super) struct Layer {
    pub(super) weights: Weights,
    /// A dense layer has none.
    pub(super) patch: Option<Patch>,
}

/// How a convolution moves over an image. Pairs are down and across.
pub(super) struct Patch {
    sides: [usize; 2],
    strides: [usize; 2],
    dilations: [usize; 2],
    /// The cells added at the top, left, bottom and right.
    pub(super) margins: [usize; 4],
    /// Whether those come from the opposite edge. Otherwise they are 0.
    pub(super) wraps: bool,
}

impl Layer {
    /// The layer that `node` is, if it is one of the plain kinds that are run here.
    pub(super) fn read(node: &NodeProto, nodes: &Nodes) -> Option<Self> {
        let kind = node.op_type.as_deref()?;
        if !matches!(kind, "Conv" | "Gemm" | "MatMul") {
            return None;
        }
        let weights = nodes.floats(node.input.get(1)?).filter(|weights| !weights.is_empty())?;
        let biases = |count| match node.input.get(2).filter(|name| !name.is_empty()) {
            Some(name) => {
                nodes.floats(name).filter(|all| all.shape() == [count]).map(|b| b.to_vec())
            }
            None => Some(vec![0.0; count]),
        };
        let is_one = |name| attribute(node, name).is_none_or(|factor| factor.f == Some(1.0));
        let values = weights.data()?;
        match *weights.shape() {
            [outputs, depth, rows, columns] if kind == "Conv" => {
                let (patch, area) = (Patch::read(node, [rows, columns])?, rows * columns);
                let weight = |input: usize, output: usize| {
                    values[(output * depth + input % depth) * area + input / depth]
                };
                let weights = Weights::new(area * depth, &biases(outputs)?, weight);
                Some(Self { weights, patch: Some(patch) })
            }
            [rows, columns] if kind != "Conv" && rows * columns >= LEAST_DENSE_WEIGHTS => {
                (is_one("alpha") && is_one("beta")).then_some(())?;
                let at = |row: usize, column: usize| values[row * columns + column];
                let weights = match [integer(node, "transA", 0), integer(node, "transB", 0)] {
                    [0, 0] => Weights::new(rows, &biases(columns)?, at),
                    [0, _] => Weights::new(columns, &biases(rows)?, |input, out| at(out, input)),
                    _ => return None,
                };
                Some(Self { weights, patch: None })
            }
            _ => None,
        }
    }

    /// Its result plus `addend`, or `None` if the shapes do not fit.
    pub(super) fn apply(&self, input: TensorView, addend: Option<TensorView>) -> Option<Tensor> {
        let (mut result, order) = match &self.patch {
            Some(patch) => (patch.convolve(&self.weights, input)?, Some(CHANNELS_LAST)),
            None => (self.multiply(input)?, None),
        };
        if let Some(mut addend) = addend {
            if let Some(order) = order {
                (addend.ndim() == order.len()).then(|| addend.permute(&order))?;
            }
            let addend = addend.try_broadcast(result.shape()).ok()?.to_slice();
            result.data_mut()?.iter_mut().zip(addend.iter()).for_each(|(sum, more)| *sum += more);
        }
        if order.is_some() {
            result.permute(&CHANNELS_FIRST);
        }
        Some(result)
    }

    fn multiply(&self, input: TensorView) -> Option<Tensor> {
        let Weights { inputs, outputs, .. } = self.weights;
        let leading = input.shape().strip_suffix(&[inputs])?;
        let starts: Vec<_> = (0..input.len()).step_by(inputs).collect();
        let mut sums = vec![0.0; starts.len() * outputs];
        let rows = Rows { values: &input.to_slice(), starts: &starts, runs: &[0] };
        self.weights.apply(rows, &mut sums);
        Some(Tensor::from_data(&[leading, &[outputs]].concat(), sums))
    }
}

impl Patch {
    fn read(node: &NodeProto, sides: [usize; 2]) -> Option<Self> {
        let padding = attribute(node, "auto_pad").and_then(|way| way.s.as_deref());
        if integer(node, "group", 1) != 1 || padding.is_some_and(|way| way != "NOTSET") {
            return None;
        }
        let steps = |name| integers(node, name, [1; 2]).filter(|steps| !steps.contains(&0));
        let (strides, dilations) = (steps("strides")?, steps("dilations")?);
        let margins = integers(node, "pads", [0; 4])?;
        Some(Self { sides, strides, dilations, margins, wraps: false })
    }

    /// The result has its channels last.
    fn convolve(&self, weights: &Weights, input: TensorView) -> Option<Tensor> {
        let Self { sides, strides, dilations, margins: [top, left, bottom, right], .. } = *self;
        let &[images, depth, height, width] = input.shape() else { return None };
        if depth * sides[0] * sides[1] != weights.inputs || input.is_empty() {
            return None;
        }
        let padded = [top + height + bottom, left + width + right];
        let places = |axis: usize| {
            let slack = padded[axis].checked_sub((sides[axis] - 1) * dilations[axis] + 1)?;
            Some(slack / strides[axis] + 1)
        };
        let counts = [places(0)?, places(1)?];
        let offsets = |[rows, columns]: [usize; 2], [down, across]: [usize; 2]| -> Vec<usize> {
            let cell = move |y: usize, x: usize| (y * down * padded[1] + x * across) * depth;
            (0..rows).flat_map(|y| (0..columns).map(move |x| cell(y, x))).collect()
        };
        // Cells that lie side by side make one run.
        let runs = offsets([sides[0], if dilations[1] == 1 { 1 } else { sides[1] }], dilations);
        let starts = offsets(counts, strides);

        let mut sums = vec![0.0; images * starts.len() * weights.outputs];
        let mut canvas = vec![0.0; padded[0] * padded[1] * depth];
        let input = input.permuted(&CHANNELS_LAST).to_slice();
        let results = sums.chunks_exact_mut(starts.len() * weights.outputs);
        for (image, sums) in input.chunks_exact(height * width * depth).zip(results) {
            self.pad(image, [height, width, depth], &mut canvas);
            weights.apply(Rows { values: &canvas, starts: &starts, runs: &runs }, sums);
        }
        Some(Tensor::from_data(&[images, counts[0], counts[1], weights.outputs], sums))
    }

    /// Puts an image within its margins. Those that do not wrap are left as they are.
    fn pad(&self, image: &[f32], [height, width, depth]: [usize; 3], canvas: &mut [f32]) {
        let [top, left, _, right] = self.margins;
        let (line, before) = (width * depth, left * depth);
        for (y, row) in canvas.chunks_exact_mut((left + width + right) * depth).enumerate() {
            let source = &image[(y + top * (height - 1)) % height * line..][..line];
            if self.wraps {
                let (margin, rest) = row.split_at_mut(before);
                for part in margin.rchunks_mut(line) {
                    part.copy_from_slice(&source[line - part.len()..]);
                }
                for part in rest.chunks_mut(line) {
                    part.copy_from_slice(&source[..part.len()]);
                }
            } else if (top..top + height).contains(&y) {
                row[before..][..line].copy_from_slice(source);
            }
        }
    }
}
