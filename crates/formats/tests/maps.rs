//! Maps as people and programs save them, and what is refused.

use std::fs;

use gridwise_formats::{Entry, Format, Layout, Map, MapFile, TerrainRules, Value, disk, npy};
use gridwise_grid::{Cell, Size3, Stagger};
use proptest::prelude::*;

const WALL: f64 = f64::INFINITY;

fn values(map: &Map) -> (String, Vec<String>) {
    let values = (0..map.cells().len()).map(|index| map.entry(Cell::new(index)).value.to_string());
    (map.size().to_string(), values.collect())
}

fn read(text: impl AsRef<[u8]>, format: Format) -> (String, Vec<String>) {
    let text = text.as_ref();
    values(
        &Map::decode(text, format)
            .unwrap_or_else(|error| panic!("{}: {error}", text.escape_ascii())),
    )
}

fn refusal(text: impl AsRef<[u8]>, format: Format) -> String {
    Map::decode(text.as_ref(), format).unwrap_err().to_string()
}

fn costs(text: &str, format: Format, rules: TerrainRules) -> Result<Vec<f64>, String> {
    let map = Map::decode(text.as_bytes(), format).unwrap();
    rules.apply(&map).map(|terrain| terrain.costs(&map)).map_err(|error| error.to_string())
}

#[test]
fn text_reads_the_same_however_it_was_saved() {
    let clean = read(".#.\n2..\n", Format::Text);
    assert_eq!(clean, ("3x2".into(), [".", "#", ".", "2", ".", "."].map(String::from).into()));
    let utf16: Vec<u8> = "\u{feff}.#.\r\n2..".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(read(&utf16, Format::Text), clean);
    assert!(refusal(&utf16[2..], Format::Text).contains("save it as UTF-8"));
    for text in [
        "\u{feff}.#.\r\n2..",
        ".#.\r2..\r",
        "\n\n.#.  \n\n2..\t\n\n",
        ". # .\n2 . .\n",
        ".\t#\t.\n2\t.\t.\n",
        "My level\n.#.\n2..\n",
    ] {
        assert_eq!(read(text, Format::Text), clean, "{text:?}");
    }
    assert_eq!(read("#  #\n### \n", Format::Text).1.concat(), "#  #### ");
}

#[test]
fn a_table_reads_the_same_however_it_was_saved() {
    let clean = read("1,2.5\n-1,inf\n", Format::Csv);
    assert_eq!(clean, ("2x2".into(), ["1", "2.5", "-1", "inf"].map(String::from).into()));
    for text in [
        "1;2,5\n-1;inf",
        "sep=;\n1;2,5;\n;;\n-1;Inf;\n",
        "1\t2.5\n-1\tinf\n",
        " 1   2.5\n-1   inf\n",
        "\"1\", \"2.5\"\n-1.0e0, Infinity\n",
        "Costs,\nleft,right\n1,2.5\n-1,inf\n",
        ",0,1\n0,1,2.5\n1,-1,inf\n",
        "A,1,2.5\nB,-1,inf\n",
    ] {
        assert_eq!(read(text, Format::Csv), clean, "{text:?}");
    }
    assert_eq!(read("1.0 2.5\n-1.0 inf\n", Format::Text), clean);
}

#[test]
fn faults_are_named_with_their_place() {
    assert_eq!(refusal("1,2\n\n1,,3\n", Format::Csv), "line 3, column 2: this cell is empty");
    assert_eq!(refusal("1,2\nx,y\n", Format::Csv), "line 2, column 1: `x` is not a number");
    assert_eq!(refusal("1,2\nnan,3\n", Format::Csv), "line 2, column 1: `nan` is not a number");
    assert_eq!(
        refusal(". .\n. . .\n", Format::Text),
        "line 2: this row has 3 cells, but that on line 1 has 2"
    );
    assert!(
        refusal("# layer 0\n.\n.\n# layer 1\n.\n", Format::Text)
            .starts_with("line 5: this layer has 1")
    );
    assert!(refusal(b"..\n.\xe9\n", Format::Text).starts_with("line 2: this is not UTF-8"));
    assert!(
        refusal("type octile\nheight 1\nwidth 2\nmap\n.x\n", Format::MovingAi)
            .starts_with("line 5, column 2")
    );
    assert!(
        refusal(npy::encode(&[1, 2], &[1.0, f64::NAN]), Format::Npy).starts_with("cell 1,0: NaN")
    );
    assert!(refusal(npy::header::<u8>(&[100, 100]), Format::Npy).contains("too little data"));
    assert_eq!(refusal(" \n\n", Format::Text), "the file is empty");
}

#[test]
fn terrain_is_by_convention_or_by_rule_and_never_guessed() {
    let none = TerrainRules::new;
    assert_eq!(costs(".#7", Format::Text, none()), Ok(vec![1.0, WALL, 7.0]));
    assert_eq!(costs("0,-2,inf,0.5", Format::Csv, none()), Ok(vec![WALL, WALL, WALL, 0.5]));
    assert!(costs("0,1", Format::Csv, none()).unwrap_err().contains("`wall: 0` or `wall: 1`"));
    assert!(costs("0,1", Format::Csv, none().cost("1", 2.0)).is_err());
    assert_eq!(costs("0,1", Format::Csv, none().wall("1")), Ok(vec![1.0, WALL]));
    assert_eq!(costs("0,1", Format::Csv, none().wall("0.0")), Ok(vec![WALL, 1.0]));
    assert!(
        costs(".~", Format::Text, none())
            .unwrap_err()
            .starts_with("cell 1,0: no terrain is known for `~`")
    );
    assert_eq!(costs("#~T", Format::Text, none().cost("~", 4.0)), Ok(vec![WALL, 4.0, 1.0]));
    assert!(costs(".~", Format::Text, none().cost("~", -1.0)).unwrap_err().contains("above 0"));
    assert!(
        costs(".~", Format::Text, none().wall("water"))
            .unwrap_err()
            .contains("the values are `.`, `~`")
    );
}

