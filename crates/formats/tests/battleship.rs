//! Boards and shot logs, as people save them.
#![cfg(feature = "battleship")]

use gridwise_battleship::{Axes, Mark, Position, Preset, Rules};
use gridwise_formats::Result;
use gridwise_formats::battleship::{Board, Fleet, Fleets, ShotLog};
use gridwise_grid::{Grid, Size};
use proptest::prelude::*;

const MARKS: [&str; 3] = ["#-..", "#.+.", "...-"];

fn position(log: &str) -> Result<Position> {
    let log = ShotLog::parse(log)?;
    let rules = log.rules().map_or_else(Rules::builder, Rules::to_builder);
    let mut position = Position::new(rules.axes(log.axes(false).unwrap_or_default()).build()?);
    log.replay(&mut position).map(|()| position)
}

fn shots(log: &str) -> Vec<String> {
    let position = position(log).unwrap_or_else(|error| panic!("{error} in\n{log}"));
    position.shots().iter().map(|&shot| position.rules().axes().shot_text(shot)).collect()
}

fn board(text: &str) -> (Vec<String>, String) {
    let board = Board::parse(text).unwrap_or_else(|error| panic!("{error} in\n{text}"));
    (Board::rows(&board.marks), board.axes.unwrap_or_default().to_string())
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
        "Game 2 - a hit parade\n#-..\n#.+.\n...-\n",
        "  1234\nA #-..\nB #.+.\nC ...-\n",
        ",1,2,3,4\na,#,-,.,.\nb,#,.,+,.\nc,.,.,.,-\n",
        ",0,1,2,3\n0,#,-,.,.\n1,#,.,+,.\n2,.,.,.,-\n",
        "#–..\n#.+.\n…–\n",
        "```\n#-..\n#.+.\n...-\n```\n",
        "1. #-..\n2. #.+.\n3. ...-\n",
        "#O~~\n#~X~\n~~~O\n",
        "#O..\n#.X.\n...O\n",
        "#о..\n#.х.\n...о\n",
        "#M..\n#.H.\n...M\n",
        "A#o..\nB#.x.\nC...o\n",
        "#X~~\n#~O~\n~~~X\nO = hit, X = miss, ~ = unknown\n",
        "Key: s - sunk, * - miss, x - hit\ns*..\ns.x.\n...*\n",
        "sunk: S  miss: O  unknown: -\nSO--\nS-X-\n---O\n",
        "[['#', '-', '.', '.'],\n ['#', '.', '+', '.'],\n ['.', '.', '.', '-']]\n",
    ] {
        assert_eq!(board(text), (MARKS.map(String::from).into(), "1,A".into()), "{text}");
    }
}

#[test]
fn a_row_of_marks_is_never_taken_for_a_frame() {
    assert_eq!(board("___\n_X_\n___\n").0, ["...", ".+.", "..."]);
    assert_eq!(board("+--+\n....\n----\n").0, ["+--+", "....", "----"]);
    assert_eq!(board("1 +--+\n2 ....\n3 ----\n").0, ["+--+", "....", "----"]);
}

#[test]
fn a_board_keeps_its_own_labels() {
    for (text, axes) in [
        ("Board\n  A B C D\n1 # - . .\n2 # . + .\n3 . . . -\n", "A,1"),
        ("abcd\n#-..\n#.+.\n...-\n", "A,1"),
        ("  ABCD\n0 #-..\n1 #.+.\n2 ...-\n", "A,0"),
        ("  0 1 2 3\nA # - . .\nB # . + .\nC . . . -\n", "0,A"),
        ("3 #-.. 3\n2 #.+. 2\n1 ...- 1\n  abcd\n", "A,3-1"),
        ("  а б в г\n1 # - . .\n2 # . + .\n3 . . . -\n", "А,1"),
        ("  A Б B Г\n1 # - . .\n2 # . + .\n3 . . . -\n", "AБBГ,1"),
        ("  1234\nА #-..\nБ #.+.\nВ ...-\n", "1,А"),
        ("  МОРЕ\n1 #-..\n2 #.+.\n3 ...-\n", "МОРЕ,1"),
        ("row;A;B;C;D\n1;#;O;;\n2;#;;X;\n3;;;;O\n", "A,1"),
        ("\tA\tB\tC\tD\n1\t#\t-\t\t\n2\t#\t\t+\t\n3\t\t\t\t-\n", "A,1"),
        ("| |A|B|C|D|\n|-|-|-|-|-|\n|1|#|-| | |\n|2|#| |+| |\n|3| | | |-|\n", "A,1"),
        ("   A B C D\n  +-------+\n1 |# - . .|\n2 |# . + .|\n3 |. . . -|\n  +-------+\n", "A,1"),
        ("   A B C D\n  ┌───────┐\n1 │# - . .│\n2 │# . + .│\n3 │. . . -│\n  └───────┘\n", "A,1"),
    ] {
        assert_eq!(board(text), (MARKS.map(String::from).into(), axes.into()), "{text}");
    }
    for (ruler, axes) in [
        ("АБВГДЕЖЗИК", "А,1"),
        ("АБВГДЕЁЖЗИ", "АБВГДЕЁЖЗИ,1"),
        ("ABCDEFGHJK", "ABCDEFGHJK,1"),
        ("Р Е С П У Б Л И К А", "РЕСПУБЛИКА,1"),
    ] {
        let rows: String = (1..=10).map(|row| format!("{row:2} ..........\n")).collect();
        assert_eq!(board(&format!("{ruler}\n{rows}")).1, axes);
    }
}

