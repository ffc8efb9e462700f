//! `GET /catalog`: the engines' choices and the palette, so that the page keeps no copy.

use gridwise_battleship::{Preset, Strategy};
use gridwise_halite::MAX_PLAYERS;
use gridwise_level::BUILT_INS;
use gridwise_network::bots;
use gridwise_render::halite::player_color;
use gridwise_render::palette::Ramp;
use serde_json::{Value as Json, json};

use crate::limits;

pub(super) fn catalog() -> Json {
    const STOPS: u8 = 32;
    let ramp = |ramp: Ramp| -> Json {
        (0..=STOPS).map(|stop| ramp.at(f64::from(stop) / f64::from(STOPS)).to_string()).collect()
    };
    let preset = |preset: &Preset| {
        let rules = preset.rules();
        json!({
            "name": preset.name(),
            "width": rules.width(),
            "height": rules.height(),
            "fleet": rules.fleet(),
            "touching": rules.touching().name(),
            "sinkings": rules.sinkings().name(),
            "salvo": rules.salvo(),
        })
    };
    let built_ins = BUILT_INS
        .iter()
        .map(|it| json!({"name": it.name, "summary": it.summary, "is_cubic": it.is_cubic}));
    json!({
        "version": env!("CARGO_PKG_VERSION"),
        "built_ins": Json::from_iter(built_ins),
        "presets": Json::from_iter(Preset::ALL.iter().map(preset)),
        "shooters": Json::from_iter(Strategy::ALL.iter().map(|shooter| shooter.name())),
        "bots": Json::from_iter(bots::names()),
        "players": Json::from_iter((0..MAX_PLAYERS).map(|player| player_color(player).to_string())),
        "ramps": {
            "heat": ramp(Ramp::Heat),
            "distance": ramp(Ramp::Distance),
            "amount": ramp(Ramp::Amount),
        },
        "limits": {
            "request_bytes": limits::BODY_BYTES,
            "seconds": limits::TIME.as_secs(),
            "units": limits::UNITS,
        },
    })
}
