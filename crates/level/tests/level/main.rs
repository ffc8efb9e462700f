//! Sources and requests through the public interface.

mod character;
mod controls;
mod files;
mod lakeland;
mod reference;
mod sketches;
mod styles;
mod tile_rules;
mod worlds;
