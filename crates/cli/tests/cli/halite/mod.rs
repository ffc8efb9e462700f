//! `gridwise halite`.