#[test]
fn numpy_and_pillow_agree_with_us() {
    let Some(mut python) = gridwise_testkit::python() else { return };
    let folder = tempfile::tempdir().unwrap();
    let ours = Map::decode(b"1,0,1\n0,0,1\n", Format::Csv).unwrap();
    ours.save(folder.path().join("ours.npy")).unwrap();
    let script = "
import numpy as np, PIL.Image
cells = np.load('ours.npy')
assert cells.tolist() == [[1, 0, 1], [0, 0, 1]]
for index, dtype in enumerate('? u1 i1 <u2 >i2 >u4 <i4 <u8 >i8 <f2 >f4 <f8'.split()):
    np.save(f'c{index}.npy', cells.astype(dtype))
    np.save(f'f{index}.npy', np.asfortranarray(cells.astype(dtype)))
for mode in '1 L LA P RGB RGBA'.split():
    PIL.Image.fromarray((cells * 255).astype('u1')).convert(mode).save(f'{mode}.png')
PIL.Image.fromarray((cells * 65535).astype('u2')).save('deep.png')
PIL.Image.fromarray((cells * 65535).astype('u2')).save('deep.pgm')
for name in '1.bmp L.bmp P.bmp RGB.bmp L.gif P.gif 1.pbm L.pgm RGB.ppm'.split():
    PIL.Image.fromarray((cells * 255).astype('u1')).convert(name[:-4]).save(name)
";
    assert!(python.args(["-c", script]).current_dir(&folder).status().unwrap().success());
    let files = |ending| gridwise_testkit::files(folder.path(), ending);
    let (arrays, pictures) =
        (files("npy"), ["png", "bmp", "gif", "pbm", "pgm", "ppm"].map(files).concat());
    assert_eq!((arrays.len(), pictures.len()), (25, 17));
    for path in arrays {
        assert_eq!(values(&Map::load(&path).unwrap()), values(&ours), "{}", path.display());
    }
    for path in pictures {
        let map = Map::load(&path).unwrap();
        let costs = TerrainRules::new().wall("#000000").apply(&map).unwrap().costs(&map);
        assert_eq!(costs, [1.0, WALL, 1.0, WALL, WALL, 1.0], "{}", path.display());
    }
}

#[cfg(unix)]
#[test]
fn replacing_a_file_keeps_its_mode_and_its_link_and_is_all_or_nothing() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = tempfile::tempdir().unwrap();
    let [real, link] = ["real", "link"].map(|name| folder.path().join(name));
    fs::write(&real, "old").unwrap();
    fs::set_permissions(&real, fs::Permissions::from_mode(0o640)).unwrap();
    symlink(&real, &link).unwrap();

    disk::AtomicFile::create(&link).unwrap().append(b"dropped").unwrap();
    assert_eq!(fs::read_to_string(&real).unwrap(), "old");
    disk::write(&link, "new").unwrap();
    assert_eq!(fs::read_to_string(&real).unwrap(), "new");
    assert_eq!(fs::metadata(&real).unwrap().permissions().mode() & 0o777, 0o640);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
}

fn terrains() -> impl Strategy<Value = Map> {
    (1..5_u32, 1..5_u32, 1..3_u32, any::<bool>()).prop_flat_map(|(width, height, depth, hex)| {
        let size = Size3::new(width, height, depth).unwrap();
        let layout =
            if hex && depth == 1 { Layout::Hex(Stagger::EvenRows) } else { Layout::Square };
        prop::collection::vec(prop::sample::select(&['.', '#', '2', '9']), size.volume()).prop_map(
            move |cells| {
                Map::from_values(size, cells, |&symbol| Entry::new(Value::Char(symbol)))
                    .unwrap()
                    .with_layout(layout)
            },
        )
    })
}

const FORMATS: [Format; 7] = [
    Format::Text,
    Format::Csv,
    Format::Npy,
    Format::Png,
    Format::MovingAi,
    Format::Tmx,
    Format::Tmj,
];

proptest! {
    #[test]
    fn a_cut_or_damaged_file_is_a_whole_map_or_an_error(
        map in terrains(), at: prop::sample::Index, byte: u8, cut: bool,
    ) {
        for format in FORMATS {
            let Ok(mut encoded) = map.encode(format) else { continue };
            let at = at.index(encoded.bytes.len());
            if cut { encoded.bytes.truncate(at) } else { encoded.bytes[at] = byte }
            match Map::decode(&encoded.bytes, format) {
                Ok(read) => prop_assert_eq!(read.counts().iter().sum::<usize>(), read.size().volume()),
                Err(error) => prop_assert!(!error.to_string().is_empty()),
            }
        }
    }
}
