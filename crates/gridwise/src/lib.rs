//! The AI toolbox for grid games: generate, navigate, infer and learn.
