//! The real binary, run as a user runs it. One module for each command, in one test program.

mod battleship;
mod cases;
mod completions;
mod demo;
mod faults;
mod grid;
mod halite;
mod json_surface;
mod level;
mod limits;
mod outputs;
mod path;
mod sandbox;
mod studio;
mod surface;
mod wfc;
