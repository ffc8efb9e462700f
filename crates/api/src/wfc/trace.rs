//! A collapse as a film that a page can play forward and back.
//!
//! Most cells of most frames are alike, so each distinct set of candidates is listed once, as a
//! *state*, and a frame says only which cells went into which state.

use std::collections::HashMap;

use gridwise_grid::Cell;
use gridwise_wfc::{Event, Outcome, Solver};
use serde::Serialize;

use super::Generated;
use crate::{Context, Result};

/// A larger map is not filmed.
const MOST_CELLS: usize = 128 * 128;
/// A frame is one choice, unless the film would then look at more cells and tiles than this.
const MOST_LOOKS: u64 = 5_000_000;
const FEWEST_FRAMES: u64 = 40;
const MOST_FRAMES: u64 = 2000;
const MOST_LISTED: usize = 24;

/// What each cell could still hold, frame by frame. It is read as JSON.
#[derive(Default, Serialize)]
pub struct Trace {
    states: Vec<State>,
    frames: Vec<Frame>,
    #[serde(skip)]
    numbers: HashMap<State, u32>,
}

#[derive(Clone, PartialEq, Eq, Hash, Serialize)]
struct State {
    /// How many values are left.
    count: usize,
    /// The likeliest of them, each with its share in thousandths.
    values: Vec<(u32, u16)>,
}

#[derive(Default, Serialize)]
struct Frame {
    /// The last cell that was chosen.
    chosen: Option<usize>,
    /// The last cell where nothing fitted.
    contradiction: Option<usize>,
    /// Cells, each with its new state.
    changes: Vec<(usize, u32)>,
}

/// What the film shows of a cell so far.
#[derive(Clone, Default)]
struct Shown {
    state: Option<u32>,
    /// `None` if the cell must be looked at again.
    tiles: Option<usize>,
}

impl Generated {
    /// Solves it again, and returns each step. There is none of a large map, or of an unsolved one.
    pub fn trace(&self, context: &Context) -> Result<Option<Trace>> {
        if self.map().is_none_or(|map| map.cells().len() > MOST_CELLS) {
            return Ok(None);
        }
        let (_, mut solver, choices) = self.replay(context)?;
        let (mut film, mut shown) = (Trace::default(), vec![Shown::default(); solver.cell_count()]);
        film.add(Frame::default(), &solver, &mut shown);
        let mut looks = solver.cell_count() as u64;
        loop {
            let frames = (MOST_LOOKS / looks).clamp(FEWEST_FRAMES, MOST_FRAMES);
            let (mut frame, stride) = (Frame::default(), choices.div_ceil(frames).max(1));
            let outcome =
                (0..stride).find_map(|_| solver.step(|event| frame.note(event, &mut shown)));
            looks = film.add(frame, &solver, &mut shown);
            match outcome {
                None => context.host.progress(solver.stats().choices, choices, "choices"),
                Some(Outcome::GaveUp(why)) => return Err(why.into()),
                Some(_) => return Ok(Some(film)),
            }
        }
    }
}

impl Trace {
    /// Returns how many cells and tiles it looked at.
    fn add(&mut self, mut frame: Frame, solver: &Solver<u32>, shown: &mut [Shown]) -> u64 {
        let mut looks = shown.len();
        for (index, shown) in shown.iter_mut().enumerate() {
            let tiles = solver.tiles_left(Cell::new(index));
            if shown.tiles.replace(tiles) != Some(tiles) {
                looks += tiles;
                let state = self.number(State::of(solver, Cell::new(index)));
                if shown.state.replace(state) != Some(state) {
                    frame.changes.push((index, state));
                }
            }
        }
        if !frame.changes.is_empty() {
            self.frames.push(frame);
        }
        looks as u64
    }

    fn number(&mut self, state: State) -> u32 {
        *self.numbers.entry(state).or_insert_with_key(|state| {
            self.states.push(state.clone());
            self.states.len() as u32 - 1
        })
    }
}

impl Frame {
    /// A cell that is only narrowed shows it by its count of tiles. One that is reopened may come
    /// back to the same count with other tiles.
    fn note(&mut self, event: Event, shown: &mut [Shown]) {
        match event {
            Event::Collapsed { cell, .. } => self.chosen = Some(cell.index()),
            Event::Contradiction { cell } => self.contradiction = Some(cell.index()),
            Event::Reopened { cell, .. } => shown[cell.index()].tiles = None,
            Event::Restarted => shown.iter_mut().for_each(|shown| shown.tiles = None),
            _ => {}
        }
    }
}

impl State {
    fn of(solver: &Solver<u32>, cell: Cell) -> Self {
        let mut candidates = solver.candidates(cell);
        candidates.sort_by(|a, b| b.1.total_cmp(&a.1));
        let listed = candidates.iter().take(MOST_LISTED);
        let values = listed.map(|&(&value, share)| (value, (share * 1000.0).round() as u16));
        Self { count: candidates.len(), values: values.collect() }
    }
}
