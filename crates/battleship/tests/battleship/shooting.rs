//! Games, shooters and the arena.

use gridwise_battleship::{
    Answer, Arena, Direction, Error, Game, Position, Preset, Prior, Rules, Scores, Ship, Shot,
    Sinkings, Solver, Spread, Strategy, Touching,
};
use gridwise_grid::{Budget, Cancel, GaveUp, Rng};

use crate::{board, log, rules, square};

fn scores(arena: &Arena, strategy: Strategy) -> Scores {
    arena.play(|| strategy.shooter()).unwrap()
}

#[test]
fn the_shooters_need_their_known_numbers_of_shots() {
    let arena = Arena::new(Rules::default()).games(2000).seed(1).threads(1);
    // The last of 17 marked squares in a random order of 100 comes at 17 * 101 / 18 on average.
    let known = [
        (Strategy::Random, 17.0 * 101.0 / 18.0),
        (Strategy::Density, 44.6),
        (Strategy::Champion, 43.75),
    ];
    for (strategy, expected) in known {
        let scores = scores(&arena, strategy);
        let (mean, error) = (scores.mean(), scores.standard_error().unwrap());
        assert!((mean - expected).abs() < 3.0 * error, "{strategy}: {mean} ± {error}");
    }
    assert!((47.0..56.0).contains(&scores(&arena, Strategy::Hunt).mean()));
}

#[test]
fn every_shooter_finishes_under_every_kind_of_rule() {
    for (&touching, &sinkings) in
        Touching::ALL.iter().flat_map(|t| Sinkings::ALL.iter().map(move |s| (t, s)))
    {
        for named_hits in [false, true] {
            let rules = rules(7, 5, &[4, 2, 2, 1], touching)
                .to_builder()
                .sinkings(sinkings)
                .named_hits(named_hits);
            let arena = Arena::new(rules.build().unwrap()).games(30).threads(1);
            let all: Vec<Scores> =
                Strategy::ALL.iter().map(|&strategy| scores(&arena, strategy)).collect();
            assert!(all[1..].iter().all(|scores| scores.mean() < all[0].mean()));
            assert_eq!(
                all[4].games_by_shots(),
                all[3].games_by_shots(),
                "the champion is the likeliest here"
            );
        }
    }
}

#[test]
fn the_champion_takes_over_any_classic_position() {
    for seed in 0..10 {
        let rng = &mut Rng::new(seed);
        let mut game = Game::random(Rules::default(), Spread::Clustered, rng).unwrap();
        for strategy in [Strategy::Random; 30].into_iter().chain([Strategy::Champion; 70]) {
            match strategy.shooter().aim(game.position(), rng) {
                Ok(square) => _ = game.fire(square).unwrap(),
                Err(error) => assert_eq!(error, Error::GameOver),
            }
        }
        assert!(game.position().is_over());
    }
    let empty_rows = "/..........".repeat(9);
    let position = board(&format!("##+......-{empty_rows}"), &[2, 3, 3, 4, 5], Touching::Allowed);
    let shot = Strategy::Champion.shooter().aim(&position, &mut Rng::new(0)).unwrap();
    // The ship on A3 is at least 3 long, so the second square along is as likely as the first.
    assert!(["A4", "A5", "B3", "C3"].map(square).contains(&shot), "{shot}");
}

#[test]
fn the_champion_opens_in_many_ways() {
    let openings = |rules: Rules, prior: Prior| {
        let belief = prior.belief(&rules).unwrap();
        let mut champion = Strategy::Champion.believing(&belief, &Budget::new());
        let empty = Position::new(rules);
        let first = |seed| champion.aim(&empty, &mut Rng::new(seed)).unwrap();
        std::collections::BTreeSet::from_iter((0..100).map(first)).len()
    };
    assert!(openings(Rules::default(), Prior::People) >= 8);
    assert!(openings(Preset::SeaBattle9.rules(), Prior::Uniform) >= 4);
}

#[test]
fn the_champion_wastes_no_shot_where_ships_may_not_touch() {
    for preset in [Preset::Russian, Preset::SeaBattle8, Preset::SeaBattle9] {
        let arena = Arena::new(preset.rules()).games(10).seed(3).threads(1);
        let check = |game: &Game| {
            let mut position = Position::new(preset.rules());
            for &shot in game.position().shots() {
                let can_hit = [Answer::Hit(None), Answer::Sunk(None)].into_iter().any(|answer| {
                    let mut hit = position.clone();
                    hit.record(Shot { answer, ..shot }).unwrap();
                    Solver::new().is_possible(&hit).unwrap()
                });
                assert!(can_hit, "{preset}: {shot}");
                position.record(shot).unwrap();
            }
        };
        arena.play_observed(|| Strategy::Champion.shooter(), check).unwrap();
    }
}

#[test]
fn the_champion_reports_an_impossible_position() {
    let position = log(Rules::default(), "A1 hit,A2 miss,B1 miss");
    assert_eq!(
        Strategy::Champion.shooter().aim(&position, &mut Rng::new(0)),
        Err(Error::Impossible)
    );
}

