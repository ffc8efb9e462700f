//! Many units on one map that never collide: stepped a tick at a time, or planned as a whole.
//!
//! In a tick each unit takes one step or waits. No two share a cell, swap cells, or cross on
//! diagonals, but one may enter a cell as another leaves it.

mod blocks;
mod detours;
mod live;
mod owners;
mod pibt;
mod plan;
mod steps;
mod validate;

pub use live::{Activity, Crowd, Member, Walker};
pub use plan::{Plan, PlanQuery, PlanStatus};
pub use validate::{Fault, FaultKind};
