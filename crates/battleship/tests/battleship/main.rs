//! The engine against reference answers, brute force and itself.

mod believing;
mod brute_force;
mod cases;
mod counting;
mod mending;
mod naming;
mod reference;
mod salvo;
mod sampling;
#[cfg(feature = "serde")]
mod saving;
mod shooting;

use gridwise_battleship::{Mark, Position, Rules, Square, Touching};
use gridwise_grid::{Grid, Size};

/// A position from rows split by `/`.
fn board(rows: &str, fleet: &[usize], touching: Touching) -> Position {
    let marks = |row: &str| {
        row.chars().map(|symbol| Mark::from_symbol(symbol).unwrap()).collect::<Vec<_>>()
    };
    let marks = Grid::from_rows(rows.split('/').map(marks)).unwrap();
    let (width, height) = (marks.size().width() as usize, marks.size().height() as usize);
    Position::from_board(rules(width, height, fleet, touching), &marks).unwrap()
}

fn rules(width: usize, height: usize, fleet: &[usize], touching: Touching) -> Rules {
    Rules::builder()
        .size(Size::from_lengths(width, height).unwrap())
        .fleet(fleet.iter().copied())
        .touching(touching)
        .build()
        .unwrap()
}

/// A position from shots split by `,`.
fn log(rules: Rules, shots: &str) -> Position {
    let mut position = Position::new(rules);
    shots.split(',').for_each(|shot| position.record(shot.parse().unwrap()).unwrap());
    position
}

fn square(name: &str) -> Square {
    name.parse().unwrap()
}
