//! Many games of Halite with agents in any seats, as a trainer by self-play needs them.
//!
//! Nothing is padded. There is a row for each seat that an agent still plays, and one for each of its
//! ships. The games are kept in order of size, so the boards of one size are one array:
//!
//! ```text
//! groups   [ 32x32                 ] [ 40x40         ]
//! seats    [ game 1: 0, 1 ][ game 2: 3 ] [ game 0: 1     ]
//! ships    [ 4 7 ][ 5     ][ 2 6 9     ] [ 0 3 8 11      ]
//! ```

use gridwise_grid::{Rng, Size};
use gridwise_halite::bots::Steward;
use gridwise_halite::{Action, Channel, Game, PlayerId, Ship, State};

use super::eyes::{self, Eyes};
use super::orders::{self, MOVES};
use super::table::size_order;
use super::{Deed, Group, Player, Pool, REWARD_UNIT, Seating, Setup, Table};
use crate::error::{check_games, check_length, check_scores};
use crate::lane::Clock;
use crate::scheduler::Scheduler;
use crate::snapshot::{Episode, Progress, foreign};
use crate::{Actions, Error, Format, Layer, Restart, Result, Snapshot};

/// The options of [`Games`].
#[derive(Clone)]
pub struct GamesOptions {
    /// The games. One seat of each is an agent's, and so is any other that draws the agent.
    pub setup: Setup,
    /// Whether agents get the scripted help of a model.
    pub scripted: bool,
    /// The channels of a board.
    pub channels: Vec<Channel>,
    /// How a board is written.
    pub format: Format,
    /// How many threads step the games. With 0, as many as pay, up to one for each core.
    pub threads: usize,
}

/// Games that are stepped together, each of which starts anew as soon as it ends.
///
/// A call that is refused changes nothing. After an opponent fails, they need a reset.
#[derive(Clone)]
pub struct Games {
    options: GamesOptions,
    count: usize,
    layers: Vec<Layer>,
    eyes: Eyes,
    /// In order of size, then of index. There are none before a reset.
    matches: Vec<Match>,
    stepping: Scheduler,
    asking: Scheduler,
}

#[derive(Clone)]
struct Match {
    index: usize,
    clock: Clock,
    table: Table,
}

/// A seat that an agent plays.
#[derive(Clone, Copy, Debug)]
pub struct SeatView<'a> {
    /// The number of its game.
    pub game: usize,
    /// The seed of that game's episode.
    pub seed: u64,
    /// That game now.
    pub state: &'a State,
    /// Which seat it is.
    pub seat: PlayerId,
}

/// What a step meant, in the rows that there were before it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Outcomes {
    /// For each seat.
    pub seats: Vec<SeatOutcome>,
    /// For each ship.
    pub ships: Vec<ShipOutcome>,
    /// For every ship of every player.
    pub all_ships: Vec<ShipOutcome>,
    /// The games that ended, or that no agent is left in.
    pub finished: Vec<Finished>,
}

/// What a step meant for a seat.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SeatOutcome {
    /// The change in its bank, in thousands.
    pub reward: f64,
    /// Its bank after the turn.
    pub bank: u64,
    /// The highest bank of the other players.
    pub rival_bank: u64,
    /// Its place from 1: so far, or for good if its episode has ended.
    pub rank: usize,
    /// Its row now, unless its episode has ended.
    pub next: Option<usize>,
}

/// What a step meant for a ship.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ShipOutcome {
    /// The number of its game.
    pub game: usize,
    /// What it did.
    pub deed: Deed,
    /// Its row now, unless it is gone or is no agent's.
    pub next: Option<usize>,
}

/// How an episode ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finished {
    /// The number of its game.
    pub game: usize,
    /// Its seed.
    pub seed: u64,
    /// The size of its map.
    pub size: Size,
    /// Who had each seat.
    pub names: Vec<String>,
    /// Each seat's score.
    pub scores: Vec<u64>,
    /// Each seat's place, from 1.
    pub ranks: Vec<usize>,
}

