//! The built-in bots: whole games, and positions in which the right move is plain.

use gridwise_grid::{Budget, GaveUp, Grid, Point, Rng, Size};
use gridwise_halite::bots::{self, Captain, Steward};
use gridwise_halite::{
    Bot, Command, Constants, Direction, Event, Game, State, StateBuilder, Statistics, Warning,
};

const SIDES: [u32; 5] = [32, 40, 48, 56, 64];

fn game(seed: u32, side: u32, players: usize) -> Game {
    let size = Size::new(side, side).unwrap();
    Game::builder().seed(seed).size(size).players(players).build().unwrap()
}

/// Plays to the end. No bot may break a rule, or sink its own ships away from its structures.
fn play(mut game: Game, names: &[&str]) -> Vec<Statistics> {
    let mut bots: Vec<_> = names.iter().map(|name| bots::by_name(name).unwrap()).collect();
    let mut commands = Vec::new();
    while !game.is_over() {
        game.ask(&mut bots, &mut commands);
        game.step(&commands);
        for event in game.events() {
            let fine = match *event {
                Event::Warned(player, Warning::SelfCollision(cell)) => {
                    game.state().structure_at(cell) == Some(player)
                        && game.state().turns_left() <= 20
                }
                Event::Warned(..) | Event::Eliminated(..) => false,
                _ => true,
            };
            assert!(fine, "{names:?} on turn {}: {event:?}", game.state().turn() - 1);
        }
    }
    game.statistics()
}

#[test]
fn greedy_banks_a_fair_share_of_the_map() {
    for seed in 1..=3 {
        let score = play(game(seed, 32, 2), &["greedy", "idle"])[0].score;
        assert!(score > 30_000, "seed {seed}: {score}");
    }
}

#[test]
fn captain_alone_banks_what_a_contest_finalist_does() {
    let results = [1, 2, 3].map(|seed| play(game(seed, 32, 2), &["captain", "idle"]).remove(0));
    let total: u64 = results.iter().map(|result| result.score).sum();
    assert!(total >= 226_000, "{total}");
    for result in results {
        assert!(result.carried_at_end < result.score / 100, "cargo was left at sea: {result:?}");
    }
}

#[test]
fn captain_does_as_well_on_other_seeds() {
    let (mut bank, mut halite) = (0, 0);
    for seed in 4..=9 {
        let game = game(seed, 32, 2);
        halite += game.state().total_halite();
        bank += play(game, &["captain", "idle"])[0].score;
    }
    // The 226,000 of seeds 1 to 3 are 48% of those maps.
    assert!(100 * bank >= 48 * halite, "{bank} of {halite}");
}

#[test]
fn captain_beats_greedy_on_every_size() {
    for (seed, side) in (1..).zip(SIDES) {
        for players in [2, 4] {
            let (mut names, seat) = (vec!["greedy"; players], seed as usize % players);
            names[seat] = "captain";
            let result = play(game(seed, side, players), &names).remove(seat);
            assert_eq!(result.rank, 1, "{side}x{side} with {players} players");
        }
    }
}

#[test]
fn captain_builds_dropoffs_and_finds_inspiration() {
    for result in play(game(3, 48, 4), &["captain"; 4]) {
        assert!(result.deliveries.len() > 1 && result.bonus > result.mined / 3, "{result:?}");
    }
}

#[test]
fn moves_follow_from_the_state_alone() {
    for name in ["greedy", "captain"] {
        let mut veterans = [0, 1].map(|_| bots::by_name(name).unwrap());
        // The second game is on another size, which the veterans must not mix up with the first.
        for mut game in [game(5, 32, 2), game(6, 24, 2)] {
            let (mut commands, mut fresh) = (Vec::new(), Vec::new());
            while !game.is_over() {
                game.ask(&mut veterans, &mut commands);
                game.ask(&mut [0, 1].map(|_| bots::by_name(name).unwrap()), &mut fresh);
                assert_eq!(commands, fresh, "{name} on turn {}", game.state().turn());
                game.step(&commands);
            }
        }
    }
}

#[test]
fn odd_maps_and_rules_are_played_by_the_rules() {
    let mut rng = Rng::new(1);
    for seed in 0..60 {
        let mut pick = |values: &[u32]| *rng.choose(values).unwrap();
        let mut constants = Constants::default();
        constants.initial_bank = pick(&[0, 1000, 5000, 1_000_000]);
        constants.ship_cost = pick(&[0, 10, 1000]);
        constants.dropoff_cost = pick(&[0, 100, 4000]);
        constants.max_cargo = pick(&[1, 100, 1000, 1_000_000]);
        constants.extract_ratio = pick(&[1, 4, 50]);
        constants.move_cost_ratio = pick(&[1, 10, 1000]);
        constants.inspiration_enabled = pick(&[0, 1, 1]) == 1;
        constants.inspiration_radius = pick(&[0, 4, 64]);
        constants.inspiration_ship_count = pick(&[0, 1, 2]);
        let players = pick(&[1, 2, 3, 4, 8]) as usize;
        let size = Size::new(pick(&[4, 8, 12, 20]), pick(&[2, 4, 10, 16])).unwrap();
        let game = Game::builder().seed(seed).size(size).players(players).constants(constants);
        let names = ["captain", "greedy"].repeat(4);
        play(game.turn_limit(pick(&[1, 30, 120])).build().unwrap(), &names[..players]);
    }
}

