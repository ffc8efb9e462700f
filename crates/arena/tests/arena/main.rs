//! Games between real processes, which are small shell scripts.
#![cfg(unix)]

mod misbehaving;
mod network;
mod official;
mod protocol;
mod tournament;
