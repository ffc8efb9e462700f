//! The solver: topologies, repair, proofs, budgets and observers.

use gridwise_grid::{
    Budget, Cancel, Cell, Cube, GaveUp, Grid, Hex, Rng, Size3, Square, Stagger, Topology, Wrap,
};
use gridwise_wfc::{Cause, Event, Generator, Method, Order, Outcome, Rules};

use crate::support::*;

/// Three colours, no two alike side by side: easy to state, and full of dead ends.
fn three_colours(topology: &impl Topology) -> Rules<char> {
    Rules::builder(topology).neighbors('r', ['g', 'b']).neighbors('g', ['b']).build().unwrap()
}

#[test]
fn sea_never_touches_land() {
    let rules = Rules::builder(&square(8, 8))
        .neighbors("sea", ["sea", "coast"])
        .neighbors("coast", ["coast", "land"])
        .neighbors("land", ["land"]);
    let rules = rules.build().unwrap();
    assert_eq!(rules.weights(), [1.0; 3]);
    let map = rules.generate(size(8, 8), 1).unwrap();
    assert!(rules.values().iter().all(|value| map.values().contains(value)));
    for cell in square(8, 8).cells().filter(|&cell| map[cell] == "sea") {
        assert!(square(8, 8).neighbors(cell).all(|(_, next)| map[next] != "land"));
    }
}

#[test]
fn grass_never_touches_deep_water_in_any_hex_layout() {
    for stagger in Stagger::ALL {
        let hex = Hex::new(size(8, 8), stagger);
        let rules = Rules::builder(&hex).neighbors('s', ['s', 'g', 'd']);
        let rules = rules.neighbors('g', ['g']).neighbors('d', ['d']).build().unwrap();
        for seed in 0..10 {
            let map = solve(&Generator::new(&rules, &hex).seed(seed));
            let cells = |wanted| {
                let cells = hex.size().points().zip(&map).filter(move |(_, v)| **v == wanted);
                cells.map(|(point, _)| stagger.to_axial(point))
            };
            assert!(cells('g').all(|grass| cells('d').all(|deep| grass.distance(deep) > 1)));
        }
    }
}

#[test]
fn repair_finishes_a_large_map_in_every_order() {
    let map = square(96, 96).wrapped(Wrap::XY);
    let rules = Rules::learn(&rooms()).build().unwrap();
    for order in [Order::Entropy, Order::Fewest, Order::Scanline, Order::Random] {
        let level = solve(&Generator::new(&rules, &map).order(order));
        assert_made_of_patterns(&rules, &Grid::from_vec(map.size(), level).unwrap(), Wrap::XY);
    }
}

#[test]
fn cubes_are_solved() {
    let cube = Cube::new(Size3::new(10, 10, 10).unwrap());
    let rules = three_colours(&cube);
    assert_obeys(&rules, &cube, &solve(&Generator::new(&rules, &cube)));
}

#[test]
fn thousands_of_patterns_are_solved() {
    let mut rng = Rng::new(3);
    let sample = Grid::from_fn(size(24, 24), |_| u8::from(rng.chance(0.15)));
    let rules = Rules::learn(&sample).pattern(4).build().unwrap();
    assert!(rules.tile_count() > 1000);
    assert_made_of_patterns(&rules, &rules.generate(size(20, 20), 1).unwrap(), Wrap::NONE);
}

#[test]
fn an_odd_wrapped_chessboard_is_proved_unsolvable() {
    let rules = Rules::learn(&grid("ab/ba")).pattern(2).build().unwrap();
    assert!(refuted(&Generator::new(&rules, &square(47, 47).wrapped(Wrap::XY))).searched);
}

#[test]
fn a_small_knot_in_a_large_map_is_proved_unsolvable() {
    // Four cells that all touch cannot take three colours, and no one of them shows it.
    let map = Square::eight(size(40, 40));
    let rules = Rules::builder(&map).neighbors('.', ".rgb".chars());
    let rules = rules.neighbors('r', ['g', 'b']).neighbors('g', ['b']).build().unwrap();
    let knot = [820, 821, 860, 861].map(Cell::new);
    let why = refuted(&Generator::new(&rules, &map).ban(knot, ['.']));
    assert!(why.searched && knot.contains(&why.cell), "{why}");
}

