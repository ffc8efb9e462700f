//! The native half of the `gridwise` Python package.