const HOME: Point = Point::new(4, 16);

/// A duel in mid-game on a map with `halite` in every cell, and an empty bank.
fn position(halite: u32, rich: &[(Point, u32)]) -> StateBuilder {
    let mut map = Grid::filled(Size::new(32, 32).unwrap(), halite);
    let away = Point::new(27, 16);
    for &(cell, amount) in rich.iter().chain(&[(HOME, 0), (away, 0)]) {
        map[cell] = amount;
    }
    State::builder(map).turn(200).player(HOME, 0).player(away, 0)
}

/// Where the captain of player 0 sends ship 0.
fn first_move(position: StateBuilder) -> Direction {
    let mut commands = Vec::new();
    Captain::new().play(&position.build().unwrap(), 0, &mut commands);
    match commands[..] {
        [Command::Move(0, direction), ..] => direction,
        _ => panic!("ship 0 has no move in {commands:?}"),
    }
}

#[test]
fn a_ship_mines_a_rich_cell_and_leaves_it_when_full() {
    let cell = Point::new(9, 16);
    let with_cargo = |cargo| first_move(position(50, &[(cell, 800)]).ship(0, 0, cell, cargo));
    assert_eq!([with_cargo(200), with_cargo(1000)], [Direction::Stay, Direction::West]);
}

#[test]
fn a_ship_prefers_the_cell_that_inspires() {
    let cells = [(Point::new(10, 14), 400), (Point::new(10, 18), 400)];
    for (row, direction) in [(10, Direction::North), (22, Direction::South)] {
        let inward = if row < 16 { 1 } else { -1 };
        let position = position(10, &cells).ship(0, 0, Point::new(10, 16), 50);
        let position = position.ship(1, 1, Point::new(10, row), 0);
        assert_eq!(first_move(position.ship(1, 2, Point::new(11, row + inward), 0)), direction);
    }
}

#[test]
fn a_full_ship_goes_round_an_enemy() {
    let position = position(50, &[]).ship(0, 0, Point::new(10, 16), 1000);
    assert_ne!(first_move(position.ship(1, 1, Point::new(9, 16), 0)), Direction::West);
}

#[test]
fn a_ship_rams_only_where_its_side_would_get_the_cargo() {
    let prey = Point::new(15, 16);
    let with_escort_of =
        |owner| {
            let position = position(50, &[(prey, 600)]).ship(0, 0, Point::new(14, 16), 20);
            let escort = [(15, 18), (15, 14), (17, 16)].into_iter().zip(2..);
            let position = position.ship(1, 1, prey, 700);
            first_move(escort.fold(position, |position, ((x, y), id)| {
                position.ship(owner, id, Point::new(x, y), 0)
            }))
        };
    assert_eq!(with_escort_of(0), Direction::East);
    assert_ne!(with_escort_of(1), Direction::East);
}

#[test]
fn four_ships_unload_at_once_on_the_last_turn() {
    let mut map = Grid::filled(Size::new(32, 32).unwrap(), 0);
    map[Point::new(20, 0)] = 100;
    let mut constants = Constants::default();
    constants.max_turns = 400;
    let position = State::builder(map).constants(constants).turn(400).player(HOME, 1000);
    let position = Direction::STEPS
        .into_iter()
        .zip(0..)
        .fold(position, |position, (side, id)| position.ship(0, id, HOME + side.offset(), 500));
    assert_eq!(play(Game::from_state(position.build().unwrap()), &["captain"])[0].score, 3000);
}

#[test]
fn the_steward_follows_its_scores_as_far_as_they_do_not_collide() {
    let moves = |scores: &[[f32; 5]]| {
        // The halite would draw the captain north.
        let position = position(0, &[(Point::new(10, 8), 900)]);
        let position = position.ship(0, 0, Point::new(10, 10), 0).ship(0, 1, Point::new(12, 10), 0);
        let mut commands = Vec::new();
        Steward::new(None).command(&position.build().unwrap(), 0, scores, &mut commands);
        commands
    };
    let [east, south, west] = [Direction::East, Direction::South, Direction::West];
    let eastward = [-9.0, 0.0, -1.0, -9.0, -9.0];
    let apart = moves(&[eastward, eastward]);
    assert_eq!(apart, [Command::Move(0, east), Command::Move(1, east)]);
    let head_on = moves(&[eastward, [-9.0, -9.0, -2.0, 0.0, -9.0]]);
    assert_eq!(head_on, [Command::Move(0, south), Command::Move(1, west)]);
}

#[test]
fn a_game_that_gave_up_goes_on_to_the_same_end() {
    let (mut whole, mut paused) = (game(1, 32, 2), game(1, 32, 2));
    let players = &mut [bots::Greedy, bots::Greedy];
    whole.play(players);
    assert_eq!(paused.play_within(players, &Budget::new().work(10)), Err(GaveUp::Work));
    assert_eq!(paused.state().turn(), 11);
    assert_eq!(paused.play_within(players, &Budget::new().work(390)), Ok(()));
    assert_eq!(paused.statistics(), whole.statistics());
}