#[test]
fn a_bad_board_is_refused_with_its_place() {
    for (text, message) in [
        ("..q.\n....\n", "line 1, square 3: `q` is not a mark"),
        ("O = ship\n..O.\n....\n", "line 2, square 3: `O` is not a mark"),
        ("OOXO\nOOOO\n", "the marks are ambiguous, since with `O` as a miss, no square"),
        ("--X-\n----\n", "the marks are ambiguous, since with `X` as a hit, no square"),
        ("-.O.\n....\n", "the marks are ambiguous, since `O` and `-` would both mean miss"),
        ("x.XX\n....\n", "the marks are ambiguous, since `X` and `x` would both mean hit"),
        ("....\n\n...\n", "line 3: this row has 3 squares, but the row on line 1 has 4"),
        ("  ABCD\n1 ...\n2 ...\n", "line 2: this row has 3 squares, but the columns have 4"),
        ("  A B C\n1   X\n2 O\n", "line 2: this row has 1 squares, but the columns have 3"),
        (".,,.\n.,.,.\n", "line 1, square 2: it is empty"),
        ("A ..\nC ..\n", "line 1, square 1: `A` is not a mark"),
        ("  12\nA ..\nC ..\n", "line 2, square 1: `A` is not a mark"),
        ("just some words\n", "line 1, square 1: `j` is not a mark"),
        (&".".repeat(27), "line 1: a row has at most 26 squares"),
        (&".\n".repeat(27), "line 27: a board has at most 26 rows"),
    ] {
        let error = Board::parse(text).expect_err(text).to_string();
        assert!(error.starts_with(message), "{error}");
    }
}

#[test]
fn a_log_reads_the_same_however_it_is_dressed() {
    for text in [
        "E5 miss\nE6 hit\nE7 sunk 2\n",
        "e5 MISS\n\n  E6\tHit  \nE7  Sunk  2",
        "square,answer,length\nE5,miss,\nE6,hit,\nE7,sunk,2.0\n",
        "Friday's game\n1. E5: miss\n2. E6: hit # lucky\n3. E7: sunk 2\n",
        "\"E5\";\"miss\"\n\"E6\";\"hit\"\n\"E7\";\"sunk 2\"\n",
        "# game #1, where E5 was a guess\n5E miss\n6e hit\nE-7 sunk (2)\n",
        "#1 E5 miss\n# 2 E6 hit\n#3: E7 sunk 2\n",
        "Shot # 1: E5 - miss\nShot #2: E6 -> hit!\nTurn 3) E7 = hit and sunk, length 2\n",
        "E5 miss\nE6 hit\nE7: you sank my Destroyer!\n",
        "E5 m\nE6 X\nE7 sunk a patrol boat\n",
        "```text\nE5 miss\nE6 hit\nE7 sunk 2\n```\n",
        "1.E5 miss.\n2.E6-hit\n3.E7 sunk 2.\n",
        "miss E5\nhit E6\nsunk 2 E7\n",
        "E 5 miss\nE,6,hit\n3 E 7 sunk 2\n",
        "5 E miss\n6,E,hit\n7E sunk 2\n",
        "E5,miss,1\nE6,hit,2\nE7,sunk 2,3\n",
        "E5,miss,0\nE6,hit,0\nE7,sunk,2\n",
        ",miss,E5\n,hit,E6\n2,sunk,E7\n",
        "3 E7 sunk 2\n2 E6 hit\n1 E5 miss\n",
        "length,result,square,turn\n,miss,E5,11\n,hit,E6,12\n2,sunk,E7,13\n",
        "#,row,col,result,ship\n1,E,5,miss,\n2,E,6,hit,\n3,E,7,sunk,destroyer\n",
        "player,cell,hit,sunk,notes\nAnn,E5,no,,\"not E4, a miss\"\nAnn,E6,yes,no,\nAnn,E7,yes,2,\n",
    ] {
        assert_eq!(shots(text), ["E5 miss", "E6 hit", "E7 sunk 2"], "{text}");
    }
}

