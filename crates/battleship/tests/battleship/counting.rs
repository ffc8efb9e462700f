//! Exact counts, and their limits.

use gridwise_battleship::{Error, Method, Position, Preset, Rules, Solver, Touching};
use gridwise_grid::{Budget, Cancel, GaveUp, Grid, Rng};

use crate::brute_force::Case;
use crate::{log, rules};

#[test]
fn exact_counts_match_brute_force_on_boards_and_logs() {
    let (mut possible, mut impossible) = (0, 0);
    for seed in 0..1500 {
        let rng = &mut Rng::new(seed);
        let (mut case, mut layouts) = Case::random(rng);
        if rng.chance(0.3) {
            case.mistype(rng);
        }
        layouts.retain(|layout| case.fits(layout));
        let odds = case.position().odds().unwrap();
        assert_eq!(odds.layouts(), Some(layouts.len() as u128), "seed {seed}: {case:?}");
        for (length, counts) in odds.ships() {
            let mut expected = Grid::filled(case.rules.size(), 0);
            let ships = layouts.iter().flatten().filter(|ship| ship.len() == length);
            ships.flatten().for_each(|square| expected[square.point()] += 1);
            assert_eq!(*counts, expected, "seed {seed}, length {length}: {case:?}");
        }
        assert_eq!(Solver::new().is_possible(&case.position()), Ok(!layouts.is_empty()));
        *if layouts.is_empty() { &mut impossible } else { &mut possible } += 1;
    }
    assert!(possible > 700 && impossible > 200, "{possible} possible, {impossible} impossible");
}

#[test]
fn published_counts_are_reproduced() {
    let count = |preset: Preset| Position::new(preset.rules()).odds().unwrap().layouts();
    assert_eq!(count(Preset::Classic), Some(30_093_975_536 / 2));
    assert_eq!(count(Preset::SeaBattle9), Some(213_723_152));
    assert_eq!(count(Preset::SplooshKaboom), Some(604_584));
}

#[test]
fn a_count_past_64_bits_is_exact() {
    let odds = Position::new(rules(26, 26, &[1; 12], Touching::Allowed)).odds().unwrap();
    let choose = |n: u128, k: u128| (0..k).fold(1, |ways, taken| ways * (n - taken) / (taken + 1));
    assert!(choose(676, 12) > u64::MAX.into());
    assert_eq!(odds.layouts(), Some(choose(676, 12)));
    assert!(odds.cells().values().iter().all(|&count| count == choose(675, 11)));
}

#[test]
fn a_count_past_128_bits_is_an_error_and_auto_samples_instead() {
    let position = Position::new(rules(26, 26, &[1; 40], Touching::Allowed));
    assert_eq!(Solver::new().method(Method::Exact).odds(&position), Err(Error::Overflow));
    assert_eq!(Solver::new().trials(50).odds(&position).unwrap().method(), Method::Sample);
}

#[test]
fn a_hopeless_count_is_refused_early() {
    let position = Position::new(rules(26, 26, &[5, 4, 3, 3, 2], Touching::None));
    let solver =
        Solver::new().method(Method::Exact).budget(Budget::new().work(Solver::QUICK_WORK / 4));
    assert_eq!(solver.odds(&position), Err(Error::TooLarge));
}

#[test]
fn the_largest_board_is_counted_exactly() {
    let odds = log(rules(26, 26, &[4, 3, 2], Touching::Allowed), "Z26 miss").odds().unwrap();
    let total: u128 = odds.cells().values().iter().sum();
    assert_eq!((odds.method(), total), (Method::Exact, 9 * odds.layouts().unwrap()));
    assert_eq!(odds.cells().transposed(), *odds.cells());
}

#[test]
fn a_spent_budget_is_not_an_impossible_position() {
    for preset in [Preset::Classic, Preset::Russian] {
        let (position, solver) = (Position::new(preset.rules()), Solver::new().trials(50));
        let solver = solver.budget(Budget::new().work(1000));
        assert_eq!(solver.odds(&position).unwrap().method(), Method::Sample);
        assert_eq!(solver.method(Method::Exact).odds(&position), Err(GaveUp::Work.into()));
    }
}

#[test]
fn cancelling_does_not_fall_back_on_sampling() {
    let token = Cancel::new();
    token.cancel();
    let solver = Solver::new().budget(Budget::new().cancel(&token));
    assert_eq!(solver.odds(&Position::new(Rules::default())), Err(GaveUp::Cancelled.into()));
}

#[test]
fn bad_rules_and_shots_are_errors() {
    let builder = Rules::builder;
    assert_eq!(
        builder().size("27x1".parse().unwrap()).build(),
        Err(Error::BadSize { width: 27, height: 1 })
    );
    assert_eq!(builder().fleet([3, 0]).build(), Err(Error::BadLength(0)));
    assert_eq!(builder().fleet([]).build(), Err(Error::BadFleetSize(0)));
    let mut position = log(Rules::default(), "A1 miss");
    let mut record =
        |text: &str| text.parse().and_then(|shot| position.record(shot)).unwrap_err().to_string();
    assert_eq!(record("a1 hit"), "A1 was already fired at");
    assert_eq!(record("K1 hit"), "K1 is off the 10x10 board");
    assert_eq!(record("B1 sunk 6"), "the fleet has no ship of length 6");
    for text in ["", "é1 hit", "A0 hit", "A+1 hit", "A99999999999999999999 hit"] {
        assert!(record(text).contains("is not a square"), "{text}");
    }
    for text in ["B1", "B1 miss 2", "B1 sunk two", "B1 hit 2 3"] {
        assert!(record(text).contains("is not an answer"), "{text}");
    }
}

#[test]
fn undo_restores_the_position() {
    let mut position = log(Rules::default(), "A1 hit,A2 sunk 2");
    assert_eq!(position.undo(), "A2 sunk 2".parse().ok());
    assert_eq!(position, log(Rules::default(), "A1 hit"));
}
