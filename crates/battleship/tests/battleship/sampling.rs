//! Monte Carlo estimates against exact counts.

use gridwise_battleship::{
    Error, Game, Method, Odds, Position, Preset, Rules, Sampling, Solver, Spread, Strategy,
    Touching,
};
use gridwise_grid::{Budget, GaveUp, Rng};

use crate::brute_force::Case;
use crate::{log, rules, square};

fn sampler() -> Solver {
    Solver::new().method(Method::Sample)
}

/// Each square's distance from the exact chance, in standard errors, where there is doubt.
fn deviations(sampled: &Odds, exact: &Odds) -> Vec<f64> {
    let (estimates, errors) = (sampled.chances().unwrap(), sampled.standard_errors().unwrap());
    let mut deviations = Vec::new();
    for (point, &chance) in exact.chances().unwrap().iter() {
        if chance == 0.0 || chance == 1.0 {
            assert_eq!(estimates[point], chance);
        } else if (0.02..0.98).contains(&chance) {
            deviations.push((estimates[point] - chance) / errors[point]);
        }
    }
    deviations
}

fn assert_standard_normal(deviations: &[f64]) {
    let variance = deviations.iter().map(|z| z * z).sum::<f64>() / deviations.len() as f64;
    assert!((0.7..1.35).contains(&variance), "variance {variance} of {} values", deviations.len());
    assert!(deviations.iter().all(|z| z.abs() < 5.0));
}

#[test]
fn samples_and_their_standard_errors_match_exact_counts() {
    let mut all = Vec::new();
    for seed in 0..200 {
        let position = Case::random(&mut Rng::new(seed)).0.position();
        let (sampled, exact) =
            (sampler().trials(3000).seed(seed).odds(&position).unwrap(), position.odds().unwrap());
        assert_eq!(sampled.is_possible(), exact.is_possible());
        if exact.is_possible() {
            all.extend(deviations(&sampled, &exact));
        }
    }
    assert_standard_normal(&all);
}

#[test]
fn sampling_works_at_every_stage_of_a_crowded_game() {
    let mut all = Vec::new();
    for (seed, preset) in [(1, Preset::SeaBattle9), (2, Preset::Classic)] {
        let rng = &mut Rng::new(seed);
        let mut game = Game::random(preset.rules(), Spread::Uniform, rng).unwrap();
        while !game.position().is_over() {
            if game.position().shots().len().is_multiple_of(7) {
                let sampled =
                    sampler().trials(3000).seed(rng.next_u64()).odds(game.position()).unwrap();
                all.extend(deviations(&sampled, &game.position().odds().unwrap()));
            }
            game.fire(Strategy::Random.shooter().aim(game.position(), rng).unwrap()).unwrap();
        }
    }
    assert_standard_normal(&all);
}

#[test]
fn a_large_board_with_many_scattered_hits_is_sampled() {
    let hits: Vec<String> = "BEHKNQTW"
        .chars()
        .zip([3, 20, 9, 24, 5, 14, 22, 2])
        .map(|(row, column)| format!("{row}{column} hit"))
        .collect();
    let position =
        log(rules(26, 26, &[6, 5, 5, 4, 4, 3, 3, 3, 2, 2], Touching::None), &hits.join(","));
    let chances = sampler().trials(500).odds(&position).unwrap().chances().unwrap();
    assert_eq!((chances[square("K24").point()], chances[square("L25").point()]), (1.0, 0.0));
    assert!((0.2..0.6).contains(&chances[square("K23").point()]));
}

#[test]
fn placing_ships_one_after_another_is_biased() {
    let position = Position::new(Rules::builder().fleet([2, 3, 3, 4, 5]).build().unwrap());
    let mean = |sampling, names: [&str; 4]| {
        let chances =
            sampler().sampling(sampling).trials(60_000).odds(&position).unwrap().chances().unwrap();
        names.iter().map(|name| chances[square(name).point()]).sum::<f64>() / 4.0
    };
    let (corners, centre) = (["A1", "A10", "J1", "J10"], ["E5", "E6", "F5", "F6"]);
    assert!((mean(Sampling::Sequential, corners) - 0.074).abs() < 0.002);
    assert!((mean(Sampling::Sequential, centre) - 0.224).abs() < 0.004);
    assert!((mean(Sampling::Uniform, corners) - 0.080).abs() < 0.002);
    assert!((mean(Sampling::Uniform, centre) - 0.2136).abs() < 0.004);
}

#[test]
fn placing_ships_one_after_another_gives_up_where_uniform_sampling_does_not() {
    let position = log(Rules::default(), "A1 hit,A2 sunk 2,J1 hit,J2 hit,J3 sunk 3,E1 hit,E10 hit");
    let solver = sampler().trials(1000).budget(Budget::new().work(20_000_000));
    assert_eq!(solver.odds(&position).unwrap().layouts(), Some(1000));
    assert_eq!(
        solver.sampling(Sampling::Sequential).odds(&position),
        Err(Error::GaveUp(GaveUp::Work))
    );
}
