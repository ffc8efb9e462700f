//! Small positions that trip other tools.

use gridwise_battleship::{
    Change, Diagnosis, Direction, Game, Mark, Method, Position, Rules, Ship, Solver, Strategy,
    Touching,
};
use gridwise_grid::Rng;

use crate::{board, log, rules, square};

fn counts(position: &Position, method: Method) -> (Vec<u128>, Option<u128>) {
    let odds = Solver::new().method(method).odds(position).unwrap();
    (odds.cells().values().to_vec(), odds.layouts())
}

#[test]
fn the_tutorial_strips_by_density() {
    let strip = |marks| counts(&board(marks, &[3, 2], Touching::None), Method::Density);
    assert_eq!(strip("......++.."), (vec![2, 4, 5, 4, 2, 1, 0, 0, 1, 0], None));
    assert_eq!(strip("......##.."), (vec![2, 4, 5, 4, 2, 0, 0, 0, 0, 0], None));
}

#[test]
fn the_tutorial_strips_exactly() {
    let strip = |marks| counts(&board(marks, &[3, 2], Touching::None), Method::Exact);
    assert_eq!(strip("......++.."), (vec![2, 4, 4, 3, 1, 3, 7, 7, 4, 0], Some(7)));
    assert_eq!(strip("......##.."), (vec![1, 2, 3, 2, 1, 0, 3, 3, 0, 0], Some(3)));
}

#[test]
fn a_typo_is_blamed_and_the_sunk_ship_is_not() {
    let position =
        board("###...../......../......-./.....-+-/......-.", &[4, 3, 2], Touching::Allowed);
    let Ok(Diagnosis::WrongMarks { mends, is_complete: true, .. }) =
        Solver::new().diagnose(&position)
    else {
        panic!("the position is impossible");
    };
    let typo = Change::Mark { square: square("D7"), from: Mark::Hit, to: Mark::Miss };
    assert!(mends.contains(&vec![typo]));
    let blamed: Vec<String> =
        mends.concat().iter().map(|change| change.square().to_string()).collect();
    assert_eq!(blamed, ["C7", "D6", "D7", "D8", "E7"]);
}

#[test]
fn without_touching_no_shot_goes_beside_a_line_or_a_sunk_ship() {
    let rules = || rules(7, 7, &[4, 3, 2], Touching::None);
    for (&strategy, seed) in Strategy::ALL[1..].iter().cycle().zip(0..80) {
        let (mut shooter, rng) = (strategy.shooter(), &mut Rng::new(seed));
        let shot = shooter.aim(&log(rules(), "D3 hit,D4 hit"), rng).unwrap();
        assert!([square("D2"), square("D5")].contains(&shot), "{strategy} fired at {shot}");
        let shot = shooter.aim(&log(rules(), "D3 hit,D4 sunk 2"), rng).unwrap();
        assert!(
            !(1..=4).contains(&shot.x()) || !(2..=4).contains(&shot.y()),
            "{strategy} fired at {shot}"
        );
    }
}

#[test]
fn the_ship_beside_a_sunk_one_is_sunk_next() {
    let ships = [("E4", 2), ("F4", 3), ("A1", 5), ("J1", 4), ("J8", 3)];
    let ships =
        ships.map(|(start, length)| Ship::new(square(start), length, Direction::Across).unwrap());
    for &strategy in &Strategy::ALL[1..] {
        let mut game = Game::new(Rules::default(), ships.to_vec()).unwrap();
        ["F4", "E4", "E5"].iter().for_each(|name| _ = game.fire(square(name)).unwrap());
        let (mut shooter, rng) = (strategy.shooter(), &mut Rng::new(1));
        for _ in 0..6 {
            game.fire(shooter.aim(game.position(), rng).unwrap()).unwrap();
        }
        let marks = game.position().marks();
        assert!(ships[1].squares().all(|at| marks[at.point()] == Mark::Sunk), "{strategy}");
    }
}

#[test]
fn the_same_position_gives_the_same_odds() {
    let position = log(Rules::default(), "E5 miss,C3 hit");
    for &method in Method::ALL {
        let solver = Solver::new().method(method).trials(200);
        assert_eq!(solver.odds(&position), solver.odds(&position));
    }
}

#[test]
fn a_hit_may_name_its_ship() {
    let strip = |shot| counts(&log(rules(6, 1, &[3, 2], Touching::Allowed), shot), Method::Exact);
    assert_eq!(strip("A3 hit 2"), (vec![0, 1, 1, 1, 1, 1], Some(1)));
    assert_eq!(strip("A3 hit").1, Some(5));
}

#[test]
fn a_sunk_ship_is_marked_once_its_place_is_known() {
    let marks = |shots| -> String {
        let position = log(rules(8, 1, &[3, 2], Touching::Allowed), shots);
        position.marks().values().iter().map(|mark| mark.symbol()).collect()
    };
    assert_eq!(marks("A3 hit,A4 sunk 2"), "..##....");
    assert_eq!(marks("A3 hit,A5 hit,A4 sunk 2"), "..+#+...");
}
