//! Pictures for Battleship: heat maps, boards, and the shots that games take.

mod scores;

use gridwise_battleship::{
    Game, Mark as BoardMark, Method, Odds, Position, Rules, Sampling, Ship, Square, Touching,
};
use gridwise_formats::Rgba;
use gridwise_grid::Grid;

pub use self::scores::{histograms, scores_chart};
use crate::palette::{ACCENT, FAINT_INK, FLOOR, GOAL, Ramp, START};
use crate::{Figure, Mark, grouped};

const WATER: Rgba = Rgba::hex(0xd6e9f7);
const HULL: Rgba = Rgba::hex(0x9fd3c0);
const BEST: Mark = Mark::frame(START, '*');

/// Wider boards show whole percentages, so that they fit a terminal.
const WIDEST_WITH_DECIMALS: usize = 12;

/// The odds of a ship on each unknown square, with the best squares framed.
pub fn heat_map(position: &Position, odds: &Odds) -> Figure {
    let figure = heat(position, odds, odds.cells(), "a ship");
    let figure = odds.best().iter().fold(figure, |figure, best| figure.mark(best.point(), BEST));
    let meaning = if odds.method() == Method::Density { "highest" } else { "likeliest" };
    if odds.best().is_empty() { figure } else { figure.key(BEST, meaning) }
}

/// The odds of a ship of this length on each unknown square, if the fleet has one.
pub fn ship_heat_map(position: &Position, odds: &Odds, length: usize) -> Option<Figure> {
    let (_, counts) = odds.ships().find(|&(other, _)| other == length)?;
    Some(heat(position, odds, counts, &format!("a ship of {length}")))
}

/// The marks of a position, over the squares of `ships` that were not fired at.
pub fn board(position: &Position, ships: &[Ship]) -> Figure {
    let has_ship = |square| ships.iter().any(|ship| ship.covers(square));
    let figure = marked(position, |square| match has_ship(square) {
        true => (HULL, "O".into()),
        false => (FLOOR, ".".into()),
    });
    if ships.is_empty() { figure } else { figure.key(Mark::block(HULL, 'O'), "ship") }
}

/// A game's board with its last shot framed, and with the ships if it `is_open`.
pub fn fleet(game: &Game, is_open: bool) -> Figure {
    let figure = board(game.position(), if is_open { game.ships() } else { &[] });
    match game.position().shots().last() {
        Some(shot) => pointing_at(figure, [shot.square], "last"),
        None => figure,
    }
}

/// Frames a square that is being talked about, such as the next shot or a doubtful mark.
pub fn pointing_at(
    figure: Figure,
    squares: impl IntoIterator<Item = Square>,
    meaning: &str,
) -> Figure {
    let mark = Mark::frame(GOAL, '<');
    squares
        .into_iter()
        .fold(figure.key(mark, meaning), |figure, square| figure.mark(square.point(), mark))
}

/// The rules in a few words, such as `classic rules` or `7x7, ships 4,3,2, no touching`.
pub fn rules_name(rules: &Rules) -> String {
    if let Some(preset) = rules.preset() {
        return format!("{preset} rules");
    }
    let ships = match rules.fleet() {
        fleet if fleet.len() <= 10 => {
            format!("ships {}", fleet.iter().map(usize::to_string).collect::<Vec<_>>().join(","))
        }
        fleet => format!("{} ships", fleet.len()),
    };
    let touching = match rules.touching() {
        Touching::Allowed => "",
        Touching::Corners => ", touching at corners",
        Touching::None => ", no touching",
    };
    let salvo = match rules.salvo() {
        1 => String::new(),
        shots => format!(", {shots} shots a turn"),
    };
    format!("{}, {ships}{touching}{salvo}", rules.size())
}

/// The rules, and how the odds were found.
pub fn odds_caption(position: &Position, odds: &Odds, sampling: Sampling) -> String {
    let layouts = odds.layouts().unwrap_or(0);
    let counted = format!("{} layout{}", grouped(layouts), if layouts == 1 { "" } else { "s" });
    let how = match odds.standard_errors() {
        Some(errors) => {
            let largest = 100.0 * errors.values().iter().copied().fold(0.0, f64::max);
            let sampling = if odds.is_weighted() { "weighted" } else { sampling.name() };
            format!("{sampling} sample of {counted}, standard error up to {largest:.2}")
        }
        None if odds.method() == Method::Density => "density, which is not a chance".into(),
        None if odds.is_weighted() => "exact, weighted by what is believed".into(),
        None => format!("exact, {counted}"),
    };
    format!("{}; {how}", rules_name(position.rules()))
}

fn heat(position: &Position, odds: &Odds, counts: &Grid<u128>, what: &str) -> Figure {
    let (rules, marks) = (position.rules(), position.marks());
    let value = |square: Square| match odds.layouts() {
        Some(layouts) => 100.0 * counts[square.point()] as f64 / layouts.max(1) as f64,
        None => counts[square.point()] as f64,
    };
    let unknown = rules.squares().filter(|square| marks[square.point()] == BoardMark::Unknown);
    let top = unknown.map(value).fold(0.0, f64::max);
    let is_chance = odds.layouts().is_some();
    let decimals = usize::from(is_chance && rules.width() <= WIDEST_WITH_DECIMALS);
    let figure = marked(position, |square| {
        (Ramp::Heat.at(value(square) / top), number(value(square), decimals, is_chance))
    });
    let tick = |quarter: u8| match top * f64::from(quarter) / 4.0 {
        percent if is_chance => format!("{percent:.1}%"),
        windows => format!("{}", (windows * 100.0).round() / 100.0),
    };
    let title = if is_chance {
        format!("Chance of {what}, in percent")
    } else {
        format!("Windows for {what}")
    };
    figure.title(title).caption(rules_name(rules)).color_bar(Ramp::Heat, (0..=4).map(tick))
}

/// Only what is impossible reads as 0, and only what is certain as 100.
fn number(value: f64, decimals: usize, is_chance: bool) -> String {
    let unit = if decimals == 0 { 1.0 } else { 0.1 };
    match value {
        _ if !is_chance || value == 0.0 || value == 100.0 => format!("{value:.0}"),
        _ if value < unit / 2.0 => format!("<{unit}"),
        _ => format!("{:.decimals$}", value.min(100.0 - unit)),
    }
}

/// A board whose unknown squares have the colour and label that `unknown` gives.
fn marked(position: &Position, unknown: impl Fn(Square) -> (Rgba, String)) -> Figure {
    let known = [(BoardMark::Miss, WATER), (BoardMark::Hit, ACCENT), (BoardMark::Sunk, FAINT_INK)];
    let (marks, mut labels) = (position.marks(), Vec::new());
    let mut fills = marks.map(|_| FLOOR);
    for square in position.rules().squares() {
        let look = known.iter().find(|(mark, _)| *mark == marks[square.point()]);
        let (fill, label) =
            look.map_or_else(|| unknown(square), |(mark, fill)| (*fill, mark.symbol().into()));
        fills[square.point()] = fill;
        labels.push((square.point(), label));
    }
    let (columns, rows) = position.rules().axes().sides(marks.size());
    let figure = Figure::new(fills)
        .named_axes(columns, rows)
        .symbols(marks.values().iter().map(|mark| mark.symbol()));
    let figure =
        labels.into_iter().fold(figure, |figure, (point, label)| figure.label(point, label));
    let shown = known.into_iter().filter(|(mark, _)| marks.values().contains(mark));
    shown.fold(figure, |figure, (mark, fill)| {
        figure.key(Mark::block(fill, mark.symbol()), mark.to_string())
    })
}
