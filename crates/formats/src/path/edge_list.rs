//! Graphs as lists of edges.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use gridwise_grid::{Cell, Graph};
use gridwise_path::PathMap;

use crate::table::{self, Row};
use crate::text::{self, listed, number, quoted};
use crate::{Error, Place, Result, file};

/// The words that head each column, in the order in which a list without headings has them.
const HEADINGS: [&[&str]; 3] = [
    &["from", "source", "src", "start", "node1"],
    &["to", "target", "dst", "destination", "end", "node2"],
    &["cost", "weight", "length", "distance"],
];

/// The headings are in one of so many first rows.
const TOP: usize = 5;

/// A graph with named nodes, read from a line for each edge.
///
/// Fields are separated by commas, semicolons, tabs or spaces, and a row of headings such as
/// `source,target,weight` may say which is which.
///
/// ```
/// use gridwise_formats::path::EdgeList;
///
/// let list = EdgeList::parse(
///     "# Both ways, at the cost 4, and at the default cost 1:
///      hall cellar 4
///      hall garden
///      ## One way, and a node without edges:
///      garden -> cellar 0.5
///      attic",
/// )?;
/// let (house, hall, cellar) = (list.path_map()?, list.node("hall")?, list.node("cellar")?);
/// assert_eq!(house.find_path(hall, cellar)?.cost(), Some(1.5));
/// assert_eq!(house.find_path(cellar, hall)?.cost(), Some(4.0));
/// # Ok::<(), gridwise_formats::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct EdgeList {
    names: Vec<String>,
    nodes: HashMap<String, Cell>,
    edges: Vec<Link>,
}

/// An edge of a list.
#[derive(Clone, Copy, Debug)]
pub struct Link {
    /// Its first node.
    pub from: Cell,
    /// Its second node.
    pub to: Cell,
    /// What it costs.
    pub cost: f64,
    /// Whether it leads only from the first to the second.
    pub one_way: bool,
}

/// The graph of so many nodes with these edges, ready to be searched. One-way edges are portals.
pub fn graph_map(node_count: usize, edges: &[Link]) -> Result<PathMap> {
    let (mut graph, mut one_way) = (Graph::builder(node_count)?, BTreeMap::new());
    for &Link { from, to, cost, one_way: is_one_way } in edges {
        if is_one_way {
            one_way.entry((from, to)).and_modify(|least| *least = cost.min(*least)).or_insert(cost);
        } else {
            graph.edge(from, to, cost)?;
        }
    }
    let mut map = PathMap::new(graph.build());
    one_way.into_iter().try_for_each(|((from, to), cost)| map.add_portal(from, to, cost))?;
    Ok(map)
}

/// Which field of a row holds what.
#[derive(Clone, Copy)]
struct Columns {
    from: usize,
    to: usize,
    cost: Option<usize>,
    /// Whether an edge may leave out its cost. Under a heading, that is a slip.
    cost_is_optional: bool,
    /// The most fields in a row.
    count: usize,
}

