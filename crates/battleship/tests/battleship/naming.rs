//! Squares by their names, and by their coordinates.

use gridwise_battleship::{
    Answer, Axes, Direction, Duel, Error, Game, Preset, Rules, Ship, Shot, Square, Strategy,
    Touching,
};
use gridwise_grid::Point;

use crate::{board, log, square};

#[test]
fn every_square_has_one_name_on_any_axes() {
    for (text, name) in [
        ("1,A", "B10"),
        ("A,1", "J2"),
        ("0,A", "B9"),
        ("А,1", "К2"),
        ("A,10-1", "J9"),
        ("9-0,А", "Б0"),
        ("РЕСПУБЛИКА,1", "А2"),
    ] {
        let axes: Axes = text.parse().unwrap();
        assert_eq!(axes.to_string(), text);
        assert_eq!(axes.label(Square::new(9, 1).unwrap()).to_string(), name);
        let rules = Rules::builder().axes(axes).build().unwrap();
        assert_eq!(rules.preset(), Some(Preset::Classic));
        for square in rules.squares() {
            let name = axes.label(square).to_string().to_lowercase();
            let (letter, number) = name.split_at(name.find(|c: char| c.is_ascii_digit()).unwrap());
            for spelling in [&name, &format!("{number}{letter}"), &format!("{letter}-{number}")] {
                assert_eq!(axes.square(spelling), Ok(square));
            }
        }
    }
}

#[test]
fn bad_axes_and_names_are_refused() {
    for text in ["", "A", "A,A", "1,1", "AA,1", "A,", "A-J,1", "A,100", "A,1,2"] {
        assert_eq!(text.parse::<Axes>(), Err(Error::BadAxes(text.into())));
    }
    for axes in ["XYZ,1", "A,5-1"] {
        let rules = Rules::builder().axes(axes.parse().unwrap()).build();
        assert!(matches!(rules, Err(Error::ShortAxes(_))));
    }
    for name in ["", "E", "5", "E0", "E27", "EE5", "E+5", "5E5", "Д5"] {
        assert!(matches!(name.parse::<Square>(), Err(Error::BadSquare { .. })), "{name}");
    }
    assert_eq!("d2-b2".parse::<Ship>().unwrap().to_string(), "B2-D2");
    assert_eq!("A1-B2".parse::<Ship>(), Err(Error::BadShip("A1-B2".into())));
}

#[test]
fn tuples_and_points_serve_as_squares() {
    let ship = Ship::new((6, 1), 2, Direction::Down).unwrap();
    assert_eq!(Some(ship), Ship::between(square("C7"), Point::new(6, 1)));
    assert!(ship.covers((6, 2)) && !ship.covers((-6, 2)));
    assert_eq!(Shot::new((6, 1), Answer::Miss), "B7 miss".parse());

    let rules = Rules::builder().fleet([2]).axes("A,1".parse().unwrap()).build().unwrap();
    assert!(rules.contains((9, 9)) && !rules.contains((0, -1)));
    let mut game = Game::new(rules.clone(), vec![ship]).unwrap();
    assert_eq!(game.fire((6, 1)), Ok(Answer::Hit(None)));
    let mut refusal = |point: (i32, i32)| game.fire(point).unwrap_err().to_string();
    assert_eq!(refusal((6, 1)), "G2 was already fired at");
    assert_eq!(refusal((10, 0)), "K1 is off the 10x10 board");
    assert_eq!(refusal((-1, 0)), "the point -1,0 is off the board");

    let mut duel = Duel::new(&rules, Strategy::Hunt, None, 1).unwrap();
    assert_eq!(duel.play_round(Point::new(6, 1)).unwrap().shot.square, square("B7"));
}

#[test]
fn a_fixed_answer_gives_the_position_that_had_it_all_along() {
    let mut position = log(Rules::default(), "A1 hit,A2 miss,B1 miss");
    position.fix("A2 sunk 2".parse().unwrap()).unwrap();
    assert_eq!(position, log(Rules::default(), "A1 hit,A2 sunk 2,B1 miss"));
    assert!(matches!(position.fix("J1 hit".parse().unwrap()), Err(Error::NotShot(_))));
    assert_eq!(position.board(), None);

    let mut position = board("+../...", &[2], Touching::Allowed);
    let start = position.marks();
    position.record("A2 sunk".parse().unwrap()).unwrap();
    assert_eq!(position.board(), Some(start));
}
