//! Learning environments over the engines, single and vector.
