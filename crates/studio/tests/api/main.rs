//! The API, over a real socket, as any client would use it.

mod client;
mod crowd;
mod engines;
mod flags;
mod safety;
mod surface;
