//! The routes under `/battleship`.

use std::sync::LazyLock;

use gridwise_api::battleship::{
    AdviceRequest, ArenaRequest, DuelRequest, HideRequest, Input, Match, OddsRequest, RuleOptions,
};
use gridwise_battleship::{Axes, Change, Game, Position, Prior, Rules, Ship, Shot, Solver, Square};
use gridwise_formats::Bundle;
use gridwise_formats::battleship::{Board, Fleets, ShotLog};
use serde::de::{self, DeserializeOwned};
use serde::{Deserialize, Deserializer};
use serde_json::{Value as Json, json};

use super::files::{Download, Export, File, bundle};
use crate::refusal::{Refusal, Result};
use crate::work::{Work, locked};

const MOST_MENDS: usize = 24;

static NO_FILES: LazyLock<Bundle> = LazyLock::new(Bundle::new);

/// A request, among the fields that give its rules and its position.
#[derive(Default, Deserialize)]
#[serde(default, bound = "R: Default + DeserializeOwned")]
pub(super) struct About<R> {
    rules: RuleOptions,
    board: Option<Vec<String>>,
    shots: Vec<String>,
    #[serde(flatten, deserialize_with = "the_rest")]
    request: R,
}

/// All other fields, so that the request refuses those that it does not know.
fn the_rest<'de, D: Deserializer<'de>, R: DeserializeOwned>(
    fields: D,
) -> std::result::Result<R, D::Error> {
    serde_json::from_value(Json::deserialize(fields)?).map_err(de::Error::custom)
}

impl<R> About<R> {
    fn position(&self, work: &Work) -> Result<Position> {
        let board = self.board.as_ref().map(|rows| Input::Text(rows.join("\n")));
        let log = (!self.shots.is_empty()).then(|| Input::Text(self.shots.join("\n")));
        Ok(self.rules.position(board.as_ref(), log.as_ref(), &work.context(&*NO_FILES))?)
    }

    /// The rules of games that start on an empty board.
    fn rules(&self, takes_shots: bool) -> Result<Rules> {
        if self.board.is_some() || !takes_shots && !self.shots.is_empty() {
            return Err(Refusal::bad("these games start on an empty board"));
        }
        Ok(self.rules.rules()?)
    }
}

/// A board, a shot log or both, and the rules to try if the classic ones do not fit them.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Opening {
    files: Vec<File>,
    #[serde(default)]
    rules: RuleOptions,
}

/// `POST /battleship/read`.
pub(super) fn read(Opening { files, rules }: Opening, work: &Work) -> Result<Json> {
    let (given, mut board, mut log) = (bundle(&files), None, None);
    let context = work.context(&given);
    let mut has_rules = false;
    for File { name, .. } in &files {
        let marks = context.files.parse_text(name.as_ref(), Board::parse);
        let is_log = marks.is_err()
            && (name.ends_with(".log")
                || context.files.parse_text(name.as_ref(), ShotLog::parse).is_ok());
        // A log that names no rules has the classic ones.
        has_rules |= is_log || marks.is_ok_and(|board| board.rules.is_some());
        let input = if is_log { &mut log } else { &mut board };
        if input.replace(Input::File(name.into())).is_some() {
            return Err(Refusal::bad("give a board, a log of shots, or one of each"));
        }
    }
    let under = |rules: &RuleOptions| rules.position(board.as_ref(), log.as_ref(), &context);
    let position =
        under(&RuleOptions::default()).or_else(|error| under(&rules).map_err(|_| error))?;
    let (rules, axes) = (position.rules(), position.rules().axes());
    let (columns, rows) = axes.sides(rules.size());
    let labels = json!({"axes": axes, "columns": columns, "rows": rows});
    let named = json!({"fleet": rules.fleet(), "touching": rules.touching(), "sinkings": rules.sinkings(), "salvo": rules.salvo()});
    let shot = |shot: &Shot| json!([cell(rules, shot.square), shot.answer.to_string()]);
    let start = position.board().unwrap_or_else(|| Position::new(rules.clone()).marks());
    Ok(json!({
        "board": Board::rows(&start),
        "shots": Json::from_iter(position.shots().iter().map(shot)),
        "labels": (*axes != Axes::default()).then_some(labels),
        "rules": has_rules.then_some(named),
    }))
}

