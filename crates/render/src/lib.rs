//! Pictures of grids for the terminal, SVG, PNG and GIF.
