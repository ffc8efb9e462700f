//! A recorded game, shown to a bot again so that its author can debug it.

use gridwise_grid::Budget;
use gridwise_halite::{Action, Command, PlayerId, Replay, ShipId, State};

use crate::process::{self, Process, Stderr};
use crate::{Entrant, Error, Fault, protocol};

/// What a bot answered to one turn of a replay.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Answer {
    /// The turn.
    pub turn: u32,
    /// The bot's commands.
    pub commands: Vec<Command>,
    /// Each ship that the bot would have do something else: its id, what it did in the replay, and
    /// what it would do now.
    pub changes: Vec<(ShipId, Action, Action)>,
    /// Whether the bot spawns where the replay does not, or the reverse.
    pub spawn_changed: bool,
}

/// Shows a bot the game as `player` saw it, up to and including `last_turn`, and hands each of its
/// answers to `visit`. The game goes on as recorded, whatever the bot answers.
///
/// A process has no time limit, and its standard error is ours.
pub fn feed(
    replay: &Replay,
    player: PlayerId,
    last_turn: u32,
    mut entrant: Entrant,
    budget: &Budget,
    mut visit: impl FnMut(Answer),
) -> Result<(), Error> {
    let start = replay.state(1)?;
    start.check_player(player)?;
    let (mut process, mut meter) = (None, budget.meter());
    if let Entrant::Command(command) = &entrant {
        let started = process.insert(Process::start(command, Stderr::Inherit)?);
        ask(started, &protocol::greeting(&start, player), 0, budget)?;
    }
    for state in protocol::turns_seen(replay, player, last_turn) {
        meter.check()?;
        let state = state?;
        let (turn, mut commands) = (state.turn(), Vec::new());
        if let Entrant::InProcess(bot) = &mut entrant {
            bot.try_play(&state, player, &mut commands)
                .map_err(|cause| Fault::Failed(cause).on_turn(turn))?;
        }
        if let Some(process) = &mut process {
            let line = ask(process, &protocol::recorded_turn(replay, &state), turn, budget)?;
            protocol::parse_commands(&line, &mut commands).map_err(|fault| fault.on_turn(turn))?;
        }
        visit(Answer::new(
            &state,
            player,
            commands,
            replay.commands(turn, player).unwrap_or_default(),
        ));
    }
    Ok(())
}

fn ask(
    process: &mut Process,
    message: &[u8],
    turn: u32,
    budget: &Budget,
) -> Result<Vec<u8>, Error> {
    process.send(message);
    process::await_lines(&mut [process], None, budget)?;
    process.take_line().map_err(|fault| fault.on_turn(turn))
}

impl Answer {
    /// Whether anything would have gone otherwise than in the replay.
    pub fn differs(&self) -> bool {
        self.spawn_changed || !self.changes.is_empty()
    }

    fn new(state: &State, player: PlayerId, commands: Vec<Command>, recorded: &[Command]) -> Self {
        let actions =
            state.actions(player, recorded).into_iter().zip(state.actions(player, &commands));
        let changes = (state.player(player).ships().iter().zip(actions))
            .filter(|(_, (then, now))| then != now)
            .map(|(ship, (then, now))| (ship.id, then, now))
            .collect();
        let spawn_changed =
            commands.contains(&Command::Spawn) != recorded.contains(&Command::Spawn);
        Self { turn: state.turn(), commands, changes, spawn_changed }
    }
}
