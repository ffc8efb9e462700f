//! One small position for each rule.

use gridwise_grid::{Grid, Point};
use gridwise_halite::Command::{Build, Move, Spawn};
use gridwise_halite::Direction::{East, Stay, West};
use gridwise_halite::{
    Command, Constants, Error, Event, Game, Offence, State, StateBuilder, Warning, bots,
};

use crate::size;

const NONE: &[Command] = &[];

fn at(x: i32, y: i32) -> Point {
    Point::new(x, y)
}

/// 16x16 with 100 in each cell, and shipyards at 2,2 and 12,12.
fn board(bank: u64) -> StateBuilder {
    State::builder(Grid::filled(size(16, 16), 100)).player(at(2, 2), bank).player(at(12, 12), 5000)
}

fn start(state: StateBuilder) -> Game {
    Game::from_state(state.build().unwrap())
}

fn cargo(game: &Game, ship: u32) -> u32 {
    game.state().ship(ship).unwrap().cargo
}

#[test]
fn a_seed_gives_the_contests_map_on_every_build() {
    let game = Game::builder().seed(1).size(size(32, 32)).build().unwrap();
    assert_eq!(game.state().total_halite(), 141_630);
    let other = Game::builder().seed(42).size(size(32, 32)).build().unwrap();
    assert_eq!(other.state().halite().values()[..8], [711, 359, 466, 241, 106, 50, 52, 16]);
    assert_eq!(Game::builder().seed(42).build().unwrap().state().size(), size(48, 48));
}

#[test]
fn shipyards_and_turn_limits_follow_the_size() {
    let table = [
        (32, 8, 8, 400),
        (40, 11, 11, 425),
        (48, 12, 14, 450),
        (56, 14, 18, 475),
        (64, 16, 21, 500),
    ];
    for (side, of_two, of_four, turns) in table {
        let game =
            |players| Game::builder().size(size(side, side)).players(players).build().unwrap();
        assert_eq!(game(2).state().player(0).shipyard(), at(of_two, side as i32 / 2));
        assert_eq!(game(4).state().player(2).shipyard(), at(of_four, side as i32 - 1 - of_four));
        assert_eq!(game(2).state().turn_limit(), turns);
    }
}

#[test]
fn a_move_costs_a_tenth_of_the_cell_left_and_an_unpaid_one_mines() {
    let mut game = start(board(5000).ship(0, 0, at(5, 5), 10).ship(0, 1, at(15, 7), 9));
    let events = game.step(&[[Move(0, East), Move(1, East)]]);
    assert_eq!(events, [Event::Warned(0, Warning::CannotPay { ship: 1, cargo: 9, cost: 10 })]);
    assert_eq!((cargo(&game, 0), cargo(&game, 1)), (0, 34));
    game.step(&[[Move(1, East)]]);
    assert_eq!(game.state().ship_at(at(0, 7)).unwrap().id, 1);
}

#[test]
fn ships_may_swap_but_not_meet() {
    let ships = board(5000).ship(0, 0, at(5, 5), 110).ship(1, 1, at(6, 5), 210);
    let mut swapped = start(ships.clone());
    swapped.step(&[[Move(0, East)], [Move(1, West)]]);
    assert_eq!(swapped.state().ships().count(), 2);
    let mut rammed = start(ships);
    rammed.step(&[[Move(0, East)], [Move(1, Stay)]]);
    assert_eq!(rammed.state().ships().count(), 0);
    assert_eq!(rammed.state().halite()[at(6, 5)], 100 + 100 + 210);
}

#[test]
fn two_enemies_within_four_inspire() {
    let ships =
        |y| board(5000).ship(0, 0, at(0, 0), 0).ship(1, 1, at(12, 0), 0).ship(1, 2, at(1, y), 0);
    for (y, gain) in [(13, 75), (12, 25)] {
        let mut game = start(ships(y));
        game.step(&[NONE]);
        assert_eq!((cargo(&game, 0), game.state().halite()[at(0, 0)]), (gain, 75));
    }
}

#[test]
fn a_new_dropoff_takes_cargo_in_the_same_turn() {
    let mut game = start(board(3000).ship(0, 0, at(5, 5), 900).ship(0, 1, at(4, 5), 510));
    game.step(&[[Move(1, East), Build(0)]]);
    assert_eq!(game.state().player(0).bank(), 500);
    assert_eq!(game.statistics()[0].deliveries, [(at(2, 2), 0), (at(5, 5), 1500)]);
    assert_eq!(game.touched_cells(), [at(5, 5)]);
}

