//! Exact Battleship odds under any house rules.
