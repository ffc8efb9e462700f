//! The slow twin: list every layout, and replay the marks and shots against each.
//! It uses none of the engine's geometry.

use gridwise_battleship::{Answer, Mark, Position, Rules, Shot, Sinkings, Square, Touching};
use gridwise_grid::{Grid, Rng, Size};

pub(crate) type Layout = Vec<Vec<Square>>;

/// A small position: a board, and then shots.
#[derive(Clone, Debug)]
pub(crate) struct Case {
    pub(crate) rules: Rules,
    pub(crate) board: Grid<Mark>,
    pub(crate) shots: Vec<Shot>,
}

impl Case {
    /// Random rules, and marks that come from a real layout if there is one.
    pub(crate) fn random(rng: &mut Rng) -> (Self, Vec<Layout>) {
        let (width, height) =
            *rng.choose(&[(4, 4), (5, 3), (3, 5), (5, 4), (9, 1), (1, 8), (2, 6)]).unwrap();
        let fleet: Vec<usize> = (0..1 + rng.index(4)).map(|_| 1 + rng.index(4)).collect();
        let rules = Rules::builder().size(Size::from_lengths(width, height).unwrap()).fleet(fleet);
        let rules = rules.touching(*rng.choose(Touching::ALL).unwrap());
        let rules = rules.sinkings(*rng.choose(Sinkings::ALL).unwrap()).named_hits(rng.chance(0.2));
        let rules = rules.build().unwrap();
        let layouts = all_layouts(&rules);
        let mut case =
            Self { board: Grid::filled(rules.size(), Mark::Unknown), shots: vec![], rules };
        let mut order: Vec<Square> = case.rules.squares().collect();
        rng.shuffle(&mut order);
        order.truncate(rng.index(order.len() + 1));
        let on_board = [0, order.len(), rng.index(order.len() + 1)][rng.index(3)];
        let Some(truth) = rng.choose(&layouts) else { return (case, layouts) };
        for (turn, &square) in order.iter().enumerate() {
            if turn < on_board {
                case.board[square.point()] = mark(&case.rules, truth, &order[..on_board], square);
            } else {
                let answer = answer(&case.rules, truth, &order[..=turn], square);
                case.shots.push(Shot { square, answer });
            }
        }
        (case, layouts)
    }

    /// Changes one mark or answer at random, perhaps to what it was.
    pub(crate) fn mistype(&mut self, rng: &mut Rng) -> Square {
        let square = *rng.choose(&self.rules.squares().collect::<Vec<_>>()).unwrap();
        let length = rng.choose(self.rules.fleet()).copied().filter(|_| rng.chance(0.5));
        let answer = [Answer::Miss, Answer::Hit(length), Answer::Sunk(length)][rng.index(3)];
        match self.shots.iter_mut().find(|shot| shot.square == square) {
            Some(shot) => shot.answer = answer,
            None => {
                self.board[square.point()] =
                    if rng.chance(0.2) { Mark::Unknown } else { answer.mark() }
            }
        }
        square
    }

    pub(crate) fn position(&self) -> Position {
        let mut position = Position::from_board(self.rules.clone(), &self.board).unwrap();
        self.shots.iter().for_each(|&shot| position.record(shot).unwrap());
        position
    }

    pub(crate) fn fits(&self, layout: &Layout) -> bool {
        let is_untold = self.rules.sinkings() == Sinkings::Untold;
        let at = |square: &Square| self.board[square.point()];
        let mut fired: Vec<Square> =
            self.rules.squares().filter(|square| at(square) != Mark::Unknown).collect();
        let board_fits = fired.iter().all(|square| match ship_on(layout, *square) {
            None => at(square) == Mark::Miss,
            Some(ship) if at(square) == Mark::Sunk => {
                ship.iter().all(|other| at(other) == Mark::Sunk)
            }
            Some(ship) => at(square) == Mark::Hit && (is_untold || !is_sunk(ship, &fired)),
        });
        board_fits
            && self.shots.iter().all(|shot| {
                fired.push(shot.square);
                let Some(ship) = ship_on(layout, shot.square) else {
                    return shot.answer == Answer::Miss;
                };
                shot.answer.length().is_none_or(|length| length == ship.len())
                    && match shot.answer {
                        Answer::Miss => false,
                        Answer::Hit(_) => is_untold || !is_sunk(ship, &fired),
                        Answer::Sunk(_) => is_sunk(ship, &fired),
                    }
            })
    }
}

fn all_layouts(rules: &Rules) -> Vec<Layout> {
    let mut fleet = rules.fleet().to_vec();
    fleet.sort_unstable();
    let mut layouts: Vec<Layout> = vec![vec![]];
    for length in fleet {
        let line = |start: Square, (dx, dy): (usize, usize)| -> Option<Vec<Square>> {
            let square = |step| Square::new(start.x() + dx * step, start.y() + dy * step);
            (0..length).map(|step| square(step).filter(|&square| rules.contains(square))).collect()
        };
        let mut ships: Vec<_> =
            rules.squares().flat_map(|at| [line(at, (1, 0)), line(at, (0, 1))]).flatten().collect();
        ships.dedup();
        let extend = |layout: &Layout| -> Vec<Layout> {
            let is_new = |ship: &Vec<Square>| {
                layout.last().is_none_or(|last| last.len() < length || last < ship)
            };
            let is_clear =
                |ship: &Vec<Square>| layout.iter().all(|other| are_apart(rules, ship, other));
            let fitting = ships.iter().filter(|ship| is_new(ship) && is_clear(ship));
            fitting.map(|ship| layout.iter().chain([ship]).cloned().collect()).collect()
        };
        layouts = layouts.iter().flat_map(extend).collect();
    }
    layouts
}

pub(crate) fn are_apart(rules: &Rules, ship: &[Square], other: &[Square]) -> bool {
    ship.iter().flat_map(|a| other.iter().map(move |b| (a, b))).all(|(a, b)| {
        let (dx, dy) = (a.x().abs_diff(b.x()), a.y().abs_diff(b.y()));
        match rules.touching() {
            Touching::Allowed => dx + dy > 0,
            Touching::Corners => dx + dy > 1,
            Touching::None => dx.max(dy) > 1,
        }
    })
}

fn ship_on(layout: &Layout, square: Square) -> Option<&Vec<Square>> {
    layout.iter().find(|ship| ship.contains(&square))
}

fn is_sunk(ship: &[Square], fired: &[Square]) -> bool {
    ship.iter().all(|square| fired.contains(square))
}

fn mark(rules: &Rules, layout: &Layout, fired: &[Square], square: Square) -> Mark {
    answer(rules, layout, fired, square).mark()
}

fn answer(rules: &Rules, layout: &Layout, fired: &[Square], square: Square) -> Answer {
    let Some(ship) = ship_on(layout, square) else { return Answer::Miss };
    let named = rules.named_hits().then_some(ship.len());
    match rules.sinkings() {
        Sinkings::Length if is_sunk(ship, fired) => Answer::Sunk(Some(ship.len())),
        Sinkings::Plain if is_sunk(ship, fired) => Answer::Sunk(named),
        _ => Answer::Hit(named),
    }
}