#[test]
fn a_spawn_sinks_a_raider_and_banks_its_cargo() {
    let mut game = start(board(5000).ship(1, 0, at(2, 2), 700));
    game.step(&[[Spawn]]);
    assert_eq!((game.state().player(0).bank(), game.state().ships().count()), (4700, 0));
    game.step(&[[Spawn], [Spawn]]);
    assert_eq!(game.state().ships().map(|ship| ship.id).collect::<Vec<_>>(), [3, 2]);
}

#[test]
fn each_offence_eliminates_and_loses_the_game() {
    let cases: [(&[Command], Offence); 6] = [
        (&[Move(9, Stay)], Offence::NotItsShip(9)),
        (&[Move(1024, Stay)], Offence::NotItsShip(1024)),
        (&[Move(0, East), Move(0, East)], Offence::TwoCommands(0)),
        (&[Spawn, Spawn], Offence::TwoSpawns),
        (&[Build(1)], Offence::BuildOnStructure(1)),
        (&[Spawn, Build(0)], Offence::Overspent { cost: 4900, bank: 4899 }),
    ];
    for (commands, offence) in cases {
        let ships =
            board(4899).ship(0, 0, at(5, 5), 0).ship(0, 1, at(12, 12), 0).ship(1, 9, at(9, 9), 0);
        let mut game = start(ships);
        assert_eq!(game.step(&[commands]), [Event::Eliminated(0, offence)]);
        assert!(
            game.is_over() && game.is_eliminated(0) && game.state().ship_at(at(5, 5)).is_none()
        );
        let loser = &game.statistics()[0];
        assert_eq!((loser.rank, loser.score, loser.last_turn_alive), (2, 0, 0));
    }
}

#[test]
fn ships_whose_ids_share_their_low_bits_are_told_apart() {
    let mut game = start(board(5000).ship(0, 5, at(5, 5), 10).ship(0, 1029, at(7, 7), 10));
    game.step(&[[Move(5, East), Move(1029, West)]]);
    assert_eq!(
        game.state().ships().map(|ship| ship.position).collect::<Vec<_>>(),
        [at(6, 5), at(6, 7)]
    );
}

#[test]
fn bankruptcy_ends_a_duel_and_a_finished_game_stays_put() {
    let mut game = start(board(999));
    game.step(&[NONE]);
    let results: Vec<_> = game
        .statistics()
        .iter()
        .map(|each| (each.rank, each.score, each.last_turn_alive))
        .collect();
    assert_eq!(results, [(2, 0, 1), (1, 5000, 2)]);
    let before = game.state().clone();
    assert_eq!(game.step(&[NONE, &[Spawn]]), []);
    assert_eq!(game.state(), &before);
}

#[test]
fn a_tie_goes_to_the_player_that_was_ahead_last() {
    for leader in [0, 1] {
        let mut game = Game::builder().turn_limit(3).build().unwrap();
        for spender in [1 - leader, leader] {
            let mut commands = [NONE; 2];
            commands[spender] = &[Spawn];
            game.step(&commands);
        }
        game.play(&mut [bots::Idle]);
        assert_eq!(game.statistics()[leader].rank, 1);
    }
}

#[test]
fn a_strict_game_stops_at_a_warning() {
    let mut constants = Constants::default();
    constants.strict = true;
    let mut game = start(board(5000).constants(constants).ship(0, 0, at(5, 5), 0));
    game.step(&[[Move(0, East)]]);
    assert!(game.is_over());
}

#[test]
fn impossible_setups_are_refused_with_the_cause() {
    let mut constants = Constants::default();
    constants.extract_ratio = 0;
    let refusals: [(Result<(), Error>, &str); 9] = [
        (Game::builder().size(size(33, 32)).build().map(drop), "multiple of 2"),
        (Game::builder().size(size(2000, 2)).build().map(drop), "width is 2000"),
        (Game::builder().players(17).build().map(drop), "from 1 to 16"),
        (Game::builder().map_players(3).build().map(drop), "no map for 3"),
        (Game::builder().constants(constants).build().map(drop), "EXTRACT_RATIO is 0"),
        (board(0).ship(0, 0, at(16, 0), 0).build().map(drop), "16,0 is off"),
        (board(0).ship(2, 0, at(1, 0), 0).build().map(drop), "no player 2"),
        (board(0).dropoff(1, 0, at(2, 2)).build().map(drop), "two structures at 2,2"),
        (bots::by_name("admiral").map(drop), "idle, random"),
    ];
    for (result, cause) in refusals {
        let message = result.unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}
