//! Beliefs, memory and hiding.

use gridwise_battleship::{
    Arena, Belief, Error, Game, Memory, Method, Position, Preset, Prior, Rules, Ship, Solver,
    Spread, Strategy, Touching,
};
use gridwise_grid::{Budget, Grid, Rng};

use crate::brute_force::{Case, Layout, are_apart};
use crate::{log, rules};

fn ships(layout: &Layout) -> Vec<Ship> {
    layout.iter().map(|ship| Ship::between(ship[0], ship[ship.len() - 1]).unwrap()).collect()
}

fn chances_by(case: &Case, layouts: &[Layout], weight: impl Fn(&Layout) -> f64) -> Grid<f64> {
    let (mut cells, mut total) = (Grid::filled(case.rules.size(), 0.0), 0.0);
    for layout in layouts.iter().filter(|layout| case.fits(layout)) {
        let weight = weight(layout);
        layout.iter().flatten().for_each(|square| cells[square.point()] += weight);
        total += weight;
    }
    cells.map(|weight| weight / total)
}

fn distance(one: &Grid<f64>, other: &Grid<f64>) -> f64 {
    one.iter().map(|(at, chance)| (chance - other[at]).abs()).max_by(f64::total_cmp).unwrap()
}

fn chances(solver: Solver, belief: Belief, position: &Position) -> Grid<f64> {
    solver.belief(belief).odds(position).unwrap().chances().unwrap()
}

fn shots_against(ships: &[Ship], memory: &Memory, rng: &mut Rng) -> f64 {
    let (belief, rules) = (memory.belief(Prior::Uniform).unwrap(), memory.rules().clone());
    let mut game = Game::new(rules, ships.to_vec()).unwrap();
    game.play_out(&mut Strategy::Champion.believing(&belief, &Budget::new()), rng).unwrap();
    game.position().shots().len() as f64
}

fn memory_of(games: usize, mut fleet: impl FnMut() -> Game) -> Memory {
    let mut memory = Memory::new(Rules::default());
    (0..games).for_each(|_| memory.learn(fleet().ships()).unwrap());
    memory
}

#[test]
fn weighted_odds_match_brute_force() {
    let mut compared = 0;
    for seed in 0..500 {
        let rng = &mut Rng::new(seed);
        let (case, layouts) = Case::random(rng);
        let Some(liked) = rng.choose(&layouts) else { continue };
        let liked = [ships(liked), ships(rng.choose(&layouts).unwrap())].concat();
        let factors: Vec<_> = liked.into_iter().map(|it| (it, 0.1 + 9.0 * rng.unit())).collect();
        let spacing = [1.0, 2.5, 40.0][rng.index(3)];
        let strict = case.rules.to_builder().touching(Touching::None).build().unwrap();
        let weight = |layout: &Layout| {
            let is_apart = (0..layout.len())
                .all(|at| layout[..at].iter().all(|it| are_apart(&strict, it, &layout[at])));
            let own = ships(layout);
            let factors = factors.iter().filter(|(ship, _)| own.contains(ship));
            factors.map(|it| it.1).product::<f64>() * if is_apart { spacing } else { 1.0 }
        };
        let belief =
            Belief::default().placements(factors.clone()).unwrap().spacing(spacing).unwrap();
        let exact = chances(Solver::new().method(Method::Exact), belief, &case.position());
        assert!(distance(&exact, &chances_by(&case, &layouts, weight)) < 1e-11, "seed {seed}");
        compared += 1;
    }
    assert!(compared > 300, "{compared}");
}

#[test]
fn a_memory_s_odds_match_brute_force_exactly_and_by_sampling() {
    for seed in 0..120 {
        let rng = &mut Rng::new(seed);
        let (case, layouts) = Case::random(rng);
        let Some(fitting) = layouts.iter().find(|layout| case.fits(layout)) else { continue };
        let mut memory = Memory::new(case.rules.clone());
        (0..4).for_each(|_| memory.learn(&ships(rng.choose(&layouts).unwrap())).unwrap());
        memory.learn(&ships(fitting)).unwrap();
        let belief = memory.belief(Prior::Uniform).unwrap().spacing(2.0).unwrap();
        let expected = chances_by(&case, &layouts, |layout| belief.weight(&ships(layout)));
        let by = |method| chances(Solver::new().method(method), belief.clone(), &case.position());
        assert!(distance(&by(Method::Exact), &expected) < 1e-11, "seed {seed}");
        assert!(distance(&by(Method::Sample), &expected) < 0.08, "seed {seed}");
    }
}

#[test]
fn equal_weights_give_the_uniform_odds_of_the_classic_board() {
    let flat = Belief::default().placements([("A1-A2".parse().unwrap(), 1.0)]).unwrap();
    let position = log(Rules::default(), "E5 miss,F6 hit,F7 hit,B2 hit,B3 sunk 2");
    let uniform = position.odds().unwrap().chances().unwrap();
    assert!(distance(&chances(Solver::new(), flat, &position), &uniform) < 1e-11);
}

