//! `gridwise battleship`.

mod odds;
mod people;
mod playing;