#[test]
fn a_ships_name_has_the_length_that_its_set_gives_it() {
    assert_eq!(shots("A1 hit carrier\nC1 hit sub\n"), ["A1 hit 5", "C1 hit 3"]);
    assert_eq!(shots("A1 hit destroyer\nC1 hit cruiser\n"), ["A1 hit 2", "C1 hit 3"]);
    assert_eq!(shots("A1 hit destroyer\nC1 hit patrol boat\n"), ["A1 hit 3", "C1 hit 2"]);
    assert_eq!(shots("A1 hit destroyer 3\n"), ["A1 hit 3"]);
    let russian = ShotLog::text(&Position::new(Preset::Russian.rules()));
    let log = format!("{russian}Д5 убил катер\nК10 ранил линкор\nА1 мимо\n");
    assert_eq!(shots(&log), ["Д5 sunk 1", "К10 hit 4", "А1 miss"]);
}

#[test]
fn a_log_is_read_in_the_axes_of_its_position_unless_it_names_its_own() {
    let point = |log: &str, axes: &str| -> Result<(usize, usize)> {
        let mut position = Position::new(Rules::builder().axes(axes.parse()?).build()?);
        ShotLog::parse(log)?.replay(&mut position)?;
        Ok((position.shots()[0].square.x(), position.shots()[0].square.y()))
    };
    assert_eq!(point("D2 miss", "1,A").unwrap(), (1, 3));
    assert_eq!(point("D2 miss", "A,1").unwrap(), (3, 1));
    assert_eq!(point("к2 miss", "А,10-1").unwrap(), (9, 8));
    assert_eq!(point("# gridwise-shots 1 axes=A,1\nD2 miss", "1,A").unwrap(), (3, 1));
    assert!(point("B2 miss", "А,1").unwrap_err().to_string().contains("letter from АБВ"));
    assert!(point("col,row,result\nD,2,miss", "1,A").unwrap_err().to_string().contains("disagree"));
    let axes = ShotLog::parse("col,row,result\nD,2,miss").unwrap().axes(true);
    assert_eq!(axes, "A,1".parse().ok());
    assert_eq!(ShotLog::parse("Д2 miss").unwrap().axes(true), None);
}

#[test]
fn a_bad_log_is_refused_with_its_line() {
    for (text, message) in [
        ("E5 mis\nE6 hit\n", "line 1: `mis` is not an answer"),
        ("#1 E5 mis\nE6 hit\n", "line 1: `mis` is not an answer"),
        ("E5 miss\n# E6 hit\n", "line 2: this comment holds a shot"),
        ("#then Ann said E6 hit\n", "line 1: this comment holds a shot"),
        ("In round one Ann said E5 miss\nE6 hit\n", "line 1: `In` is not an answer"),
        ("result,square\nnot quite sure,E5\nhit,E6\n", "line 2: `not` is not an answer"),
        ("E5 miss, E6 hit\n", "line 1: `E5` and `E6` are two squares"),
        ("E5 miss # E6 hit\n", "line 1: `E5` and `E6` are two squares"),
        ("E5 miss\nE6\n", "line 2: E6 has no answer"),
        ("E5 miss\nand so on\n", "line 2: `so` is not a square"),
        ("E5 miss\n\nE5 hit\n", "line 3: E5 was already fired at"),
        ("E5,sunk,#REF!\n", "line 1: `#REF` is not an answer"),
        ("E11 miss\n", "line 1: E11 is off the 10x10 board"),
        ("E5 sunk 7\n", "line 1: the fleet has no ship of length 7"),
        ("E5 miss 3\n", "line 1: a miss has no ship"),
        (
            "E5 hit\nE6 hit\nE7 sunk destroyer\n",
            "line 3: a ship of this name may have length 2 or 3",
        ),
        ("1 E5 miss\n2 E6 miss\n1 A1 miss\n", "line 3: shot 1 follows shot 2"),
        ("x,y,result\n4,4,miss\n", "line 2: a row and a column that are both numbers"),
        ("player,square,result\nAnn,E5,miss\nBo,E6,hit\n", "line 3: these are shots of `Ann` and"),
        ("....\n--..\n", "line 1: this shot has no square"),
        ("# gridwise-shots 2\n", "line 1: this file has format `2`"),
        ("# gridwise-shots 1 mines=3\n", "line 1: `mines=3` is not a rule"),
    ] {
        let error = position(text).expect_err(text).to_string();
        assert!(error.starts_with(message), "{error}");
    }
}