#[test]
fn scores_do_not_depend_on_threads() {
    for (strategy, games) in [(Strategy::Champion, 300), (Strategy::Likeliest, 6)] {
        let arena = Arena::new(Rules::default()).games(games).seed(5);
        let [one, three] = [1, 3].map(|threads| scores(&arena.clone().threads(threads), strategy));
        assert_eq!(one.games_by_shots(), three.games_by_shots());
        assert_eq!(one.games(), games);
    }
}

#[test]
fn the_statistics_follow_from_the_games() {
    let arena = Arena::new(rules(3, 1, &[1], Touching::Allowed)).games(9000).threads(1);
    let scores = scores(&arena, Strategy::Random);
    assert_eq!((scores.best(), scores.median(), scores.worst()), (1, 2, 3));
    assert!((scores.mean() - 2.0).abs() < 0.03);
    assert!((scores.standard_error().unwrap() - (2.0_f64 / 3.0 / 9000.0).sqrt()).abs() < 2e-4);
}

#[test]
fn the_arena_reports_why_it_cannot_play() {
    let play = |arena: Arena| arena.play(|| Strategy::Random.shooter()).unwrap_err();
    assert_eq!(play(Arena::new(rules(2, 2, &[3], Touching::Allowed))), Error::Impossible);
    assert_eq!(play(Arena::new(Rules::default()).games(0)), Error::NoneAskedFor("games"));
    assert_eq!(
        play(Arena::new(Rules::default()).budget(Budget::new().work(16))),
        GaveUp::Work.into()
    );
}

#[test]
fn random_layouts_are_legal_and_spread_as_asked() {
    let measure = |spread: Spread, touching| {
        let (mut on_border, mut distance) = (0, 0);
        for seed in 0..200 {
            let rules = rules(10, 10, &[5, 4, 3, 3, 2], touching);
            let game = Game::random(rules.clone(), spread, &mut Rng::new(seed)).unwrap();
            assert_eq!(Game::new(rules, game.ships().to_vec()).as_ref(), Ok(&game));
            let squares = game.ships().iter().flat_map(|ship| ship.squares());
            on_border += squares.clone().filter(|at| at.x() % 9 == 0 || at.y() % 9 == 0).count();
            let pairs = squares.clone().flat_map(|a| squares.clone().map(move |b| (a, b)));
            distance +=
                pairs.map(|(a, b)| a.x().abs_diff(b.x()) + a.y().abs_diff(b.y())).sum::<usize>();
        }
        (on_border, distance)
    };
    for &touching in Touching::ALL {
        let uniform = measure(Spread::Uniform, touching);
        assert!(measure(Spread::Edges, touching).0 > uniform.0 * 3 / 2);
        assert!(measure(Spread::Clustered, touching).1 < uniform.1 * 19 / 20, "{touching}");
    }
}

#[test]
fn a_game_refuses_a_wrong_layout_and_a_repeated_shot() {
    let ship = |start, length| Ship::new(square(start), length, Direction::Across).unwrap();
    let rules = || rules(5, 5, &[3, 2], Touching::None);
    assert_eq!(
        Game::new(rules(), vec![ship("A1", 3), ship("B4", 2)]),
        Err(Error::BadPlacement("B4-B5".into()))
    );
    assert!(matches!(Game::new(rules(), vec![ship("A1", 3)]), Err(Error::WrongFleet { .. })));
    let mut game = Game::new(rules(), vec![ship("A1", 3), ship("C4", 2)]).unwrap();
    let answers = ["B1", "C4", "C5"].map(|name| game.fire(square(name)).unwrap().to_string());
    assert_eq!(answers, ["miss", "hit", "sunk 2"]);
    assert_eq!(game.fire(square("C5")), Err(Error::AlreadyShot("C5".parse().unwrap())));
    assert_ne!(*game.position(), Position::new(rules()));
}

#[test]
fn hiding_and_aiming_can_be_cancelled() {
    let cancel = Cancel::new();
    cancel.cancel();
    let (budget, rng) = (&Budget::new().cancel(&cancel), &mut Rng::new(1));
    let cancelled = Some(Error::GaveUp(GaveUp::Cancelled));
    let hidden = Game::random_within(Rules::default(), Spread::Uniform, rng, budget);
    assert_eq!(hidden.err(), cancelled);
    let mut shooter = Strategy::Likeliest.shooter_within(budget);
    assert_eq!(shooter.aim(&Position::new(Rules::default()), rng).err(), cancelled);
}

#[test]
fn an_arena_of_any_size_stops_at_its_first_error() {
    let arena = Arena::new(Rules::default()).games(u64::MAX).budget(Budget::new().work(5));
    assert_eq!(arena.play(|| Strategy::Random.shooter()).err(), Some(Error::GaveUp(GaveUp::Work)));
}