/// `POST /battleship/odds`.
pub(super) fn odds(about: About<OddsRequest>, work: &Work) -> Result<Json> {
    let answer = about.request.run(about.position(work)?, &work.context(&*NO_FILES))?;
    let (odds, rules) = (&answer.odds, answer.position.rules());
    let change =
        |it: &Change| json!({"cell": cell(rules, it.square()), "text": it.text(rules.axes())});
    let mends = answer.explanation.iter().flat_map(|explanation| explanation.mends());
    let mends = mends.take(MOST_MENDS).map(|mend| Json::from_iter(mend.iter().map(change)));
    let ship = odds.ships().find(|&(length, _)| Some(length) == answer.ship);
    let counts = ship.map_or(odds.cells(), |(_, counts)| counts);
    let layouts = odds.layouts().unwrap_or(1).max(1) as f64;
    Ok(json!({
        "status": match &answer.explanation {
            None => "possible",
            Some(explanation) if explanation.cause() == "fleet" => "fleet-does-not-fit",
            Some(_) => "impossible",
        },
        "board": Board::rows(&answer.position.marks()),
        "method": odds.method(),
        // A JSON number could not hold it exactly.
        "layouts": odds.layouts().map(|layouts| layouts.to_string()),
        "weighted": odds.is_weighted(),
        "values": Json::from_iter(counts.values().iter().map(|&count| count as f64 / layouts)),
        "best": Json::from_iter(odds.best().iter().map(|&square| cell(rules, square))),
        "mends": Json::from_iter(mends),
        "seed": answer.seed,
        "seconds": answer.seconds,
    }))
}

/// `POST /battleship/export`: the board as `txt`, the shots as `log`, the fleets seen as `memory`, or the heat map.
///
/// Where the one file would lose a part of the position, the other comes with it.
pub(super) fn export(export: Export<About<OddsRequest>>, work: &Work) -> Result<Download> {
    let position = export.request.position(work)?;
    let rules = position.rules();
    let board = |marks| Download::file("board.txt", Board::text_with_rules(&marks, rules));
    let log = || {
        let log = Download::file("shots.log", ShotLog::text(&position));
        match position.board() {
            Some(start) => log.with(board(start), "the shots follow a board, so open both files"),
            None => log,
        }
    };
    match export.format.as_str() {
        "txt" if position.shots().is_empty() || fits_a_board(&position, work)? => {
            Ok(board(position.marks()))
        }
        "txt" => {
            let mut download = log();
            download.notes.insert(0, "no board can show these shots, so they are in a log".into());
            Ok(download)
        }
        "log" => Ok(log()),
        "memory" => {
            let (belief, context) = (&export.request.request.belief, work.context(&*NO_FILES));
            let memory = belief.opponent(rules, Prior::Uniform, &context)?.memory;
            Ok(Download::file("memory.txt", Fleets::text(&memory)))
        }
        format => {
            let answer = export.request.request.run(position, &work.context(&*NO_FILES))?;
            Download::drawing("heat", format, &answer.figure().drawing())
        }
    }
}

/// A board marks all of a sunk ship, and a shot may leave in doubt where that lay.
fn fits_a_board(position: &Position, work: &Work) -> Result<bool> {
    let marked = Position::from_board(position.rules().clone(), &position.marks())?;
    Ok(Solver::new().budget(work.budget()).is_possible(&marked)?)
}

