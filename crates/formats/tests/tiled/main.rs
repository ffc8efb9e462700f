//! Tiled maps, judged by real files, by plain geometry, and by the editor and its rasterizer.

mod converting;
mod edits;
mod pictures;
mod reading;
mod walls;
mod wang;

use std::fs;
use std::path::{Path, PathBuf};

use gridwise_formats::{Image, Map, MapFile, Rgba, TerrainRules, image};
use gridwise_grid::Size;
use serde_json::Value as Json;

/// A folder with `t.png`, a row of four tiles of 16 pixels, and `tall.png`, one tile of 16x32.
/// No tile looks the same when it is flipped or turned.
struct Folder(tempfile::TempDir);

impl Folder {
    fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        for (name, width, height) in [("t.png", 64, 16), ("tall.png", 16, 32)] {
            let picture = Image::from_fn(Size::new(width, height).unwrap(), |at| {
                let alpha = [255, 255, 255, 140, 0][(at.x / 4 + at.y / 4) as usize % 5];
                Rgba([(at.x * 4) as u8, (at.y * 8) as u8, (at.x / 16 * 70) as u8, alpha])
            });
            fs::write(folder.path(name), image::encode(&picture)).unwrap();
        }
        fs::create_dir(folder.path("out")).unwrap();
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, text: &str) -> PathBuf {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
        self.path(name)
    }

    fn load(&self, text: &str) -> Map {
        Map::load(self.write("map.tmx", text)).unwrap()
    }

    /// Saves the map, and returns the file's text and what it reads back as.
    fn copy(&self, map: &Map, name: &str) -> (String, Map) {
        map.save(self.path(name)).unwrap();
        (fs::read_to_string(self.path(name)).unwrap(), Map::load(self.path(name)).unwrap())
    }
}

const SQUARES: &str = r#"orientation="orthogonal" tilewidth="16" tileheight="16""#;

/// A map of 4x3 cells. Tiles 1 to 4 are those of `t.png`, and `tiles` says more of them.
fn map(attributes: &str, tiles: &str, content: &str) -> String {
    format!(
        r#"<map version="1.8" width="4" height="3" {attributes}>
        <tileset firstgid="1" name="t" tilewidth="16" tileheight="16" tilecount="4" columns="4">
        <image source="t.png" width="64" height="16"/>{tiles}</tileset>{content}</map>"#
    )
}

fn layer(attributes: &str, content: &str, ids: [u32; 12]) -> String {
    let ids = ids.map(|id| id.to_string()).join(",");
    format!(
        r#"<layer width="4" height="3" {attributes}>{content}<data encoding="csv">{ids}</data></layer>"#
    )
}

fn ground() -> String {
    layer(r#"name="Ground""#, "", [1; 12])
}

fn property(name: &str, kind: &str, value: &str) -> String {
    format!(r#"<properties><property name="{name}" type="{kind}" value="{value}"/></properties>"#)
}

/// The terrain as rows of `.`, `#` and digits, with a space between rows.
fn terrain(map: &Map, rules: TerrainRules) -> String {
    let symbol = |&cost: &f64| match cost {
        1.0 => '.',
        f64::INFINITY => '#',
        _ => char::from_digit(cost as u32, 10).unwrap(),
    };
    let costs = rules.apply(map).unwrap().costs(map);
    let rows = costs.chunks(map.size().layer().width() as usize);
    rows.map(|row| row.iter().map(symbol).collect()).collect::<Vec<String>>().join(" ")
}

fn declared(map: &Map) -> String {
    terrain(map, TerrainRules::new())
}

/// Runs one of the editor's programs. `None` if it is not installed.
fn run(program: &str, options: &[&str], paths: [&Path; 2]) -> Option<()> {
    let mut command = gridwise_testkit::program(program)?;
    command.args(options).args(paths).env("QT_QPA_PLATFORM", "offscreen");
    let run = command.env("HOME", paths[1].parent().unwrap()).output().unwrap();
    assert!(run.status.success(), "{paths:?}: {}", String::from_utf8_lossy(&run.stderr));
    Some(())
}

/// The JSON that the editor makes of a map, or `None` without the editor.
fn opened_in_the_editor(path: &Path, scratch: &Path) -> Option<Json> {
    let exported = scratch.join("exported.json");
    run("tiled", &["--embed-tilesets", "--export-map", "json"], [path, &exported])?;
    Some(serde_json::from_slice(&fs::read(exported).unwrap()).unwrap())
}
