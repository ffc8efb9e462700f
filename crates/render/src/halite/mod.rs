//! Pictures of Halite III games.