/// One game's share of a step. Until all games are in order again, the rows that its outcomes give
/// as `next` count from the game's own first.
struct Job<'a> {
    game: &'a mut Match,
    first: Rows,
    outcomes: Outcomes,
}

/// Numbers of rows.
#[derive(Clone, Copy, Default)]
struct Rows {
    seats: usize,
    ships: usize,
}

impl Games {
    /// `count` games, which begin with the first [`reset`](Self::reset).
    pub fn new(options: GamesOptions, count: usize) -> Result<Self> {
        let GamesOptions { setup, channels, format, threads, .. } = &options;
        let (games, eyes) = (setup.check(1)?, Eyes::new(channels, 0, *format)?);
        let seats = setup.players.iter().max().unwrap_or(&1);
        check_games(count, seats * setup.frame()?.area() * channels.len(), "boards")?;
        if setup.constants.initial_bank < setup.constants.ship_cost {
            return Err(Error::Invalid("the starting bank cannot pay for the first ship".into()));
        }
        let (layers, stepping) = (eyes::layers(channels, &games), Scheduler::new(*threads));
        Ok(Self {
            options,
            count,
            layers,
            eyes,
            matches: Vec::new(),
            asking: stepping.clone(),
            stepping,
        })
    }

    /// The channels of a board.
    pub fn layers(&self) -> &[Layer] {
        &self.layers
    }

    /// Draws other [opponents](Setup::opponents), from each game's next episode.
    pub fn set_opponents(&mut self, opponents: Vec<Pool>) -> Result<()> {
        let setup = Setup { opponents, ..self.options.setup.clone() };
        setup.check_seats(1).map(|()| self.options.setup = setup)
    }

    /// Starts each game anew, with its seed.
    pub fn reset(&mut self, seeds: &[u64]) -> Result<()> {
        check_length("seeds", seeds.len(), self.count)?;
        let start = |(index, &seed): (usize, &u64)| {
            Match::start(
                index,
                Clock::default().restarted(Restart::Seed(seed)),
                &self.options.setup,
            )
        };
        let matches = seeds.iter().enumerate().map(start).collect::<Result<_>>()?;
        self.arrange(matches);
        Ok(())
    }

    /// Starts every game from `state`, as the episode of its seed. All its seats are drawn as usual.
    pub fn start_from(&mut self, state: &State, seeds: &[u64]) -> Result<()> {
        check_length("seeds", seeds.len(), self.count)?;
        let setup = Setup { players: vec![state.players().len()], ..self.options.setup.clone() };
        setup.check_seats(1)?;
        let start = |(index, &seed): (usize, &u64)| {
            let clock = Clock::default().restarted(Restart::Seed(seed));
            let mut game = Match::seat(index, clock, Game::from_state(state.clone()), &setup);
            game.table.note_exits(true);
            match game.is_finished() {
                true => Err(Error::Invalid("in that state the game is over for the agent".into())),
                false => Ok(game),
            }
        };
        let matches = seeds.iter().enumerate().map(start).collect::<Result<_>>()?;
        self.arrange(matches);
        Ok(())
    }

