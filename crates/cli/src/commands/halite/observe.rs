//! `gridwise halite observe`.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;
use gridwise_formats::disk::{self, AtomicFile};
use gridwise_formats::files;
use gridwise_formats::npy;
use gridwise_halite::{Observer, Planes, PlayerId, State};
use serde_json::json;

use super::flags::ViewFlags;
use super::{blame, load};
use crate::output::Output;

#[derive(Args)]
pub(crate) struct Observe {
    /// A replay
    replay: PathBuf,
    /// The turn, from 1: the state in which its moves were chosen is written
    #[arg(long, value_name = "T")]
    turn: u32,
    /// The player, from 0
    #[arg(long, value_name = "P")]
    player: PlayerId,
    /// The .npy to write: float32 [ships, rows, columns, channels], ships by ascending id
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Write the whole board, [rows, columns, channels], instead of a window for each ship
    #[arg(long, conflicts_with = "radius")]
    board: bool,
    #[command(flatten)]
    view: ViewFlags,
}

impl Observe {
    pub(super) fn run(self, output: &Output) -> Result<()> {
        let out = self.out.display();
        ensure!(files::extension(&self.out) == "npy", "{out}: an array's name must end in .npy");
        let state = blame(&self.replay, load(&self.replay)?.state(self.turn))?;
        blame(&self.replay, state.check_player(self.player))?;
        let shape =
            if self.board { self.write_board(&state)? } else { self.write_windows(&state)? };

        let channels: Vec<_> = self.view.channels().iter().map(|channel| channel.name()).collect();
        let ships = state.player(self.player).ships().iter();
        let ships = ships.map(|ship| json!({"id": ship.id, "x": ship.position.x, "y": ship.position.y, "cargo": ship.cargo}));
        let json = json!({"file": out.to_string(), "shape": shape, "channels": channels, "ships": ships.collect::<Vec<_>>()});
        output.answer(&json, |_| {
            format!("wrote {out}: float32 {shape:?}, with the channels {}", channels.join(", "))
        })
    }

    fn write_board(&self, state: &State) -> Result<Vec<usize>> {
        let (mut planes, size) = (Planes::new(self.view.channels())?, state.size());
        planes.draw(state, self.player);
        let shape = vec![size.height() as usize, size.width() as usize, planes.channels().len()];
        disk::write(&self.out, npy::encode(&shape, &planes.values().collect::<Vec<_>>()))?;
        Ok(shape)
    }

    /// One window at a time, since wide ones of a large fleet would not fit in memory together.
    fn write_windows(&self, state: &State) -> Result<Vec<usize>> {
        let mut observer = Observer::new(self.view.channels(), self.view.radius)?;
        let ships = state.player(self.player).ships();
        let shape = [&[ships.len()][..], &observer.shape()].concat();
        let (mut window, mut bytes) = (vec![0.0; observer.window_len()], Vec::new());
        let mut file = AtomicFile::create(&self.out)?;
        file.append(&npy::header::<f32>(&shape))?;
        observer.look(state, self.player);
        for ship in ships {
            observer.write_window(ship.position, &mut window)?;
            bytes.clear();
            npy::extend(&mut bytes, &window);
            file.append(&bytes)?;
        }
        file.commit()?;
        Ok(shape)
    }
}
