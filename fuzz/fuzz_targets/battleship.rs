//! Boards and shot logs.
#![no_main]

use gridwise_formats::battleship::{RuleOptions, ShotLog, board_text, parse_board};

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(board) = parse_board(text) {
        assert_eq!(parse_board(&board_text(&board)).unwrap(), board);
        _ = RuleOptions::new().fleet(vec![1]).position(Some(&board), None);
    }
    let position = |text: &str| RuleOptions::new().position(None, Some(&ShotLog::parse(text)?));
    if let Ok(game) = position(text) {
        assert_eq!(position(&ShotLog::of(&game).to_string()).unwrap(), game);
    }
});
