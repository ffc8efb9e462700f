//! The words that a shell offers for a flag whose type parses itself.
//!
//! The type stays the judge, with its own message, and may take more: any letter case, or
//! `weighted:` with any weight.

pub(crate) use gridwise_api::words::*;
use gridwise_path::{Diagonal, Method};

pub(crate) fn diagonals() -> Words<Diagonal> {
    Words::new("never no-walls one-wall always".split(' '))
}

pub(crate) fn algorithms() -> Words<Method> {
    Words::new("auto index jps astar dijkstra bfs greedy weighted:1.5".split(' '))
}
