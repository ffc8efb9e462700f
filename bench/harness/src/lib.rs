//! Timing and tables for the benchmarks.
