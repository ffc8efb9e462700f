//! `gridwise path`.

mod field;
mod find;
mod moves;
mod scen;
mod sight;
