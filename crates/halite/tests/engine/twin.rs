//! The engine beside a slow and plain statement of the rules, on wild seeded games.

use std::collections::HashMap;

use gridwise_grid::{Grid, Point};
use gridwise_halite::{Command, Direction, Event, Game, Ship, State};

use crate::wild_game;

/// The state after one turn of legal commands. New ships take their ids from `next_id`.
fn slow_turn(state: &State, commands: &[Vec<Command>], next_id: &mut u32) -> State {
    let (rules, torus) = (state.constants(), state.torus());
    let mut halite = state.halite().clone();
    let mut banks: Vec<u64> = state.players().iter().map(|player| player.bank()).collect();
    let mut landlords = Grid::from_fn(state.size(), |point| state.structure_at(point));
    let mut dropoffs: Vec<_> = (state.players().iter().enumerate())
        .flat_map(|(owner, player)| {
            player.dropoffs().iter().map(move |d| (owner, d.id, d.position))
        })
        .collect();
    let mut ships: Vec<Ship> =
        state.ships().map(|&ship| Ship { inspired: inspired(state, &ship), ..ship }).collect();
    let by_falling_owner = || {
        commands
            .iter()
            .enumerate()
            .rev()
            .flat_map(|(owner, list)| list.iter().map(move |&command| (owner, command)))
    };

    let mut moved = Vec::new();
    for (owner, command) in by_falling_owner() {
        let Command::Build(id) = command else { continue };
        let ship = ships.remove(ships.iter().position(|ship| ship.id == id).unwrap());
        banks[owner] += u64::from(std::mem::take(&mut halite[ship.position]) + ship.cargo);
        banks[owner] -= u64::from(rules.dropoff_cost);
        landlords[ship.position] = Some(owner);
        dropoffs.push((owner, dropoffs.len() as u32, ship.position));
    }
    for (_, command) in by_falling_owner() {
        let Command::Move(id, direction) = command else { continue };
        let ship = ships.iter_mut().find(|ship| ship.id == id).unwrap();
        let ratio =
            if ship.inspired { rules.inspired_move_cost_ratio } else { rules.move_cost_ratio };
        let cost = halite[ship.position] / ratio;
        if direction != Direction::Stay && ship.cargo >= cost {
            ship.cargo -= cost;
            ship.position = torus.wrap(ship.position + direction.offset());
            moved.push(id);
        }
    }
    sink(&mut ships, &landlords, &mut halite, &mut banks);
    for ship in ships.iter_mut().filter(|ship| landlords[ship.position] == Some(ship.owner)) {
        banks[ship.owner] += u64::from(std::mem::take(&mut ship.cargo));
    }
    for (owner, _) in by_falling_owner().filter(|&(_, command)| command == Command::Spawn) {
        banks[owner] -= u64::from(rules.ship_cost);
        let position = state.player(owner).shipyard();
        ships.push(Ship { id: *next_id, owner, position, cargo: 0, inspired: false });
        *next_id += 1;
    }
    sink(&mut ships, &landlords, &mut halite, &mut banks);
    for ship in ships.iter_mut().filter(|ship| !moved.contains(&ship.id)) {
        let ratio = if ship.inspired { rules.inspired_extract_ratio } else { rules.extract_ratio };
        let (share, room) = (halite[ship.position].div_ceil(ratio), rules.max_cargo - ship.cargo);
        let factor = if ship.inspired { 1.0 + rules.inspired_bonus_multiplier } else { 1.0 };
        halite[ship.position] -= share.min(room);
        ship.cargo += room.min((f64::from(share) * factor) as u32);
    }

    let mut next = State::builder(halite).constants(rules.clone()).seed(state.seed());
    next = next.map_players(state.map_players()).turn(state.turn() + 1);
    next = state
        .players()
        .iter()
        .zip(banks)
        .fold(next, |next, (player, bank)| next.player(player.shipyard(), bank));
    next = dropoffs.into_iter().fold(next, |next, (owner, id, at)| next.dropoff(owner, id, at));
    ships
        .iter()
        .fold(next, |next, ship| next.ship(ship.owner, ship.id, ship.position, ship.cargo))
        .build()
        .unwrap()
}