#[test]
fn people_s_odds_are_the_real_totals_and_their_layouts_follow_them() {
    let rules = Rules::default();
    let exact =
        chances(Solver::new(), Prior::People.belief(&rules).unwrap(), &Position::new(rules));
    // The totals of 56,837 fleets on A1, E5 and J10.
    for (at, total) in [(0, 10_453.0), (44, 8831.0), (99, 10_603.0)] {
        assert!((exact.values()[at] - total / 56_837.0).abs() < 3e-4, "square {at}");
    }
    let (mut drawn, rng) = (exact.map(|_| 0.0), &mut Rng::new(1));
    for _ in 0..4000 {
        let game = Game::random(Rules::default(), Spread::People, rng).unwrap();
        game.ships().iter().flat_map(|it| it.squares()).for_each(|at| drawn[at.point()] += 0.25e-3);
    }
    assert!(distance(&drawn, &exact) < 0.025);
    assert_eq!(Prior::People.belief(&Preset::Russian.rules()), Err(Error::NotClassic));
}

#[test]
fn weights_that_would_rule_layouts_out_are_refused() {
    for factor in [0.0, -1.0, f64::NAN, f64::INFINITY] {
        let weights = [("A1-A2".parse().unwrap(), factor)];
        assert_eq!(Belief::default().placements(weights), Err(Error::BadWeight));
        assert_eq!(Belief::default().spacing(factor), Err(Error::BadSpacing));
    }
}

#[test]
fn a_repeated_layout_is_sunk_at_once_and_a_change_costs_little() {
    let rng = &mut Rng::new(3);
    let same = Game::random(Rules::default(), Spread::Edges, rng).unwrap();
    let memory = memory_of(9, || same.clone());
    assert_eq!(shots_against(same.ships(), &memory, rng), 17.0);
    let belief = memory.belief(Prior::Uniform).unwrap();
    let arena = Arena::new(Rules::default()).games(150).threads(1);
    let misled = arena.play(|| Strategy::Champion.believing(&belief, &Budget::new())).unwrap();
    assert!(misled.mean() < 49.0, "{}", misled.mean());
}

#[test]
fn spacing_edges_and_directions_are_learnt() {
    let rng = &mut Rng::new(5);
    let mut draw = |rules: &Rules, spread| Game::random(rules.clone(), spread, rng).unwrap();
    let apart = rules(10, 10, &[5, 4, 3, 3, 2], Touching::None);
    let odds = |memory: Memory, shots| {
        let belief = memory.belief(Prior::Uniform).unwrap();
        let chances = chances(Solver::new(), belief, &log(Rules::default(), shots));
        move |name: &str| chances[crate::square(name).point()]
    };
    let spaced = odds(memory_of(20, || draw(&apart, Spread::Uniform)), "E5 hit,E6 sunk 2");
    assert!(4.0 * spaced("D5") < spaced("H5"), "{} and {}", spaced("D5"), spaced("H5"));
    let edgy = odds(memory_of(20, || draw(&Rules::default(), Spread::Edges)), "C3 miss");
    assert!(edgy("J5") > 2.0 * edgy("F5"));
    let across = || loop {
        let game = draw(&Rules::default(), Spread::Uniform);
        if game.ships().iter().all(|ship| ship.start().y() == ship.end().y()) {
            break game;
        }
    };
    let level = odds(memory_of(10, across), "E5 hit");
    assert!(level("E6") > 2.0 * level("F5"));
}

#[test]
fn a_memory_keeps_its_latest_games_under_any_rules() {
    let rng = &mut Rng::new(1);
    for rules in Preset::ALL.iter().map(|preset| preset.rules()) {
        let game = Game::random(rules.clone(), Spread::Uniform, rng).unwrap();
        let mut memory = Memory::new(rules.clone());
        (0..Memory::MOST_GAMES + 5).for_each(|_| memory.learn(game.ships()).unwrap());
        assert_eq!(memory.layouts().len(), Memory::MOST_GAMES);
        assert!(memory.learn(&game.ships()[1..]).is_err());
        let least = rules.fleet().iter().sum::<usize>() as f64;
        assert_eq!(shots_against(game.ships(), &memory, rng), least, "{rules:?}");
    }
}

#[test]
fn hidden_fleets_are_varied_and_slow_to_find() {
    let hide = |seed| Game::random(Rules::default(), Spread::Hard, &mut Rng::new(seed)).unwrap();
    let mut fleets: Vec<_> = (0..30).map(|seed| hide(seed).ships().to_vec()).collect();
    fleets.sort();
    fleets.dedup();
    assert_eq!(fleets.len(), 30);
    let arena = Arena::new(Rules::default()).layouts(fleets).games(300).threads(1);
    assert!(arena.play(|| Strategy::Champion.shooter()).unwrap().mean() > 48.0);
}
