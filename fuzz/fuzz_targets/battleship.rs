//! Boards, shot logs and lists of fleets.
#![no_main]

use gridwise_battleship::{Position, Rules};
use gridwise_formats::battleship::{Board, Fleets, ShotLog};

fn position(text: &str) -> Option<Position> {
    let log = ShotLog::parse(text).ok()?;
    let rules = log.rules().map_or_else(Rules::builder, Rules::to_builder);
    let mut position = Position::new(rules.axes(log.axes(false).unwrap_or_default()).build().ok()?);
    log.replay(&mut position).ok().map(|()| position)
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(board) = Board::parse(text) {
        let axes = board.axes.unwrap_or_default();
        let again = Board::parse(&Board::text(&board.marks, &axes)).unwrap();
        assert_eq!((&again.marks, again.axes.unwrap_or_default()), (&board.marks, axes));
        let rules = Rules::builder().size(board.marks.size()).axes(axes).build().unwrap();
        Position::from_board(rules, &board.marks).unwrap();
    }
    if let Some(game) = position(text) {
        assert_eq!(position(&ShotLog::text(&game)), Some(game));
    }
    _ = Fleets::parse(text, &Rules::default());
    if let Ok(memory) = Fleets::memory(text, &Rules::default()) {
        assert_eq!(Fleets::memory(&Fleets::text(&memory), memory.rules()).unwrap(), memory);
    }
    _ = ShotLog::typed(text, &Position::new(Rules::default()), Some("E5"));
});
