//! An exact Halite III simulator with ship-centred windows.
