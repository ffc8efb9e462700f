//! Keeping to a sample: feedback, polish, and regions that keep their size. Every count is taken from
//! the windows of the output and of the sample themselves.

use std::collections::HashMap;

use gridwise_grid::{Budget, Cell, Grid, Regions, Size, Topology, Wrap};
use gridwise_wfc::{Error, Event, Generator, Method, Obstacle, Outcome, Rules};

use crate::support::{assert_made_of_patterns, free, grid, rooms, size, square, text, windows};

const SIDE: u32 = 32;

fn area() -> Size {
    size(SIDE, SIDE)
}

/// Rules that hold the windows of the sample as it stands, and a generator for them.
fn learn(sample: &Grid<char>, symmetry: usize) -> (Rules<char>, Generator<char>) {
    let rules = Rules::learn(sample).pattern(3).symmetry(symmetry).wrap(Wrap::XY).build().unwrap();
    let generator = Generator::new(&rules, &square(SIDE, SIDE));
    (rules, generator)
}

fn map(generator: &Generator<char>, seed: u64) -> Grid<char> {
    generator.clone().seed(seed).run().unwrap().solution().unwrap().to_grid(area()).unwrap()
}

fn count(map: &Grid<char>, value: char) -> usize {
    map.values().iter().filter(|&&held| held == value).count()
}

fn regions(map: &Grid<char>, value: char) -> usize {
    Regions::with_edges(&square(SIDE, SIDE), |cell| map[cell] == value, |_, _, _| true).count()
}

/// The total variation distance between the windows of a sample and of a map.
fn distance(sample: &Grid<char>, map: &Grid<char>) -> f64 {
    let mut gaps = HashMap::new();
    for (seen, sign) in [(windows(sample, 3, Wrap::XY), 1.0), (windows(map, 3, Wrap::NONE), -1.0)] {
        let share = sign / seen.len() as f64;
        seen.into_iter().for_each(|window| *gaps.entry(window).or_insert(0.0) += share);
    }
    gaps.values().map(|gap: &f64| gap.abs()).sum::<f64>() / 2.0
}

#[test]
fn feedback_and_then_polish_come_nearer_to_the_sample() {
    let (rules, generator) = learn(&rooms(), 1);
    let ways = [generator.clone().feedback(false), generator.clone(), generator.polish(true)];
    let mut sums = [0.0; 3];
    for seed in 0..8 {
        let maps = ways.each_ref().map(|way| map(way, seed));
        maps.iter().for_each(|map| assert_made_of_patterns(&rules, map, Wrap::NONE));
        let distances = maps.map(|map| distance(&rooms(), &map));
        assert!(distances[2] <= distances[1] + 1e-9, "polish never makes a map worse");
        sums.iter_mut().zip(distances).for_each(|(sum, distance)| *sum += distance);
    }
    assert!(sums[1] < 0.85 * sums[0] && sums[2] < 0.85 * sums[1], "{sums:?}");
}

#[test]
fn polish_keeps_every_control() {
    let (rules, generator) = learn(&rooms(), 8);
    let pinned = Cell::new(5 * SIDE as usize + 5);
    let generator = generator.border(['#']).pin(pinned, '.').connect(['.']).count(['.'], 380..=400);
    for seed in 0..4 {
        let (rough, map) = (map(&generator, seed), map(&generator.clone().polish(true), seed));
        assert_ne!(rough, map);
        assert_made_of_patterns(&rules, &map, Wrap::NONE);
        assert_eq!((regions(&map, '.'), map[pinned]), (1, '.'));
        assert!((380..=400).contains(&count(&map, '.')));
        assert!(map.values()[..SIDE as usize].iter().all(|&value| value == '#'));
    }
}

#[test]
fn a_watched_polish_ends_as_an_unwatched_one() {
    let generator = learn(&rooms(), 8).1.polish(true);
    let (mut solver, mut choices) = (generator.solver().unwrap(), 0);
    let mut note = |event| choices += u64::from(matches!(event, Event::Collapsed { .. }));
    let outcome = std::iter::repeat_with(|| solver.step(&mut note)).flatten().next().unwrap();
    assert_eq!(outcome.solution().unwrap().to_grid(area()).unwrap(), map(&generator, 0));
    assert_eq!(choices, solver.stats().choices);
}

#[test]
fn written_weights_and_the_designer_s_wishes_are_not_fed_back() {
    let line = square(64, 4);
    let written = Generator::new(&free(&line, "ab"), &line);
    assert_eq!(text(&written), text(&written.clone().feedback(false)));
    assert_ne!(text(&written), text(&written.clone().feedback(true)));

    let learned = learn(&rooms(), 8).1;
    let weighted = learned.clone().weight(square(SIDE, SIDE).cells(), ['.'], 2.0);
    for wish in [weighted.clone(), learned.count(['.'], 700..)] {
        assert_eq!(text(&wish), text(&wish.clone().feedback(false)));
    }
    assert!(matches!(weighted.polish(true).check(), Err(Error::Invalid { option: "polish", .. })));
}

#[test]
fn a_value_is_not_erased_to_connect_it() {
    // No two dots touch, so a connected map has one at most.
    let dots = learn(&grid("o..../...../..o../...../....."), 8).1.connect(['o']);
    for method in [Method::Auto, Method::Repair, Method::Complete] {
        let outcome = dots.clone().method(method).run().unwrap();
        let Outcome::Thwarted(Obstacle::Erased { values, found, expected }) = outcome else {
            panic!("{outcome:?}");
        };
        assert!(values == ['o'] && found <= 1);
        assert_eq!(expected, 82, "2 in 25 of 1,024 cells");
    }
    assert_eq!(count(&map(&dots.count(['o'], 1..), 0), 'o'), 1, "a count says how few will do");
}

#[test]
fn nor_is_everything_else() {
    // Every wall is a closed loop, or runs off the map at both ends.
    let sample =
        grid("........./.#######./.#.....#./.#.....#./.#.....#./.#######./........./.........");
    let outcome = learn(&sample, 8).1.connect(['.']).border(['.']).run().unwrap();
    assert!(
        matches!(outcome, Outcome::Thwarted(Obstacle::Flooded { found: 0, .. })),
        "{outcome:?}"
    );
}

#[test]
fn a_search_that_only_ever_cuts_the_region_says_so() {
    // Each row is all of one value, and they alternate.
    let stripes = learn(&grid("##/.."), 1).1.connect(['.']).method(Method::Repair);
    let outcome = stripes.budget(Budget::new().work(2_500_000)).run().unwrap();
    let Outcome::Thwarted(obstacle) = outcome else { panic!("{outcome:?}") };
    assert_eq!(obstacle, Obstacle::Cut { values: vec!['.'] });
}

#[test]
fn rock_between_corridors_is_connected_and_keeps_its_share() {
    // Corridors mostly close into loops, which cut the rock. Only a tree of them does not.
    let sample = grid(
        "#####.######/#.....###..#/#.####.##..#/#.####.##..#/#.##....####/#.##....####/\
         #.##########/#.....######/#####.######/#####.######",
    );
    let (rules, generator) = learn(&sample, 8);
    let expected = count(&sample, '.') * area().area() / sample.size().area();
    for seed in 0..4 {
        let map = map(&generator.clone().connect(['#']), seed);
        assert_made_of_patterns(&rules, &map, Wrap::NONE);
        assert_eq!(regions(&map, '#'), 1);
        assert!(count(&map, '.') > expected * 6 / 10, "{} of {expected}", count(&map, '.'));
    }
}
