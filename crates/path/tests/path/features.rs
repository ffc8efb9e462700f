//! Behaviour that costs alone do not show.

use gridwise_grid::{Budget, Cancel, Cell, GaveUp, Grid, Hex, Rng, Size, Square, Stagger, Wrap};
use gridwise_path::Diagonal::{Never, NoWalls};
use gridwise_path::{Diagonal, Error, FieldQuery, Method, PathMap, Query, Search, Status, Unit};

use crate::{map, open, points};

fn noise(side: u32, walls: f64) -> PathMap {
    let mut rng = Rng::new(1);
    PathMap::from_open(&Grid::from_fn(Size::new(side, side).unwrap(), |_| !rng.chance(walls)))
}

fn queries(side: usize, count: usize) -> Vec<Query<'static>> {
    let mut rng = Rng::new(2);
    (0..count)
        .map(|_| Query::new(Cell::new(rng.index(side * side)), Cell::new(rng.index(side * side))))
        .collect()
}

#[test]
fn auto_follows_the_map_and_never_builds_an_index() {
    let mut map = open(8, 8, NoWalls);
    let method = |map: &PathMap| map.find_path((0, 0), (7, 3)).unwrap().method();
    assert_eq!((method(&map), map.index_bytes()), (Method::JumpPoint, None));
    map.set_cost((4, 4), 0.5).unwrap();
    assert_eq!(method(&map), Method::AStar);
    map.prepare();
    map.set_cost((2, 2), 3.0).unwrap();
    map.set_wall((3, 3), true).unwrap();
    assert_eq!(method(&map), Method::Index, "the index outlives costs and towers");
    map.set_cost((2, 2), 1.0).unwrap();
    map.set_wall((3, 3), false).unwrap();
    assert_eq!(method(&map), Method::Index);
    map.set_wall((3, 3), true).unwrap();
    map.prepare();
    map.set_wall((3, 3), false).unwrap();
    assert_eq!(method(&map), Method::Index, "and a wall that is pulled down");
    map.set_cost((4, 4), 1.0).unwrap();
    assert_eq!(method(&map), Method::JumpPoint);
}

#[test]
fn routes_over_open_ground_hug_the_straight_line() {
    for (rule, price) in [(Never, 1.5), (NoWalls, 1.0), (NoWalls, 1.5), (Diagonal::Always, 1.5)] {
        let mut map = open(30, 30, rule);
        map.set_diagonal_cost(price).unwrap();
        map.prepare();
        for method in [Method::Index, Method::JumpPoint, Method::AStar, Method::Dijkstra] {
            for (x, y) in [(24, 0), (24, 7), (5, 19), (20, 20), (-5, 13)] {
                let route = map.find(&Query::new((5, 5), (5 + x, 5 + y)).method(method)).unwrap();
                let aside = |&(px, py): &(i32, i32)| {
                    f64::from(((px - 5) * y - (py - 5) * x).abs()) / f64::from(x).hypot(y.into())
                };
                assert!(
                    points(&map, route.cells()).iter().all(|point| aside(point) < 0.75),
                    "{method} {rule} {x},{y}"
                );
            }
        }
    }
    let hexes = PathMap::new(Hex::new(Size::new(9, 21).unwrap(), Stagger::OddRows));
    let route = hexes.find_path((4, 0), (4, 20)).unwrap();
    assert!(points(&hexes, route.cells()).iter().all(|point| (3..=4).contains(&point.0)));
}

#[test]
fn waypoints_keep_both_ends_of_a_leap() {
    let mut map = PathMap::new(Square::four(Size::new(20, 1).unwrap()).wrapped(Wrap::X));
    map.add_portal((16, 0), (10, 0), 0.0).unwrap();
    let route = map.find_path((2, 0), (9, 0)).unwrap();
    map.set_wall((5, 0), true).unwrap();
    let round = map.find_path((2, 0), (8, 0)).unwrap();
    assert_eq!(route.cost(), Some(7.0));
    let expected = [2, 0, 19, 16, 10, 8].map(|x| (x, 0));
    assert_eq!(points(&map, round.waypoints()), expected);
    assert_eq!(points(&map, &map.smooth(round.cells(), &Unit::new()).unwrap()), expected);
}