#[test]
fn a_tile_without_a_partner_is_named_with_its_cell_and_side() {
    let map = square(3, 3);
    let rules = [Square::NORTH, Square::SOUTH, Square::WEST]
        .iter()
        .fold(Rules::builder(&map).neighbors('.', ['.']), |rules, &dir| rules.pair('T', dir, '.'));
    let why = refuted(&Generator::new(&rules.build().unwrap(), &map).pin(Cell::new(4), 'T'));
    assert_eq!(why.cause, Cause::NoNeighbor { values: vec!['T'], side: Square::EAST });
    assert_eq!((why.cell, why.searched), (Cell::new(4), false));
}

#[test]
fn a_spent_budget_is_not_a_proof() {
    let map = square(64, 64);
    let generator = Generator::new(&three_colours(&map), &map);
    let ending = |budget| generator.clone().budget(budget).run().unwrap();
    assert!(matches!(ending(Budget::new().work(100)), Outcome::GaveUp(GaveUp::Work)));
    let cancel = Cancel::new();
    cancel.cancel();
    assert!(matches!(ending(Budget::new().cancel(&cancel)), Outcome::GaveUp(GaveUp::Cancelled)));

    let odd = square(5, 5).wrapped(Wrap::XY);
    let rules = Rules::builder(&odd).neighbors('a', ['b']).build().unwrap();
    let repair =
        Generator::new(&rules, &odd).method(Method::Repair).budget(Budget::new().work(9999));
    assert!(matches!(repair.run().unwrap(), Outcome::GaveUp(GaveUp::Work)));
}

#[test]
fn events_tell_the_whole_story_and_do_not_change_it() {
    let map = square(40, 40);
    let generator = Generator::new(&three_colours(&map), &map).order(Order::Random).seed(5);
    let mut solver = generator.solver().unwrap();
    let (mut repairs, mut choices) = (0, 0);
    let mut left = vec![3; map.cell_count()];
    let outcome = loop {
        let outcome = solver.step(|event| match event {
            Event::Collapsed { cell, .. } => (left[cell.index()], choices) = (1, choices + 1),
            Event::Narrowed { cell, candidates } | Event::Reopened { cell, candidates } => {
                left[cell.index()] = candidates;
            }
            Event::Repaired { .. } => repairs += 1,
            _ => {}
        });
        assert!(map.cells().all(|cell| solver.tiles_left(cell) == left[cell.index()]));
        if let Some(outcome) = outcome {
            break outcome;
        }
    };
    assert!(repairs > 0);
    assert_eq!((solver.stats().repairs, solver.stats().choices), (repairs, choices));
    assert!(outcome.solution().unwrap().values().flatten().eq(&solve(&generator)));
}

#[test]
fn candidates_are_shares_of_weight() {
    let map = square(2, 1);
    let rules = Rules::builder(&map).neighbors('a', ['a', 'b']).tile('a', 3.0).build().unwrap();
    let solver = Generator::new(&rules, &map).solver().unwrap();
    assert_eq!(solver.candidates(Cell::new(0)), [(&'a', 0.75), (&'b', 0.25)]);
    assert_eq!((solver.decided(), solver.candidates(Cell::new(2))), (0, vec![]));
}

#[test]
fn a_seed_gives_the_same_map_on_every_platform() {
    let rules = Rules::learn(&rooms()).build().unwrap();
    let level = |seed| text(&Generator::new(&rules, &square(12, 4)).seed(seed));
    assert_eq!(level(7), "##...###.#####...###.######.####.######.###...##");
    let plain = Generator::new(&rules, &square(12, 4)).seed(7).feedback(false);
    assert_eq!(text(&plain), "....##....##....####.###....####.#####.####...##");
    assert_ne!(level(7), level(8));
}
