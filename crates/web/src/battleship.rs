//! Battleship: odds, advice and games.

use gridwise_api::battleship::{
    AdviceRequest, DuelRequest, FleetRequest, HideRequest, Input, Match, OddsRequest, RuleOptions,
};
use gridwise_battleship::{self as battleship, Shot, Solver};
use gridwise_formats::battleship::Fleets;
use js_sys::Object;
use wasm_bindgen::prelude::*;

use crate::host::{Result, options, plain, run};

#[wasm_bindgen]
pub struct Position(battleship::Position);

#[wasm_bindgen]
impl Position {
    #[wasm_bindgen(constructor)]
    pub fn new(rules: &Object, board: Option<String>, log: Option<String>) -> Result<Self> {
        let (rules, [board, log]) =
            (options::<RuleOptions>(rules)?, [board, log].map(|it| it.map(Input::Text)));
        run(|context| rules.position(board.as_ref(), log.as_ref(), context)).map(Self)
    }

    pub fn record(&mut self, shot: &str) -> Result<()> {
        Ok(self.0.record(self.0.rules().axes().shot(shot)?)?)
    }

    pub fn undo(&mut self) {
        self.0.undo();
    }

    pub fn is_over(&self) -> bool {
        self.0.is_over()
    }

    pub fn odds(&self, request: &Object) -> Result<JsValue> {
        let request: OddsRequest = options(request)?;
        plain(&run(|context| request.run(self.0.clone(), context))?.json())
    }

    pub fn advise(&self, request: &Object) -> Result<Vec<String>> {
        let request: AdviceRequest = options(request)?;
        let squares = run(|context| request.start(self.0.rules(), context)?.aim(&self.0))?;
        Ok(squares.into_iter().map(|it| self.0.rules().axes().label(it).to_string()).collect())
    }

    pub fn sunk_fleet(&self) -> Result<Option<String>> {
        let ships = self.0.is_over().then(|| Solver::new().find_layout(&self.0)).transpose()?;
        Ok(ships.map(|ships| Fleets::line(&ships, self.0.rules())))
    }

    pub fn hide(&self, request: &Object) -> Result<JsValue> {
        let request: HideRequest = options(request)?;
        plain(&run(|context| request.run(self.0.rules(), context))?.json())
    }

    pub fn fleet(&self, request: &Object) -> Result<Fleet> {
        let request: FleetRequest = options(request)?;
        Ok(Fleet(run(|context| request.run(self.0.rules(), context))?.0))
    }

    pub fn duel(&self, request: &Object) -> Result<Duel> {
        let request: DuelRequest = options(request)?;
        run(|context| request.start(self.0.rules(), context)).map(Duel)
    }
}

#[wasm_bindgen]
pub struct Fleet(battleship::Game);

#[wasm_bindgen]
impl Fleet {
    pub fn fire(&mut self, square: &str) -> Result<String> {
        let axes = *self.0.position().rules().axes();
        let square = axes.square(square)?;
        Ok(axes.shot_text(Shot { square, answer: self.0.fire(square)? }))
    }

    pub fn is_over(&self) -> bool {
        self.0.position().is_over()
    }

    pub fn ships(&self) -> Vec<String> {
        let axes = self.0.position().rules().axes();
        self.0.ships().iter().map(|&ship| axes.ship_text(ship)).collect()
    }
}

#[wasm_bindgen]
pub struct Duel(Match);

#[wasm_bindgen]
impl Duel {
    pub fn fire(&mut self, square: &str) -> Result<()> {
        run(|context| self.0.fire(square, context)).map(drop)
    }

    pub fn shots_due(&self) -> usize {
        self.0.duel.shots_due()
    }

    pub fn record(&self) -> Result<JsValue> {
        plain(&self.0.json())
    }
}
