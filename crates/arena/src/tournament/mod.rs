//! Who meets whom in a tournament, and what its games say about each bot's strength.
//!
//! Every line-up is played from every seat on the same map, so that the luck of the map and of the
//! seat cancels out.

mod standings;

pub use gridwise_halite_io::tournament::{Fixture, GameResult};
pub use standings::{Meeting, Standing, Standings};

/// Each seating of one map in which all of `bots` meet all, as their numbers from 0. Where there
/// are more seats than bots, a bot takes several.
///
/// ```
/// assert!(gridwise_arena::tournament::round_robin(2, 4).eq([[0, 1, 0, 1], [1, 0, 1, 0]]));
/// ```
pub fn round_robin(bots: usize, seats: usize) -> impl Iterator<Item = Vec<usize>> {
    let rotations = move |group: Vec<usize>| {
        (0..group.len()).map(move |by| group.iter().cycle().skip(by).take(seats).copied().collect())
    };
    groups(bots, seats.min(bots)).flat_map(rotations)
}

/// Each seating in which bot 0 meets one of the others, which takes all other seats.
pub fn gauntlet(bots: usize, seats: usize) -> impl Iterator<Item = Vec<usize>> {
    let seating =
        move |rival, own| (0..seats).map(|seat| if seat == own { 0 } else { rival }).collect();
    (1..bots).flat_map(move |rival| (0..seats).map(move |own| seating(rival, own)))
}

/// Every way to pick `size` of `count` things, in dictionary order.
fn groups(count: usize, size: usize) -> impl Iterator<Item = Vec<usize>> {
    std::iter::successors(Some((0..size).collect()), move |group: &Vec<usize>| {
        let last_free = (0..size).rfind(|&place| group[place] < count - size + place)?;
        Some(group[..last_free].iter().copied().chain(group[last_free] + 1..).take(size).collect())
    })
}