/// `POST /battleship/advise`.
pub(super) fn advise(about: About<AdviceRequest>, work: &Work) -> Result<Json> {
    let position = about.position(work)?;
    let mut adviser = about.request.start(position.rules(), &work.context(&*NO_FILES))?;
    if let Some(explanation) = adviser.check(&position) {
        return Ok(json!({"status": "impossible", "diagnosis": explanation.json()}));
    }
    let (squares, rules) = (adviser.aim(&position)?, position.rules());
    let names = Vec::from_iter(squares.iter().map(|&it| rules.axes().label(it).to_string()));
    Ok(json!({
        "status": "possible",
        "square": names[0],
        "cell": cell(rules, squares[0]),
        "squares": names,
        "seed": adviser.seed,
    }))
}

/// `POST /battleship/hide`.
pub(super) fn hide(about: About<HideRequest>, work: &Work) -> Result<Json> {
    let hiding = about.request.run(&about.rules(false)?, &work.context(&*NO_FILES))?;
    let mut answer = hiding.json();
    answer["ends"] = ends(&hiding.game);
    Ok(answer)
}

/// `POST /battleship/arena`.
pub(super) fn arena(about: About<ArenaRequest>, work: &Work) -> Result<Json> {
    Ok(about.request.run(&about.rules(false)?, &work.context(&*NO_FILES))?.json())
}

/// `POST /battleship/duel`, whose `shots` are the player's squares: in Salvo, a turn's in each.
///
/// Those and the seed settle the whole game. The last one is kept, to go on from it.
pub(super) fn duel(about: About<DuelRequest>, work: &Work) -> Result<Json> {
    let (rules, context) = (about.rules(true)?, work.context(&*NO_FILES));
    let leads_here = |(request, kept): &(DuelRequest, Match)| {
        let position = kept.duel.theirs().position();
        let name = |shot: &Shot| rules.axes().label(shot.square).to_string();
        let turns = kept.duel.turns();
        let fired = turns.iter().map(|turn| Vec::from_iter(turn.shots.iter().map(name)).join(" "));
        let is_same = *request == about.request && request.seed.is_some();
        is_same && *position.rules() == rules && about.shots.starts_with(&Vec::from_iter(fired))
    };
    let kept = locked(&work.memory.duel).take().filter(leads_here);
    let mut game = kept.map_or_else(|| about.request.start(&rules, &context), |it| Ok(it.1))?;
    let played = game.duel.turns().len();
    for (done, square) in about.shots.iter().enumerate().skip(played) {
        work.budget().meter().check()?;
        work.report(done as u64, about.shots.len() as u64);
        game.fire(square, &work.context(&*NO_FILES))?;
    }
    let mut answer = game.json();
    answer["rounds"] = rounds(&game, &rules)?.into();
    answer["your_ships"] = ends(game.duel.yours());
    answer["shots_due"] = game.duel.shots_due().into();
    answer["their_ships"] = game.duel.winner().map(|_| ends(game.duel.theirs())).into();
    *locked(&work.memory.duel) = Some((about.request, game));
    Ok(answer)
}

/// Both boards at the start and after each round, with the number of shots that each has taken.
fn rounds(game: &Match, rules: &Rules) -> Result<Vec<Json>> {
    let round = |positions: &[Position; 2]| {
        let [theirs, yours] = positions.each_ref().map(|it| Board::rows(&it.marks()));
        let shots = positions.each_ref().map(|it| it.shots().len());
        json!({"theirs": theirs, "yours": yours, "shots": shots})
    };
    let mut positions = [Position::new(rules.clone()), Position::new(rules.clone())];
    let mut rounds = vec![round(&positions)];
    for turn in game.duel.turns() {
        for (position, shots) in positions.iter_mut().zip([turn.shots, turn.replies]) {
            shots.into_iter().try_for_each(|shot| position.record(shot))?;
        }
        rounds.push(round(&positions));
    }
    Ok(rounds)
}

/// Each ship as the cells of its ends.
fn ends(game: &Game) -> Json {
    let rules = game.position().rules();
    let ends = |ship: &Ship| json!([cell(rules, ship.start()), cell(rules, ship.end())]);
    game.ships().iter().map(ends).collect()
}

fn cell(rules: &Rules, square: Square) -> usize {
    square.y() * rules.width() + square.x()
}
