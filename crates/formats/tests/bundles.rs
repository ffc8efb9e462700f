//! Files in memory find each other, and never find the disk.

use std::fs;

use gridwise_formats::{Bundle, Format, Image, Map, MapFile, Rgba, image};
use gridwise_grid::Size;

const RED: Rgba = Rgba::hex(0xff0000);

fn red_png() -> Vec<u8> {
    image::encode(&Image::filled(Size::new(2, 2).unwrap(), RED))
}

fn tiled_map(tileset: &str) -> String {
    format!(
        r#"<map orientation="orthogonal" width="1" height="1" tilewidth="2" tileheight="2">
             {tileset}<layer name="a" width="1" height="1"><data encoding="csv">1</data></layer>
           </map>"#
    )
}

fn tileset(picture: &str) -> String {
    format!(
        r#"<tileset firstgid="1" name="t" tilewidth="2" tileheight="2" tilecount="1" columns="1">
             <image source="{picture}" width="2" height="2"/>
           </tileset>"#
    )
}

#[test]
fn a_tileset_on_the_disk_is_read_by_load_and_not_by_decode() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    let text =
        tiled_map(&format!(r#"<tileset firstgid="1" source="{}"/>"#, path("t.tsx").display()));
    fs::write(path("t.tsx"), tileset("t.png")).unwrap();
    fs::write(path("map.tmx"), &text).unwrap();

    assert!(Map::load(path("map.tmx")).is_ok());
    let error = Map::decode(text.as_bytes(), Format::Tmx).unwrap_err().to_string();
    assert!(error.starts_with("t.tsx: this file is needed but was not given"), "{error}");
}

#[test]
fn a_picture_on_the_disk_is_read_by_load_and_not_by_decode() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    let text = tiled_map(&tileset(&path("t.png").to_string_lossy()));
    fs::write(path("t.png"), red_png()).unwrap();
    fs::write(path("map.tmx"), &text).unwrap();

    assert_eq!(Map::load(path("map.tmx")).unwrap().legend()[0].known_color(), Some(RED));
    assert_eq!(Map::decode(text.as_bytes(), Format::Tmx).unwrap().legend()[0].known_color(), None);
}

#[test]
fn files_of_a_bundle_find_each_other_by_name() {
    let bundle = Bundle::new()
        .with("map.tmx", tiled_map(r#"<tileset firstgid="1" source="../sets/t.tsx"/>"#))
        .with("t.tsx", tileset("art/t.png"))
        .with("t.png", red_png());
    assert_eq!(Map::load_from(&bundle, "map.tmx").unwrap().legend()[0].known_color(), Some(RED));
}
