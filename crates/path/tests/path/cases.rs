//! Small inputs that other pathfinders have got wrong.

use gridwise_grid::{Budget, Diamond, GaveUp, Size, Stagger};
use gridwise_path::Diagonal::{Always, Never, NoWalls, OneWall};
use gridwise_path::{Check, Error, FieldQuery, Method, PathMap, Query, Status, Unit};

use crate::{cost, map, open, points};

#[test]
fn an_open_row_is_walked_straight() {
    let map = open(10, 10, NoWalls);
    let route = map.find_path((0, 0), (7, 0)).unwrap();
    assert_eq!(points(&map, route.cells()), (0..8).map(|x| (x, 0)).collect::<Vec<_>>());
    assert_eq!((route.cost(), points(&map, route.waypoints())), (Some(7.0), vec![(0, 0), (7, 0)]));
}

#[test]
#[allow(clippy::approx_constant, reason = "costs are compared to three decimals")]
fn each_diagonal_rule_at_a_corner() {
    let costs = |rows| {
        [Always, OneWall, NoWalls, Never]
            .map(|rule| cost(&map(rows, rule).find_path((0, 1), (1, 0)).unwrap()))
    };
    assert_eq!(costs("#./.."), [1.414, 1.414, 2.0, 2.0].map(Some));
    assert_eq!(costs("#./.#"), [Some(1.414), None, None, None]);
}

#[test]
fn jump_point_search_never_drops_weights() {
    let (map, query) = (map("1211/1111", Never), Query::new((0, 0), (3, 0)));
    assert_eq!(map.find(&query).unwrap().cost(), Some(4.0));
    let refusal = Error::Unsuited { method: Method::JumpPoint, what: "cells of different costs" };
    assert_eq!(map.find(&query.method(Method::JumpPoint)), Err(refusal));
}

#[test]
fn the_closest_cell_is_marked_partial() {
    let map = map("..#.", NoWalls);
    let route = map.find(&Query::new((0, 0), (3, 0)).closest(true)).unwrap();
    assert_eq!(
        (route.status(), points(&map, route.cells())),
        (Status::Partial, vec![(0, 0), (1, 0)])
    );
}

#[test]
fn among_equally_close_cells_the_cheapest_wins() {
    let map = map("...../...../..#../...../.....", Never);
    let route = map.find(&Query::new((2, 4), (2, 2)).closest(true)).unwrap();
    assert_eq!((route.cost(), points(&map, route.cells())), (Some(1.0), vec![(2, 4), (2, 3)]));
}

#[test]
fn a_walled_in_goal_floods_nothing_and_is_not_a_spent_budget() {
    let mut map = open(1024, 1024, NoWalls);
    let query = Query::new((0, 0), (700, 500)).method(Method::AStar).budget(Budget::new().work(50));
    let route = map.find(&query).unwrap();
    assert_eq!(
        (route.status(), route.expanded(), route.cost()),
        (Status::GaveUp(GaveUp::Work), 50, None)
    );
    for (x, y) in (0..9).filter(|&at| at != 4).map(|at| (699 + at % 3, 499 + at / 3)) {
        map.set_wall((x, y), true).unwrap();
    }
    for _ in 0..3 {
        let route = map.find(&query).unwrap();
        assert_eq!((route.status(), route.expanded()), (Status::Unreachable, 0));
    }
}

#[test]
fn widths_around_a_machine_word() {
    for width in [55, 56, 57, 63, 64, 65, 128, 129] {
        let (map, last) = (open(width, 9, NoWalls), width as i32 - 1);
        for (from, to) in [((0, 0), (last, 8)), ((last, 0), (0, 8))] {
            let expected = f64::from(last - 8) + 8.0 * std::f64::consts::SQRT_2;
            assert_eq!(map.find_path(from, to).unwrap().cost(), Some(expected));
        }
    }
}

#[test]
fn a_blocked_path_is_reported_and_the_edit_can_be_undone() {
    let mut map = open(5, 3, NoWalls);
    let first = map.find_path((0, 1), (4, 1)).unwrap();
    assert_eq!(first.cost(), Some(4.0));
    map.set_wall((2, 1), true).unwrap();
    assert_eq!(map.check(first.cells(), &Unit::new()), Ok(Check::Blocked { at: 2 }));
    assert_eq!(cost(&map.find_path((0, 1), (4, 1)).unwrap()), Some(4.828));
    map.set_wall((2, 1), false).unwrap();
    assert_eq!(map.check(first.cells(), &Unit::new()), Ok(Check::Clear { cost: 4.0 }));
    assert_eq!(map.find_path((0, 1), (4, 1)).unwrap().cost(), Some(4.0));
}

#[test]
fn a_large_unit_needs_a_wide_gap() {
    let map = map("..#../...../..#../...../.....", Never);
    let find =
        |size| map.find(&Query::new((0, 0), (3, 0)).unit(&Unit::new().size(size))).unwrap().cost();
    assert_eq!([find(1), find(2)], [Some(5.0), Some(9.0)]);
}

#[test]
fn the_same_query_gives_the_same_path() {
    let (map, query) = (map("..#../...../..#../.3.../.....", NoWalls), Query::new((0, 0), (4, 4)));
    let mut searcher = gridwise_path::Searcher::new();
    let first = searcher.find(&map, &query).unwrap().clone();
    searcher.find(&map, &Query::new((4, 0), (0, 3))).unwrap();
    assert_eq!(searcher.find(&map, &query), Ok(&first));
}

