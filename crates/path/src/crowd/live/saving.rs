//! Saving and loading a crowd with serde: all that decides its next steps, down to paused searches.

use std::borrow::Cow;
use std::cmp::Reverse;

use gridwise_grid::{AnyTopology, Cell, Rng, Topology};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::Crowd;
use super::agent::{Agent, STEP, Task};
use super::guide::Guide;
use super::survey::Survey;
use crate::PathMap;
use crate::crowd::detours::Detours;
use crate::crowd::steps::{all_under, for_each_under};

const VERSION: u32 = 1;
/// No count of a running crowd gets so far, and none that starts below it overflows.
const MOST: u64 = 1 << 62;

#[derive(Deserialize, Serialize)]
#[serde(rename = "Crowd", deny_unknown_fields)]
struct Saved<'a> {
    version: u32,
    topology: Cow<'a, AnyTopology>,
    map_version: u64,
    map_digest: u64,
    effort: u32,
    tickets: u64,
    ticks: u64,
    rng: Rng,
    units: Cow<'a, [Agent]>,
    /// Those in use, by their numbers.
    guides: Vec<(u32, Guide)>,
    surveys: [Cow<'a, Survey>; 2],
}

impl<'a> Saved<'a> {
    fn of(crowd: &'a Crowd) -> Self {
        let used = (0..).zip(&crowd.guides.all).filter(|(_, guide)| guide.users > 0);
        let trimmed = |guide: &Guide| {
            let detours = if guide.is_plain { guide.detours.clone() } else { Detours::default() };
            Guide { detours, band: guide.band.clone(), ..*guide }
        };
        Self {
            version: VERSION,
            topology: Cow::Borrowed(crowd.floor.shape.topology()),
            map_version: crowd.floor.version,
            map_digest: crowd.floor.digest,
            effort: crowd.effort as u32,
            tickets: crowd.tickets,
            ticks: crowd.ticks,
            rng: crowd.rng.clone(),
            units: Cow::Borrowed(&crowd.agents),
            guides: used.map(|(id, guide)| (id, trimmed(guide))).collect(),
            surveys: [&crowd.urgent, &crowd.routine].map(Cow::Borrowed),
        }
    }

    fn build(self, most_cells: usize) -> Result<Crowd, String> {
        if self.version != VERSION {
            return Err(format!(
                "the crowd was saved in version {}, and only {VERSION} is known",
                self.version
            ));
        }
        let cells = self.topology.cell_count();
        if cells > most_cells {
            return Err(format!(
                "it is for a map of {cells} cells, and at most {most_cells} are taken"
            ));
        }
        let damaged = |part: String| format!("the saved crowd is damaged in {part}");
        if self.tickets.max(self.ticks).max(self.map_version) > MOST {
            return Err(damaged("its counts".into()));
        }
        let map = PathMap::new(self.topology.into_owned());
        let mut crowd = Crowd::new(&map);
        crowd.agents = self.units.into_owned();
        crowd.agents.iter().for_each(|_| crowd.guides.add());
        for (id, guide) in self.guides {
            crowd.restore_guide(id, guide).ok_or_else(|| damaged(format!("guide {id}")))?;
        }
        for unit in 0..crowd.agents.len() {
            crowd.restore_unit(&map, unit).ok_or_else(|| damaged(format!("unit {unit}")))?;
        }
        (0..crowd.agents.len()).for_each(|unit| crowd.hold_cells_left(unit));
        crowd.guides.free.retain(|&id| crowd.guides.all[id as usize].users == 0);
        let mut surveys = self.surveys.map(Cow::into_owned);
        for survey in &mut surveys {
            if !survey.suits(&crowd) {
                return Err(damaged("a search".into()));
            }
            survey.fit(&crowd.floor);
        }
        [crowd.urgent, crowd.routine] = surveys;
        crowd.admit();
        crowd.set_effort(self.effort);
        (crowd.floor.version, crowd.floor.digest) = (self.map_version, self.map_digest);
        (crowd.tickets, crowd.ticks, crowd.rng) = (self.tickets, self.ticks, self.rng);
        Ok(crowd)
    }
}

impl Crowd {
    /// Loads a crowd, unless its map had more than so many cells. A crowd takes memory for each, however
    /// short the save is, so use this for a save from a stranger.
    pub fn deserialize_within<'de, D: Deserializer<'de>>(
        deserializer: D,
        most_cells: usize,
    ) -> Result<Self, D::Error> {
        Saved::deserialize(deserializer)?.build(most_cells).map_err(de::Error::custom)
    }

    fn has_cell(&self, cell: Cell) -> bool {
        cell.index() < self.floor.shape.cell_count()
    }

    fn restore_guide(&mut self, id: u32, mut guide: Guide) -> Option<()> {
        let (blocks, band) = (self.floor.blocks(), &guide.band);
        let is_sound = self.has_cell(guide.goal)
            && self.has_cell(guide.source)
            && (!guide.is_plain || guide.size == 1 && guide.detours.suits(blocks))
            && band.blocks.is_sorted()
            && band.blocks.last().is_none_or(|&last| (last as usize) < blocks.count)
            && band.distances.len() == 64 * band.blocks.len();
        if !guide.is_plain {
            guide.detours = Detours::default();
        }
        guide.band.reserve(0);
        *self.guides.all.get_mut(id as usize).filter(|_| is_sound)? = guide;
        Some(())
    }

    fn restore_unit(&mut self, map: &PathMap, unit: usize) -> Option<()> {
        let agent = &self.agents[unit];
        let Agent { walker, cell, from, goal, task, guide, is_planted, .. } = *agent;
        walker.validate_on(map).ok()?;
        let is_sound =
            [cell, from, goal, agent.order.unwrap_or(cell)].iter().all(|&cell| self.has_cell(cell))
                && agent.progress < 2 * STEP
                && (1..=STEP).contains(&agent.pace)
                && (!is_planted || agent.is_home());
        if !is_sound {
            return None;
        } else if task == Task::Removed {
            self.agents[unit] = Agent { task, ..Agent::new(walker, cell) };
            self.free_numbers.push(Reverse(unit));
            return Some(());
        }
        let is_free =
            |place| all_under(&map.shape, walker.size, place, |cell| self.unit_at(cell).is_none());
        let is_unclaimed = |place| {
            all_under(&map.shape, walker.size, place, |cell| self.claims.get(cell).is_none())
        };
        if !is_free(cell)
            || !all_under(&map.shape, walker.size, from, |_| true)
            || task == Task::Rest && !is_unclaimed(goal)
        {
            return None;
        }
        if let Some(guide) = guide {
            self.guides.all.get(guide as usize).filter(|guide| guide.size == walker.size)?;
            self.give_guide(unit, guide);
        }
        if task == Task::Rest {
            for_each_under(&map.shape, walker.size, goal, |cell| self.claims.set(cell, unit));
        }
        self.occupy(unit);
        self.agents[unit].is_planted = false;
        self.set_planted(unit, is_planted);
        Some(())
    }
}

/// All but its map, which is saved apart.
impl Serialize for Crowd {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Saved::of(self).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Crowd {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::deserialize_within(deserializer, usize::MAX)
    }
}
