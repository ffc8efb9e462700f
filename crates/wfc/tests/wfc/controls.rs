//! Pins, weights, masks, counts, runs and connectivity.

use gridwise_grid::{Cell, Grid, Regions, Square, Topology, Wrap};
use gridwise_wfc::{Cause, Error, Generator, Rules};

use crate::support::*;

#[test]
fn pins_hold_in_the_last_row_and_column_of_an_overlapping_map() {
    let (rules, map) = (Rules::learn(&rooms()).build().unwrap(), square(16, 16));
    let pins = [(0, 0, '.'), (1, 4, '#'), (15, 15, '.'), (15, 3, '#'), (7, 14, '.')];
    let pinned = |generator: Generator<char>, &(x, y, value)| generator.pin(at(&map, x, y), value);
    let generator = pins.iter().fold(Generator::new(&rules, &map), pinned);
    for seed in 0..20 {
        let level = Grid::from_vec(map.size(), solve(&generator.clone().seed(seed))).unwrap();
        assert!(pins.iter().all(|&(x, y, value)| level[at(&map, x, y)] == value));
        assert_made_of_patterns(&rules, &level, Wrap::NONE);
    }
}

#[test]
fn a_walled_3x3_cannot_hold_two_floors() {
    let map = square(3, 3);
    let why = refuted(&Generator::new(&free(&map, "#."), &map).border(['#']).count(['.'], 2..));
    assert_eq!(why.cause, Cause::Count { values: vec!['.'], least: 2, most: usize::MAX });
    assert_eq!(why.to_string(), "there cannot be at least 2 of '.'");
}

#[test]
fn controls_that_clash_name_the_cell() {
    let map = square(3, 3);
    let generator = Generator::new(&free(&map, "#."), &map).border(['#']).pin(Cell::new(2), '.');
    assert_eq!(
        (refuted(&generator).cell, refuted(&generator).cause),
        (Cell::new(2), Cause::NothingLeft)
    );
}

#[test]
fn a_run_is_not_made_too_long_from_the_middle() {
    let row = square(3, 1);
    let ends = [Cell::new(0), Cell::new(2)];
    let generator =
        Generator::new(&free(&row, "AB"), &row).allow(ends, ['A']).longest_run(['A'], 2);
    assert_eq!(outputs(&generator), ["ABA"]);
}

#[test]
fn a_tile_of_weight_0_appears_only_where_it_is_forced() {
    let map = square(8, 8);
    let rules =
        Rules::builder(&map).neighbors('~', ['~', '.']).neighbors('.', ['.']).tile('~', 0.0);
    let generator = Generator::new(&rules.build().unwrap(), &map).pin(Cell::new(9), '~');
    assert_eq!(outputs(&generator), [format!("{}~{}", ".".repeat(9), ".".repeat(54))]);
}

#[test]
fn weights_apply_cell_by_cell() {
    let row = square(2, 1);
    let generator = Generator::new(&free(&row, "AB"), &row);
    let generator = generator.weight([Cell::new(0)], ['B'], 0.0).weight([Cell::new(1)], ['A'], 0.0);
    assert_eq!(outputs(&generator), ["AB"]);

    let map = square(100, 100);
    let lower_half = map.cells().skip(5000);
    let level = text(&Generator::new(&free(&map, "AB"), &map).weight(lower_half, ['A'], 3.0));
    assert!(level[..5000].matches('A').count().abs_diff(2500) < 150);
    assert!(level[5000..].matches('A').count().abs_diff(3750) < 150);
}

#[test]
fn kept_cells_may_break_the_rules_among_themselves() {
    let row = square(3, 1);
    let rules = Rules::builder(&row).neighbors('g', ['g', 'W']).build().unwrap();
    let generator = Generator::new(&rules, &row);
    let kept = generator.clone().keep(Cell::new(0), 'W').keep(Cell::new(1), 'W');
    assert_eq!(outputs(&kept), ["WWg"]);
    refuted(&generator.pin(Cell::new(0), 'W').pin(Cell::new(1), 'W'));
}

#[test]
fn a_hole_in_a_drawn_map_is_filled_to_fit() {
    let (rules, map) = (Rules::learn(&rooms()).build().unwrap(), square(24, 24));
    let drawn = solve(&Generator::new(&rules, &map).seed(1));
    let is_hole = |cell: &Cell| (8..24).contains(&(cell.index() % 24)) && cell.index() / 24 > 9;
    let kept = || map.cells().filter(|cell| !is_hole(cell));
    let keep = |generator: Generator<char>, cell: Cell| generator.keep(cell, drawn[cell.index()]);
    let filled = solve(&kept().fold(Generator::new(&rules, &map).seed(2), keep));
    assert!(kept().all(|cell| filled[cell.index()] == drawn[cell.index()]));
    assert_ne!(filled, drawn);
    assert_made_of_patterns(&rules, &Grid::from_vec(map.size(), filled).unwrap(), Wrap::NONE);
}

#[test]
fn an_excluded_cell_has_no_value_and_separates_its_neighbours() {
    let row = square(3, 1);
    let rules = Rules::builder(&row).neighbors('A', ['A']).neighbors('B', ['B']).build().unwrap();
    let generator = Generator::new(&rules, &row).exclude([Cell::new(1)]);
    assert_eq!(outputs(&generator), ["AA", "AB", "BA", "BB"]);
    assert_eq!(generator.run().unwrap().solution().unwrap().get(Cell::new(1)), None);
}

