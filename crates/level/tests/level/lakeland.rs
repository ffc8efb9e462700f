//! A small decorated Tiled map, drawn here, and checks of maps in its tiles that use none of the
//! product's learning.
//!
//! Tile `1 + bits` has water in the corners whose bits are set, clockwise from the top left.

use gridwise_formats::{Bundle, image};
use gridwise_grid::{Cell, Grid, Point, Regions, Size, Topology, Wrap};
use gridwise_map::{Map, Rgba, Value};

pub(crate) const GRASS: u32 = 1;
pub(crate) const WATER: u32 = 16;
/// The four tiles of a tree, row by row. Its lower two collide.
pub(crate) const TREE: u32 = 17;
pub(crate) const ROCK: u32 = 21;
pub(crate) const BLOCK: u32 = 22;
const SIDE: i32 = 32;

const LAKES: [(i32, i32, i32); 4] = [(8, 8, 22), (23, 10, 14), (12, 23, 16), (25, 25, 9)];
const TREES: [(i32, i32); 6] = [(15, 2), (15, 13), (2, 16), (3, 27), (19, 18), (28, 17)];
const ROCKS: [(i32, i32); 5] = [(2, 2), (29, 3), (19, 29), (7, 16), (24, 17)];

fn sheet() -> Vec<u8> {
    image::encode(&Grid::from_fn(Size::new(22 * 8, 8).unwrap(), |at| {
        let (id, x, y) = (at.x as u32 / 8 + 1, at.x % 8, at.y);
        let within = |x: i32, y: i32, radius: i32| x * x + y * y < radius * radius;
        let quarter = [[0, 1], [3, 2]][y as usize / 4][x as usize / 4];
        let part = id.wrapping_sub(TREE) as i32;
        match id {
            ..=WATER if (id - 1) >> quarter & 1 == 1 => Rgba::hex(0x2858b0),
            ..=WATER => Rgba::hex(0x58a840),
            TREE..ROCK if within(x + part % 2 * 8 - 8, y + part / 2 * 8 - 8, 7) => {
                Rgba::hex(0x184818)
            }
            ROCK if within(x - 4, y - 4, 3) => Rgba::hex(0x909090),
            BLOCK => Rgba::hex(0xff0000),
            _ => Rgba::CLEAR,
        }
    }))
}

