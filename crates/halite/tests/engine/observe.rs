//! Windows and planes against each channel's definition, worked out cell by cell.

use gridwise_grid::{Grid, Point};
use gridwise_halite::{Channel, Direction, Error, Observer, Planes, Replay, Ship, State, Symmetry};

use crate::{size, twin, wild_game};

/// The value of `channel` at `cell`, in the window of `ship`.
fn defined(state: &State, ship: &Ship, cell: Point, channel: Channel) -> f32 {
    let me = ship.owner;
    let sign = |owner| if owner == me { 1.0 } else { -1.0 };
    let rounded =
        |amount: u32| format!("{:.2}", f64::from(amount) / 1000.0).parse::<f32>().unwrap();
    let there = state.ship_at(cell);
    match channel {
        Channel::Halite => rounded(state.halite()[cell]),
        Channel::Ships => there.map_or(0.0, |other| sign(other.owner) * rounded(other.cargo)),
        Channel::Structures => state.structure_at(cell).map_or(0.0, sign),
        Channel::Owners => there.map_or(0.0, |other| sign(other.owner)),
        Channel::Cargo => ship.cargo as f32 / 1000.0,
        Channel::TurnsLeft => (state.turn_limit() + 1 - state.turn()) as f32 / 500.0,
        Channel::Bank => (state.player(me).bank() as f32 / 10_000.0).min(1.0),
        Channel::Inspiration => twin::inspired(state, &Ship { position: cell, ..*ship }).into(),
        Channel::Home => {
            let distances =
                state.player(me).structures().map(|home| state.torus().distance(home, cell));
            distances.min().unwrap() as f32 / 32.0
        }
        _ => unreachable!("{channel} has no definition here"),
    }
}

fn midgame(seed: u32) -> State {
    let (game, mut bots) = wild_game(seed);
    let replay = Replay::record(game, &mut bots).unwrap();
    replay.state(replay.turns().min(25)).unwrap()
}

#[test]
fn windows_hold_what_the_channels_define() {
    let mut windows = 0;
    for radius in [0, 3, 11] {
        let mut observer = Observer::new(Channel::FULL, radius).unwrap();
        for state in (0..12).map(midgame) {
            let span = -(radius as i32)..=radius as i32;
            let mut expected = Vec::new();
            for ship in state.player(0).ships() {
                for offset in span.clone().flat_map(|y| span.clone().map(move |x| Point::new(x, y)))
                {
                    let cell = state.torus().wrap(ship.position + offset);
                    expected.extend(
                        Channel::FULL.iter().map(|&channel| defined(&state, ship, cell, channel)),
                    );
                }
                windows += 1;
            }
            assert_eq!(observer.windows(&state, 0), expected);
        }
    }
    assert!(windows > 50);
}

#[test]
fn slots_hold_the_same_windows_and_zeros_between() {
    let subset = [Channel::Home, Channel::Cargo];
    let (mut lone, mut fleets) = (0, 0);
    for state in (0..20).map(midgame) {
        let ships = state.player(0).ships();
        (lone, fleets) = (lone + u32::from(ships.len() == 1), fleets + u32::from(ships.len() > 1));
        for (channels, radius) in [(Channel::BASIC, 16), (Channel::FULL, 1), (&subset, 40)] {
            let mut observer = Observer::new(channels, radius).unwrap();
            let mut expected = vec![0.0; observer.window_len()];
            expected.extend(observer.clone().windows(&state, 0));
            let mut windows = vec![f32::NAN; expected.len()];
            let slots = [None].into_iter().chain(ships.iter().map(Some));
            observer.fill_slots(&state, 0, slots, &mut windows);
            assert_eq!(windows, expected);
        }
    }
    assert!(lone > 0 && fleets > 0);
}

#[test]
fn an_empty_ship_shows_with_its_owner_in_the_full_preset() {
    let state = State::builder(Grid::filled(size(8, 8), 0)).turn(251);
    let state = state.player(Point::new(5, 5), 0).player(Point::new(7, 7), 0);
    let state =
        state.ship(0, 0, Point::new(0, 0), 0).ship(1, 1, Point::new(7, 0), 0).build().unwrap();
    let mut observer = Observer::new(Channel::FULL, 1).unwrap();
    let cells: Vec<_> = observer.windows(&state, 0).chunks(9).collect();
    let (ships, owners, turns_left) = (1, 3, 5);
    assert_eq!([cells[3][ships], cells[3][owners], cells[4][owners]], [0.0, -1.0, 1.0]);
    assert_eq!(cells[4][turns_left], 0.5);
}

#[test]
fn symmetries_turn_boards_and_moves_alike() {
    let board = size(6, 4);
    let mut planes = Planes::new(&[Channel::Halite]).unwrap();
    let halite = Grid::from_fn(board, |point| (point.y * 60 + point.x * 10) as u32);
    let state = State::builder(halite).player(Point::new(0, 0), 0).build().unwrap();
    planes.draw(&state, 0);
    let levels = Grid::from_vec(board, planes.levels().to_vec()).unwrap();
    for symmetry in Symmetry::ALL {
        let mirrored = if symmetry.index() >= 4 { levels.mirrored() } else { levels.clone() };
        let expected = (0..symmetry.index() % 4).fold(mirrored, |grid, _| grid.turned());
        let turned = planes.transformed(symmetry);
        assert_eq!((turned.size(), turned.levels()), (expected.size(), expected.values()));
        for direction in Direction::ALL {
            let (from, image) = (Point::new(2, 1), |point| symmetry.point(point, board));
            assert_eq!(
                image(from + direction.offset()),
                image(from) + symmetry.direction(direction).offset()
            );
        }
    }
}

#[test]
fn misuse_is_an_error() {
    assert!(Observer::new(&[], 1).is_err() && Observer::new(Channel::BASIC, 513).is_err());
    assert!("ship".parse::<Channel>().unwrap_err().to_string().contains("halite, ships"));
    let mut observer = Observer::new(Channel::BASIC, 0).unwrap();
    assert_eq!(observer.write_window(Point::new(0, 0), &mut [0.0; 3]), Err(Error::NothingSeen));
    assert_eq!(observer.look_at(&Planes::new(Channel::FULL).unwrap()), Err(Error::OtherChannels));
    observer.look(&midgame(0), 0);
    assert!(observer.write_window(Point::new(0, 0), &mut [0.0; 4]).is_err());
    assert!(observer.write_window(Point::new(-1, 0), &mut [0.0; 3]).is_err());
}
