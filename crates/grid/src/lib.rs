//! Square, hex, cube and graph topologies, grids and windows: the core of Gridwise.
