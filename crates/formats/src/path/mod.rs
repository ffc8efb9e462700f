//! Files for pathfinding.
