//! `gridwise wfc`.
