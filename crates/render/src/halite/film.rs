//! A whole game as a GIF. The board is painted straight into pixels, which is far quicker than
//! going through SVG for hundreds of frames; only the heading, which has text, is a drawing.

use std::time::Duration;

use gridwise_formats::{Image, Result, Rgba, image};
use gridwise_grid::{Point, Size};
use gridwise_halite::{Replay, State};

use super::{player_color, player_names, shade};
use crate::palette::{INK, PAPER, RULE};
use crate::{Anchor, Animation, Drawing, Font, Paint, Rect};

/// About the longer side of the board, in pixels.
const BOARD_PIXELS: u32 = 512;
const MARGIN: u32 = 12;
const LINE_HEIGHT: f64 = 20.0;
const FRAME_TIME: Duration = Duration::from_millis(50);
const LAST_FRAME_TIME: Duration = Duration::from_secs(3);

/// The bytes of a GIF with a frame for every `every`th turn and one for the end. `progress` is
/// told each turn, and can stop the film with an error.
pub fn film(
    replay: &Replay,
    every: u32,
    mut progress: impl FnMut(u32) -> Result<()>,
) -> Result<Vec<u8>> {
    let mut screen = Screen::new(replay.halite.size(), replay.seats.len())?;
    let names = player_names(replay);
    let richest =
        replay.frames.iter().flat_map(|frame| &frame.banks).fold(1, |most, &bank| bank.max(most));
    let heading = Heading { names: &names, turns: replay.turns(), richest };

    let mut animation = Animation::new(screen.canvas.size())?;
    for state in replay.states() {
        let state = state?;
        let is_last = state.turn() > replay.turns();
        if is_last || (state.turn() - 1).is_multiple_of(every) {
            screen.show(&state, &heading)?;
            animation.push(&screen.canvas, if is_last { LAST_FRAME_TIME } else { FRAME_TIME })?;
        }
        progress(state.turn())?;
    }
    animation.finish()
}

/// One frame of a game that is still being played, whose players have these names.
pub fn frame(state: &State, names: &[String]) -> Result<Image> {
    let mut screen = Screen::new(state.size(), state.players().len())?;
    let richest = state.players().iter().fold(1, |most, player| player.bank().max(most));
    screen.show(state, &Heading { names, turns: state.turn_limit(), richest })?;
    Ok(screen.canvas)
}

/// What a heading tells beyond the state.
struct Heading<'a> {
    names: &'a [String],
    turns: u32,
    /// The bank that fills a bar.
    richest: u64,
}

/// The turn, and a bar for each player's bank.
fn draw_heading(heading: &Heading, state: &State, width: f64, height: f64) -> Drawing {
    let &Heading { names, turns, richest } = heading;
    let (mut drawing, margin) = (Drawing::new(width, height), f64::from(MARGIN));
    let line = |row: usize| margin + LINE_HEIGHT * (row as f64 + 0.5);
    let turn = format!("Turn {} of {turns}", state.turn().min(turns));
    drawing.text((margin, line(0) - 2.0), &turn, Font { size: 15.0, ..Font::TITLE });
    let font = Font { color: INK, ..Font::LABEL };
    for (id, (player, name)) in state.players().iter().zip(names).enumerate() {
        let (y, paint) = (line(id + 1), Paint::fill(player_color(id)));
        drawing.circle((margin + 6.0, y), 6.0, paint);
        drawing.text((margin + 18.0, y), &name.chars().take(18).collect::<String>(), font);
        let track = Rect::new(190.0, y - 5.0, width - 270.0, 10.0);
        let filled = (track.width * player.bank() as f64 / richest as f64).round();
        drawing.rect(track, Paint::fill(RULE));
        drawing.rect(Rect { width: filled, ..track }, paint);
        drawing.text((width - margin, y), &player.bank().to_string(), font.anchored(Anchor::End));
    }
    drawing
}

/// A heading, and under it a board from `corner` on, with `cell` pixels to a cell.
struct Screen {
    canvas: Image,
    corner: Point,
    cell: i32,
}

impl Screen {
    fn new(board: Size, players: usize) -> Result<Self> {
        let cell = (BOARD_PIXELS / board.width().max(board.height())).max(1);
        let width = (board.width() * cell).max(BOARD_PIXELS) + 2 * MARGIN;
        let top = LINE_HEIGHT as u32 * (players as u32 + 1) + 2 * MARGIN;
        let size = Size::new(width, top + board.height() * cell + MARGIN)?;
        let corner = Point::new(((width - board.width() * cell) / 2) as i32, top as i32);
        Ok(Self { canvas: Image::filled(size, PAPER), corner, cell: cell as i32 })
    }

    fn show(&mut self, state: &State, heading: &Heading) -> Result<()> {
        let (width, height) = (self.canvas.size().width().into(), self.corner.y.into());
        let heading = draw_heading(heading, state, width, height).pixels()?;
        image::paint(&mut self.canvas, &heading, Point::default());
        self.board(state);
        Ok(())
    }

    fn board(&mut self, state: &State) {
        for (at, &halite) in state.halite().iter() {
            let color = state.structure_at(at).map_or(shade(halite), player_color);
            self.fill(at, |_| Some(color));
        }
        for ship in state.ships() {
            self.fill(ship.position, |distance| match distance {
                ..0.78 => Some(player_color(ship.owner)),
                ..1.0 => Some(PAPER),
                _ => None,
            });
        }
    }

    /// Paints a cell's pixels by their distance from its middle, which is 1 at its sides.
    fn fill(&mut self, cell: Point, color_at: impl Fn(f64) -> Option<Rgba>) {
        let corner = self.corner + Point::new(cell.x * self.cell, cell.y * self.cell);
        let from_middle = |pixel: i32| f64::from(2 * pixel + 1 - self.cell) / f64::from(self.cell);
        for y in 0..self.cell {
            for x in 0..self.cell {
                if let Some(color) =
                    color_at((from_middle(x).powi(2) + from_middle(y).powi(2)).sqrt())
                {
                    self.canvas[corner + Point::new(x, y)] = color;
                }
            }
        }
    }
}
