//! `gridwise path`.

mod crowd;
mod field;
mod find;
mod moves;
mod scen;
mod sight;