    /// The seats that agents play. The ships' rows are theirs in turn, by ascending id.
    pub fn seats(&self) -> Result<Vec<SeatView<'_>>> {
        self.check_begun()?;
        Ok(self.matches.iter().flat_map(Match::seats).collect())
    }

    /// The board of each seat, in a group for each size.
    pub fn groups(&self) -> Result<Vec<Group>> {
        self.eyes.groups(&self.seats()?.iter().map(|it| (it.state, it.seat)).collect::<Vec<_>>())
    }

    /// The number of things that a ship can be told: five moves, and without the script a dropoff.
    pub fn actions(&self) -> usize {
        if self.options.scripted { MOVES } else { Action::ALL.len() }
    }

    /// For each ship, whether each of those is possible.
    pub fn masks(&self) -> Result<Vec<bool>> {
        let mut masks = Vec::new();
        for view in self.seats()? {
            for ship in view.ships() {
                orders::mask(view.state, Some(ship), self.actions(), &mut masks);
            }
        }
        Ok(masks)
    }

    /// Each game as its players see it, by number.
    pub fn states(&self) -> Result<Vec<&State>> {
        self.check_begun()?;
        Ok(self.by_number().into_iter().map(|game| game.table.state()).collect())
    }

    /// What each ship would do if `teacher` had its seat.
    pub fn ask(&mut self, teacher: &Player) -> Result<Vec<Action>> {
        self.consult(teacher, Player::actions)
    }

    /// The scores that `teacher` would give to each ship's five moves.
    pub fn scores(&mut self, teacher: &Player) -> Result<Vec<[f32; MOVES]>> {
        self.consult(teacher, Player::scores)
    }

    /// The answers to a `question` about the seats of agents.
    fn consult<T: Send>(
        &mut self,
        teacher: &Player,
        question: impl Fn(&Player, &[(&State, PlayerId)]) -> Result<Vec<T>> + Sync,
    ) -> Result<Vec<T>> {
        self.check_begun()?;
        let seats = self.matches.iter().flat_map(Match::seats);
        let mut jobs: Vec<_> = seats.map(|view| ((view.state, view.seat), Vec::new())).collect();
        // The first job of each run gets the answers of them all.
        let ask = |run: &mut [(_, Vec<T>)]| {
            let seats: Vec<_> = run.iter().map(|job| job.0).collect();
            question(teacher, &seats).map(|answers| run[0].1 = answers)
        };
        if teacher.is_local() { ask(&mut jobs) } else { self.asking.run(&mut jobs, ask) }?;
        Ok(jobs.into_iter().flat_map(|job| job.1).collect())
    }

    /// Plays a turn of every game, with a move or five scores for each ship. Without the script,
    /// `spawns` may tell for each seat whether it buys a ship.
    pub fn step(&mut self, actions: Actions, spawns: Option<&[bool]>) -> Result<Outcomes> {
        self.check_begun()?;
        let (firsts, total) = self.firsts();
        self.check_step(actions, spawns, total)?;
        // They are put back only if all goes well.
        let mut matches = std::mem::take(&mut self.matches);
        Seating::Local.ask(matches.iter_mut().map(|game| &mut game.table))?;
        let mut jobs: Vec<_> = (matches.iter_mut())
            .map(|game| Job { first: firsts[game.index], game, outcomes: Outcomes::default() })
            .collect();
        let options = &self.options;
        self.stepping.run(&mut jobs, |run| {
            Seating::Any.ask(run.iter_mut().map(|job| &mut job.game.table))?;
            let mut steward = Steward::new(options.setup.ships);
            run.iter_mut().try_for_each(|job| job.play(options, &mut steward, actions, spawns))
        })?;
        let shares: Vec<_> = jobs.into_iter().map(|job| (job.game.index, job.outcomes)).collect();
        self.arrange(matches);

        let ((firsts, _), mut all) = (self.firsts(), Outcomes::default());
        for (game, Outcomes { seats, ships, all_ships, finished }) in shares {
            let Rows { seats: seat, ships: ship } = firsts[game];
            all.seats.extend(
                seats.iter().map(|it| SeatOutcome { next: it.next.map(|row| seat + row), ..*it }),
            );
            let shift =
                |it: &ShipOutcome| ShipOutcome { next: it.next.map(|row| ship + row), ..*it };
            all.ships.extend(ships.iter().map(shift));
            all.all_ships.extend(all_ships.iter().map(shift));
            all.finished.extend(finished);
        }
        Ok(all)
    }

    /// Every episode as it is now.
    pub fn snapshot(&self) -> Snapshot {
        let save = |game: &Match| {
            Some(Episode { clock: game.clock, progress: Progress::Table(game.table.save().into()) })
        };
        Snapshot(self.by_number().into_iter().map(save).collect())
    }

    /// Puts the games back to a snapshot: each to its own episode there, or all to the only one.
    pub fn restore(&mut self, snapshot: &Snapshot) -> Result<()> {
        let load = |(index, episode): (usize, &Option<Episode>)| match episode {
            Some(Episode { clock, progress: Progress::Table(saved) }) => {
                Ok(Match { index, clock: *clock, table: Table::load(saved)? })
            }
            _ => Err(foreign()),
        };
        let matches =
            snapshot.episodes(self.count)?.enumerate().map(load).collect::<Result<_>>()?;
        self.arrange(matches);
        Ok(())
    }

    /// Whether the games have been reset, and have not failed since.
    pub fn has_begun(&self) -> bool {
        !self.matches.is_empty()
    }

    /// Fails unless they [have begun](Self::has_begun).
    pub fn check_begun(&self) -> Result<()> {
        let refusal = || Error::ResetNeeded("the games have not begun: call reset first".into());
        if self.has_begun() { Ok(()) } else { Err(refusal()) }
    }

    fn arrange(&mut self, mut matches: Vec<Match>) {
        matches.sort_by_key(|game| (size_order(game.table.state()), game.index));
        self.matches = matches;
    }

    fn by_number(&self) -> Vec<&Match> {
        let mut matches: Vec<_> = self.matches.iter().collect();
        matches.sort_by_key(|game| game.index);
        matches
    }

    /// The rows before those of each game, by its number, and the rows of all.
    fn firsts(&self) -> (Vec<Rows>, Rows) {
        let (mut firsts, mut total) = (vec![Rows::default(); self.count], Rows::default());
        for game in &self.matches {
            firsts[game.index] = total;
            for view in game.seats() {
                total = Rows { seats: total.seats + 1, ships: total.ships + view.ships().len() };
            }
        }
        (firsts, total)
    }

    fn check_step(&self, actions: Actions, spawns: Option<&[bool]>, rows: Rows) -> Result<()> {
        let refuse = |cause: &str| Err(Error::Invalid(cause.into()));
        match spawns {
            Some(_) if self.options.scripted => {
                return refuse("with the script, the script buys the ships");
            }
            Some(spawns) => check_length("spawns", spawns.len(), rows.seats)?,
            None => {}
        }
        let moves = match actions {
            Actions::Scores(_) if !self.options.scripted => {
                return refuse("scores need the script, which chooses by them");
            }
            Actions::Scores(scores) => {
                return check_length("scores", check_scores(scores)?.len(), rows.ships * MOVES);
            }
            Actions::Choices(moves) => moves,
        };
        check_length("actions", moves.len(), rows.ships)?;
        let most = self.actions() as i64 - 1;
        match moves.iter().enumerate().find(|(_, number)| !(0..=most).contains(*number)) {
            Some((row, number)) => {
                refuse(&format!("action {row} is {number}, but must be from 0 to {most}"))
            }
            None => Ok(()),
        }
    }
}

