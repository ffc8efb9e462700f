//! The spellings of controls: as text, as parts, in a rule file and in Rust.

use gridwise_formats::Bundle;
use gridwise_grid::Size;
use gridwise_level::{Ban, Controls, Count, Placed, Region, Request, Source, Weight, Zone};
use gridwise_map::{ErrorKind, Map, Result};
use serde_json::json;

/// Three tiles that may all touch.
fn free(controls: &str) -> Result<Source> {
    let tile = |name| format!("[[tile]]\nname = '{name}'\nsockets = 'x'\n");
    let text =
        format!("format = 1\n[controls]\n{controls}\n{}", ["a", "b", "c"].map(tile).concat());
    Source::load(&Bundle::new().with("free.toml", text), "free.toml")
}

fn names(map: &Map) -> Vec<String> {
    map.cells().iter().map(|&index| map.legend()[index as usize].value.to_string()).collect()
}

#[test]
fn text_parts_and_rust_say_the_same() {
    let mut controls = Controls::default();
    controls.pin.push(Placed::new((3, 4), ["="]));
    controls.ban.extend([Ban::new(Zone::All, ["a"]), Ban::new(Zone::Top, ["b"])]);
    controls.weight.push(Weight::new(Region::Box((0, 1).into(), (2, 3).into()), ["c"], 0.5));
    controls.at_most.push(Count::new([7], 2));
    let text = json!({
        "pin": ["3,4=="], "ban": ["a", "TOP=b"], "weight": ["0,1:2,3=c=0.5"], "at_most": ["7=2"],
    });
    let parts = json!({
        "pin": [["3,4", ["="]]], "ban": [["all", ["a"]], ["top", ["b"]]],
        "weight": [[{"box": [[0, 1], [2, 3]]}, ["c"], 0.5]], "at_most": [[["7"], 2]],
    });
    for spelled in [text, parts] {
        assert_eq!(serde_json::from_value::<Controls>(spelled).unwrap(), controls);
    }
}

#[test]
fn a_mask_names_its_own_cells_on_a_map_of_its_size() {
    let source = free("").unwrap();
    let generate = |size: &str, mask: &[u8]| {
        let mask = json!({"mask": ["3x2", mask]});
        let request = json!({"size": size, "ban": ["c", [mask, ["a"]]], "weight": ["b=0"]});
        source.generate(&serde_json::from_value(request).unwrap(), 1)
    };
    assert_eq!(names(&generate("3x2", &[1, 0, 0, 0, 1, 1]).unwrap()).concat(), "baaabb");
    for wrong in [generate("2x3", &[1; 6]), generate("3x2", &[1; 7])] {
        assert!(wrong.unwrap_err().to_string().contains("a mask has the shape"));
    }
}

#[test]
fn a_rule_file_takes_the_controls_of_a_request() {
    let written = "border = ['a']\nkeep = ['2,2=c']\nat-most = ['c=3']\nlongest-run = ['b=4']
        join = ['1,1', '6,5']\nthrough = ['b']\nexclude = ['7,0']";
    let asked = json!({
        "size": "8x7", "border": ["a"], "keep": ["2,2=c"], "at_most": ["c=3"],
        "longest_run": ["b=4"], "join": [[1, 1], [6, 5]], "through": ["b"], "exclude": ["7,0"],
    });
    let own = free(written).unwrap().generate(&Request::of_size(Size::new(8, 7).unwrap()), 3);
    let given = free("").unwrap().generate(&serde_json::from_value(asked).unwrap(), 3);
    let own = names(&own.unwrap());
    assert_eq!(own, names(&given.unwrap()));
    assert_eq!([0, 7, 9, 18].map(|index| &own[index]), ["a", "excluded", "b", "c"]);
}

#[test]
fn a_slip_in_a_rule_files_controls_is_named_on_loading() {
    for (written, message) in [
        ("pin = []\nbna = ['a']", "line 4: unknown field `bna`"),
        ("pin = ['a']\nban = []", "line 3: `a` is not X,Y=VALUE"),
        ("at-most = []\nat_most = []", "given twice"),
        ("border = ['d']", "[controls]: the rules have no value `d`"),
    ] {
        let error = free(written).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn having_no_level_is_its_own_kind_of_error() {
    let error = free("ban = ['a|b|c']").unwrap().generate(&Request::default(), 1).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::NoAnswer);
}
