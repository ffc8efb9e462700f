//! `gridwise halite tournament`.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::Args;
use gridwise_arena::bots;
use gridwise_arena::tournament::{self, GameResult, Meeting, Progress, Standing, Standings};
use gridwise_grid::Size;
use gridwise_halite_io::tournament::load;
use serde_json::json;

use super::flags::{ClockFlags, RuleFlags, seed_or_fresh};
use crate::flags::ThreadsFlag;
use crate::output::{Output, grouped, table};

pub(super) const EXAMPLES: &str = "\
Examples:
  gridwise halite tournament random greedy captain --rounds 2
  gridwise halite tournament 'python3 MyBot.py' captain --players 2,4 --results ladder.jsonl
  gridwise halite tournament --results ladder.jsonl";

#[derive(Args)]
pub(crate) struct Tournament {
    #[arg(value_name = "BOT", required_unless_present = "results", help = bots_help())]
    bots: Vec<String>,
    /// Show the bots under these names, in order
    #[arg(short, long, value_name = "NAME", requires = "bots")]
    override_names: Vec<String>,
    /// Add each game to this JSON Lines file, and skip those that it has. With no bots, show its
    /// standings
    #[arg(long, value_name = "FILE")]
    results: Option<PathBuf>,
    /// Save each game's replay in this folder
    #[arg(short = 'i', long, value_name = "DIR", requires = "bots")]
    replay_directory: Option<PathBuf>,
    #[command(flatten)]
    threads: ThreadsFlag,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    games: GameFlags,
    #[command(flatten)]
    clock: ClockFlags,
}

#[derive(Args)]
#[command(next_help_heading = "Games")]
#[group(requires = "bots")]
struct GameFlags {
    /// How many seeds to play, each on every size with every line-up in every seat
    #[arg(long, value_name = "N", default_value_t = 10)]
    rounds: u32,
    /// The first round's seed [default: that of the results file, or a fresh one, which is printed]
    #[arg(short, long, value_name = "N")]
    seed: Option<u32>,
    /// Sides or WxH, with commas between [default: 32,40,48,56,64]
    #[arg(long, visible_alias = "size", value_name = "SIZES", value_delimiter = ',', value_parser = side_or_size)]
    sizes: Vec<Size>,
    /// Players in a game, with commas between; a bot takes several seats if bots are too few
    #[arg(long, value_name = "COUNTS", value_delimiter = ',', default_value = "2")]
    players: Vec<usize>,
    /// Only the first bot meets the others: one at a time, which takes all other seats
    #[arg(long)]
    gauntlet: bool,
}

fn bots_help() -> String {
    let names = bots::names().collect::<Vec<_>>().join(", ");
    format!("Two or more shell commands, .onnx models or built-in bots: {names}")
}

fn side_or_size(text: &str) -> Result<Size, gridwise_grid::Error> {
    text.trim().parse().map_or_else(|_| text.parse(), |side| Size::new(side, side))
}

impl Tournament {
    pub(super) fn run(self, output: &Output) -> Result<()> {
        let (names, bots) = (self.override_names.len(), self.bots.len());
        ensure!(names <= bots, "there are {names} names for {bots} bots");
        let (seed, games) = match &self.results {
            Some(path) if self.bots.is_empty() => read(path, output)?,
            _ => {
                let seed = self.seed(output)?;
                (seed, self.play(seed, output)?)
            }
        };
        let standings = Standings::new(&games);
        let json = self.json(seed, games.len(), &standings);
        output.answer(&json, |_| self.tables(games.len(), &standings))
    }

    fn play(&self, seed: u32, output: &Output) -> Result<Vec<GameResult>> {
        let (bar, mut warned) = (output.progress(0, "games"), HashSet::new());
        Ok(self.set_up()?.seed(seed).play_with(|progress| match progress {
            Progress::Started { games, resumed, others } => {
                if resumed > 0 {
                    output.note(format_args!("resuming: {resumed} of {games} games are played"));
                }
                if others > 0 {
                    output.note(format_args!("the file has {others} games that are not in this tournament; they are kept, but not counted"));
                }
                bar.set_length((games - resumed) as u64);
            }
            Progress::Played(GameResult { fixture, faults, .. }) => {
                // The first fault of each bot is shown; the standings count the rest.
                for (bot, fault) in fixture.bots.iter().zip(faults) {
                    if let Some(fault) = fault.as_ref().filter(|_| warned.insert(bot.clone())) {
                        let (size, seed) = (fixture.size, fixture.seed);
                        bar.suspend(|| output.warn(format_args!("on {size}, seed {seed}, `{bot}` was {fault}")));
                    }
                }
                bar.inc(1);
            }
            _ => {}
        })?)
    }

