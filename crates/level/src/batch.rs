//! The `samples.xml` of the original WaveFunctionCollapse: a list of things to generate.

use std::path::{Path, PathBuf};

use gridwise_formats::Files;
use gridwise_formats::xml::{self, Node, fault, optional};
use gridwise_grid::{Size, Wrap};
use gridwise_map::words::quoted;
use gridwise_map::{Error, Result};
use gridwise_wfc::Order;

use crate::tileset_xml::flag;
use crate::{Job, LoadOptions, Request, Source, Zone};

/// One entry of a `samples.xml`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct BatchEntry {
    /// The name of its sample or tileset.
    pub name: String,
    /// Whether it learns overlapping patterns from a sample, rather than reading a tileset.
    pub is_overlapping: bool,
    /// The file of that sample or tileset.
    pub path: PathBuf,
    /// How to read the file.
    pub options: LoadOptions,
    /// The size of an output, in pixels or tiles.
    pub size: Size,
    /// The axes on which an output wraps.
    pub wrap: Wrap,
    /// The order in which cells are decided.
    pub order: Order,
    /// The pattern that lies along the bottom. A negative number counts back from the last, at -1.
    pub ground: Option<i64>,
    /// The most choices to make, after which the output is left unfinished.
    pub limit: Option<u64>,
    /// How many outputs to make.
    pub count: usize,
    /// The seed of the first output.
    pub seed: Option<u64>,
    /// Whether cells of an unfinished output that may still hold anything are black.
    pub has_black_background: bool,
    /// Whether an output is also written as text.
    pub has_text_output: bool,
    /// Warnings for the user about how it was read.
    pub notes: Vec<String>,
}

impl BatchEntry {
    /// The entries of a file, in order. A fault in one does not spoil the others.
    pub fn load_all(files: &dyn Files, path: &Path) -> Result<Vec<Result<Self>>> {
        files.parse_text(path, |text| {
            let document = xml::parse(text, "samples")?;
            let is_entry =
                |node: &Node| matches!(node.tag_name().name(), "overlapping" | "simpletiled");
            let nodes = document.root_element().children().filter(is_entry);
            let entries: Vec<_> = nodes
                .map(|node| Self::read(files, node, path).map_err(|error| error.in_file(path)))
                .collect();
            match entries.is_empty() {
                true => Err(fault(
                    document.root_element(),
                    "there is no <overlapping> or <simpletiled> entry",
                )),
                false => Ok(entries),
            }
        })
    }

    /// Loads its sample or tileset.
    pub fn source(&self, files: &dyn Files) -> Result<Source> {
        Source::load_with(files, &self.path, &self.options)
    }

    /// Prepares an output from its [`source`](Self::source).
    pub fn job(&self, source: &Source) -> Result<Job> {
        let mut request =
            Request { wrap: self.wrap, order: self.order, ..Request::of_size(self.size) };
        request.controls.ground = self.ground.is_some() && !self.wrap.y;
        let mut job = source.job(&request)?;
        if let Some(tile) = self.ground_tile(source.rules().tile_count()).filter(|_| self.wrap.y) {
            let row = Zone::Bottom.cells(self.size.into(), self.wrap);
            job.generator = job.generator.ground_tile(row, tile);
        }
        Ok(job)
    }

    /// The number of the ground's pattern, among `count`.
    pub fn ground_tile(&self, count: usize) -> Option<usize> {
        self.ground.map(|number| number.rem_euclid(count as i64) as usize)
    }

    fn read(files: &dyn Files, node: Node, list: &Path) -> Result<Self> {
        let is_overlapping = node.has_tag_name("overlapping");
        let name: String = xml::required(node, "name")?;
        let side = optional(node, "size")?.unwrap_or(if is_overlapping { 48 } else { 24 });
        let [width, height] = [optional(node, "width")?, optional(node, "height")?];
        let size = Size::new(width.unwrap_or(side), height.unwrap_or(side));
        let is_set = |name| Ok::<_, Error>(flag(node, name)?.unwrap_or(false));
        // A negative number stands for none.
        let natural =
            |name| Ok::<_, Error>(optional::<i64>(node, name)?.and_then(|n| n.try_into().ok()));
        let mut notes = Vec::new();
        Ok(Self {
            path: source_path(files, list, &name, is_overlapping),
            options: options(node, is_overlapping)?,
            size: size.map_err(|error| fault(node, error))?,
            wrap: wrap(is_set("periodic")?),
            order: order(node, &mut notes),
            ground: if is_overlapping { ground(node)? } else { None },
            limit: natural("limit")?,
            count: optional(node, "screenshots")?.unwrap_or(2),
            seed: natural("seed")?,
            has_black_background: !is_overlapping && is_set("blackBackground")?,
            has_text_output: !is_overlapping && is_set("textOutput")?,
            name,
            is_overlapping,
            notes,
        })
    }
}

fn options(node: Node, is_overlapping: bool) -> Result<LoadOptions> {
    if !is_overlapping {
        return Ok(LoadOptions { subset: optional(node, "subset")?, ..LoadOptions::default() });
    }
    Ok(LoadOptions {
        pattern: optional(node, "N")?,
        symmetry: optional(node, "symmetry")?,
        wrap_input: flag(node, "periodicInput")?.map(wrap),
        ..LoadOptions::default()
    })
}

/// `True` stands for the last pattern. Older lists give the pattern's number, or 0 for none.
fn ground(node: Node) -> Result<Option<i64>> {
    let number = node.attribute("ground").and_then(|text| text.trim().parse().ok());
    Ok(flag(node, "ground")?.unwrap_or(false).then_some(number.unwrap_or(-1)))
}

fn wrap(is_periodic: bool) -> Wrap {
    if is_periodic { Wrap::XY } else { Wrap::NONE }
}

fn order(node: Node, notes: &mut Vec<String>) -> Order {
    let name = node.attribute("heuristic").unwrap_or("Entropy");
    match name.trim().to_ascii_lowercase().as_str() {
        "entropy" => Order::Entropy,
        "mrv" => Order::Fewest,
        "scanline" => Order::Scanline,
        _ => {
            notes
                .push(format!("the heuristic {} is unknown, and is read as Entropy", quoted(name)));
            Order::Entropy
        }
    }
}

fn source_path(files: &dyn Files, list: &Path, name: &str, is_overlapping: bool) -> PathBuf {
    let beside = |relative: String| list.with_file_name("").join(relative);
    if is_overlapping {
        return beside(format!("samples/{name}.png"));
    }
    let (usual, old) =
        (beside(format!("tilesets/{name}.xml")), beside(format!("samples/{name}/data.xml")));
    if files.has_file(&old) && !files.has_file(&usual) { old } else { usual }
}
