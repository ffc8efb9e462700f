//! `gridwise path`.

mod field;
mod find;
mod scen;
