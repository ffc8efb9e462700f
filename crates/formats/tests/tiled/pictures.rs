//! Pictures, against those of the editor's `tmxrasterizer`.

use std::fs;
use std::path::Path;

use gridwise_formats::{Map, MapFile, Rgba, image};
use gridwise_grid::Point;

use crate::{Folder, SQUARES, ground, layer, map, run};

/// Qt rounds its blending otherwise, by a few of 255 levels.
const LEVELS: i32 = 3;

fn assert_drawn_alike(path: &Path, scratch: &Path) {
    let drawn = scratch.join("drawn.png");
    let Some(()) = run("tmxrasterizer", &["--no-smoothing"], [path, &drawn]) else { return };
    let expected = image::decode(&fs::read(drawn).unwrap()).unwrap();
    let picture = Map::load(path).unwrap().picture().unwrap().unwrap();
    let text = fs::read_to_string(path).unwrap();
    assert_eq!(picture.size(), expected.size(), "{text:.2000}");
    for (at, &pixel) in picture.iter() {
        let seen =
            |pixel: Rgba| [Rgba::BLACK, Rgba::WHITE].map(|paper| pixel.over(paper).0).concat();
        let gap = seen(pixel)
            .into_iter()
            .zip(seen(expected[at]))
            .map(|(a, b)| (i32::from(a) - i32::from(b)).abs());
        assert!(gap.max() <= Some(LEVELS), "{at} is {pixel}, not {}: {text:.2000}", expected[at]);
    }
}

const TALL: &str = r#"<tileset firstgid="5" name="tall" tilewidth="16" tileheight="32">
    <tileoffset x="6" y="3"/><image source="tall.png"/></tileset>"#;

#[test]
fn layers_are_drawn_as_the_editor_draws_them() {
    let folder = Folder::new();
    let flipped = |tile: u32| std::array::from_fn(|cell| tile | (cell as u32 % 8) << 29);
    let some = [2, 0, 3, 0, 0, 4, 5, 5, 3, 5, 5, 2];
    let objects = r#"<object gid="5" x="20" y="40" width="32" height="32"/><object gid="2147483650" x="14" y="30"/>
        <object gid="3" x="40" y="8" rotation="90"/><object gid="4" y="20" visible="0"/>"#;
    // Some versions of the editor tint the half-clear parts of a tile wrongly.
    let solid = r#"<tileset firstgid="6" name="solid" tilewidth="16" tileheight="16"><image source="solid.png"/></tileset>"#;
    let picture = image::decode(&fs::read(folder.path("t.png")).unwrap()).unwrap();
    fs::write(folder.path("solid.png"), image::encode(&picture.map(|it| it.with_alpha(255))))
        .unwrap();
    for content in [
        layer("", "", flipped(2)),
        layer("", "", flipped(5)),
        layer("", "", some) + &layer("", "", [4; 12]),
        layer(r#"opacity="0.2""#, "", some) + &layer(r#"visible="0""#, "", [4; 12]),
        layer(r##"tintcolor="#ff8040""##, "", [0, 6, 7, 0, 0, 0, 0, 8, 0, 0, 0, 0]),
        layer(r#"offsetx="-5" offsety="20""#, "", some),
        format!(r#"<group opacity="0.5" offsetx="7">{}</group>"#, layer(r#"opacity="0.7" offsety="-3""#, "", some)),
        format!("<objectgroup>{objects}</objectgroup>"),
        format!(r#"<objectgroup draworder="index" opacity="0.6" offsety="4">{objects}</objectgroup>"#),
        r#"<imagelayer offsetx="30" offsety="4" opacity="0.8" repeaty="1"><image source="tall.png"/></imagelayer>"#.into(),
    ] {
        let path = folder.write("map.tmx", &map(SQUARES, "", &format!("{TALL}{solid}{}{content}", ground())));
        assert_drawn_alike(&path, &folder.path("out"));
    }
}

#[test]
fn tall_tiles_overlap_in_the_order_of_each_orientation() {
    let folder = Folder::new();
    for grid in [
        r#"orientation="orthogonal" renderorder="left-up""#,
        r#"orientation="orthogonal" renderorder="right-up""#,
        r#"orientation="isometric""#,
        r#"orientation="staggered" staggeraxis="x" staggerindex="even""#,
        r#"orientation="hexagonal" hexsidelength="4" staggeraxis="y" staggerindex="even""#,
        r#"orientation="hexagonal" hexsidelength="6" staggeraxis="x" staggerindex="odd""#,
    ] {
        let content = TALL.to_owned()
            + &layer("", "", [5, 2, 5, 5, 1, 5, 5 | 1 << 31, 3, 5, 5, 4, 5])
            + r#"<objectgroup><object gid="2" x="16" y="16"/></objectgroup>"#;
        let text = map(&format!(r#"tilewidth="12" tileheight="8" {grid}"#), "", &content);
        assert_drawn_alike(&folder.write("map.tmx", &text), &folder.path("out"));
    }
}

#[test]
fn real_maps_are_drawn_as_the_editor_draws_them() {
    let scratch = tempfile::tempdir().unwrap();
    for name in [
        "tiled/tiled-examples/hexagonal-mini.tmx",
        "tiled/tiled-examples/perspective_walls.tmx",
        "tiled/tiled-examples/isometric_staggered_grass_and_water.tmx",
        "tiled/rs-tiled/tiled_flipped.tmx",
    ] {
        let Some(path) = gridwise_testkit::data(name) else { return };
        assert_drawn_alike(&path, scratch.path());
    }
}

#[test]
fn a_figure_has_the_picture_of_the_cells_alone_and_modes_blend() {
    let folder = Folder::new();
    let plain = folder.load(&map(SQUARES, "", &ground())).picture().unwrap().unwrap();
    let content = ground() + &layer(r#"offsetx="-16" mode="difference""#, "", [1; 12]);
    let level = folder.load(&map(SQUARES, "", &content));
    let [whole, cut] = [level.picture(), level.picture_of_cells()].map(|it| it.unwrap().unwrap());
    assert_eq!((whole.size().width(), cut.size()), (80, plain.size()));
    assert_eq!(cut[Point::new(3, 3)], Rgba::BLACK);
    assert_eq!(cut[Point::new(51, 3)], plain[Point::new(51, 3)]);
}
