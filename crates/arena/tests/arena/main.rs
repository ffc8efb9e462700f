//! Games between real processes, which are small shell scripts.
#![cfg(unix)]

mod misbehaving;
mod network;
mod official;
mod protocol;
mod tournament;

fn entrant(name: &str) -> gridwise_arena::Entrant {
    gridwise_arena::Entrant::named(name, &gridwise_formats::Disk).unwrap()
}
