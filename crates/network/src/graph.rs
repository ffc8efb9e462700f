//! What a model takes and gives, and the checks of that.

use gridwise_grid::Rng;
use gridwise_map::{Error, Result};
use rten::{DataType, Dimension, NodeId, Value, ValueType, ValueView};

use super::Moves;
use super::card::{Card, View};
use super::runtime::Runtime;

/// Windows are run this many values at a time, so that what is made of them stays in the cache.
pub(super) const VALUES_AT_ONCE: usize = 28_000;

pub(super) struct Graph {
    runtime: Runtime,
    /// Whether it was seen to judge each window by itself, as nearly all models do. Then the windows
    /// of a fleet can be split up, and those of several fleets joined.
    pub(super) judges_apart: bool,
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
        Ok(Self { runtime: Runtime::decode(bytes)?, judges_apart: false })
    }

    pub(super) fn metadata(&self, key: &str) -> Option<&str> {
        self.runtime.model.metadata().get(key)
    }

    /// Checks the inputs against the card, and runs the graph on blank ones.
    pub(super) fn try_out(&mut self, card: &Card) -> Result<()> {
        let (side, depth) = (2 * card.radius as usize + 1, card.channels.len());
        let input = |name, kind, shape: &[_]| Input { name, kind, shape: shape.to_vec() };
        match card.view {
            View::Window => {
                let shape = [None, Some(side), Some(side), Some(depth)];
                self.check_inputs(&[input("windows", DataType::Float, &shape)])?;
                let shape = [side, side, depth];
                self.logits(&Sight::Windows {
                    values: &vec![0.0; 2 * side * side * depth],
                    shape,
                })?;
                self.judges_apart = self.compare_windows(shape).unwrap_or(false);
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

    /// Whether two unlike windows get the same logits together as they do alone.
    fn compare_windows(&mut self, shape: [usize; 3]) -> Result<bool> {
        let (mut rng, length) = (Rng::new(0), shape.iter().product());
        let values: &Vec<_> = &(0..2 * length).map(|_| rng.unit() as f32).collect();
        let together = self.logits(&Sight::Windows { values, shape })?;
        let mut alone = Vec::new();
        for values in values.chunks(length) {
            alone.extend(self.logits(&Sight::Windows { values, shape })?);
        }
        Ok(together == alone)
    }

    fn check_inputs(&self, wanted: &[Input]) -> Result<()> {
        let model = &self.runtime.model;
        let inputs: Vec<_> =
            model.input_ids().iter().filter_map(|&id| model.node_info(id)).collect();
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
        match *sight {
            Sight::Windows { values, shape } if self.judges_apart => {
                let length: usize = shape.iter().product();
                let mut logits = Vec::new();
                for values in values.chunks((VALUES_AT_ONCE / length).max(4) * length) {
                    logits.extend(self.logits_at_once(&Sight::Windows { values, shape })?);
                }
                Ok(logits)
            }
            _ => self.logits_at_once(sight),
        }
    }

    fn logits_at_once(&mut self, sight: &Sight) -> Result<Vec<Moves>> {
        let output = self.runtime.model.output_ids().first();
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
        let value = self.run(sight, self.runtime.model.node_id(name).map_err(Error::new)?)?;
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
        self.runtime.run(&inputs, output)
    }
}

impl Sight<'_> {
    pub(super) fn ships(&self) -> usize {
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
