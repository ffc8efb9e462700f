//! Every player's 33x33 windows on every tenth turn, from the state to the filled buffer.

use std::hint::black_box;
use std::io::Write;
use std::process::Command;
use std::time::Duration;

use anyhow::{Result, ensure};
use gridwise_bench::{Table, at_least, figure, median_seconds};
use gridwise_halite::{Channel, Constants, Game, Observer, Replay, State, bots};
use serde_json::{Value, json};

use crate::cell;

pub(crate) fn run(workloads: &[(&str, Replay)]) -> Result<()> {
    let mut ratios = Vec::new();
    let table = Table::new(
        "Thousands of windows a second",
        &["Game", "full", "basic", "NumPy, basic", "Ratio"],
    );
    let solo = ("32x32, one ship", one_ship()?);
    for (name, replay) in workloads.iter().chain([&solo]) {
        let states = replay.states().step_by(10).collect::<Result<Vec<_>, _>>()?;
        let thousands =
            states.iter().map(|state| state.ships().count()).sum::<usize>() as f64 / 1e3;
        let (full, basic) = (seconds(&states, Channel::FULL)?, seconds(&states, Channel::BASIC)?);
        let numpy =
            gridwise_testkit::python().map(|python| numpy_seconds(python, &states)).transpose()?;
        let ratio = numpy.map(|numpy| numpy / basic);
        let [full, basic] = [full, basic].map(|seconds| figure(thousands / seconds));
        table.row(&[
            name.to_string(),
            full,
            basic,
            cell(numpy.map(|numpy| thousands / numpy)),
            cell(ratio),
        ]);
        ratios.extend(ratio.map(|ratio| (name, ratio)));
    }
    println!();
    ratios.into_iter().for_each(|(name, ratio)| at_least(&format!("Windows, {name}"), ratio, 3.0));
    Ok(())
}

/// The other extreme, where a whole board is drawn for each window.
fn one_ship() -> Result<Replay> {
    let mut constants = Constants::default();
    constants.initial_bank = constants.ship_cost;
    let game = Game::builder().size("32x32".parse()?).players(1).constants(constants).build()?;
    Ok(Replay::record(game, &mut [bots::Random])?)
}

fn observe_all(observer: &mut Observer, states: &[State], mut visit: impl FnMut(&[f32])) {
    for state in states {
        (0..state.players().len()).for_each(|player| visit(observer.windows(state, player)));
    }
}

fn seconds(states: &[State], channels: &[Channel]) -> Result<f64> {
    let mut observer = Observer::new(channels, Observer::DEFAULT_RADIUS)?;
    Ok(median_seconds(Duration::from_secs(2), || {
        observe_all(&mut observer, states, |windows| _ = black_box(windows))
    }))
}

fn numpy_seconds(mut python: Command, states: &[State]) -> Result<f64> {
    let mut file = tempfile::NamedTempFile::new()?;
    file.write_all(Value::from_iter(states.iter().map(to_json)).to_string().as_bytes())?;
    let output = python.args(["-c", include_str!("../windows.py")]).arg(file.path()).output()?;
    ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let (seconds, their_sum): (f64, i64) = serde_json::from_slice(&output.stdout)?;

    let (mut observer, mut sum) = (Observer::new(Channel::BASIC, Observer::DEFAULT_RADIUS)?, 0);
    observe_all(&mut observer, states, |windows| {
        sum += (1..)
            .zip(windows)
            .map(|(place, value)| place * (value * 100.0).round() as i64)
            .sum::<i64>();
    });
    ensure!(sum == their_sum, "NumPy made other windows");
    Ok(seconds)
}

fn to_json(state: &State) -> Value {
    let ships =
        state.ships().map(|ship| json!([ship.owner, ship.position.x, ship.position.y, ship.cargo]));
    let players = state.players().iter().enumerate();
    let structures =
        players.flat_map(|(id, player)| player.structures().map(move |at| json!([id, at.x, at.y])));
    json!({
        "players": state.players().len(),
        "halite": Value::from_iter(state.halite().rows()),
        "ships": Value::from_iter(ships),
        "structures": Value::from_iter(structures),
    })
}
