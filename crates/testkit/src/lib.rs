//! What the tests and benchmarks of Gridwise share.
