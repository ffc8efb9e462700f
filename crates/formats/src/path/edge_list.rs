//! Graphs as lists of edges.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use gridwise_grid::{Cell, Graph};
use gridwise_path::PathMap;

use super::edge_columns::{Columns, TOP, ends_under, is_arrow};
use crate::text::{self, listed, number, quoted};
use crate::{Error, Files, Labels, Message, Place, Result, files, table};

/// What a list of edges may leave unsaid.
#[derive(Clone, Debug, Default)]
pub struct EdgeOptions {
    /// Whether the first row is headings, where it could be an edge.
    pub labels: Option<Labels>,
    /// The heading of the costs, or `none` if every edge costs 1.
    pub cost_column: Option<String>,
    /// Whether every edge leads one way only, from its first node to its second.
    pub directed: bool,
}

/// A graph with named nodes, read from a line for each edge.
///
/// Fields are separated by commas, semicolons, tabs or spaces, and a row of headings such as
/// `source,target,weight` may say which is which.
///
/// ```
/// use gridwise_formats::path::{EdgeList, EdgeOptions};
///
/// let list = EdgeList::parse(
///     "# Both ways, at the cost 4, and at the default cost 1:
///      hall cellar 4
///      hall garden
///      ## One way, and a node without edges:
///      garden -> cellar 0.5
///      attic",
///     &EdgeOptions::default(),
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
    warning: Option<Message>,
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

impl EdgeList {
    /// Whether a file is a list of edges and not a map: it is named `.edges` or `.edgelist`, or is a
    /// table under the headings of one.
    pub fn is_in(files: &dyn Files, path: &Path) -> bool {
        match files::extension(path).as_str() {
            "edges" | "edgelist" => true,
            "csv" | "tsv" | "txt" => files
                .parse_text(path, |text| {
                    let top: Vec<_> = text::lines(text).map(|(_, line)| line).take(TOP).collect();
                    Ok(top
                        .iter()
                        .flat_map(|line| table::rows(&without_comments(line)))
                        .flatten()
                        .any(|row| ends_under(&row).is_some()))
                })
                .unwrap_or(false),
            _ => false,
        }
    }

    /// Reads decoded text.
    pub fn parse(text: &str, options: &EdgeOptions) -> Result<Self> {
        let text = without_comments(text);
        let columns = Columns::of(&text, options)?;
        let above = columns.headings.as_ref().map_or(0, |row| row.line);
        let mut list = Self::default();
        table::for_each_row(&text, |line, fields| {
            if line > above {
                list.add(line, fields, &columns).map_err(|error| error.at_line(line))?;
            }
            Ok(())
        })?;
        if list.names.is_empty() {
            return Err(Error::new("the list has no edges and no nodes"));
        }
        for edge in &mut list.edges {
            edge.one_way |= options.directed;
        }
        Ok(Self { warning: columns.warning, ..list })
    }

    /// Which column gave the costs, if it is not headed as costs, or another one has numbers too.
    pub fn warning(&self) -> Option<&Message> {
        self.warning.as_ref()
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

    fn add(&mut self, line: usize, row: &[&str], columns: &Columns) -> Result<()> {
        let mut fields = row.to_vec();
        let has_arrow = fields.get(1).is_some_and(|field| is_arrow(field));
        let one_way = has_arrow && fields.remove(1) == "->" || columns.is_one_way(&fields);
        if let (&[name], false) = (&fields[..], has_arrow) {
            return self.intern(name).map(drop);
        }
        let count = row.len();
        match &columns.headings {
            Some(headings) if fields.len() > headings.fields.len() => {
                let headings = listed(&headings.fields);
                let cause = format!("this line has {count} fields, under the headings {headings}");
                return Err(Error::new(cause));
            }
            None if fields.len() > 3 => {
                return Err(Error::new(format!(
                    "this line has {count} fields: write FROM TO COST, or FROM -> TO COST"
                )));
            }
            _ => {}
        }
        let [from, to] =
            [columns.from, columns.to].map(|column| self.intern(fields.get(column).unwrap_or(&"")));
        let cost = match columns.cost.and_then(|column| Some((column, *fields.get(column)?))) {
            // Under a heading, a missing cost is a slip.
            None if columns.cost.is_none() || columns.headings.is_none() => 1.0,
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

/// Comments are left blank, so every row keeps its line number.
fn without_comments(text: &str) -> String {
    let is_comment = |line: &str| line.trim_start().starts_with(['#', '`']);
    text.lines().flat_map(|line| [if is_comment(line) { "" } else { line }, "\n"]).collect()
}
