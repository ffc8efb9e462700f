//! `gridwise wfc`.

mod batch;
mod generate;
mod inspect;
mod samples;

use gridwise_formats::{Image, Rgba, image};
use gridwise_grid::Size;

use crate::sandbox::Sandbox;

const ROOMS: &str = "\
############
#....####..#
#..........#
#....####..#
##.######.##
##.######.##
#...####...#
#..........#
#...####...#
############
";

/// Pipes that bend and run straight. `cap` is in no rule.
const PIPES: &str = r#"<set>
  <tiles>
    <tile name="blank" weight="0,5"/>
    <tile name="line" symmetry="I"/>
    <tile name="bend" symmetry="L"/>
    <tile name="cap" symmetry="T"/>
  </tiles>
  <neighbors>
    <neighbor left="blank" right="blank"/>
    <neighbor left="blank" right="line 1"/>
    <neighbor left="blank" right="bend"/>
    <neighbor left="line" right="line"/>
    <neighbor left="line 1" right="line 1"/>
    <neighbor left="line 1" right="bend"/>
    <neighbor left="bend" right="line"/>
  </neighbors>
  <subsets>
    <subset name="no caps"><tile name="blank"/><tile name="line"/><tile name="bend"/></subset>
  </subsets>
</set>"#;

/// A folder with `rooms.txt`, and with the tileset `tilesets/pipes.xml`.
fn sandbox() -> Sandbox {
    let pictures = [
        ("blank", "........."),
        ("line", "...###..."),
        ("bend", ".#..##..."),
        ("cap", "....#..#."),
    ];
    let sandbox = Sandbox::new().with("rooms.txt", ROOMS).with("tilesets/pipes.xml", PIPES);
    pictures.iter().fold(sandbox, |sandbox, (name, pixels)| {
        sandbox.with(&format!("tilesets/pipes/{name}.png"), png(3, pixels))
    })
}

/// A black and white picture, `width` pixels wide.
fn png(width: usize, pixels: &str) -> Vec<u8> {
    let pixels = pixels.chars().map(|pixel| if pixel == '#' { Rgba::BLACK } else { Rgba::WHITE });
    let pixels: Vec<Rgba> = pixels.collect();
    let size = Size::from_lengths(width, pixels.len() / width).unwrap();
    image::encode(&Image::from_vec(size, pixels).unwrap())
}
