//! The champion's first shots on a crowded board, where searching would take too long in a game.
//!
//! A book is a tree, which the example `write_book` makes. Its text is a square, followed by the
//! trees after a miss, a hit and a sinking there. A dot is a tree that is left out.

use std::sync::LazyLock;

use crate::{Answer, Position, Preset, Square};

static BOOKS: [(Preset, LazyLock<Book>); 2] = [
    (Preset::SeaBattle8, LazyLock::new(|| Book::read(include_str!("books/sea-battle-8.txt")))),
    (Preset::SeaBattle9, LazyLock::new(|| Book::read(include_str!("books/sea-battle-9.txt")))),
];

pub(super) struct Book(Option<Box<Page>>);

struct Page {
    square: Square,
    /// After a miss, a hit and a sinking.
    next: [Book; 3],
}

impl Book {
    pub(super) fn of(preset: Preset) -> Option<&'static Self> {
        BOOKS.iter().find(|book| book.0 == preset).map(|book| &*book.1)
    }

    fn read(text: &str) -> Self {
        let lines = text.lines().filter(|line| !line.starts_with('#'));
        Self::from_words(&mut lines.flat_map(str::split_whitespace))
    }

    fn from_words<'a>(words: &mut impl Iterator<Item = &'a str>) -> Self {
        Self(words.next().filter(|&word| word != ".").map(|word| {
            let square = word.parse().expect("a test reads this file");
            Box::new(Page { square, next: [(); 3].map(|()| Self::from_words(words)) })
        }))
    }

    /// The next shot in each of the board's eight symmetries that the shots so far have followed.
    pub(super) fn squares(&self, position: &Position) -> Vec<Square> {
        let turns = if position.board().is_none() { 0..8 } else { 0..0 };
        turns.filter_map(|turn| self.look_up(position, turn)).collect()
    }

    fn look_up(&self, position: &Position, turn: usize) -> Option<Square> {
        let last = position.rules().width() - 1;
        let turned = |square: Square| {
            let x = if turn & 1 == 0 { square.x() } else { last - square.x() };
            let y = if turn & 2 == 0 { square.y() } else { last - square.y() };
            if turn & 4 == 0 { Square::at(x, y) } else { Square::at(y, x) }
        };
        let mut page = self.0.as_ref()?;
        for shot in position.shots() {
            let answer = match shot.answer {
                _ if shot.square != turned(page.square) => return None,
                Answer::Miss => 0,
                Answer::Hit(None) => 1,
                Answer::Hit(Some(_)) => return None,
                Answer::Sunk(_) => 2,
            };
            page = page.next[answer].0.as_ref()?;
        }
        Some(turned(page.square))
    }
}
