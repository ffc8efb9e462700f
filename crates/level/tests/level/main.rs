//! Sources and requests through the public interface.

mod controls;
mod files;
mod reference;
mod tile_rules;
