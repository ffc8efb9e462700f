//! Optimal pathfinding on grids and graphs.