fn tileset(has_wang_set: bool) -> String {
    let tile = |bits: u32| {
        let [a, b, c, d] = [1, 2, 3, 0].map(|corner| 1 + (bits >> corner & 1));
        format!(r#"<wangtile tileid="{bits}" wangid="0,{a},0,{b},0,{c},0,{d}"/>"#)
    };
    let tiles: String = (0..16).map(tile).collect();
    let set = format!(
        r#"<wangsets><wangset name="Ground" type="corner"><wangcolor name="Grass"/><wangcolor name="Water"/>{tiles}</wangset></wangsets>"#
    );
    format!(
        r#"<tileset name="lakes" tilewidth="8" tileheight="8" tilecount="22" columns="22">
        <image source="lakes.png" width="176" height="8"/>
        <tile id="16" type="tree"/><tile id="20" type="rock"/>{}</tileset>"#,
        if has_wang_set { &set } else { "" }
    )
}

/// A map of these stacks, with the layers Ground, Things and Collision.
pub(crate) fn tmx(orientation: &str, stacks: &Grid<[u32; 3]>) -> String {
    let (width, height) = (stacks.size().width(), stacks.size().height());
    let layer = |(at, name): (usize, &str)| {
        let ids: Vec<String> = stacks.values().iter().map(|stack| stack[at].to_string()).collect();
        format!(
            r#"<layer name="{name}" width="{width}" height="{height}"><data encoding="csv">{}</data></layer>"#,
            ids.join(",")
        )
    };
    let layers: String =
        ["Ground", "Things", "Collision"].into_iter().enumerate().map(layer).collect();
    format!(
        r#"<map orientation="{orientation}" width="{width}" height="{height}" tilewidth="8" tileheight="8">
        <tileset firstgid="1" source="lakes.tsx"/>{layers}</map>"#
    )
}

/// `lakes.tmx`, with its tileset `lakes.tsx`.
pub(crate) fn files(orientation: &str, has_wang_set: bool) -> Bundle {
    let is_wet = |at: Point| {
        LAKES.iter().any(|(x, y, square)| (at.x - x).pow(2) + (at.y - y).pow(2) <= *square)
    };
    let mut stacks = Grid::from_fn(Size::new(SIDE as u32, SIDE as u32).unwrap(), |at| {
        let corners = [(0, 0), (1, 0), (1, 1), (0, 1)].into_iter().zip(0..);
        let ground = 1 + corners
            .map(|(corner, bit)| u32::from(is_wet(at + corner.into())) << bit)
            .sum::<u32>();
        [ground, 0, if ground == GRASS { 0 } else { BLOCK }]
    });
    for (tree, part) in TREES.into_iter().flat_map(|tree| (0..4).map(move |part| (tree, part))) {
        let stack = &mut stacks[Point::from(tree) + Point::new(part % 2, part / 2)];
        assert_eq!(stack[0], GRASS);
        *stack = [GRASS, TREE + part as u32, if part < 2 { 0 } else { BLOCK }];
    }
    ROCKS.into_iter().for_each(|rock| stacks[Point::from(rock)] = [GRASS, ROCK, BLOCK]);
    Bundle::new()
        .with("lakes.tmx", tmx(orientation, &stacks))
        .with("lakes.tsx", tileset(has_wang_set))
        .with("lakes.png", sheet())
}

/// Each cell's tile in one layer.
pub(crate) fn layer(map: &Map, layer: usize) -> Grid<u32> {
    let id = |cell: usize| match &map.entry(Cell::new(cell)).value {
        Value::Tiles(stack) => stack[layer],
        other => panic!("{other} is no stack"),
    };
    Grid::from_vec(map.size().layer(), (0..map.cells().len()).map(id).collect()).unwrap()
}

pub(crate) fn count(map: &Map, in_layer: usize, id: u32) -> usize {
    layer(map, in_layer).values().iter().filter(|&&own| own == id).count()
}

/// The share of the corners that are water.
pub(crate) fn wetness(map: &Map) -> f64 {
    let corners: u32 = layer(map, 0).values().iter().map(|id| (id - 1).count_ones()).sum();
    f64::from(corners) / (4 * map.cells().len()) as f64
}

/// Asserts that the corners of neighbours agree.
pub(crate) fn check_shores(map: &Map, wrap: Wrap) {
    let (ground, lattice) = (layer(map, 0), map.topology(wrap, false).unwrap());
    let corner = |cell: Cell, corner: usize| (ground[cell] - 1) >> (corner % 4) & 1;
    for cell in lattice.cells() {
        for (dir, next) in lattice.neighbors(cell) {
            assert_eq!(
                corner(cell, dir.index()),
                corner(next, dir.index() + 3),
                "a seam at {}",
                map.name(cell)
            );
        }
    }
}

/// Asserts that too, and that trees are whole, things stand on grass, and collisions follow them.
pub(crate) fn check(map: &Map, wrap: Wrap) {
    check_shores(map, wrap);
    let [ground, things, blocks] = [0, 1, 2].map(|at| layer(map, at));
    for (at, &thing) in things.iter() {
        assert!(thing == 0 || ground[at] == GRASS, "{thing} is wet at {at}");
        assert_eq!(
            blocks[at] == BLOCK,
            ground[at] != GRASS || thing >= TREE + 2,
            "the collision at {at}"
        );
        for part in (0..4).filter(|_| (TREE..ROCK).contains(&thing)) {
            let own = (thing - TREE) as i32;
            let other = wrap
                .resolve(at + Point::new(part % 2 - own % 2, part / 2 - own / 2), things.size());
            assert_eq!(
                other.map(|other| things[other]),
                Some(TREE + part as u32),
                "a broken tree at {at}"
            );
        }
    }
}

/// How many regions the cells without a collision form.
pub(crate) fn regions(map: &Map, wrap: Wrap) -> usize {
    let blocks = layer(map, 2);
    Regions::new(&map.topology(wrap, false).unwrap(), |cell| blocks[cell] == 0).count()
}
