//! Running an ONNX graph, and checking what it takes and gives.

use std::mem;
use std::sync::Arc;

use gridwise_map::{Error, Result};
use rten::{
    DataType, Dimension, Model, ModelOptions, NodeId, RunOptions, ThreadPool, Value, ValueType,
    ValueView,
};

use super::Moves;
use super::card::{Card, View};

pub(super) struct Graph {
    model: Model,
    thread: Thread,
}

/// A graph's own thread, which a forked child can replace, as it could not the runtime's global pool.
struct Thread {
    pool: Arc<ThreadPool>,
    /// The process that has it.
    process: u32,
}

impl Thread {
    fn new() -> Self {
        Self { pool: Arc::new(ThreadPool::with_num_threads(1)), process: process_id() }
    }

    fn pool(&mut self) -> Arc<ThreadPool> {
        if self.process != process_id() {
            // Dropping the parent's would take locks that no thread here will release.
            mem::forget(mem::replace(self, Self::new()));
        }
        Arc::clone(&self.pool)
    }
}

/// WebAssembly has no processes, and panics when asked for one.
fn process_id() -> u32 {
    if cfg!(target_family = "wasm") { 0 } else { std::process::id() }
}

/// What a graph is shown. Shapes are `[rows, columns, channels]`.
pub(super) enum Sight<'a> {
    /// A window for each ship.
    Windows { values: &'a [f32], shape: [usize; 3] },
    /// The board, and each ship's `[x, y]`.
    Board { values: Vec<f32>, shape: [usize; 3], ships: Vec<[i32; 2]> },
}

/// What an input must be. A side that is `None` must be free to vary.
struct Input {
    name: &'static str,
    kind: DataType,
    shape: Vec<Option<usize>>,
}

impl Graph {
    pub(super) fn decode(bytes: &[u8]) -> Result<Self> {
        // The optimiser would start the global pool.
        let model = ModelOptions::with_all_ops().enable_optimization(false).load(bytes.to_vec());
        let model = model
            .map_err(|cause| Error::new(format!("cannot read it as an ONNX model: {cause}")))?;
        Ok(Self { model, thread: Thread::new() })
    }

    pub(super) fn metadata(&self, key: &str) -> Option<&str> {
        self.model.metadata().get(key)
    }

    /// Checks the inputs against the card, and runs the graph on blank ones.
    pub(super) fn try_out(&mut self, card: &Card) -> Result<()> {
        let (side, depth) = (2 * card.radius as usize + 1, card.channels.len());
        let input = |name, kind, shape: &[_]| Input { name, kind, shape: shape.to_vec() };
        match card.view {
            View::Window => {
                let shape = [None, Some(side), Some(side), Some(depth)];
                self.check_inputs(&[input("windows", DataType::Float, &shape)])?;
                let values = &vec![0.0; 2 * side * side * depth];
                self.logits(&Sight::Windows { values, shape: [side, side, depth] })?;
            }
            View::Board => {
                self.check_inputs(&[
                    input("board", DataType::Float, &[None, None, Some(depth)]),
                    input("ships", DataType::Int32, &[None, Some(2)]),
                ])?;
                let [height, width] = [32, 40].map(|side| side.max(card.radius as usize));
                let (values, ships) = (vec![0.0; height * width * depth], vec![[0, 0], [1, 0]]);
                self.logits(&Sight::Board { values, shape: [height, width, depth], ships })?;
            }
        }
        Ok(())
    }

    fn check_inputs(&self, wanted: &[Input]) -> Result<()> {
        let inputs = self.model.input_ids().iter().filter_map(|&id| self.model.node_info(id));
        let inputs: Vec<_> = inputs.collect();
        let fits = |(found, wanted): (&rten::NodeInfo, &Input)| {
            found.dtype().is_none_or(|kind| kind == ValueType::Tensor(wanted.kind))
                && found.shape().is_none_or(|shape| wanted.admits(&shape))
        };
        if inputs.len() == wanted.len() && inputs.iter().zip(wanted).all(fits) {
            return Ok(());
        }
        let found = inputs.iter().map(|input| {
            let kind = input.dtype().map(|kind| kind == ValueType::Tensor(DataType::Float));
            let sides = input.shape().unwrap_or_default().iter().map(fixed).collect::<Vec<_>>();
            describe(input.name().unwrap_or_default(), kind.unwrap_or(true), &sides)
        });
        let wanted = wanted
            .iter()
            .map(|input| describe(input.name, input.kind == DataType::Float, &input.shape));
        Err(Error::new(format!(
            "the model has the wrong inputs: it takes {}, but its view, channels and radius call \
             for {}",
            if inputs.is_empty() { "nothing".to_owned() } else { listed(found) },
            listed(wanted),
        )))
    }