#[test]
fn a_paused_search_shows_its_cells() {
    let map = open(5, 5, Never);
    let mut search = Search::new(Query::new((2, 2), (4, 4)).method(Method::BreadthFirst));
    assert_eq!((search.current(), search.open_cells().len()), (None, 0));
    assert_eq!(search.advance(&map, 1), Ok(None));
    assert_eq!(search.current(), map.cell((2, 2)).ok());
    assert_eq!(points(&map, &search.closed_cells()), [(2, 2)]);
    assert_eq!(points(&map, &search.open_cells()), [(2, 1), (1, 2), (3, 2), (2, 3)]);
    assert_eq!(search.advance(&map, 4), Ok(None));
    assert_eq!((search.closed_cells().len(), search.open_cells().len()), (5, 8));

    search.restart(Query::new((0, 0), (1, 0)));
    assert_eq!(search.closed_cells().len(), 0);
    assert_eq!(search.advance(&map, 9).unwrap().unwrap().cost(), Some(1.0));
    assert_eq!(points(&map, &search.closed_cells()), [(0, 0), (1, 0)], "jump points are shown too");
}

#[test]
fn a_cancelled_search_stops_at_its_next_slice() {
    let (map, token) = (open(50, 50, Never), Cancel::new());
    let mut search = Search::new(
        Query::new((0, 0), (49, 49)).method(Method::Dijkstra).budget(Budget::new().cancel(&token)),
    );
    assert_eq!(search.advance(&map, 10), Ok(None));
    token.cancel();
    let route = search.advance(&map, 10).unwrap().unwrap();
    assert_eq!((route.status(), route.expanded()), (Status::GaveUp(GaveUp::Cancelled), 10));
}

#[test]
fn greedy_can_be_wrong_and_says_so() {
    let route =
        map(".999./.....", Never).find(&Query::new((0, 0), (4, 0)).method(Method::Greedy)).unwrap();
    assert_eq!((route.cost(), route.method().is_optimal()), (Some(28.0), false));
    assert!(!Method::WeightedAStar(1.1).is_optimal() && Method::BreadthFirst.is_optimal());
}

#[test]
fn a_batch_does_not_depend_on_threads() {
    let (map, mut queries) = (noise(48, 0.3), queries(48, 200));
    queries.insert(7, Query::new((0, 0), (48, 0)));
    let one_by_one: Vec<_> = queries.iter().map(|query| map.find(query)).collect();
    assert!(matches!(one_by_one[7], Err(Error::OffMap { .. })));
    for threads in [1, 3] {
        assert_eq!(map.find_all(&queries, threads), one_by_one);
    }
}

#[test]
fn preparing_is_weighed_against_the_queries_and_can_give_up() {
    let mut map = noise(48, 0.2);
    assert!(!map.is_worth_preparing(&queries(48, 1)) && !map.is_worth_preparing(&queries(48, 100)));
    assert_eq!(map.prepare_within(&Budget::new().work(100)), Err(GaveUp::Work));
    assert_eq!(map.index_bytes(), None);
    assert!(map.is_worth_preparing(&queries(48, 50_000)));
}

#[test]
fn a_field_that_gives_up_keeps_what_it_knows() {
    let map = open(9, 1, Never);
    let field = map.field(&FieldQuery::toward([(0, 0)]).budget(Budget::new().work(3))).unwrap();
    assert_eq!(field.gave_up(), Some(GaveUp::Work));
    let known: Vec<_> = (0..99).filter_map(|index| field.cost(Cell::new(index))).collect();
    assert_eq!((known, field.cells().len()), (vec![0.0, 1.0, 2.0], 3));
}

#[test]
fn extreme_costs_stay_optimal() {
    for scale in [1e-300, 1e-9, 1e9, 1e99] {
        let costs = [1.0, 9.0, 1.0, 1.0, 1.0, 1.0].map(|cost| cost * scale);
        let mut map = PathMap::from_costs(Square::four(Size::new(3, 2).unwrap()), costs).unwrap();
        for _ in 0..2 {
            assert_eq!(map.find_path((0, 0), (2, 0)).unwrap().cells().len(), 5);
            map.prepare();
        }
    }
}
