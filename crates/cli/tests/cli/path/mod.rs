//! `gridwise path`.
