//! `gridwise battleship`.
