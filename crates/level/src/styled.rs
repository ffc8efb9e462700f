//! A job for a source that has a style.

use std::sync::Arc;

use gridwise_grid::{Budget, Cell};
use gridwise_map::words::quoted;
use gridwise_map::{Error, Map, Result};
use gridwise_wfc::{Costs, Stats};

use crate::frame::Frame;
use crate::style::{Brief, Composer, Composition, Sorter, Stack, Stop, Style, stack_of};
use crate::{Controls, Job, Outcome, Region, Request, Source, guidance};

#[derive(Clone, Debug)]
pub(crate) struct Styled {
    style: Arc<Style>,
    brief: Brief,
    /// The cells that keep a stack of their own, whatever is made around them, and whether they collide.
    kept: Vec<(Cell, Stack, bool)>,
}

impl Styled {
    /// Gives the job the request's controls. `holes` says which cells of a map to fill are to be made.
    pub(crate) fn new(
        style: &Arc<Style>,
        source: &Source,
        request: &Request,
        holes: &[bool],
        job: &mut Job,
    ) -> Result<Self> {
        let frame = Frame::new(job.canvas.layout(), job.canvas.size().layer(), request.wrap)?
            .by_corners(style.by_corners());
        let cells = |region: &Region| region.cells(&job.canvas, request.wrap);
        let sorter = Sorter { source, style, frame: &frame, cells };
        let (terms, controls) = sorter.sort(&request.controls)?;
        let generator =
            sorter.lay_ground(&terms, controls.apply(job.generator.clone(), source, cells)?);
        generator.check()?;

        let mut brief = Brief::new(style.clone(), frame.clone(), terms, request.bare);
        let mut kept = Vec::new();
        let empty = vec![0; stack_of(&job.canvas.legend()[0]).len()];
        let drawn = match &request.fill {
            Some(drawn) if let Some(project) = drawn.project() => Some(project.sample(drawn)?),
            drawn => drawn.clone(),
        };
        for (cell, _) in (0..).map(Cell::new).zip(holes).filter(|(_, is_hole)| !**is_hole) {
            brief.is_drawn[cell.index()] = true;
            let Some(entry) = drawn.as_ref().map(|drawn| drawn.entry(cell)) else {
                continue;
            };
            if stack_of(entry).len() == empty.len() {
                kept.push((cell, stack_of(entry).to_vec(), entry.collides()));
            }
            brief.drawn_walls.extend(entry.collides().then_some(cell));
        }
        if let (Some(layer), Some(document)) = (&style.collision_layer, &mut job.document) {
            layer.clear(document, &job.canvas, holes)?;
        }
        for region in &controls.exclude {
            for cell in cells(region)? {
                brief.is_drawn[cell.index()] = true;
                brief.drawn_walls.push(cell);
                kept.push((cell, empty.clone(), false));
            }
        }
        if let Some(sketch) = guidance::sketch(source, request, &frame, &mut job.remarks)? {
            brief.follow(sketch.ceiling(&frame, style.kind_count()));
        }
        if request.controls != Controls::default() || request.fill.is_some() {
            brief.heed(&generator)?;
        }
        job.generator = generator;
        Ok(Self { style: style.clone(), brief, kept })
    }

    pub(crate) fn run(
        &self,
        job: &Job,
        seed: u64,
        budget: &Budget,
    ) -> Result<(Outcome<Map>, Stats)> {
        let mut composer = Composer::new(&self.brief, &job.generator, seed, budget);
        let outcome = match composer.compose() {
            Ok(composed) => Outcome::Solved(self.map(job, composed)?),
            Err(Stop::Unsolvable(why)) => {
                Outcome::Unsolvable { reason: job.explain(&why), cell: Some(why.cell) }
            }
            Err(Stop::GaveUp(why)) => Outcome::GaveUp(why),
            Err(Stop::Refused(error)) => return Err(error),
            Err(Stop::Pinned(cell)) => {
                let cell = job.canvas.name(cell);
                return Err(Error::new(format!("the object that is pinned at {cell} would block the way, or break another control"))
                    .hint("try another", ["seed", "pin"]));
            }
            Err(Stop::NoRoom { words, placed, least }) => {
                return Err(Error::new(format!(
                    "there was room for {placed} of {}, not {least}",
                    quoted(words)
                ))
                .hint("change", ["at_least", "size"]));
            }
        };
        Ok((outcome, composer.stats))
    }

    /// Costs under which the solver makes just the terrain of a level.
    pub(crate) fn costs_of(&self, level: &Map) -> Costs {
        let row = |entry| {
            let own = self.style.tile_under(stack_of(entry));
            (0..self.style.tile_count() as u32)
                .map(|tile| f32::from(own.is_some_and(|own| own != tile)))
                .collect()
        };
        Costs::new(level.legend().iter().map(row).collect(), level.cells().to_vec()).sweeps(0)
    }

    /// The legend starts with the canvas's, so that the values of the rules index it too.
    fn map(&self, job: &Job, composed: Composition) -> Result<Map> {
        let Composition { mut stacks, mut walls } = composed;
        for (cell, stack, is_wall) in &self.kept {
            stacks[cell.index()].clone_from(stack);
            walls[cell.index()] = *is_wall;
        }
        let (canvas, stacks) = (&job.canvas, stacks.concat());
        let mut made = match &job.document {
            Some(document) => document.clone().into_map(
                canvas.size().layer(),
                &stacks,
                canvas.layout(),
                canvas.origin(),
            )?,
            None => canvas.with_stacks(canvas.size().layer(), &stacks)?,
        };
        if let (Some(layer), Some(document)) = (&self.style.collision_layer, made.document()) {
            for (cell, is_wall) in walls.iter_mut().enumerate() {
                *is_wall &= !made.entry(Cell::new(cell)).collides();
            }
            let mut document = document.clone();
            layer.add_to(&mut document, &made, &walls);
            made = document.into_map(made.size().layer(), &stacks, made.layout(), made.origin())?;
        }
        let mut legend = canvas.legend().to_vec();
        let mut unseen: std::collections::HashMap<&[u32], usize> =
            canvas.legend().iter().map(stack_of).zip(0..).collect();
        let mut indices = Vec::new();
        for entry in made.legend() {
            match unseen.remove(stack_of(entry)) {
                Some(index) => {
                    legend[index] = entry.clone();
                    indices.push(index as u32);
                }
                None => {
                    indices.push(legend.len() as u32);
                    legend.push(entry.clone());
                }
            }
        }
        let cells = made.cells().iter().map(|&entry| indices[entry as usize]).collect();
        let map = Map::new(made.size(), cells, legend)?
            .with_layout(made.layout())
            .with_origin(made.origin());
        Ok(match (made.document(), made.project()) {
            (Some(document), _) => map.with_document(document.clone()),
            (None, Some(project)) => {
                map.with_project(job.project.as_ref().unwrap_or(project).clone())
            }
            (None, None) => map,
        })
    }
}
