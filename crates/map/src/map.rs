//! The one form that every map format is read into and written from.

use std::collections::{HashMap, HashSet};
use std::hash::Hash;
use std::sync::Arc;

use gridwise_grid::{AnyTopology, Cell, Grid, Point, Point3, Size3, Wrap};

use crate::cells::Cells;
use crate::ldtk::Project;
use crate::things::Things;
use crate::words::{listed, quoted};
use crate::{Document, Entry, Error, Layout, Place, Result, Thing};

/// A map: a legend of values, and an index into the legend for each cell.
///
/// Cells are numbered as its [`topology`](Self::topology) numbers them. Users' coordinates differ
/// from those by the [`origin`](Self::origin), so go through [`cell`](Self::cell) and
/// [`point`](Self::point).
#[derive(Clone, Debug, serde::Deserialize, serde::Serialize)]
#[serde(try_from = "crate::saving::SavedMap")]
pub struct Map {
    pub(crate) size: Size3,
    pub(crate) cells: Cells,
    pub(crate) legend: Vec<Entry>,
    pub(crate) layout: Layout,
    pub(crate) origin: Point,
    /// The rest of the Tiled file that it came from.
    document: Option<Arc<Document>>,
    /// The rest of the LDtk project that it came from.
    pub(crate) project: Option<Project>,
    pub(crate) things: Things,
}

impl Map {
    /// A square map, or a stack of them, whose `cells` index `legend` row by row and layer by layer.
    pub fn new(size: impl Into<Size3>, cells: Vec<u32>, legend: Vec<Entry>) -> Result<Self> {
        let size = size.into();
        if cells.len() != size.volume() {
            let (expected, found) = (size.volume(), cells.len());
            return Err(gridwise_grid::Error::WrongLength { expected, found }.into());
        }
        // Without an early exit, the first pass takes many cells at a time.
        let entries = u32::try_from(legend.len()).unwrap_or(u32::MAX);
        if cells.iter().fold(false, |is_past, &index| is_past | (index >= entries))
            && let Some(index) = cells.iter().find(|&&index| index >= entries)
        {
            return Err(Error::new(format!("the legend has no entry {index}")));
        }
        Ok(Self {
            size,
            cells: Cells::new(cells),
            legend,
            layout: Layout::Square,
            origin: Point::default(),
            document: None,
            project: None,
            things: Things::default(),
        })
    }

    /// A map of `values`, with an entry for each distinct one in the order of first appearance.
    pub fn from_values<V: Hash + Eq + Clone>(
        size: impl Into<Size3>,
        values: impl IntoIterator<Item = V>,
        mut entry_for: impl FnMut(&V) -> Entry,
    ) -> Result<Self> {
        let (mut legend, mut indices) = (Vec::new(), HashMap::new());
        let mut last: Option<(V, u32)> = None;
        let cells = values.into_iter().map(|value| match &last {
            // Maps are mostly runs, and a comparison is much cheaper than a hash.
            Some((same, index)) if *same == value => *index,
            _ => {
                let index = *indices.entry(value.clone()).or_insert_with(|| {
                    legend.push(entry_for(&value));
                    legend.len() as u32 - 1
                });
                last.insert((value, index)).1
            }
        });
        let cells = cells.collect();
        Self::new(size, cells, legend)
    }

    /// A new map with this one's legend, layout and tilesets, such as a level learned from it.
    pub fn with_cells(&self, size: impl Into<Size3>, cells: Vec<u32>) -> Result<Self> {
        let document = self.document.as_ref().map(|document| Arc::new(document.emptied()));
        let (layout, project) = (self.layout, self.project.as_ref().map(Project::emptied));
        Ok(Self { layout, document, project, ..Self::new(size, cells, self.legend.clone())? })
    }

    /// The same cells and layout alone, with another entry for each index.
    pub(crate) fn with_legend(&self, legend: Vec<Entry>) -> Self {
        let (origin, document, project, things) = Default::default();
        let Self { size, layout, .. } = *self;
        Self { size, cells: self.cells.clone(), legend, layout, origin, document, project, things }
    }

    /// The same cells, laid out otherwise.
    pub fn with_layout(self, layout: Layout) -> Self {
        Self { layout, ..self }
    }

    /// The same cells, with the top left one at `origin` in users' coordinates.
    pub fn with_origin(self, origin: Point) -> Self {
        Self { origin, ..self }
    }

    /// The same cells, with the rest of the editor's file that they came from.
    pub fn with_document(self, document: Document) -> Self {
        Self { document: Some(Arc::new(document)), ..self }
    }

    /// The rest of the editor's file that it came from.
    pub fn document(&self) -> Option<&Document> {
        self.document.as_deref()
    }

    /// The same cells, as a level of an LDtk project.
    pub fn with_project(self, project: Project) -> Self {
        Self { project: Some(project), ..self }
    }

