//! Pictures of rules and of the collapse.
