//! Wang sets, as the editor reads them.

use gridwise_formats::tiled::load_wang_set;
use gridwise_formats::{Disk, Value};
use gridwise_grid::Square;
use gridwise_map::tiled::WangTile;

use crate::{Folder, SQUARES, ground, layer, map};

fn tiles(content: &str) -> Vec<WangTile> {
    let folder = Folder::new();
    let text = format!(r#"<tileset tilewidth="8" tileheight="8">{content}</tileset>"#);
    load_wang_set(&Disk, &folder.write("a.tsx", &text), None).unwrap().0.tiles
}

fn set(attributes: &str, ids: &[&str]) -> String {
    let tile = |(id, colors)| format!(r#"<wangtile tileid="{id}" wangid="{colors}"/>"#);
    let tiles: String = ids.iter().enumerate().map(tile).collect();
    format!(
        r#"<wangsets><wangset {attributes}><wangcolor probability="1"/><wangcolor probability="0.5"/>{tiles}</wangset></wangsets>"#
    )
}

#[test]
fn a_set_has_the_flips_that_its_tileset_allows() {
    let variants = |allowed: &str| {
        let set = set("", &["1,2,0,0,0,0,0,0"]);
        tiles(&format!(r#"<transformations {allowed}/><tile id="0" probability="3"/>{set}"#))
    };
    let flipped = variants(r#"hflip="1""#);
    let sides = flipped.iter().map(|tile| (tile.side(Square::NORTH), tile.weight));
    assert_eq!(sides.collect::<Vec<_>>(), [([0, 1, 2], 1.5), ([2, 1, 0], 1.5)]);
    let allowed = [r#"rotate="0""#, r#"rotate="1""#, r#"rotate="1" vflip="1""#];
    assert_eq!(allowed.map(|allowed| variants(allowed).len()), [1, 4, 8]);
}

#[test]
fn preferred_plain_tiles_are_flipped_only_for_what_the_set_lacks() {
    let set = set(
        r#"type="corner""#,
        &["0,1,0,1,0,2,0,2", "0,2,0,2,0,1,0,1", "0,1,0,1,0,1,0,1", "0,2,0,1,0,1,0,1"],
    );
    let ids = |prefer: u8| -> Vec<_> {
        let content =
            format!(r#"<transformations hflip="1" preferuntransformed="{prefer}"/>{set}"#);
        tiles(&content).iter().map(|tile| tile.id).collect()
    };
    assert_eq!(ids(1), [1, 2, 3, 4, 4 | 1 << 31]);
    assert_eq!(ids(0).len(), 8);
}

#[test]
fn the_type_of_a_set_masks_its_colours() {
    let colors = |kind: &str| tiles(&set(&format!(r#"type="{kind}""#), &["2,1,2,1,2,1,2,1"]))[0];
    assert_eq!((colors("corner").colors, colors("corner").weight), ([0, 1, 0, 1, 0, 1, 0, 1], 1.0));
    assert_eq!(colors("edge").colors, [2, 0, 2, 0, 2, 0, 2, 0]);
    assert_eq!(colors("mixed").colors, [2, 1, 2, 1, 2, 1, 2, 1]);
}

#[test]
fn old_terrains_and_old_sets_are_sets() {
    let terrains = r#"<terraintypes><terrain name="a"/><terrain name="b"/></terraintypes><tile id="2" terrain="0,1,,0"/>"#;
    assert_eq!(
        tiles(terrains),
        [WangTile { id: 3, colors: [0, 2, 0, 1, 0, 0, 0, 1], weight: 1.0 }]
    );
    let old = r#"<wangsets><wangset><wangedgecolor/><wangcornercolor/><wangcornercolor/>
        <wangtile tileid="0" wangid="0x10002001"/><wangtile tileid="0" wangid="0x00200011" hflip="1"/></wangset></wangsets>"#;
    assert_eq!(
        tiles(old).iter().map(|tile| tile.colors).collect::<Vec<_>>(),
        [[1, 0, 0, 3, 0, 0, 0, 2]]
    );
}

#[test]
fn a_set_of_a_map_is_chosen_by_name_and_goes_to_its_layer() {
    let folder = Folder::new();
    let sets = r#"<wangsets><wangset name="a"><wangcolor/><wangtile tileid="0" wangid="1,1,1,1,1,1,1,1"/></wangset>
        <wangset name="b"><wangcolor/><wangtile tileid="2" wangid="1,0,0,0,0,0,0,0"/></wangset></wangsets>"#;
    let path = folder.write("map.tmx", &map(SQUARES, sets, &(ground() + &layer("", "", [3; 12]))));
    let (set, template) = load_wang_set(&Disk, &path, Some("b")).unwrap();
    assert_eq!((set.name.as_str(), &template.legend()[0].value), ("b", &Value::Tiles(vec![0, 3])));
    let error = load_wang_set(&Disk, &path, Some("c")).unwrap_err().to_string();
    assert!(error.ends_with("no Wang set `c` with tiles: there are `a`, `b`"), "{error}");
}
