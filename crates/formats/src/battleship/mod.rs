//! Files for Battleship.
