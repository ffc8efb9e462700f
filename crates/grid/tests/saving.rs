//! What is saved with serde comes back, and what is damaged is refused.
#![cfg(feature = "serde")]

use std::fmt::Debug;

use gridwise_grid::*;
use serde::Serialize;
use serde::de::DeserializeOwned;

fn comes_back<T: Serialize + DeserializeOwned + PartialEq + Debug>(value: T) {
    assert_eq!(serde_json::from_str::<T>(&serde_json::to_string(&value).unwrap()).unwrap(), value);
    assert_eq!(rmp_serde::from_slice::<T>(&rmp_serde::to_vec(&value).unwrap()).unwrap(), value);
}

fn refusal<T: DeserializeOwned + Debug>(json: &str) -> String {
    serde_json::from_str::<T>(json).unwrap_err().to_string()
}

#[test]
fn values_come_back_from_text_and_from_bytes() {
    let size = Size::new(4, 2).unwrap();
    comes_back((Point::new(-1, 2), Point3::new(1, 2, 3), size, Size3::new(2, 3, 4).unwrap()));
    comes_back(Grid::from_fn(size, |at| at.x * at.y));
    let mut rng = Rng::new(5);
    rng.next_u64();
    comes_back(rng);

    let mut graph = Graph::builder(3).unwrap();
    let up = graph.direction("up", "down").unwrap();
    graph.labelled_edge(Cell::new(2), Cell::new(0), up, 1.5).unwrap();
    graph.edge(Cell::new(1), Cell::new(1), 0.0).unwrap();
    graph.edge(Cell::new(0), Cell::new(2), 4.0).unwrap();
    comes_back::<Vec<AnyTopology>>(vec![
        Square::eight(size).wrapped(Wrap::X).into(),
        Hex::new(size, Stagger::EvenColumns).wrapped(Wrap::XY).unwrap().into(),
        Diamond::eight(size, Stagger::OddRows).into(),
        Cube::new(size.into()).into(),
        graph.build().into(),
    ]);
}

#[test]
fn points_and_sizes_may_be_spelled() {
    let read: (Point, Point3, Size3) = serde_json::from_str(r#"["3,4", [1, 2], "5x6"]"#).unwrap();
    assert_eq!(read, (Point::new(3, 4), Point3::new(1, 2, 0), Size3::new(5, 6, 1).unwrap()));
}

#[test]
fn what_a_constructor_refuses_is_not_loaded() {
    assert!(refusal::<Size>("[0, 3]").contains("at least one cell"));
    assert!(refusal::<Point>("[1, 2, 3]").contains("invalid length 3"));
    assert!(refusal::<Grid<u8>>(r#"{"size": [2, 2], "values": [1]}"#).contains("for 4 cells"));
    let hex = r#"{"size": [3, 3], "stagger": "odd-rows", "wrap": "y"}"#;
    assert!(refusal::<Hex>(hex).contains("cannot wrap"));
    let graph = r#"{"nodes": 1, "directions": [], "edges": [[0, 1, 0, 1.0]]}"#;
    assert!(refusal::<Graph>(graph).contains("no node 1"));
}

#[cfg(feature = "glam")]
#[test]
fn tuples_and_vectors_are_points() {
    let grid = Grid::from_rows(["ab", "cd"].map(str::chars)).unwrap();
    assert_eq!([grid[(1, 0)], grid[glam::ivec2(0, 1)], grid[glam::uvec2(1, 1)]], ['b', 'c', 'd']);
    assert_eq!(grid.get(glam::uvec2(u32::MAX, 0)), None);
}
