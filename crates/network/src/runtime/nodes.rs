//! Looking things up in an ONNX graph.

use std::collections::HashMap;

use rten_onnx::onnx::{AttributeProto, DataType, GraphProto, NodeProto, TensorProto};
use rten_tensor::Tensor;

/// A graph's nodes, which are known by their places in the file, and the values between them.
pub(super) struct Nodes<'a> {
    pub(super) all: &'a [NodeProto],
    constants: HashMap<&'a str, &'a TensorProto>,
    writers: HashMap<&'a str, usize>,
    /// The graph's own outputs are read by a place after the last.
    readers: HashMap<&'a str, Vec<usize>>,
}

impl<'a> Nodes<'a> {
    pub(super) fn new(graph: &'a GraphProto) -> Self {
        let stored = graph.initializer.iter();
        let mut nodes = Self {
            all: &graph.node,
            constants: stored.filter_map(|it| Some((it.name.as_deref()?, it))).collect(),
            writers: HashMap::new(),
            readers: HashMap::new(),
        };
        for (place, node) in graph.node.iter().enumerate() {
            for name in &node.input {
                nodes.readers.entry(name).or_default().push(place);
            }
            nodes.writers.extend(node.output.iter().map(|name| (name.as_str(), place)));
        }
        for name in graph.output.iter().filter_map(|output| output.name.as_deref()) {
            nodes.readers.entry(name).or_default().push(graph.node.len());
        }
        nodes
    }

    /// Whether a value is worked out in a run, or given to it. An input that is left out has no name.
    pub(super) fn varies(&self, name: &str) -> bool {
        !name.is_empty()
            && !self.constants.contains_key(name)
            && self.writer(name, "Constant").is_none()
    }

    /// The node that gives this value, if it is of this kind.
    pub(super) fn writer(&self, name: &str, kind: &str) -> Option<usize> {
        self.writers.get(name).copied().filter(|&place| self.is(place, kind))
    }

    /// The node that alone takes this value, if it is of this kind.
    pub(super) fn sole_reader(&self, name: &str, kind: &str) -> Option<usize> {
        match self.readers.get(name)?[..] {
            [place] if self.is(place, kind) => Some(place),
            _ => None,
        }
    }

    pub(super) fn is(&self, place: usize, kind: &str) -> bool {
        self.all.get(place).is_some_and(|node| node.op_type.as_deref() == Some(kind))
    }

    pub(super) fn floats(&self, name: &str) -> Option<Tensor> {
        let tensor = self.constants.get(name).filter(|it| it.data_type == Some(DataType::FLOAT))?;
        let shape: Vec<_> = tensor.dims.iter().map(|&side| side as usize).collect();
        Tensor::try_from_data(&shape, numbers(tensor, &tensor.float_data, f32::from_le_bytes)).ok()
    }

    /// The top, left, bottom and right margins of a `Pad` that wraps images round.
    pub(super) fn wrapped_margins(&self, pad: &NodeProto) -> Option<[usize; 4]> {
        let wraps = attribute(pad, "mode")?.s.as_deref() == Some("wrap") && pad.input.len() < 4;
        let tensor = self.constants.get(pad.input.get(1)?.as_str()).filter(|_| wraps)?;
        match sizes(&numbers(tensor, &tensor.int64_data, i64::from_le_bytes))? {
            [0, 0, top, left, 0, 0, bottom, right] => Some([top, left, bottom, right]),
            _ => None,
        }
    }
}

pub(super) fn attribute<'a>(node: &'a NodeProto, name: &str) -> Option<&'a AttributeProto> {
    node.attribute.iter().find(|attribute| attribute.name.as_deref() == Some(name))
}

pub(super) fn integer(node: &NodeProto, name: &str, default: i64) -> i64 {
    attribute(node, name).and_then(|attribute| attribute.i).unwrap_or(default)
}

/// `None` if there are not `N` of them, or if one is negative.
pub(super) fn integers<const N: usize>(
    node: &NodeProto,
    name: &str,
    default: [usize; N],
) -> Option<[usize; N]> {
    attribute(node, name).map_or(Some(default), |attribute| sizes(&attribute.ints))
}

/// Sizes are held to 16 bits, so that no product of them overflows.
fn sizes<const N: usize>(numbers: &[i64]) -> Option<[usize; N]> {
    let sizes = numbers.iter().map(|&number| u16::try_from(number).ok().map(usize::from));
    sizes.collect::<Option<Vec<_>>>()?.try_into().ok()
}

/// A tensor holds its numbers either as bytes, or `listed`.
fn numbers<T: Copy, const N: usize>(
    tensor: &TensorProto,
    listed: &[T],
    decode: impl Fn([u8; N]) -> T,
) -> Vec<T> {
    match &tensor.raw_data {
        Some(bytes) => bytes.borrow().as_chunks().0.iter().copied().map(decode).collect(),
        None => listed.to_vec(),
    }
}