impl EdgeList {
    /// Reads a file.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        file::parse_text(path.as_ref(), Self::parse)
    }

    /// Whether a file is a list of edges and not a map: it is named `.edges` or `.edgelist`, or is a
    /// table under the headings of one.
    pub fn is_in(path: &Path) -> bool {
        match file::extension(path).as_str() {
            "edges" | "edgelist" => true,
            "csv" | "tsv" | "txt" => file::parse_text(path, |text| {
                let top: Vec<_> = text::lines(text).map(|(_, line)| line).take(TOP).collect();
                Ok(top
                    .iter()
                    .flat_map(|line| table::rows(&without_comments(line)))
                    .flatten()
                    .any(|row| Columns::under(&row).is_some()))
            })
            .unwrap_or(false),
            _ => false,
        }
    }

    /// Reads decoded text.
    pub fn parse(text: &str) -> Result<Self> {
        let text = without_comments(text);
        let mut rows = Vec::new();
        table::for_each_row(&text, |line, fields| {
            rows.extend((rows.len() < TOP).then(|| Row::new(line, fields)));
            Ok(())
        })?;
        // A title may stand above the headings.
        let headings =
            rows.iter().enumerate().find_map(|(at, row)| Some((at + 1, Columns::under(row)?)));
        let (first, columns) = match headings {
            Some((first, columns)) if rows[..first - 1].iter().all(|row| !is_edge(row)) => {
                (first, columns)
            }
            _ => (0, Columns { from: 0, to: 1, cost: Some(2), cost_is_optional: true, count: 3 }),
        };
        let mut list = Self::default();
        let above = rows[..first].last().map_or(0, |row| row.line);
        table::for_each_row(&text, |line, fields| match line > above {
            true => list.add(line, fields, columns).map_err(|error| error.at_line(line)),
            false => Ok(()),
        })?;
        if list.names.is_empty() {
            Err(Error::new("the list has no edges and no nodes"))
        } else {
            Ok(list)
        }
    }

    /// The same list with every edge leading one way only, from its first node to its second.
    pub fn directed(mut self) -> Self {
        self.edges.iter_mut().for_each(|edge| edge.one_way = true);
        self
    }

    /// The nodes' names in the order of their ids, which is that of first mention.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// The node of this name, or an error that lists the nodes.
    pub fn node(&self, name: &str) -> Result<Cell> {
        let missing =
            || format!("there is no node {}: the nodes are {}", quoted(name), listed(&self.names));
        self.nodes.get(name).copied().ok_or_else(|| Error::new(missing()))
    }

    /// The edges, in the file's order.
    pub fn edges(&self) -> &[Link] {
        &self.edges
    }

    /// The graph, ready to be searched.
    pub fn path_map(&self) -> Result<PathMap> {
        graph_map(self.names.len(), &self.edges)
    }

    fn add(&mut self, line: usize, row: &[&str], columns: Columns) -> Result<()> {
        let mut fields = row.to_vec();
        let has_arrow = matches!(fields[..], [_, "->" | "--", ..]);
        let one_way = has_arrow && fields.remove(1) == "->";
        if let (&[name], false) = (&fields[..], has_arrow) {
            return self.intern(name).map(drop);
        }
        if fields.len() > columns.count {
            return Err(Error::new(format!(
                "this line has {} fields: write FROM TO COST, or FROM -> TO COST",
                row.len()
            )));
        }
        let [from, to] =
            [columns.from, columns.to].map(|column| self.intern(fields.get(column).unwrap_or(&"")));
        let cost = match columns.cost.and_then(|column| Some((column, *fields.get(column)?))) {
            None if columns.cost_is_optional => 1.0,
            None => return Err(Error::new("this edge has no cost")),
            Some((column, text)) => {
                number(text).filter(|cost| (0.0..=1e100).contains(cost)).ok_or_else(|| {
                    let cause =
                        format!("{} is not a cost: write a number from 0 to 1e100", quoted(text));
                    Error::new(cause).at(Place::Column(line, column + 1 + usize::from(has_arrow)))
                })?
            }
        };
        self.edges.push(Link { from: from?, to: to?, cost, one_way });
        Ok(())
    }

    fn intern(&mut self, name: &str) -> Result<Cell> {
        if name.is_empty() {
            return Err(Error::new("this edge lacks one of its nodes"));
        }
        if name.contains("->") || name.contains("<-") {
            return Err(Error::new(format!(
                "{} is not a node: write FROM -> TO, with the arrow as a field of its own",
                quoted(name)
            )));
        }
        if !self.nodes.contains_key(name) {
            self.nodes.insert(name.to_owned(), Cell::new(self.names.len()));
            self.names.push(name.to_owned());
        }
        Ok(self.nodes[name])
    }
}

impl Columns {
    fn under(row: &Row) -> Option<Self> {
        let [from, to, cost] = HEADINGS.map(|words| {
            row.fields.iter().position(|field| words.contains(&field.to_lowercase().as_str()))
        });
        // `start end 3` is an edge.
        let is_heading = row.fields.iter().all(|field| number(field).is_none());
        let unnamed_cost = (row.fields.len() == 3 && from? + to? == 1).then_some(2);
        is_heading.then_some(Self {
            from: from?,
            to: to?,
            cost: cost.or(unnamed_cost),
            cost_is_optional: cost.or(unnamed_cost).is_none(),
            count: row.fields.len(),
        })
    }
}

fn is_edge(row: &Row) -> bool {
    matches!(&row.fields[..], [_, _, .., cost] if row.fields.len() <= 4 && number(cost).is_some())
}

/// Comments are left blank, so every row keeps its line number.
fn without_comments(text: &str) -> String {
    let is_comment = |line: &str| line.trim_start().starts_with(['#', '`']);
    text.lines().flat_map(|line| [if is_comment(line) { "" } else { line }, "\n"]).collect()
}
