//! One game between entrants, with the clock running.

use std::time::Duration;

use gridwise_grid::{Budget, Stopwatch};
use gridwise_halite::replay::Recorder;
use gridwise_halite::{Bot, Command, Event, Game, Offence, Replay};

use crate::process::{self, Process, Stderr};
use crate::{Elimination, Entrant, Error, Fault, Report, protocol};

/// The name that replays give to a bot that never sent its own.
const NO_NAME: &str = "(failed to initialize)";

/// Runs games as the official engine does. Processes think at the same time as each other.
#[derive(Clone, Debug)]
#[must_use]
pub struct Referee {
    turn_time: Option<Duration>,
    start_time: Option<Duration>,
    budget: Budget,
}

/// A finished game.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Outcome {
    /// The record of it, with the bots' names, ranks and statistics.
    pub replay: Replay,
    /// How each bot behaved.
    pub reports: Vec<Report>,
}

impl Default for Referee {
    fn default() -> Self {
        Self::new()
    }
}

impl Referee {
    /// The contest's limit for a turn.
    pub const TURN_TIME: Duration = Duration::from_secs(2);
    /// The contest's limit for sending a name.
    pub const START_TIME: Duration = Duration::from_secs(30);

    /// A referee with the contest's time limits.
    pub fn new() -> Self {
        let (turn_time, start_time) = (Some(Self::TURN_TIME), Some(Self::START_TIME));
        Self { turn_time, start_time, budget: Budget::new() }
    }

    /// How long a process may take over a turn; `None` waits for ever.
    pub fn turn_time(self, limit: Option<Duration>) -> Self {
        Self { turn_time: limit, ..self }
    }

    /// How long a process may take to send its name; `None` waits for ever.
    pub fn start_time(self, limit: Option<Duration>) -> Self {
        Self { start_time: limit, ..self }
    }

    /// Stops the game and its bots soon after `budget` is cancelled, or its time from now is up.
    pub fn budget(self, budget: &Budget) -> Self {
        Self { budget: budget.started(), ..self }
    }

    /// Plays `game` to its end, with an entrant for each player. Their processes are gone when it
    /// returns; see [`supervise`](crate::supervise) for those that hide, and for Ctrl-C.
    pub fn play(&self, game: Game, entrants: Vec<Entrant>) -> Result<Outcome, Error> {
        self.play_with(game, entrants, |_| ())
    }

    /// Like [`play`](Self::play), and shows the game to `watch` after each turn.
    pub fn play_with(
        &self,
        game: Game,
        entrants: Vec<Entrant>,
        mut watch: impl FnMut(&Game),
    ) -> Result<Outcome, Error> {
        let clock = Stopwatch::start();
        let players = game.state().players().len();
        if entrants.len() != players {
            return Err(Error::new(format!(
                "the game has {players} players, but {} bots were given",
                entrants.len()
            )));
        }
        let seats = entrants.into_iter().map(Seat::new).collect::<Result<_, _>>()?;
        let mut table = Table { recorder: Recorder::new(game), seats, message: Vec::new() };
        self.greet(&mut table)?;
        while !table.recorder.game().is_over() {
            self.gather_commands(&mut table)?;
            // A bot in process may have been cut short, so these commands are not its own.
            self.budget.meter().check()?;
            table.step();
            watch(table.recorder.game());
        }
        table.finish(clock)
    }

    fn greet(&self, table: &mut Table) -> Result<(), Error> {
        for (player, seat) in table.seats.iter_mut().enumerate() {
            if let Some(process) = &mut seat.process {
                process.send(&protocol::greeting(table.recorder.game().state(), player));
            }
        }
        self.hear(table, self.start_time, 0, |seat, line| {
            seat.name = protocol::parse_name(line);
            Ok(())
        })
    }

