//! Generation and navigation as a C library. `scripts/package-c` writes its header, in which the
//! comments here reappear, and builds the C# package of `csharp/` over it.
//!
//! # Safety
//!
//! Every function has the one contract that is at the top of `cbindgen.toml`: a pointer is null, or
//! valid for the length that is given with it, and a handle is one that has not been freed. Only
//! `boundary` reads or writes through a pointer, and it turns null into an error.
#![allow(unsafe_code, unsafe_op_in_unsafe_fn, clippy::missing_safety_doc)]

mod boundary;
pub mod crowd;
pub mod field;
pub mod level;
pub mod map;
pub mod route;
pub mod status;
