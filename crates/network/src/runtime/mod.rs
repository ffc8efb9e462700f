//! Running an ONNX graph on one thread.
//!
//! The library `rten` has every operator. But it lays out a layer's weights and patches anew in each
//! run, which for networks as small as ours takes longer than the arithmetic. So layers are run here:
//!
//! ```text
//! Log, Concat | Pad, Conv, Relu, Add | Pad, Conv, Relu, Add | Gather, Concat | Gemm, Relu | ...
//!    rten             layer.rs               layer.rs              rten          layer.rs
//! ```

mod kernel;
mod layer;
mod nodes;
mod stages;

use std::collections::HashMap;
use std::mem;
use std::sync::Arc;

use gridwise_map::{Error, Result};
use rten::{Model, ModelOptions, NodeId, RunOptions, ThreadPool, Value, ValueOrView, ValueView};
use rten_onnx::onnx::ModelProto;
use rten_tensor::TensorView;
use rten_tensor::prelude::*;
use stages::{Stage, Work};

type Values<'a> = HashMap<NodeId, ValueOrView<'a>>;

pub(crate) struct Runtime {
    pub(crate) model: Model,
    stages: Option<Vec<Stage>>,
    /// The last shape of the first input, and what followed from it.
    sized: (Vec<usize>, Vec<Value>),
    thread: Thread,
}

/// A graph's own thread, which a forked child can replace, as it could not the library's global pool.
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

impl Runtime {
    pub(crate) fn decode(bytes: &[u8]) -> Result<Self> {
        // The optimiser would start the global pool.
        let model = ModelOptions::with_all_ops().enable_optimization(false).load(bytes.to_vec());
        let model = model
            .map_err(|cause| Error::new(format!("cannot read it as an ONNX model: {cause}")))?;
        let graph = ModelProto::parse_buf(bytes).ok().and_then(|model| model.graph);
        let stages = graph.and_then(|graph| stages::cut(&graph, &model));
        Ok(Self { model, stages, sized: Default::default(), thread: Thread::new() })
    }

    /// Any value of the graph, from its inputs in order.
    pub(crate) fn run(&mut self, inputs: &[ValueView], output: NodeId) -> Result<Value> {
        let pool = self.thread.pool();
        let options = RunOptions::default().with_thread_pool(Some(Arc::clone(&pool)));
        if self.model.output_ids().first() == Some(&output)
            && let Some(value) = pool.run(|| self.run_stages(inputs, output, &options))
        {
            return Ok(value);
        }
        // The library also takes shapes that a stage does not, and can tell what is wrong with others.
        let ids = self.model.input_ids().iter().copied();
        let named = ids.zip(inputs.iter().cloned().map(Into::into)).collect();
        match self.model.run_n(named, [output], Some(options)) {
            Ok([value]) => Ok(value),
            Err(cause) => Err(Error::new(format!("the model fails to run: {cause}"))),
        }
    }

    fn run_stages(
        &mut self,
        inputs: &[ValueView],
        last: NodeId,
        options: &RunOptions,
    ) -> Option<Value> {
        let (model, mut stages) = (&self.model, &self.stages.as_ref()?[..]);
        let ids = model.input_ids().iter().copied();
        let mut values: Values = ids.zip(inputs.iter().cloned().map(Into::into)).collect();
        if let [stage @ Stage { work: Work::Sized, .. }, rest @ ..] = stages {
            let shape = inputs.first()?.shape().to_vec();
            if shape != self.sized.0 {
                self.sized = (shape, run_stretch(model, stage, &mut values, options)?);
            }
            values.extend(stage.outputs.iter().copied().zip(self.sized.1.iter().map(Into::into)));
            stages = rest;
        }
        for stage in stages {
            let results = match &stage.work {
                Work::Layer(layer) => {
                    let floats = |id| values.get(id)?.as_view().try_into().ok();
                    let floats: Vec<TensorView> =
                        stage.inputs.iter().map(floats).collect::<Option<_>>()?;
                    vec![layer.apply(floats[0].clone(), floats.get(1).cloned())?.into()]
                }
                Work::Permute(order) => {
                    let value = match stage.spent.first() {
                        Some(id) => values.remove(id)?.into_owned(),
                        None => values.get(&stage.inputs[0])?.to_owned(),
                    };
                    let mut tensor =
                        value.into_tensor::<f32>().filter(|it| it.ndim() == order.len())?;
                    tensor.permute(order);
                    vec![tensor.into()]
                }
                Work::Sized | Work::Stretch => run_stretch(model, stage, &mut values, options)?,
            };
            stage.spent.iter().for_each(|id| _ = values.remove(id));
            values.extend(
                stage.outputs.iter().copied().zip(results.into_iter().map(ValueOrView::Value)),
            );
        }
        values.remove(&last).map(ValueOrView::into_owned)
    }
}

fn run_stretch(
    model: &Model,
    stage: &Stage,
    values: &mut Values,
    options: &RunOptions,
) -> Option<Vec<Value>> {
    let mut given = Vec::new();
    for id in &stage.inputs {
        // The library is slow on a convolution's result while its channels are last in memory.
        if let ValueOrView::Value(Value::FloatTensor(tensor)) = values.get_mut(id)? {
            tensor.make_contiguous();
        }
        if stage.spent.contains(id) {
            given.push((*id, values.remove(id)?));
        }
    }
    let lent = stage.inputs.iter().filter_map(|id| Some((*id, values.get(id)?.as_view().into())));
    model.run(given.into_iter().chain(lent).collect(), &stage.outputs, Some(options.clone())).ok()
}

#[cfg(test)]
mod tests {
    use gridwise_grid::Rng;

    use super::*;

    /// A stage that fails only makes a run slower, so nothing else would show it.
    #[test]
    fn the_stages_run_and_give_what_the_library_does() {
        let mut rng = Rng::new(1);
        let cells: Vec<_> = (0..12 * 9 * 9).map(|_| rng.unit() as f32).collect();
        let board = |shape: [usize; 3]| {
            let ships = ValueView::from_shape([2, 2], &[0, 8, 5, 3]).unwrap();
            vec![ValueView::from_shape(shape, &cells).unwrap(), ships]
        };
        let windows = vec![ValueView::from_shape([36, 3, 3, 3], &cells).unwrap()];
        let window_model = include_bytes!("../../../../python/tests/kept/run-1/round-1/model.onnx");
        let boards = vec![board([12, 9, 9]), board([12, 9, 9]), board([9, 12, 9])];
        for (bytes, runs) in
            [(crate::built_in::model().unwrap(), boards), (window_model, vec![windows])]
        {
            let mut runtime = Runtime::decode(bytes).unwrap();
            let output = runtime.model.output_ids()[0];
            for inputs in runs {
                let staged = runtime.run_stages(&inputs, output, &RunOptions::default()).unwrap();
                let stages = runtime.stages.take();
                let plain = runtime.run(&inputs, output).unwrap();
                runtime.stages = stages;
                let [staged, plain] = [staged, plain].map(|it| it.into_tensor::<f32>().unwrap());
                assert_eq!(staged.shape(), plain.shape());
                assert!(staged.iter().zip(plain.iter()).all(|(a, b)| (a - b).abs() < 1e-3));
            }
        }
    }
}
