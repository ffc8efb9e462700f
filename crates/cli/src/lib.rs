//! The gridwise command.
