//! Endless worlds.

use std::collections::HashSet;
use std::time::Duration;

use gridwise_grid::{
    AnyTopology, Budget, Cancel, Cube, GaveUp, Grid, Hex, Point, Size3, Stagger, Wrap,
};
use gridwise_wfc::{Error, Rules, Value, World};

use crate::support::*;

const AROUND_THE_ORIGIN: [(i32, i32); 4] = [(-1, -1), (0, -1), (-1, 0), (0, 0)];

fn chunk<V: Value>(world: &mut World<V>, at: (i32, i32)) -> Vec<V> {
    world.chunk(at).values().flatten().cloned().collect()
}

/// Four chunks of `side` by `side` as one map, layer by layer. Asserts that they are all different,
/// and the same in a second world that is asked in another order.
fn stitched<V: Value>(rules: &Rules<V>, shape: impl Into<AnyTopology>, side: usize) -> Vec<V> {
    let builder = World::builder(rules, shape).seed(3);
    let (mut world, mut twin) = (builder.clone().build().unwrap(), builder.build().unwrap());
    let chunks = AROUND_THE_ORIGIN.map(|at| chunk(&mut world, at));
    for index in [3, 0, 2, 1] {
        assert_eq!(chunk(&mut twin, AROUND_THE_ORIGIN[index]), chunks[index]);
    }
    assert_eq!(chunks.iter().collect::<HashSet<_>>().len(), 4);
    let value = |at: usize| {
        let (x, y, z) = (at % (2 * side), at / (2 * side) % (2 * side), at / (4 * side * side));
        chunks[x / side + 2 * (y / side)][(z * side + y % side) * side + x % side].clone()
    };
    (0..4 * chunks[0].len()).map(value).collect()
}

#[test]
fn tiles_meet_across_seams() {
    let rules = pipes();
    assert_obeys(&rules, &square(64, 64), &stitched(&rules, square(32, 32), 32));
}

#[test]
fn a_chunk_that_gave_up_carries_on_to_the_same_cells() {
    let builder = World::builder(&pipes(), square(32, 32)).seed(3);
    let (mut world, mut twin) = (builder.clone().build().unwrap(), builder.build().unwrap());
    let cancel = Cancel::new();
    cancel.cancel();
    let mut within = |budget| world.chunk_within(Point::new(0, 0), &budget).err();
    assert_eq!(within(Budget::new().cancel(&cancel)), Some(GaveUp::Cancelled));
    assert_eq!(within(Budget::new().time(Duration::ZERO)), Some(GaveUp::Time));
    assert_eq!(within(Budget::new().work(10)), Some(GaveUp::Work));
    assert_eq!(within(Budget::new().work(4)), None);
    assert_eq!(chunk(&mut world, (0, 0)), chunk(&mut twin, (0, 0)));
}

#[test]
fn patterns_overlap_across_seams() {
    let rules = Rules::learn(&rooms()).build().unwrap();
    let map = Grid::from_vec(size(64, 64), stitched(&rules, square(32, 32), 32)).unwrap();
    assert_made_of_patterns(&rules, &map, Wrap::NONE);
}

#[test]
fn hexagons_and_cubes_meet_across_seams() {
    let shore = |shape: &AnyTopology| {
        let rules = Rules::builder(shape).neighbors(1, [0, 2]);
        rules.neighbors(0, [0]).neighbors(2, [2]).build().unwrap()
    };
    let hex = |side, stagger| AnyTopology::from(Hex::new(size(side, side), stagger));
    let cube = |side| AnyTopology::from(Cube::new(Size3::new(side, side, 3).unwrap()));
    let shapes = Stagger::ALL.map(|stagger| (hex(10, stagger), hex(20, stagger)));
    for (chunk, whole) in shapes.into_iter().chain([(cube(10), cube(20))]) {
        let rules = shore(&chunk);
        assert_obeys(&rules, &whole, &stitched(&rules, chunk, 10));
    }
}

#[test]
fn no_cell_repeats_from_chunk_to_chunk() {
    let shape = square(8, 8);
    let mut world = World::builder(&free(&shape, "ab"), shape).build().unwrap();
    let chunks = Vec::from_iter((0..30).map(|x| chunk(&mut world, (x, 0))));
    assert!((0..64).all(|cell| chunks.iter().any(|chunk| chunk[cell] != chunks[0][cell])));
}

#[test]
fn worlds_of_version_1_never_change() {
    let rules = Rules::learn(&rooms()).build().unwrap();
    let mut world = World::builder(&rules, square(24, 24)).seed(7).build().unwrap();
    let far = world.chunk(Point::new(i32::MAX, i32::MIN));
    let fold = |hash: u64, &value: &char| hash.wrapping_mul(31).wrapping_add(value.into());
    assert_eq!(far.values().flatten().fold(0, fold), 16027998695214205619);
}

#[test]
fn rules_that_cannot_wrap_make_no_world() {
    let rules = Rules::builder(&square(9, 9)).neighbors('a', ['b']).build().unwrap();
    assert!(matches!(World::builder(&rules, square(9, 9)).build(), Err(Error::Unsolvable { .. })));
    assert!(matches!(World::builder(&rules, square(4, 8)).build(), Err(Error::Invalid { .. })));
}
