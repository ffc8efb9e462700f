//! Bad input gets an error that says what is wrong.

use gridwise_grid::{Cell, Graph, Hex, Size, Square, Stagger, Wrap};
use gridwise_path::Diagonal::{Never, NoWalls};
use gridwise_path::{Diagonal, Error, FieldQuery, Method, PathMap, Query, Unit};

use crate::open;

#[track_caller]
fn refused<T: std::fmt::Debug>(result: Result<T, Error>, words: &str) {
    let message = result.unwrap_err().to_string();
    assert!(message.contains(words), "`{words}` is not in: {message}");
}

#[test]
fn places_off_the_map() {
    let mut map = PathMap::new(Square::four(Size::new(4, 3).unwrap()).wrapped(Wrap::XY));
    refused(map.find_path((4, 0), (0, 0)), "4,0 is off the map, which has 4x3 cells");
    refused(map.find_path((0, 0), (0, 0, 1)), "0,0,1 is off");
    refused(map.find_path((0, 0), (i32::MIN, i32::MAX)), "is off");
    refused(map.check(&[Cell::new(12)], &Unit::new()), "cell 12 is off");
    refused(map.set_wall((-1, 0), true), "-1,0 is off");
    refused(map.field(&FieldQuery::toward([(0, 3)])), "0,3 is off");
    refused(map.find(&Query::between([(0, 0)], [(0, 0); 0])), "no goals");
}

#[test]
fn costs_out_of_range() {
    let (mut map, query) = (open(3, 3, NoWalls), Query::new((0, 0), (2, 2)));
    for bad in [-1.0, f64::NAN, f64::NEG_INFINITY, 1e200] {
        refused(map.set_cost((1, 2), bad), "not a valid cost for 1,2");
        refused(PathMap::from_costs(Square::four(Size::new(2, 1).unwrap()), [1.0, bad]), "for 1,0");
        refused(map.add_portal((0, 0), (1, 1), bad), "portal cost");
        refused(map.set_diagonal_cost(bad), "diagonal cost");
        refused(map.find(&query.clone().unit(&Unit::new().turn_cost(bad))), "turn cost");
        refused(map.find(&query.clone().method(Method::WeightedAStar(bad))), "weight");
        refused(map.field(&FieldQuery::outward([(0, 0)]).range(bad)), "range");
        refused(
            map.find(&query.clone().unit(&Unit::new().edge_cost(bad, |_| None))),
            "least edge cost",
        );
        refused(
            map.find(&query.clone().unit(&Unit::new().edge_cost(0.0, move |_| Some(bad)))),
            "the step from 0,0 to 1,0",
        );
    }
    refused(map.set_cost((0, 0), 0.0), "above 0");
    refused(map.find(&query.clone().unit(&Unit::new().size(0))), "unit size");
    refused(map.find(&query.unit(&Unit::new().edge_cost(2.0, |_| Some(1.5)))), "priced at 1.5");
    refused(
        PathMap::from_costs(Square::four(Size::new(2, 1).unwrap()), [1.0]),
        "1 costs were given for 2 cells",
    );
}

#[test]
fn methods_that_cannot_honour_the_options() {
    let (mut map, query) = (open(3, 3, NoWalls), Query::new((0, 0), (2, 2)));
    refused(map.find(&query.clone().method(Method::Index)), "no index");
    refused(map.find(&query.clone().method(Method::BreadthFirst)), "diagonal steps");
    map.prepare();
    for method in [Method::JumpPoint, Method::Index] {
        let with = |unit: Unit<'static>| map.find(&query.clone().method(method).unit(&unit));
        refused(with(Unit::new().size(2)), "larger than one cell");
        refused(with(Unit::new().turn_cost(1.0)), "a turn cost");
        refused(with(Unit::new().edge_cost(1.0, |step| Some(step.cost))), "an edge cost");
        refused(map.find(&Query::until([(0, 0)], |_| true).method(method)), "a test");
    }
    map.add_portal((0, 0), (2, 2), 0.0).unwrap();
    refused(map.find(&query.clone().method(Method::Index)), "an edit has dropped it");
    refused(map.find(&query.method(Method::JumpPoint)), "portals");
}

#[test]
fn options_that_a_topology_lacks() {
    let mut hexes = PathMap::new(Hex::new(Size::new(3, 3).unwrap(), Stagger::OddRows));
    refused(hexes.set_diagonal(NoWalls), "needs a map of squares");
    refused(open(3, 3, NoWalls).set_side((0, 0), Square::SOUTHEAST, true), "not a corner");
    assert_eq!(hexes.set_diagonal(Never), Ok(()));

    let (graph, node) = (PathMap::new(Graph::builder(1).unwrap().build()), Cell::new(0));
    refused(graph.find_path((0, 0), node), "no coordinates");
    refused(graph.find(&Query::new(node, node).closest(true)), "the closest cell");
    refused(graph.find(&Query::new(node, node).unit(&Unit::new().turn_cost(1.0))), "not a graph");
    refused(graph.line_of_sight(node, node), "not a graph");
}

#[test]
fn names_are_read_back() {
    for method in
        [Method::Auto, Method::JumpPoint, Method::BreadthFirst, Method::WeightedAStar(2.5)]
    {
        assert_eq!(method.to_string().parse(), Ok(method));
    }
    Diagonal::ALL.into_iter().for_each(|rule| assert_eq!(rule.to_string().parse(), Ok(rule)));
    refused("fastest".parse::<Method>(), "write auto");
    refused("maybe".parse::<Diagonal>(), "write never");
}
