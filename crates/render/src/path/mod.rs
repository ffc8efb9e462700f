//! Pictures of routes and fields.
