//! Sources and requests through the public interface.

mod files;
mod reference;
mod tile_rules;
