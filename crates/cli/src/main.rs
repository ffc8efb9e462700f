//! The `gridwise` command.
fn main() {}
