//! Which reader a file is for, and the names of the formats that hold no map.

use std::path::Path;

use crate::{Error, Format, Result, files};

/// Text formats, and others that have no signature of their own.
const NO_MAPS: &[(&str, &str)] = &[
    ("ase", "an Aseprite picture"),
    ("aseprite", "an Aseprite picture"),
    ("h5", "an HDF5 file"),
    ("hlt", "a Halite replay"),
    ("mat", "a MATLAB file"),
    ("npz", "a NumPy .npz archive"),
    ("parquet", "a Parquet table"),
    ("pkl", "a Python pickle"),
    ("scen", "a Moving AI scenario"),
    ("slc", "a Sokoban collection in XML"),
    ("svg", "an SVG drawing"),
    ("tga", "a TGA picture"),
    ("toml", "a TOML file, as rules are"),
    ("tres", "a Godot resource"),
    ("tscn", "a Godot scene"),
    ("unity", "a Unity scene"),
    ("xpm", "an XPM picture"),
];

/// What reads a file.
pub(super) enum Reader {
    Of(Format),
    Ros,
    /// An LDtk level in a file of its own.
    LdtkLevel,
}

/// The reader of a file: by its signature, else by its name, else that of text.
pub(super) fn reader(path: &Path, bytes: &[u8]) -> Result<Reader> {
    let extension = files::extension(path);
    let refused = |name: &str| {
        Err(Error::new(format!(
            "this is {name}, which is not read as a map: save it as text, CSV, PNG, .npy or a Tiled map"
        )))
    };
    if let Some((_, name)) = NO_MAPS.iter().find(|(known, _)| *known == extension) {
        return refused(name);
    }
    // A row of cells may well start with `BM` or `MZ`.
    let head = &bytes[..bytes.len().min(1024)];
    let is_binary = head.iter().any(|byte| byte.is_ascii_control() && !byte.is_ascii_whitespace())
        && !head.starts_with(b"\xff\xfe")
        && !head.starts_with(b"\xfe\xff");
    let signed = infer::get(bytes).map(|kind| kind.extension());
    let signed = signed.filter(|&kind| {
        is_binary || kind == extension || ["pdf", "rtf", "html", "xml"].contains(&kind)
    });
    Ok(Reader::Of(match (signed, extension.as_str(), head) {
        (_, _, [0x93, b'N', b'U', b'M', b'P', b'Y', ..]) => Format::Npy,
        (Some("png" | "bmp" | "gif"), ..)
        | (_, _, [b'P', b'1'..=b'6', b'\n' | b'\r', b'0'..=b'9' | b'#', ..]) => Format::Png,
        (Some("xml"), ..) | (None, "xml" | "tsx", _) => Format::Tmx,
        (Some(kind), ..) => return refused(&format!("a {} file (.{kind})", spelled(kind))),
        (None, "pbm" | "pgm" | "ppm" | "pnm" | "bmp" | "gif", _) => Format::Png,
        (None, "yaml" | "yml", _) => return Ok(Reader::Ros),
        (None, "ldtkl", _) => return Ok(Reader::LdtkLevel),
        (None, "json", _) if is_ldtk(bytes) => Format::Ldtk,
        (None, "tsv", _) => Format::Csv,
        (None, "json", _) if head.iter().find(|byte| b"[{".contains(byte)) == Some(&b'[') => {
            Format::Text
        }
        (None, "json" | "tsj", _) => Format::Tmj,
        _ => Format::of(path).unwrap_or(Format::Text),
    }))
}

/// By its header or its version, which a program that has rewritten the project may put anywhere.
fn is_ldtk(json: &[u8]) -> bool {
    let text = String::from_utf8_lossy(json);
    text.contains("\"LDtk Project JSON\"") || text.contains("\"jsonVersion\":")
}

fn spelled(extension: &str) -> String {
    match extension {
        "jpg" => "JPEG".into(),
        "tif" => "TIFF".into(),
        "gz" => "gzip".into(),
        "xls" | "xlsx" | "ods" => "spreadsheet".into(),
        _ => extension.to_uppercase(),
    }
}
