//! `gridwise battleship`.

mod odds;
mod playing;