#[test]
fn a_saved_log_keeps_its_rules() {
    let own = Rules::builder().named_hits(true).axes("РЕСПУБЛИКА,10-1".parse().unwrap());
    for rules in Preset::ALL.iter().map(|preset| preset.rules()).chain(own.build()) {
        let mut game = Position::new(rules);
        assert_eq!(position(&ShotLog::text(&game)).unwrap(), game);
        game.record("B3 hit".parse().unwrap()).unwrap();
        assert_eq!(position(&ShotLog::text(&game)).unwrap(), game);
    }
}

#[test]
fn fleets_are_read() {
    assert_eq!("5, 4,3".parse::<Fleet>().unwrap().0, [5, 4, 3]);
    assert!("5,,3".parse::<Fleet>().is_err());
}

fn marks() -> impl Strategy<Value = Grid<Mark>> {
    let mark = prop::sample::select(vec![Mark::Unknown, Mark::Miss, Mark::Hit, Mark::Sunk]);
    (1..=26_u32, 1..=26_u32, prop::collection::vec(mark, 26 * 26)).prop_map(|(x, y, marks)| {
        Grid::from_vec(Size::new(x, y).unwrap(), marks[..(x * y) as usize].to_vec()).unwrap()
    })
}

proptest! {
    #[test]
    fn a_written_board_reads_back_with_its_labels(marks in marks(), axes in "[AА],[01]|[01],[AА]") {
        let axes: Axes = axes.parse().unwrap();
        let board = Board::parse(&Board::text(&marks, &axes)).unwrap();
        prop_assert_eq!(board.axes.unwrap_or_default().sides(marks.size()), axes.sides(marks.size()));
        prop_assert_eq!(board.marks, marks);
    }

    #[test]
    fn any_board_that_is_read_reads_back(text in "[-.+#AaBXo12 ,;|…é\n\"]{0,40}") {
        if let Ok(board) = Board::parse(&text) {
            let text = Board::text(&board.marks, &board.axes.unwrap_or_default());
            prop_assert_eq!(Board::parse(&text).unwrap().marks, board.marks);
        }
    }

    #[test]
    fn no_line_with_a_shot_is_dropped(before in "[#1a-z,:. \"]{0,8}", after in "( [#1a-z,]{0,6})?") {
        for log in [format!("{before} E5 hit{after}\nA1 miss"), format!("A1 miss\n{before} E5 hit{after}")] {
            if let Ok(game) = position(&log) {
                prop_assert_eq!(game.shots().len(), 2, "{}", log);
            }
        }
    }

    #[test]
    fn any_log_that_is_read_reads_back(text in "(A1|b2|Б2|é|hit|miss|sunk|2|#|,| | |\n){0,12}") {
        if let Ok(game) = position(&text) {
            prop_assert_eq!(position(&ShotLog::text(&game)).unwrap(), game);
        }
    }
}

#[test]
fn fleets_are_read_from_a_spreadsheet() {
    let rules = Rules::builder().size(Size::new(6, 5).unwrap()).fleet([3, 2]).build().unwrap();
    let plain = Fleets::parse("A1-A3,C2-D2\nB1-D1,E5-E6\n", &rules).unwrap();
    let sheet = "sep=;\nGames\n\nno;S1;S2;notes\n1;A1-A3;C2-D2;Anna's first\n2;B1-D1;E5-E6;\n";
    assert_eq!(Fleets::parse(sheet, &rules).unwrap(), plain);
    for (wrong, cause) in [("C2-D2", "C2-D"), ("E5-E6", "E5-F6"), ("B1-D1;E5-E6", "lost")] {
        assert!(Fleets::parse(&sheet.replace(wrong, cause), &rules).is_err(), "{cause}");
    }
    let memory = "\"# gridwise-fleets 1 size=6x5 fleet=3\";\"2 axes=A\";1\nA1-C1;B3-B4\n";
    assert_eq!(Fleets::memory(memory, &rules).unwrap().layouts(), &plain[..1]);
}
