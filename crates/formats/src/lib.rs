//! The files that Gridwise reads and writes.