impl<'a> SeatView<'a> {
    /// Its ships, by ascending id.
    pub fn ships(&self) -> &'a [Ship] {
        self.state.player(self.seat).ships()
    }
}

impl Match {
    fn start(index: usize, clock: Clock, setup: &Setup) -> Result<Self> {
        Ok(Self::seat(index, clock, setup.game(clock.seed)?, setup))
    }

    /// The first agent's seat is drawn, so that it learns every side of the map.
    fn seat(index: usize, clock: Clock, game: Game, setup: &Setup) -> Self {
        let players = game.state().players().len();
        let mut lineup = setup.lineup(clock.seed, 1, players);
        lineup.rotate_right(Rng::for_item(clock.seed, 3).index(players));
        Self { index, clock, table: Table::new(game, lineup) }
    }

    fn seats(&self) -> impl Iterator<Item = SeatView<'_>> {
        let (game, seed, state) = (self.index, self.clock.seed, self.table.state());
        self.table.agents().map(move |seat| SeatView { game, seed, state, seat })
    }

    fn is_finished(&self) -> bool {
        self.table.is_over() || self.table.agents().next().is_none()
    }

    fn result(&self, ranks: Vec<usize>) -> Finished {
        Finished {
            game: self.index,
            seed: self.clock.seed,
            size: self.table.state().size(),
            names: self.table.players().map(|player| player.name().into()).collect(),
            scores: self.table.game().statistics().iter().map(|player| player.score).collect(),
            ranks,
        }
    }
}

