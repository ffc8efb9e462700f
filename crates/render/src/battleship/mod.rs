//! Pictures of Battleship boards and odds.