    /// The LDtk project that it is a level of.
    pub fn project(&self) -> Option<&Project> {
        self.project.as_ref()
    }

    /// Whether it came from Tiled or LDtk, and so has a file that holds more than its cells.
    pub fn is_from_editor(&self) -> bool {
        self.document.is_some() || self.project.is_some()
    }

    /// The legend, to change.
    pub fn legend_mut(&mut self) -> &mut [Entry] {
        &mut self.legend
    }

    /// Adds an entry to the legend, and returns its index.
    pub fn add_entry(&mut self, entry: Entry) -> u32 {
        self.legend.push(entry);
        self.legend.len() as u32 - 1
    }

    /// Its width, height and number of layers.
    pub fn size(&self) -> Size3 {
        self.size
    }

    /// The shape of its cells. A stagger counts lines from the top left cell, wherever the origin.
    pub fn layout(&self) -> Layout {
        self.layout
    }

    /// Users' coordinates of the top left cell: `0,0`, except on an infinite Tiled map.
    pub fn origin(&self) -> Point {
        self.origin
    }

    /// The values that cells may hold. Some may not occur.
    pub fn legend(&self) -> &[Entry] {
        &self.legend
    }

    /// Each cell's index into the legend.
    pub fn cells(&self) -> &[u32] {
        &self.cells
    }

    /// The indices of each layer, from the lowest.
    pub fn layers(&self) -> impl Iterator<Item = Grid<u32>> {
        let size = self.size.layer();
        self.cells
            .chunks(size.area())
            .filter_map(move |cells| Grid::from_vec(size, cells.into()).ok())
    }

    /// What `cell` holds.
    pub fn entry(&self, cell: Cell) -> &Entry {
        &self.legend[self.cells[cell.index()] as usize]
    }

    /// How many cells hold each entry of the legend.
    pub fn counts(&self) -> Vec<usize> {
        self.cells.counts(self.legend.len())
    }

    /// The first entry with each value that occurs, and how many cells hold that value. Shapes,
    /// entities and flips give one value several entries.
    pub fn value_counts(&self) -> Vec<(&Entry, usize)> {
        let (mut values, mut places) = (Vec::new(), HashMap::new());
        for (entry, count) in self.legend.iter().zip(self.counts()).filter(|pair| pair.1 > 0) {
            let place = *places.entry(entry.value.to_string()).or_insert(values.len());
            values.resize(values.len().max(place + 1), (entry, 0));
            values[place].1 += count;
        }
        values
    }

    /// Its cells and their neighbours. `corners` says whether squares also meet at their corners.
    pub fn topology(&self, wrap: Wrap, corners: bool) -> Result<AnyTopology> {
        self.layout.topology(self.size, wrap, corners)
    }

    /// The cell at users' coordinates, or an error that gives the map's extent.
    pub fn cell(&self, point: impl Into<Point3>) -> Result<Cell> {
        let point = point.into();
        self.size.cell((point.flat() - self.origin).in_layer(point.z)).ok_or_else(|| {
            let [first, last] = [0, self.cells.len() - 1].map(|index| self.name(Cell::new(index)));
            let cause =
                format!("it is off the {} map, which runs from {first} to {last}", self.size);
            Error::new(cause).at(Place::Cell(point))
        })
    }

    /// Users' coordinates of `cell`.
    pub fn point(&self, cell: Cell) -> Point3 {
        let point = self.size.point(cell);
        (point.flat() + self.origin).in_layer(point.z)
    }

    /// `cell` as users write it: `X,Y`, or `X,Y,Z` if the map has layers.
    pub fn name(&self, cell: Cell) -> String {
        let point = self.point(cell);
        if self.size.depth() == 1 { point.flat().to_string() } else { point.to_string() }
    }

    /// The indices of the entries that `value` names, or an error that lists the map's values.
    pub fn select(&self, value: &str) -> Result<Vec<u32>> {
        let named = |value: &str| -> Vec<u32> {
            let named = (0..).zip(&self.legend).filter(|(_, entry)| entry.is_named(value));
            named.map(|(index, _)| index).collect()
        };
        let mut indices = named(value);
        if let Some(mark) = Thing::usual_mark(value).filter(|_| indices.is_empty()) {
            indices = named(&mark.to_string());
        }
        if indices.is_empty() {
            let (value, values) = (quoted(value), self.listed_values());
            return Err(Error::new(format!("no cell holds {value}: the values are {values}")));
        }
        Ok(indices)
    }

    /// The legend's values for a message, the commonest first.
    pub fn listed_values(&self) -> String {
        let mut entries: Vec<_> = self.counts().into_iter().zip(&self.legend).collect();
        entries.sort_by_key(|&(count, _)| std::cmp::Reverse(count));
        let (values, mut seen) = (entries.iter().map(|it| it.1.value.to_string()), HashSet::new());
        listed(values.filter(|value| seen.insert(value.clone())))
    }
}
