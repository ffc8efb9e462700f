//! Boards and shot logs, as people save them.
#![cfg(feature = "battleship")]

use gridwise_battleship::{Position, Preset, Rules, Touching};
use gridwise_formats::battleship::{
    RuleOptions, ShotLog, board_text, parse_board, parse_fleet, parse_ship,
};
use proptest::prelude::*;

fn position(log: &str) -> gridwise_formats::Result<Position> {
    RuleOptions::new().position(None, Some(&ShotLog::parse(log)?))
}

#[test]
fn a_board_reads_the_same_however_it_is_dressed() {
    for text in [
        "#-..\n#.+.\n...-\n",
        "\n  #-..  \n\n  #.+.\n  ...-",
        "# - . .\n# . + .\n. . . -\n",
        "#;-;.;.;\n#;.;+;.;\n.;.;.;-;\n",
        "#\t-\t.\t.\n#\t.\t+\t.\n.\t.\t.\t-\n",
        "Game with Ann - round 2\n#-..\n#.+.\n...-\n",
        "  1234\nA #-..\nB #.+.\nC ...-\n",
        ",1,2,3,4\na,#,-,.,.\nb,#,.,+,.\nc,.,.,.,-\n",
        "Board\n  A B C D\n1 # - . .\n2 # . + .\n3 . . . -\n",
        "#–..\n#.+.\n…–\n",
    ] {
        assert_eq!(board_text(&parse_board(text).unwrap()), "#-..\n#.+.\n...-\n", "{text}");
    }
}

#[test]
fn a_bad_board_is_refused_with_its_place() {
    for (text, message) in [
        ("..x.\n....\n", "line 1, square 3: `x` is not a mark"),
        ("oooo\n....\n", "line 1, square 1: `o` is not a mark"),
        ("....\n\n...\n", "line 3: this row has 3 squares, but the row on line 1 has 4"),
        (".,,.\n.,.,.\n", "line 1, square 2: it is empty"),
        ("A ..\nC ..\n", "line 1, square 1: `A` is not a mark"),
        ("just some words\n", "line 1, square 1: `j` is not a mark"),
        (&".".repeat(27), "line 1: a row has at most 26 squares"),
        (&".\n".repeat(27), "line 27: a board has at most 26 rows"),
    ] {
        let error = parse_board(text).unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
    }
}

#[test]
fn a_log_reads_the_same_however_it_is_dressed() {
    let plain = "E5 miss\nE6 hit\nE7 sunk 2\n";
    for text in [
        plain,
        "e5 MISS\n\n  E6\tHit  \nE7  Sunk  2",
        "square,answer,length\nE5,miss,\nE6,hit,\nE7,sunk,2.0\n",
        "Friday's game\n1. E5: miss\n2. E6: hit # lucky\n3. E7: sunk 2\n",
        "\"E5\";\"miss\"\n\"E6\";\"hit\"\n\"E7\";\"sunk 2\"\n",
    ] {
        assert_eq!(ShotLog::of(&position(text).unwrap()).to_string(), plain, "{text}");
    }
}

#[test]
fn a_bad_log_is_refused_with_its_line() {
    for (text, message) in [
        ("E5 mis\nE6 hit\n", "line 1: `mis` is not an answer"),
        ("5E miss\nE6 hit\n", "line 1: `5E` is not a square"),
        ("E5 miss\nE6\n", "line 2: E6 has no answer"),
        ("E5 miss\nand so on\n", "line 2: `and` is not a square"),
        ("E5 miss\n\nE5 hit\n", "line 3: E5 was already fired at"),
        ("E5,sunk,#REF!\n", "line 1: `sunk #REF!` is not an answer"),
        ("E11 miss\n", "line 1: E11 is off the 10x10 board"),
        ("E5 sunk 7\n", "line 1: the fleet has no ship of length 7"),
        ("....\n.+..\n", "line 1: `....` is not a square"),
        ("# gridwise-shots 2\n", "line 1: this log has format `2`"),
        ("# gridwise-shots 1 mines=3\n", "line 1: `mines=3` is not a rule"),
    ] {
        let error = position(text).unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
    }
}

#[test]
fn a_saved_log_keeps_its_rules_unless_others_are_given() {
    for rules in Preset::ALL
        .iter()
        .map(|preset| preset.rules())
        .chain(Rules::builder().named_hits(true).build())
    {
        let mut game = Position::new(rules);
        assert_eq!(position(&ShotLog::of(&game).to_string()).unwrap(), game);
        game.record("B2 hit".parse().unwrap()).unwrap();
        assert_eq!(position(&ShotLog::of(&game).to_string()).unwrap(), game);
    }
    let log = ShotLog::of(&Position::new(Preset::Russian.rules()));
    let changed =
        RuleOptions::new().touching(Touching::Corners).position(None, Some(&log)).unwrap();
    assert_eq!(
        (changed.rules().fleet().len(), changed.rules().touching()),
        (10, Touching::Corners)
    );
}

#[test]
fn fleets_and_ships_are_read() {
    assert_eq!(parse_fleet("5, 4,3").unwrap(), [5, 4, 3]);
    assert!(parse_fleet("5,,3").is_err());
    assert_eq!(parse_ship("d2-b2").unwrap().to_string(), "B2-D2");
    assert_eq!(parse_ship("C3").unwrap().length(), 1);
    assert!(parse_ship("A1-B2").is_err());
}

proptest! {
    #[test]
    fn any_board_that_is_read_reads_back(text in "[-.+#Aa1 ,;…é\n\"]{0,40}") {
        if let Ok(board) = parse_board(&text) {
            prop_assert_eq!(parse_board(&board_text(&board)).unwrap(), board);
        }
    }

    #[test]
    fn any_log_that_is_read_reads_back(text in "(A1|b2|é|hit|miss|sunk|2|#|,| | |\n){0,12}") {
        if let Ok(game) = position(&text) {
            prop_assert_eq!(position(&ShotLog::of(&game).to_string()).unwrap(), game);
        }
    }
}
