//! One ship's window. These are drawn from the observer's own values, so they show what a network
//! is given and nothing more.

use gridwise_formats::Result;
use gridwise_grid::{Grid, Point, Size};
use gridwise_halite::{Channel, Observer, Ship, State};

use super::{halite_key, sea};
use crate::palette::{ACCENT, GOAL, HIGHLIGHT, PAPER, Ramp};
use crate::{Figure, Mark};

/// The window around `ship` as one colour picture: halite, then ships and structures by side.
pub fn window(state: &State, ship: &Ship, radius: u32) -> Result<Figure> {
    let channels = [Channel::Halite, Channel::Ships, Channel::Structures, Channel::Owners];
    let cells = observe(state, ship, radius, channels)?;
    let mut figure = sea(&cells.map(|[halite, ..]| (halite * 1000.0).round() as u32));
    let side = |value: f32| if value > 0.0 { (ACCENT, 'o') } else { (GOAL, 'x') };
    let structure = |value| Mark::block(side(value).0, side(value).1.to_ascii_uppercase());
    let boat = |owner, cargo: f32| {
        let (color, symbol) = side(owner);
        Mark::disc(PAPER.mixed(color, 0.45 + 0.55 * f64::from(cargo.abs().min(1.0))), symbol)
    };
    for (at, &[_, cargo, landlord, owner]) in cells.iter() {
        if landlord != 0.0 {
            figure = figure.mark(at, structure(landlord));
        }
        if owner != 0.0 {
            figure = figure.mark(at, boat(owner, cargo));
        }
    }
    let itself = Mark::disc(HIGHLIGHT, '@');
    let figure =
        (figure.mark(Point::new(radius as i32, radius as i32), itself).key(itself, "the ship"))
            .key(boat(1.0, 1.0), "own ship")
            .key(boat(-1.0, 1.0), "enemy ship (paler if emptier)")
            .key(structure(1.0), "own structure")
            .key(structure(-1.0), "enemy structure");
    Ok(halite_key(titled(figure, "The window", state, ship, radius)))
}

/// One channel of the window around `ship`.
pub fn channel(state: &State, ship: &Ship, radius: u32, channel: Channel) -> Result<Figure> {
    let cells = observe(state, ship, radius, [channel])?;
    let low = if channel.is_signed() { -1.0 } else { 0.0 };
    let shares = cells.map(|&[value]| f64::from((value - low) / (1.0 - low)));
    let symbol = |&[value]: &[f32; 1]| match value {
        0.0 => '.',
        ..0.0 => '-',
        _ => char::from(b'0' + (value * 10.0).min(9.0) as u8),
    };
    let figure = Figure::new(shares.map(|&share| Ramp::Amount.at(share)))
        .symbols(cells.values().iter().map(symbol))
        .color_bar(Ramp::Amount, [low, (low + 1.0) / 2.0, 1.0].map(|tick| tick.to_string()));
    Ok(titled(figure, &format!("The {channel} channel"), state, ship, radius))
}

fn observe<const N: usize>(
    state: &State,
    ship: &Ship,
    radius: u32,
    channels: [Channel; N],
) -> Result<Grid<[f32; N]>> {
    let mut observer = Observer::new(&channels, radius)?;
    let [rows, columns, _] = observer.shape();
    let mut cells = Grid::filled(Size::from_lengths(columns, rows)?, [0.0; N]);
    observer.look(state, ship.owner);
    observer.write_window(ship.position, cells.values_mut().as_flattened_mut())?;
    Ok(cells)
}

fn titled(figure: Figure, subject: &str, state: &State, ship: &Ship, radius: u32) -> Figure {
    let Ship { id, owner, position, cargo, inspired } = ship;
    let mood = if *inspired { ", inspired" } else { "" };
    figure
        .title(format!("{subject} of ship {id} on turn {}", state.turn()))
        .caption(format!("Player {owner}'s, at {position} with {cargo} halite{mood}"))
        .origin(Point::new(-(radius as i32), -(radius as i32)))
}