impl Job<'_> {
    fn play(
        &mut self,
        options: &GamesOptions,
        steward: &mut Steward,
        actions: Actions,
        spawns: Option<&[bool]>,
    ) -> Result<()> {
        let (table, most_ships) = (&mut self.game.table, options.setup.ships);
        let (mut banks, mut entries) = (Vec::new(), self.first.ships..);
        for (row, seat) in (self.first.seats..).zip(table.agents().collect::<Vec<_>>()) {
            let turn = table.turn(seat);
            let player = turn.state.player(seat);
            let entries = entries.by_ref().take(player.ships().len());
            if options.scripted {
                orders::scripted(turn, steward, actions, entries);
            } else {
                let ships =
                    player.ships().iter().zip(entries.map(|it| Action::ALL[actions.choice(it)]));
                orders::by_hand(turn, ships, spawns.map(|spawns| spawns[row]), most_ships);
            }
            banks.push((seat, player.bank()));
        }
        table.ask_opponents(most_ships)?;
        let seats = 0..table.state().players().len();
        let mut deeds: Vec<_> = seats.map(|seat| Deed::planned(table, seat)).collect();
        table.play_turn(true);
        deeds.iter_mut().for_each(|fleet| Deed::settle(fleet, table));

        let (ranks, mut next) = (table.ranks(), Rows::default());
        for (seat, deeds) in deeds.into_iter().enumerate() {
            let ship = |deed| ShipOutcome { game: self.game.index, deed, next: None };
            let mut ships: Vec<_> = deeds.into_iter().map(ship).collect();
            if let Some(&(_, bank_before)) = banks.iter().find(|&&(agent, _)| agent == seat) {
                self.settle(seat, bank_before, ranks[seat], &mut ships, &mut next);
            }
            self.outcomes.all_ships.extend(ships);
        }
        if self.game.is_finished() {
            self.outcomes.finished.push(self.game.result(ranks));
            let clock = self.game.clock.restarted(Restart::Next);
            *self.game = Match::start(self.game.index, clock, &options.setup)?;
        }
        Ok(())
    }

    /// Adds the outcomes of a seat and its ships, whose rows from now on start at `next`.
    fn settle(
        &mut self,
        seat: PlayerId,
        bank_before: u64,
        rank: usize,
        outcomes: &mut [ShipOutcome],
        next: &mut Rows,
    ) {
        let table = &self.game.table;
        let (players, goes_on) = (table.state().players(), !table.is_done(seat));
        let (bank, ships) = (players[seat].bank(), players[seat].ships());
        let rivals = (0..players.len()).filter(|&other| other != seat);
        self.outcomes.seats.push(SeatOutcome {
            reward: (bank as f64 - bank_before as f64) / REWARD_UNIT,
            bank,
            rival_bank: rivals.map(|other| players[other].bank()).max().unwrap_or(0),
            rank,
            next: goes_on.then_some(next.seats),
        });
        if goes_on {
            for outcome in outcomes.iter_mut() {
                let place = ships.binary_search_by_key(&outcome.deed.ship.id, |ship| ship.id);
                outcome.next = place.ok().map(|place| next.ships + place);
            }
            *next = Rows { seats: next.seats + 1, ships: next.ships + ships.len() };
        }
        self.outcomes.ships.extend_from_slice(outcomes);
    }
}