#[test]
fn only_whole_houses_are_built() {
    let map = square(3, 2);
    let house = Rules::builder(&map)
        .neighbors('.', ".abcd".chars())
        .fuse('a', Square::EAST, 'b')
        .fuse('c', Square::EAST, 'd')
        .fuse('a', Square::SOUTH, 'c')
        .fuse('b', Square::SOUTH, 'd');
    let generator = Generator::new(&house.build().unwrap(), &map);
    assert_eq!(outputs(&generator), ["......", ".ab.cd", "ab.cd."]);
}

#[test]
fn ground_lies_along_the_bottom_and_nowhere_else() {
    let sample = grid("......../......../..*...../..|...*./..|...|./========");
    for (input, output) in [(Wrap::XY, Wrap::XY), (Wrap::XY, Wrap::NONE), (Wrap::X, Wrap::NONE)] {
        for pattern in 1..=3 {
            let rules = Rules::learn(&sample).pattern(pattern).symmetry(2).wrap(input).build();
            let map = square(12, 12).wrapped(output);
            let level = text(&Generator::new(&rules.unwrap(), &map).ground(map.cells().skip(132)));
            assert_eq!(level.find('='), Some(132), "{input} {output} {pattern}: {level}");
            assert!(level.ends_with("============"));
        }
    }
}

#[test]
fn counted_values_are_spread_over_the_map() {
    let map = square(64, 64);
    let rules = Rules::builder(&map).neighbors('.', ['.', '$']).neighbors('$', ['$']);
    for weight in [0.0001, 1.0] {
        let rules = rules.clone().tile('$', weight).build().unwrap();
        let generator = Generator::new(&rules, &map).order(gridwise_wfc::Order::Scanline);
        let level = text(&generator.count(['$'], 80..=80));
        assert_eq!(level.matches('$').count(), 80);
        for quarter in level.as_bytes().chunks(1024) {
            let count = quarter.iter().filter(|&&value| value == b'$').count();
            assert!((8..=32).contains(&count), "{count} of 80 in a quarter, at weight {weight}");
        }
    }
}

#[test]
fn connectivity_does_not_flood_the_map_with_floor() {
    let map = square(16, 16);
    let ends = [at(&map, 1, 1), at(&map, 14, 14)];
    let plain = Generator::new(&free(&map, "#."), &map).allow(ends, ['.']);
    let walls = |generator: &Generator<char>, check: &dyn Fn(Regions) -> bool| {
        let levels = (0..100).map(|seed| solve(&generator.clone().seed(seed)));
        let walls = levels.map(|level| {
            assert!(check(Regions::new(&map, |cell| level[cell.index()] == '.')));
            level.iter().filter(|&&value| value == '#').count()
        });
        walls.sum::<usize>() as f64 / 25_600.0
    };
    let unconstrained = walls(&plain, &|_| true);
    let joined = walls(&plain.clone().join(ends, ['.']), &|all| all.connected(ends[0], ends[1]));
    let whole = walls(&plain.connect(['.']), &|regions| regions.count() == 1);
    for share in [joined, whole] {
        assert!((share - unconstrained).abs() < 0.04, "{share} wall against {unconstrained}");
    }
}

#[test]
fn a_large_overlapping_map_is_one_region() {
    let (rules, map) = (Rules::learn(&rooms()).build().unwrap(), square(96, 96));
    for seed in 0..5 {
        let level = solve(&Generator::new(&rules, &map).connect(['.']).border(['#']).seed(seed));
        let regions = Regions::new(&map, |cell| level[cell.index()] == '.');
        assert_eq!(regions.count(), 1);
        assert!(regions.sizes()[0] > 96 * 96 / 5, "only {} floors", regions.sizes()[0]);
        assert_made_of_patterns(&rules, &Grid::from_vec(map.size(), level).unwrap(), Wrap::NONE);
    }
}

#[test]
fn connectivity_goes_through_open_sides() {
    let (rules, map) = (pipes(), square(12, 12));
    let shapes = || rules.values().iter().copied().filter(|&shape| shape != 0);
    let generator = shapes().fold(Generator::new(&rules, &map), |generator, shape| {
        generator.open_sides(shape, map.dirs().filter(|dir| shape >> dir.index() & 1 == 1))
    });
    let generator = generator.border([0]).connect(shapes()).count(shapes(), 30..);
    for seed in 0..5 {
        let level = solve(&generator.clone().seed(seed));
        let is_piped =
            |from: Cell, dir: gridwise_grid::Dir, _| level[from.index()] >> dir.index() & 1 == 1;
        assert_eq!(Regions::with_edges(&map, |cell| level[cell.index()] != 0, is_piped).count(), 1);
    }
}

#[test]
fn mistakes_in_controls_are_errors() {
    let map = square(2, 2);
    let generator = || Generator::new(&free(&map, "AB"), &map);
    let error = |generator: Generator<char>| generator.run().unwrap_err();
    assert_eq!(
        error(generator().pin(Cell::new(0), 'C')).to_string(),
        "the rules have no value 'C'"
    );
    assert_eq!(
        error(generator().pin(Cell::new(4), 'A')),
        Error::NoSuchCell { cell: 4, cell_count: 4 }
    );
    assert!(matches!(
        error(generator().weight(map.cells(), ['A'], f64::NAN)),
        Error::Invalid { .. }
    ));
    assert!(matches!(error(generator().count(['A'], ..0)), Error::Invalid { .. }));
    assert!(matches!(error(generator().ground(map.cells())), Error::Invalid { .. }));
    let eight = Generator::new(&free(&map, "AB"), &Square::eight(map.size()));
    assert_eq!(error(eight), Error::WrongTopology { rules: 4, grid: 8 });
    let huge = Generator::new(&free(&map, "AB"), &square(20_000, 20_000));
    assert!(matches!(error(huge), Error::TooLarge { cells: 400_000_000, .. }));
}
