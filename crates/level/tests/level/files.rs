//! Rule files from memory, and as people type them.

use std::fs;

use gridwise_formats::{Bundle, Image, Rgba, image};
use gridwise_grid::Size;
use gridwise_level::{Request, Source};

const RED: Rgba = Rgba([255, 0, 0, 255]);

fn red_png() -> Vec<u8> {
    image::encode(&Image::filled(Size::new(2, 2).unwrap(), RED))
}

#[test]
fn a_rule_file_of_a_bundle_takes_its_pictures_from_there_alone() {
    let folder = tempfile::tempdir().unwrap();
    let picture = folder.path().join("t.png");
    fs::write(&picture, red_png()).unwrap();
    let rules = format!(
        "format = 1\n[[tile]]\nname = 'a'\nsockets = 'a'\npicture = '{}'\n",
        picture.display()
    );
    let bundle = Bundle::new().with("rules.toml", rules);
    let load = |bundle: &Bundle| Source::load(bundle, "rules.toml");

    let error = load(&bundle).unwrap_err().to_string();
    assert!(error.contains("t.png: this file is needed but was not given"), "{error}");
    let source = load(&bundle.with("t.png", red_png())).unwrap();
    assert_eq!(source.template().legend()[0].known_color(), Some(RED));
}

#[test]
fn a_rule_files_own_words_may_be_in_any_case() {
    let rules = "format = 1\ngrid = 'Cube'\n[[tile]]\nname = 'a'\nsockets = 'Sea SEA sea Sea X x'";
    let files = Bundle::new().with("A.TOML", rules);
    let source = Source::load(&files, "A.TOML").unwrap();
    let job = source.job(&Request::default()).unwrap();
    assert!(source.is_cubic() && job.generator().run().unwrap().solution().is_ok());
}

#[test]
fn a_title_is_skipped_above_toml_and_named_above_xml() {
    let load = |name: &str, text: String| {
        let files = Bundle::new().with(name, text);
        Source::load(&files, name)
    };
    for title in ["Roads", "Roads, version 2\n=====\n", "=== Grid of a town ===", "# Roads"] {
        let rules = "grid = 'cube'\nformat = 1\n[[tile]]\nname = 'a'\nsockets = 'x'";
        assert!(load("a.toml", format!("{title}\n{rules}")).unwrap().is_cubic(), "{title}");
    }
    let error = load("a.xml", "\nRoads\n<set/>".into()).unwrap_err().to_string();
    assert!(error.starts_with("a.xml: line 2: `Roads` is not XML"), "{error}");
}
