//! Files for Halite III.
