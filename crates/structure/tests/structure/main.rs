//! Sketching, inspecting and furnishing, judged by searches that share no code with them.

mod furnishing;
mod inspecting;
mod judge;
mod sketching;
