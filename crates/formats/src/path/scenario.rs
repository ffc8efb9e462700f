//! The `.scen` files of the Moving AI benchmarks: queries with their optimal lengths.

use std::path::{Path, PathBuf};

use gridwise_grid::{Point, Size};

use crate::text::{number, quoted};
use crate::{Error, Files, Map, Place, Result, files, table};

/// Queries on one map, for diagonal steps that cut no corners.
///
/// ```
/// use gridwise_formats::path::Scenario;
///
/// let scenario = Scenario::parse("version 1\n0 maps/arena.map 49 49 1 11 2 12 1.41421\n")?;
/// assert!(scenario.trials()[0].accepts(Some(std::f64::consts::SQRT_2)));
/// # Ok::<(), gridwise_formats::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Scenario {
    map_name: String,
    size: Size,
    trials: Vec<Trial>,
}

/// One query of a scenario.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Trial {
    /// Its line in the file.
    pub line: usize,
    /// Where the route starts.
    pub start: Point,
    /// Where it ends.
    pub goal: Point,
    /// The optimal length, as the file gives it.
    pub length: f64,
}

impl Trial {
    /// Some files round their lengths to two decimals.
    pub const TOLERANCE: f64 = 0.0051;

    /// Whether a route's cost is the optimal length.
    pub fn accepts(&self, cost: Option<f64>) -> bool {
        cost.is_some_and(|cost| (cost - self.length).abs() <= Self::TOLERANCE)
    }
}

impl Scenario {
    /// Reads decoded text. A title, the version and headings may stand above the queries, and
    /// those may be numbered.
    pub fn parse(text: &str) -> Result<Self> {
        let (mut scenario, mut label) = (None::<Self>, None);
        table::for_each_row(text, |line, fields| {
            if scenario.is_none() && is_preamble(fields) {
                return check_version(fields).map_err(|error| error.at_line(line));
            }
            let labels = usize::from(is_labelled(fields, &mut label, scenario.is_none()));
            let (map_name, size, trial) = query(line, fields, labels)?;
            let first = scenario.get_or_insert_with(|| Self {
                map_name: map_name.to_owned(),
                size,
                trials: Vec::new(),
            });
            if (first.map_name.as_str(), first.size) != (map_name, size) {
                let (this, that) = (quoted(map_name), quoted(&first.map_name));
                let cause = format!(
                    "this query is for {this} of {size}, but the first is for {that} of {}",
                    first.size
                );
                return Err(Error::new(cause).at_line(line));
            }
            first.trials.push(trial);
            Ok(())
        })?;
        scenario.ok_or_else(|| {
            Error::new(format!("it has no queries: {FIELDS}")).at_line(text.lines().count())
        })
    }

    /// The queries, in the file's order.
    pub fn trials(&self) -> &[Trial] {
        &self.trials
    }

    /// The map of the scenario that was read from `path`: the file beside it that has its name less
    /// `.scen`, or else the name that the queries give.
    pub fn find_map(&self, files: &dyn Files, path: &Path) -> Result<PathBuf> {
        let name = self.map_name.rsplit(['/', '\\']).next().unwrap_or_default();
        let (stem, named) = (path.with_extension(""), path.with_file_name(name));
        let by_stem =
            if files::extension(&stem) == "map" { stem } else { path.with_extension("map") };
        [by_stem, named].into_iter().find(|map| files.has_file(map) && map != path).ok_or_else(
            || {
                let error = Error::new(format!("its map {} is not beside it", quoted(name)));
                error.hint("name the map with", ["map"]).in_file(path)
            },
        )
    }

    /// Checks that the queries are for a map of this size.
    pub fn check_map(&self, map: &Map) -> Result<()> {
        if map.size() == self.size.into() {
            return Ok(());
        }
        let cause =
            format!("the queries are for a {} map, but the map is {}", self.size, map.size());
        Err(Error::new(cause).at_line(self.trials[0].line))
    }
}

const FIELDS: &str = "a query is a bucket, a map's name, its width and height, a start's x and y, a goal's x and y, and a length";

/// Whether the row is a title, the version, or the columns' names or numbers.
fn is_preamble(fields: &[&str]) -> bool {
    let numbers: Vec<_> = fields.iter().filter_map(|field| number(field)).collect();
    let counts_columns = numbers.len() >= 9 && numbers.is_sorted_by(|a, b| a + 1.0 == *b);
    counts_columns || numbers.len() <= 3 && number(fields[0]).is_none()
}

/// Whether the row has a field too many that counts on from the `last` row's, or is blank.
fn is_labelled(fields: &[&str], last: &mut Option<f64>, is_first: bool) -> bool {
    let label = number(fields[0]);
    let follows = is_first || label == last.map(|last| last + 1.0);
    *last = label;
    fields.len() == 10 && follows && number(fields[1]).is_some()
}

fn check_version(fields: &[&str]) -> Result<()> {
    match fields.join(" ").to_lowercase().strip_prefix("version ") {
        Some(version) if number(version) != Some(1.0) => {
            Err(Error::new(format!("only version 1 is known, not {}", quoted(version))))
        }
        _ => Ok(()),
    }
}

/// The map's name and size, and the query, after so many fields of `labels`.
fn query<'a>(line: usize, fields: &[&'a str], labels: usize) -> Result<(&'a str, Size, Trial)> {
    let fields = &fields[labels..];
    if fields.len() != 9 {
        return Err(Error::new(format!("this line has {} fields, not 9: {FIELDS}", fields.len()))
            .at_line(line));
    }
    let field = |column: usize, wanted: &str, fits: &dyn Fn(f64) -> bool| {
        number(fields[column]).filter(|&value| fits(value)).ok_or_else(|| {
            Error::new(format!("{} is not {wanted}", quoted(fields[column])))
                .at(Place::Column(line, labels + column + 1))
        })
    };
    let whole = |column| {
        field(column, "a whole number from 0", &|value| f64::from((value as i32).max(0)) == value)
            .map(|value| value as i32)
    };
    let size = Size::new(whole(2)? as u32, whole(3)? as u32)
        .map_err(|error| Error::from(error).at_line(line))?;
    let (start, goal) = (Point::new(whole(4)?, whole(5)?), Point::new(whole(6)?, whole(7)?));
    if let Some(point) = [start, goal].into_iter().find(|&point| !size.contains(point)) {
        return Err(Error::new(format!("{point} is off the {size} map")).at_line(line));
    }
    let length = field(8, "a length", &|value| (0.0..f64::INFINITY).contains(&value))?;
    Ok((fields[1], size, Trial { line, start, goal, length }))
}