    fn gather_commands(&self, table: &mut Table) -> Result<(), Error> {
        let game = table.recorder.game();
        table.message.clear();
        for process in table.seats.iter_mut().filter_map(|seat| seat.process.as_mut()) {
            if table.message.is_empty() {
                protocol::write_turn(
                    &mut table.message,
                    game.state(),
                    game.touched_cells().iter().copied(),
                );
            }
            process.send(&table.message);
        }
        table.seats.iter_mut().for_each(|seat| seat.commands.clear());
        self.hear(table, self.turn_time, game.state().turn(), |seat, line| {
            protocol::parse_commands(line, &mut seat.commands)
        })?;
        // These come last, so that their time is not on any process's clock.
        for (player, seat) in table.seats.iter_mut().enumerate() {
            let (Some(bot), state) = (&mut seat.bot, table.recorder.game().state()) else {
                continue;
            };
            if let Err(cause) = bot.try_play(state, player, &mut seat.commands) {
                seat.eliminate(state.turn(), Fault::Failed(cause));
                table.recorder.forfeit(player);
            }
        }
        Ok(())
    }

    /// Waits for a line from each process, and unseats any whose line is late or refused by `read`.
    fn hear(
        &self,
        table: &mut Table,
        limit: Option<Duration>,
        turn: u32,
        read: impl Fn(&mut Seat, &[u8]) -> Result<(), Fault>,
    ) -> Result<(), Error> {
        let mut processes: Vec<_> =
            table.seats.iter_mut().filter_map(|seat| seat.process.as_mut()).collect();
        process::await_lines(&mut processes, limit, &self.budget)?;
        for (player, seat) in table.seats.iter_mut().enumerate() {
            let Some(process) = &mut seat.process else { continue };
            if let Err(fault) = process.take_line().and_then(|line| read(seat, &line)) {
                seat.eliminate(turn, fault);
                table.recorder.forfeit(player);
            }
        }
        Ok(())
    }
}

struct Table {
    recorder: Recorder,
    seats: Vec<Seat>,
    /// The turn's message, which is the same for all.
    message: Vec<u8>,
}

impl Table {
    fn step(&mut self) {
        let turn = self.recorder.game().state().turn();
        for &event in self.recorder.step(&self.seats) {
            match event {
                Event::Warned(player, warning) => {
                    self.seats[player].report.warnings.push((turn, warning))
                }
                Event::Eliminated(player, offence) if offence != Offence::Forfeit => {
                    self.seats[player].eliminate(turn, Fault::Offence(offence));
                }
                _ => {}
            }
        }
    }

    fn finish(mut self, clock: Stopwatch) -> Result<Outcome, Error> {
        self.seats.iter_mut().for_each(Seat::stop);
        let mut replay = self.recorder.finish(self.seats.iter().map(|seat| &seat.name))?;
        for (recorded, seat) in replay.seats.iter_mut().zip(&self.seats) {
            if seat.report.elimination.as_ref().is_some_and(|elimination| elimination.turn == 0) {
                recorded.bank = 0;
            }
        }
        replay.milliseconds = clock.elapsed().as_millis() as u64;
        Ok(Outcome { replay, reports: self.seats.into_iter().map(|seat| seat.report).collect() })
    }
}

/// A player, with its bot or its process for as long as it is in the game.
#[derive(Default)]
struct Seat {
    name: String,
    bot: Option<Box<dyn Bot>>,
    process: Option<Process>,
    commands: Vec<Command>,
    report: Report,
}

impl Seat {
    fn new(entrant: Entrant) -> Result<Self, Error> {
        Ok(match entrant {
            Entrant::InProcess(bot) => {
                Self { name: bot.name().to_owned(), bot: Some(bot), ..Self::default() }
            }
            Entrant::Command(command) => {
                let process = Some(Process::start(&command, Stderr::Keep)?);
                Self { name: NO_NAME.to_owned(), process, ..Self::default() }
            }
        })
    }

    fn eliminate(&mut self, turn: u32, fault: Fault) {
        self.stop();
        self.report.elimination = Some(Elimination { turn, fault });
    }

    fn stop(&mut self) {
        self.bot = None;
        if let Some(process) = self.process.take() {
            self.report.stderr = process.stop();
        }
    }
}

impl AsRef<[Command]> for Seat {
    fn as_ref(&self) -> &[Command] {
        &self.commands
    }
}
