//! Files for level generation.