#[test]
fn smoothing_keeps_the_cell_beside_a_corner() {
    let map = map(".#/..", NoWalls);
    let route = map.find_path((0, 0), (1, 1)).unwrap();
    assert_eq!(
        points(&map, &map.smooth(route.cells(), &Unit::new()).unwrap()),
        [(0, 0), (0, 1), (1, 1)]
    );
}

#[test]
fn climbing_costs_more_than_descending() {
    let (map, heights) = (open(3, 1, NoWalls), [0.0_f64, 2.0, 2.0]);
    let unit = Unit::new().edge_cost(1.0, |step| {
        Some(1.0 + (heights[step.to.index()] - heights[step.from.index()]).max(0.0))
    });
    let find = |from, to| map.find(&Query::new(from, to).unit(&unit)).unwrap().cost();
    assert_eq!([find((0, 0), (2, 0)), find((2, 0), (0, 0))], [Some(4.0), Some(2.0)]);
}

#[test]
fn a_range_goes_round_walls() {
    let map = map(".#./.#./...", Never);
    let range = map.field(&FieldQuery::outward([(0, 0)]).range(5.0)).unwrap();
    assert_eq!(points(&map, range.cells()), [(0, 0), (0, 1), (0, 2), (1, 2), (2, 2), (2, 1)]);
}

#[test]
fn any_cell_beside_a_wall_in_one_search() {
    let map = map("...../..#../.....", NoWalls);
    let beside = (0..9).map(|at| (1 + at % 3, at / 3));
    let route = map.find(&Query::between([(0, 1)], beside)).unwrap();
    assert_eq!((route.cost(), points(&map, route.cells())), (Some(1.0), vec![(0, 1), (1, 1)]));
}

#[test]
fn a_turn_cost_leaves_one_turn() {
    let route = open(5, 5, Never)
        .find(&Query::new((0, 0), (4, 4)).unit(&Unit::new().turn_cost(1.0)))
        .unwrap();
    assert_eq!((route.cost(), route.waypoints().len()), (Some(9.0), 3));
}

#[test]
fn start_equals_goal() {
    let mut map = map(".#", NoWalls);
    map.prepare();
    for method in [Method::Index, Method::JumpPoint, Method::AStar] {
        let find = |at| map.find(&Query::new(at, at).method(method)).unwrap();
        assert_eq!(
            (find((0, 0)).cost(), points(&map, find((0, 0)).cells())),
            (Some(0.0), vec![(0, 0)])
        );
        assert_eq!(find((1, 0)).status(), Status::Unreachable);
    }
}

#[test]
fn occupied_ends_are_walls_unless_exempted() {
    let (map, query) = (map("#.#", NoWalls), Query::new((0, 0), (2, 0)));
    assert_eq!(map.find(&query).unwrap().status(), Status::Unreachable);
    assert_eq!(map.find(&query.unit(&Unit::new().occupied_ends(true))).unwrap().cost(), Some(2.0));
}

#[test]
fn a_diagonal_has_the_chosen_price() {
    let mut map = open(4, 4, NoWalls);
    for (price, expected) in [(1.0, 3.0), (2.0, 6.0)] {
        map.set_diagonal_cost(price).unwrap();
        assert_eq!(map.find_path((0, 0), (3, 3)).unwrap().cost(), Some(expected));
    }
}

#[test]
fn a_staggered_map_is_not_a_square_grid() {
    let map = PathMap::new(Diamond::four(Size::new(2, 2).unwrap(), Stagger::OddRows));
    assert_eq!(
        points(&map, map.find_path((0, 0), (1, 0)).unwrap().cells()),
        [(0, 0), (0, 1), (1, 0)]
    );
}

#[test]
fn tabletop_diagonals_cost_one_and_two_in_turn() {
    let (map, unit) = (open(9, 9, NoWalls), Unit::new().alternating_diagonals(true));
    let cost = |to| map.find(&Query::new((0, 0), (to, to)).unit(&unit)).unwrap().cost();
    assert_eq!([1, 2, 3, 4].map(cost), [1.0, 3.0, 4.0, 6.0].map(Some));
}

#[test]
fn a_wall_cost_keeps_a_route_to_the_middle_of_a_hall() {
    let (map, unit) = (map("#####/...../...../...../#####", Never), Unit::new().wall_cost(2.0));
    let route = map.find(&Query::new((0, 1), (4, 1)).unit(&unit)).unwrap();
    assert_eq!(points(&map, route.waypoints()), [(0, 1), (0, 2), (4, 2), (4, 1)]);
}

#[test]
fn a_lone_wall_on_a_wide_plain_stops_every_jump() {
    for (width, height) in [(100, 30), (30, 100)] {
        for (x, y) in [(9, 9), (16, 15), (20, 8)] {
            let mut map = open(width, height, NoWalls);
            let center = (x + (width as i32 - 30) / 2, y + (height as i32 - 30) / 2);
            map.set_wall(center, true).unwrap();
            for (dx, dy) in
                (0..9).filter(|&at| at != 4).map(|at| (5 * (at % 3 - 1), 5 * (at / 3 - 1)))
            {
                let query =
                    Query::new((center.0 - dx, center.1 - dy), (center.0 + dx, center.1 + dy));
                let [jumped, walked] = [Method::JumpPoint, Method::Dijkstra]
                    .map(|it| cost(&map.find(&query.clone().method(it)).unwrap()));
                assert_eq!(jumped, walked);
            }
        }
    }
}
