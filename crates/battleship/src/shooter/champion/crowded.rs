//! The champion where ships may not touch: a [`Book`], then the likeliest square, then a [`rollout`].

use super::book::Book;
use super::rollout;
use crate::partial::Partial;
use crate::{Error, Position, Preset, Square, Touching};

/// The champion searches once no more layouts are left...
const FEW_LAYOUTS: u64 = 4096;
/// ...or this many, while there are ships of length 1, which take many shots to find.
const FEW_LAYOUTS_WITH_SINGLES: u64 = 512;
/// Without a book, a board with more open squares is too slow to count.
const FEW_SQUARES: usize = 55;

/// The best squares against uniform layouts, unless they are left to the quick odds.
pub(super) fn best(position: &Position, preset: Preset) -> Result<Option<Vec<Square>>, Error> {
    if position.rules().touching() == Touching::Allowed {
        return Ok(None);
    }
    let Partial { open, left, .. } = Partial::settled(position).0;
    match Book::of(preset).map(|book| book.squares(position)) {
        Some(squares) if !squares.is_empty() => return Ok(Some(squares)),
        None if open.len() > FEW_SQUARES => return Ok(None),
        _ => {}
    }
    let few = match left.count(1) {
        0 => FEW_LAYOUTS,
        // The order in which they are hunted hardly matters.
        singles if singles == left.len() => 0,
        _ => FEW_LAYOUTS_WITH_SINGLES,
    };
    let odds = position.odds()?;
    if odds.best().is_empty() || odds.layouts() > Some(few.into()) {
        return Ok(Some(odds.best().to_vec()));
    }
    Ok(Some(vec![rollout::best(position, &odds, few)?]))
}

/// The champion's shot by a search of up to this many `layouts`, evenly spread over those that fit.
/// It is `None` unless the rules are a preset for which the champion has a book of first shots.
pub fn search(position: &Position, layouts: u64) -> Result<Option<Square>, Error> {
    let book = position.rules().preset().and_then(Book::of);
    book.map(|_| rollout::best(position, &position.odds()?, layouts.max(1))).transpose()
}