/// Whether a ship of `ship.owner` at `ship.position` is inspired.
pub(crate) fn inspired(state: &State, ship: &Ship) -> bool {
    let (rules, torus) = (state.constants(), state.torus());
    let radius = rules.inspiration_radius as i32;
    let enemies = (-radius..=radius)
        .flat_map(|y| (-radius..=radius).map(move |x| torus.wrap(ship.position + Point::new(x, y))))
        .filter(|&cell| torus.distance(cell, ship.position) <= rules.inspiration_radius)
        .filter(|&cell| {
            state.ships().any(|other| other.position == cell && other.owner != ship.owner)
        });
    enemies.count() as u32 >= rules.inspiration_ship_count
}

fn sink(
    ships: &mut Vec<Ship>,
    landlords: &Grid<Option<usize>>,
    halite: &mut Grid<u32>,
    banks: &mut [u64],
) {
    let mut crowds = HashMap::<Point, u32>::new();
    ships.iter().for_each(|ship| *crowds.entry(ship.position).or_default() += 1);
    for ship in ships.extract_if(.., |ship| crowds[&ship.position] > 1) {
        match landlords[ship.position] {
            Some(owner) => banks[owner] += u64::from(ship.cargo),
            None => halite[ship.position] += ship.cargo,
        }
    }
}

/// Calls `check` with the state before each turn, the turn's commands, and the game after it.
fn for_each_turn(seed: u32, mut check: impl FnMut(&State, &[Vec<Command>], &Game)) {
    let ((mut game, mut bots), mut commands) = (wild_game(seed), Vec::new());
    while !game.is_over() {
        let before = game.state().clone();
        game.ask(&mut bots, &mut commands);
        game.step(&commands);
        check(&before, &commands, &game);
    }
}

#[test]
fn every_turn_agrees_with_the_slow_rules() {
    let (mut wrecked, mut built) = (0, 0);
    for seed in 0..150 {
        let mut next_id = 0;
        for_each_turn(seed, |before, commands, game| {
            assert_eq!(game.state(), &slow_turn(before, commands, &mut next_id), "seed {seed}");
            for (point, halite) in before.halite().iter() {
                let listed = game.touched_cells().iter().filter(|&&cell| cell == point).count();
                assert!(listed == 1 || listed == 0 && *halite == game.state().halite()[point]);
            }
            wrecked +=
                game.events().iter().filter(|event| matches!(event, Event::Wrecked(_))).count();
            built += game.events().iter().filter(|event| matches!(event, Event::Built(_))).count();
        });
    }
    assert!(wrecked > 1000 && built > 100, "the games were too tame: {wrecked}, {built}");
}

#[test]
fn halite_is_conserved() {
    let wealth = |state: &State| {
        let cells: u64 = state.halite().values().iter().copied().map(u64::from).sum();
        assert_eq!(cells, state.total_halite());
        let cargo: u64 = state.ships().map(|ship| u64::from(ship.cargo)).sum();
        cells + cargo + state.players().iter().map(|player| player.bank()).sum::<u64>()
    };
    for seed in 150..300 {
        let (start, mut spent) = (wealth(wild_game(seed).0.state()), 0);
        for_each_turn(seed, |before, commands, game| {
            for command in commands.iter().flatten() {
                spent += u64::from(match *command {
                    Command::Spawn => before.constants().ship_cost,
                    Command::Build(_) => before.constants().dropoff_cost,
                    Command::Move(_, Direction::Stay) => 0,
                    Command::Move(id, _) => {
                        let ship = before.ship(id).unwrap();
                        if before.can_move(ship) { before.move_cost(ship) } else { 0 }
                    }
                });
            }
            let bonus: u64 = game.statistics().iter().map(|player| player.bonus).sum();
            assert_eq!(wealth(game.state()) + spent, start + bonus, "seed {seed}");
        });
    }
}
