use std::fmt;
use std::str::FromStr;

use crate::Error;

/// How to search. A method that cannot honour the map or the query is refused with
/// [`Error::Unsuited`]; it never returns a worse path in silence.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Method {
    /// The fastest optimal method that needs no waiting. It uses an index, but never builds one.
    #[default]
    Auto,
    /// The index that [`PathMap::prepare`](crate::PathMap::prepare) built.
    Index,
    /// Jump point search, for unwrapped squares that all cost the same. Written `jps`.
    JumpPoint,
    /// A*, for any map and any query.
    AStar,
    /// Outward by cost, blind to where the goal lies.
    Dijkstra,
    /// Outward by number of steps, for maps on which every step costs the same. Written `bfs`.
    BreadthFirst,
    /// Always toward the goal, whatever that costs. Not optimal.
    Greedy,
    /// A* with its estimate multiplied by a weight of 1 or more. Not optimal: the route costs at
    /// most the weight times the best. Written `weighted:1.5`.
    WeightedAStar(f64),
}

const NAMES: [(&str, Method); 8] = [
    ("auto", Method::Auto),
    ("index", Method::Index),
    ("jps", Method::JumpPoint),
    ("astar", Method::AStar),
    ("dijkstra", Method::Dijkstra),
    ("bfs", Method::BreadthFirst),
    ("greedy", Method::Greedy),
    ("weighted", Method::WeightedAStar(1.5)),
];

impl Method {
    /// Whether the method always finds a cheapest route.
    pub const fn is_optimal(self) -> bool {
        !matches!(self, Self::Greedy | Self::WeightedAStar(_))
    }
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::WeightedAStar(weight) => f.pad(&format!("weighted:{weight}")),
            _ => {
                f.pad(NAMES.iter().find(|(_, method)| method == self).map_or("", |(name, _)| name))
            }
        }
    }
}

impl FromStr for Method {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let word = text.trim().to_ascii_lowercase();
        let method = match word.strip_prefix("weighted:") {
            Some(weight) => weight.parse().ok().map(Self::WeightedAStar),
            None => NAMES.iter().find(|(name, _)| *name == word).map(|&(_, method)| method),
        };
        method.ok_or_else(|| Error::Syntax {
            text: text.to_owned(),
            expected: "a method: write auto, index, jps, astar, dijkstra, bfs, greedy or weighted:1.5",
        })
    }
}
