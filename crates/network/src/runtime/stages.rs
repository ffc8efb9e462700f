//! Cutting a graph into the layers that are run here, and the stretches between them.

use std::collections::{BTreeMap, HashSet};

use rten::{Model, NodeId};
use rten_onnx::onnx::GraphProto;

use super::layer::Layer;
use super::nodes::{Nodes, integers};

pub(super) struct Stage<Value = NodeId> {
    pub(super) work: Work,
    pub(super) inputs: Vec<Value>,
    pub(super) outputs: Vec<Value>,
    /// The inputs that no later stage takes, whose memory may be used again.
    pub(super) spent: Vec<Value>,
}

pub(super) enum Work {
    /// A second input is added to its result.
    Layer(Layer),
    /// A `Transpose` beside a convolution. It moves nothing, as that reads any order of axes.
    Permute([usize; 4]),
    /// All that follows from the shape of the first input alone. It is kept while that is the same.
    Sized,
    /// Any other operators.
    Stretch,
}

/// The stages that give the model's first output. A graph with branches or loops has none.
pub(super) fn cut(graph: &GraphProto, model: &Model) -> Option<Vec<Stage>> {
    if graph.node.iter().flat_map(|node| &node.attribute).any(|attribute| attribute.g.is_some()) {
        return None;
    }
    let nodes = Nodes::new(graph);
    let mut cutter = Cutter { nodes: &nodes, stages: BTreeMap::new(), taken: HashSet::new() };
    let first = model.node_info(*model.input_ids().first()?)?.name()?;
    let mut stages = vec![cutter.take_sized(first)];
    (0..nodes.all.len()).for_each(|place| _ = cutter.take_layer(place));
    (0..nodes.all.len()).for_each(|place| _ = cutter.take_transpose(place));
    stages.extend(cutter.with_stretches());

    let mut needed = HashSet::from([graph.output.first()?.name.as_deref()?]);
    for stage in stages.iter_mut().rev() {
        stage.outputs.retain(|name| needed.contains(name));
        if !stage.outputs.is_empty() {
            stage.spent = stage.inputs.iter().copied().filter(|name| needed.insert(name)).collect();
        }
    }
    let ids = |names: &[&str]| names.iter().map(|name| model.find_node(name)).collect();
    let resolved = |Stage { work, inputs, outputs, spent }: Stage<&str>| {
        let [inputs, outputs, spent]: [Option<_>; 3] = [ids(&inputs), ids(&outputs), ids(&spent)];
        Some(Stage { work, inputs: inputs?, outputs: outputs?, spent: spent? })
    };
    stages.into_iter().filter(|stage| !stage.outputs.is_empty()).map(resolved).collect()
}

struct Cutter<'a> {
    nodes: &'a Nodes<'a>,
    /// Each is at the place of the last node that it stands for.
    stages: BTreeMap<usize, Stage<&'a str>>,
    taken: HashSet<usize>,
}

impl<'a> Cutter<'a> {
    fn take_sized(&mut self, first: &'a str) -> Stage<&'a str> {
        let (nodes, mut sized) = (self.nodes, HashSet::new());
        let mut outputs = Vec::new();
        for (place, node) in nodes.all.iter().enumerate() {
            let is_fixed = |name: &String| {
                !nodes.varies(name)
                    || sized.contains(name)
                    || name == first && nodes.is(place, "Shape")
            };
            if node.input.iter().all(is_fixed) {
                sized.extend(&node.output);
                outputs
                    .extend(node.output.iter().map(String::as_str).filter(|it| nodes.varies(it)));
                self.taken.insert(place);
            }
        }
        Stage::new(Work::Sized, vec![first], outputs)
    }

    /// Takes a layer, with a `Pad` that wraps before it, and a `Relu` and an `Add` after it.
    fn take_layer(&mut self, mut place: usize) -> Option<()> {
        let nodes = self.nodes;
        let first = |place: usize| nodes.all[place].input.first().map(String::as_str);
        let result = |place: usize| nodes.all[place].output.first().map(String::as_str);
        let mut inputs = vec![first(place).filter(|name| nodes.varies(name))?];
        let (mut layer, mut taken) = (Layer::read(&nodes.all[place], nodes)?, vec![place]);

        if let Some(patch) = layer.patch.as_mut().filter(|patch| patch.margins == [0; 4])
            && nodes.sole_reader(inputs[0], "Conv").is_some()
            && let Some(pad) = nodes.writer(inputs[0], "Pad")
            && let Some(margins) = nodes.wrapped_margins(&nodes.all[pad])
        {
            (patch.margins, patch.wraps, inputs[0]) = (margins, true, first(pad)?);
            taken.push(pad);
        }
        if let Some(relu) = nodes.sole_reader(result(place)?, "Relu") {
            (layer.weights.relu, place) = (true, relu);
            taken.push(relu);
        }
        let own = result(place)?;
        if let Some(add) = nodes.sole_reader(own, "Add").filter(|add| !self.taken.contains(add))
            && let Some(other) = nodes.all[add].input.iter().find(|name| *name != own)
            && nodes.varies(other)
        {
            inputs.push(other);
            place = add;
            taken.push(add);
        }
        self.stages.insert(place, Stage::new(Work::Layer(layer), inputs, vec![result(place)?]));
        self.taken.extend(taken);
        Some(())
    }

    fn take_transpose(&mut self, place: usize) -> Option<()> {
        let node = self.nodes.is(place, "Transpose").then(|| &self.nodes.all[place])?;
        let [from, to] = [node.input.first()?, node.output.first()?].map(String::as_str);
        let is_beside = |stage: &Stage<&str>| {
            matches!(&stage.work, Work::Layer(layer) if layer.patch.is_some())
                && (stage.inputs[0] == to || stage.outputs[0] == from)
        };
        let order = integers(node, "perm", [3, 2, 1, 0])?;
        if self.stages.values().any(is_beside) && (0..4).all(|axis| order.contains(&axis)) {
            self.stages.insert(place, Stage::new(Work::Permute(order), vec![from], vec![to]));
            self.taken.insert(place);
        }
        Some(())
    }

    /// All stages in order. A stretch has every value that it gives as an output.
    fn with_stretches(mut self) -> Vec<Stage<&'a str>> {
        let new_stretch = || Stage::new(Work::Stretch, Vec::new(), Vec::new());
        let (mut stages, mut stretch) = (Vec::new(), new_stretch());
        for (place, node) in self.nodes.all.iter().enumerate() {
            if let Some(stage) = self.stages.remove(&place) {
                stages.extend([std::mem::replace(&mut stretch, new_stretch()), stage]);
            } else if !self.taken.contains(&place) {
                let varying = |names: &'a [String]| {
                    names.iter().map(String::as_str).filter(|name| self.nodes.varies(name))
                };
                for name in varying(&node.input) {
                    if !stretch.outputs.contains(&name) && !stretch.inputs.contains(&name) {
                        stretch.inputs.push(name);
                    }
                }
                stretch.outputs.extend(varying(&node.output));
            }
        }
        stages.push(stretch);
        stages
    }
}

impl<Value> Stage<Value> {
    fn new(work: Work, inputs: Vec<Value>, outputs: Vec<Value>) -> Self {
        Self { work, inputs, outputs, spent: Vec::new() }
    }
}