    /// The logits that the graph gives for what it is shown.
    pub(super) fn logits(&mut self, sight: &Sight) -> Result<Vec<Moves>> {
        let output = self.model.output_ids().first();
        let output = *output.ok_or_else(|| Error::new("the model has no output"))?;
        let (logits, ships) = (self.run(sight, output)?, sight.ships());
        let wrong = |found: String| {
            Error::new(format!(
                "the model has the wrong output: it must give 5 floats for each ship, but for \
                 {ships} ships it gives {found}"
            ))
        };
        let (shape, values) = logits
            .into_shape_vec::<f32, 2>()
            .map_err(|cause| wrong(format!("others ({cause})")))?;
        if shape != [ships, 5] {
            return Err(wrong(format!("the shape {shape:?}")));
        }
        // Minus infinity rules a move out, which a very low score does as well.
        if let Some(value) = values.iter().find(|&&value| value.is_nan() || value == f32::INFINITY)
        {
            return Err(Error::new(format!("the model scores a move as {value}")));
        }
        Ok(values.as_chunks().0.iter().map(|moves| moves.map(|logit| logit.max(-1e6))).collect())
    }

    /// The floats that have this name in the graph, in row-major order.
    pub(super) fn value(&mut self, sight: &Sight, name: &str) -> Result<Vec<f32>> {
        let value = self.run(sight, self.model.node_id(name).map_err(Error::new)?)?;
        let floats = value.into_tensor::<f32>();
        Ok(floats.ok_or_else(|| Error::new(format!("`{name}` holds no floats")))?.into_data())
    }

    fn run(&mut self, sight: &Sight, output: NodeId) -> Result<Value> {
        let inputs = match sight {
            Sight::Windows { values, shape: [rows, columns, depth] } => {
                let shape = [sight.ships(), *rows, *columns, *depth];
                vec![ValueView::from_shape(shape, values).map_err(Error::new)?]
            }
            Sight::Board { values, shape, ships } => {
                let cells = ValueView::from_shape([ships.len(), 2], ships.as_flattened());
                let board = ValueView::from_shape(*shape, values).map_err(Error::new)?;
                vec![board, cells.map_err(Error::new)?]
            }
        };
        let ids = self.model.input_ids().iter().copied();
        let named = ids.zip(inputs.into_iter().map(Into::into)).collect();
        let options = RunOptions::default().with_thread_pool(Some(self.thread.pool()));
        match self.model.run_n(named, [output], Some(options)) {
            Ok([value]) => Ok(value),
            Err(cause) => Err(Error::new(format!("the model fails to run: {cause}"))),
        }
    }
}

impl Sight<'_> {
    fn ships(&self) -> usize {
        match self {
            Self::Windows { values, shape } => values.len() / shape.iter().product::<usize>(),
            Self::Board { ships, .. } => ships.len(),
        }
    }
}

impl Input {
    fn admits(&self, shape: &[Dimension]) -> bool {
        let fits = |(found, &wanted)| fixed(found).is_none_or(|found| Some(found) == wanted);
        shape.len() == self.shape.len() && shape.iter().zip(&self.shape).all(fits)
    }
}

fn fixed(side: &Dimension) -> Option<usize> {
    match side {
        Dimension::Fixed(length) => Some(*length),
        Dimension::Symbolic(_) => None,
    }
}

fn describe(name: &str, floats: bool, shape: &[Option<usize>]) -> String {
    let sides = shape.iter().map(|side| side.map_or("any".to_owned(), |side| side.to_string()));
    let kind = if floats { "floats" } else { "integers" };
    format!("`{name}`, {kind} of shape [{}]", sides.collect::<Vec<_>>().join(", "))
}

fn listed(parts: impl Iterator<Item = String>) -> String {
    parts.collect::<Vec<_>>().join(", and ")
}
