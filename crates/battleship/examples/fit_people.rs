//! Fits the model of where people put their ships, and prints it.
//!
//! ```text
//! cargo run --release -p gridwise-battleship --example fit_people -- totals.csv > people.txt
//! ```
//!
//! The input has a row of numbers for each row of the classic board: how many fleets covered each
//! square. The result is `src/belief/people.txt`.
//!
//! A ship weighs the product of a factor for each of its squares. Of all the ways to place fleets
//! that give these totals, that is the one that assumes least (it has the greatest entropy). The
//! factors are found by iterative scaling: each moves towards `wanted chance / exact chance`.

use std::error::Error;

use gridwise_battleship::{Belief, Direction, Method, Position, Rules, Ship, Solver};
use gridwise_grid::Grid;

const CREDIT: &str = "\
# Made by the example fit_people, from the totals of 56,837 fleets in
# https://github.com/cliambrown/battleship-data (MIT licence, copyright C. Liam Brown).";

const MOST_ROUNDS: usize = 2000;
/// The fit ends when no chance is further off than this, a tenth of the totals' own noise.
const CLOSE: f64 = 1.5e-4;
/// A factor moves all the ships through its square, so a full step would overshoot.
const STEP: f64 = 0.45;

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args().nth(1).ok_or("usage: fit_people TOTALS.csv")?;
    let row = |line: &str| line.split(',').map(|total| total.trim().parse::<f64>()).collect();
    let rows: Result<Vec<Vec<f64>>, _> = std::fs::read_to_string(path)?.lines().map(row).collect();
    let (totals, rules) = (Grid::from_rows(rows?)?, Rules::default());
    if totals.size() != rules.size() {
        return Err("the totals must be those of a 10x10 board".into());
    }
    let fleets = totals.values().iter().sum::<f64>() / rules.fleet().iter().sum::<usize>() as f64;
    let mut factors = Grid::filled(rules.size(), 1.0);
    for round in 0..MOST_ROUNDS {
        let (chances, mut worst) = (chances(&rules, &factors)?, 0.0_f64);
        let wanted = totals.map(|total| total / fleets);
        chances.iter().for_each(|(at, chance)| worst = worst.max((wanted[at] - chance).abs()));
        eprintln!("round {round:3}: off by at most {worst:.5}");
        if worst < CLOSE {
            break;
        }
        chances
            .iter()
            .for_each(|(at, chance)| factors[at] *= 1.0 + STEP * (wanted[at] / chance - 1.0));
    }
    println!("{CREDIT}");
    for row in factors.rows() {
        println!("{}", Vec::from_iter(row.iter().map(|factor| format!("{factor:.4}"))).join(" "));
    }
    Ok(())
}

fn chances(rules: &Rules, factors: &Grid<f64>) -> Result<Grid<f64>, Box<dyn Error>> {
    let mut weights = Vec::new();
    for (start, length) in rules.squares().flat_map(|at| (2..=5).map(move |length| (at, length))) {
        let ships = [Direction::Across, Direction::Down].map(|way| Ship::new(start, length, way));
        for ship in ships.into_iter().flatten().filter(|ship| rules.contains(ship.end())) {
            weights.push((ship, ship.squares().map(|square| factors[square.point()]).product()));
        }
    }
    let solver = Solver::new().method(Method::Exact).belief(Belief::default().placements(weights)?);
    Ok(solver.odds(&Position::new(rules.clone()))?.chances().ok_or("the fleet does not fit")?)
}