    fn set_up(&self) -> Result<tournament::Tournament> {
        let mut tournament = tournament::Tournament::new(&self.bots)
            .rounds(self.games.rounds)
            .players(self.games.players.clone())
            .gauntlet(self.games.gauntlet)
            .constants(self.rules.constants()?)
            .referee(self.clock.referee()?)
            .threads(self.threads.get());
        if !self.games.sizes.is_empty() {
            tournament = tournament.sizes(self.games.sizes.clone());
        }
        let tournament =
            self.rules.turn_limit.into_iter().fold(tournament, |all, turns| all.turn_limit(turns));
        let tournament = self.results.iter().fold(tournament, |all, path| all.results(path));
        Ok(self.replay_directory.iter().fold(tournament, |all, path| all.replays(path)))
    }

    fn seed(&self, output: &Output) -> Result<u32> {
        if let Some(seed) = self.games.seed {
            return Ok(seed);
        }
        let earlier = self.results.as_deref().map(tournament::seed_of).transpose()?;
        let seed = seed_or_fresh(earlier.flatten())?;
        output.note(format_args!("seed {seed}"));
        Ok(seed)
    }

    fn name<'a>(&'a self, standing: &'a Standing) -> &'a str {
        let mut named = self.bots.iter().zip(&self.override_names);
        named.find(|&(bot, _)| *bot == standing.bot).map_or(&standing.bot, |(_, name)| name)
    }

    fn json(&self, seed: u32, games: usize, standings: &Standings) -> serde_json::Value {
        let bot = |bot: &Standing| {
            json!({
                "bot": bot.bot,
                "name": self.name(bot),
                "rating": bot.rating,
                "uncertainty": bot.uncertainty,
                "games": bot.games,
                "wins": bot.wins,
                "mean_rank": bot.mean_rank,
                "mean_score": bot.mean_score,
                "eliminations": bot.eliminations,
            })
        };
        let meeting = |meeting: &Meeting| {
            let bots = meeting.bots.map(|place| &standings.bots[place].bot);
            json!({"bots": bots, "ahead": meeting.ahead, "interval": meeting.interval()})
        };
        json!({
            "seed": seed,
            "games": games,
            "standings": standings.bots.iter().map(bot).collect::<Vec<_>>(),
            "meetings": standings.meetings.iter().map(meeting).collect::<Vec<_>>(),
        })
    }

    fn tables(&self, games: usize, standings: &Standings) -> String {
        let name = |bot| self.name(bot).replace(char::is_control, " ");
        let percent = |share: f64| format!("{:.0}%", 100.0 * share);
        let bots = standings.bots.iter().zip(1..).map(|(bot, place): (_, usize)| {
            vec![
                place.to_string(),
                name(bot),
                format!("{:.1} ± {:.1}", bot.rating, bot.uncertainty),
                grouped(bot.games),
                grouped(bot.wins),
                format!("{:.2}", bot.mean_rank),
                grouped(bot.mean_score.round()),
                grouped(bot.eliminations),
            ]
        });
        let meetings = standings.meetings.iter().map(|meeting| {
            let [first, second] = meeting.bots.map(|place| name(&standings.bots[place]));
            let [ahead, behind] = meeting.ahead.map(grouped);
            vec![
                first,
                second,
                ahead,
                behind,
                percent(meeting.share()),
                meeting.interval().map(percent).join(" to "),
            ]
        });
        format!(
            "{} {}\n{}\n{}",
            grouped(games),
            if games == 1 { "game" } else { "games" },
            table(
                &[
                    "place",
                    "bot",
                    "rating",
                    "games",
                    "wins",
                    "mean rank",
                    "mean score",
                    "eliminated"
                ],
                bots
            ),
            table(&["bot", "against", "ahead", "behind", "share", "95% interval"], meetings),
        )
    }
}

/// The seed that a results file was begun with, and its games.
fn read(path: &Path, output: &Output) -> Result<(u32, Vec<GameResult>)> {
    let results = load(&gridwise_formats::Disk, path)?;
    if results.cut_off {
        output.warn(format_args!("{}: the last line is cut off, and left out", path.display()));
    }
    Ok((results.seed, results.games))
}
