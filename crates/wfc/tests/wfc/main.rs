//! The engine through its public interface, against brute force and checks written apart from it.

mod brute_force;
mod controls;
mod following;
mod frequencies;
mod learning;
mod solving;
mod stored;
mod support;
mod worlds;
