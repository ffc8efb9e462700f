//! The routes under `/battleship` that are about one position.

use gridwise_battleship::{
    Axes, Change, Diagnosis, Method, Odds, Position, Preset, Sinkings, Solver, Square, Touching,
};
use gridwise_formats::battleship::{Board, RuleOptions, ShotLog, parse_fleet};
use gridwise_formats::text;
use gridwise_grid::Size;
use gridwise_render::battleship::{board, heat_map};
use serde::Deserialize;
use serde_json::{Value as Json, json};

use super::files::{Download, Export, Upload};
use super::{Word, timed};
use crate::refusal::Result;
use crate::work::Work;

const MOST_MENDS: usize = 24;

/// A preset, and the parts of it to change.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct RuleRequest {
    preset: Option<Word<Preset>>,
    size: Option<Word<Size>>,
    fleet: Option<String>,
    touching: Option<Word<Touching>>,
    sinkings: Option<Word<Sinkings>>,
    axes: Option<Word<Axes>>,
}

impl RuleRequest {
    pub(super) fn options(&self) -> Result<RuleOptions> {
        let fleet = self.fleet.as_deref().map(parse_fleet).transpose()?;
        let options = fleet.into_iter().fold(RuleOptions::new(), RuleOptions::fleet);
        let options = self.preset.iter().fold(options, |options, it| options.preset(it.0));
        let options = self.size.iter().fold(options, |options, it| options.size(it.0));
        let options = self.touching.iter().fold(options, |options, it| options.touching(it.0));
        let options = self.axes.iter().fold(options, |options, it| options.axes(it.0));
        Ok(self.sinkings.iter().fold(options, |options, it| options.sinkings(it.0)))
    }
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Request {
    rules: RuleRequest,
    board: Option<Vec<String>>,
    shots: Vec<String>,
    method: Option<Word<Method>>,
    seed: u64,
}

impl Request {
    fn position(&self) -> Result<Position> {
        let board = self.board.as_ref().map(|rows| Board::parse(&rows.join("\n"))).transpose()?;
        let log = (!self.shots.is_empty()).then(|| ShotLog::parse(&self.shots.join("\n")));
        Ok(self.rules.options()?.position(board.as_ref(), log.transpose()?.as_ref())?)
    }

    fn solver(&self, work: &Work) -> Solver {
        let method = self.method.map_or(Method::Auto, |Word(method)| method);
        Solver::new().method(method).seed(self.seed).budget(work.budget())
    }
}

/// `POST /battleship/read`.
pub(super) fn read(upload: Upload, _: &Work) -> Result<Json> {
    let marks = upload.only()?.parse(|bytes| Board::parse(&text::decode(bytes)?))?;
    let position = RuleOptions::new().position(Some(&marks), None)?;
    let axes = position.rules().axes();
    let (columns, row_labels) = axes.sides(position.rules().size());
    let labels = (*axes != Axes::default())
        .then(|| json!({ "axes": axes.to_string(), "columns": columns, "rows": row_labels }));
    Ok(json!({ "board": rows(&position), "labels": labels }))
}

/// `POST /battleship/odds`.
pub(super) fn odds(request: Request, work: &Work) -> Result<Json> {
    let (position, solver) = (request.position()?, request.solver(work));
    let (odds, seconds) = timed(|| solver.odds(&position));
    let odds = odds?;
    let diagnosis = (!odds.is_possible()).then(|| solver.diagnose(&position)).transpose()?;
    let number = |square: Square| square.y() * position.rules().width() + square.x();
    let change = |change: &Change| json!({"cell": number(change.square()), "text": change.text(position.rules().axes())});
    let mends = match &diagnosis {
        Some(Diagnosis::WrongMarks { mends, .. }) => mends.as_slice(),
        _ => &[],
    };
    let mends = mends.iter().take(MOST_MENDS).map(|mend| Json::from_iter(mend.iter().map(change)));
    Ok(json!({
        "status": match diagnosis {
            None => "possible",
            Some(Diagnosis::FleetDoesNotFit) => "fleet-does-not-fit",
            Some(_) => "impossible",
        },
        "method": odds.method().name(),
        // A JSON number could not hold it exactly.
        "layouts": odds.layouts().map(|layouts| layouts.to_string()),
        "values": values(&odds),
        "best": Json::from_iter(odds.best().iter().map(|&square| number(square))),
        "mends": Json::from_iter(mends),
        "seconds": seconds,
    }))
}

/// `POST /battleship/export`: the board as `txt`, the shots as `log`, or the heat map.
pub(super) fn export(Export { format, request }: Export<Request>, work: &Work) -> Result<Download> {
    let position = request.position()?;
    match format.as_str() {
        "txt" => {
            Ok(Download::file("board.txt", Board::text(&position.marks(), position.rules().axes())))
        }
        "log" => Ok(Download::file("shots.log", ShotLog::text(&position))),
        _ => {
            let figure = match request.solver(work).odds(&position)? {
                odds if odds.is_possible() => heat_map(&position, &odds),
                _ => board(&position, &[]).title("No layout fits"),
            };
            Download::drawing("heat", &format, &figure.drawing())
        }
    }
}

pub(super) fn rows(position: &Position) -> Vec<String> {
    Board::rows(&position.marks())
}

/// Each square's chance or, for the density method, its count of windows.
fn values(odds: &Odds) -> Vec<f64> {
    odds.chances().unwrap_or_else(|| odds.cells().map(|&count| count as f64)).into_values()
}
