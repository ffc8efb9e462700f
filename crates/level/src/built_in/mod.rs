//! The sources that need no file.

use gridwise_grid::Size;

use super::{Controls, LoadOptions, Source, rule_file};
use gridwise_formats::text::{listed, quoted};
use gridwise_formats::{Bundle, Error, Format, Map, MapFile, Result};

/// A source that is part of Gridwise.
#[derive(Clone, Copy, Debug)]
pub struct BuiltIn {
    /// The word that names it.
    pub name: &'static str,
    /// What it makes, in a few words.
    pub summary: &'static str,
    /// Whether its maps have layers.
    pub is_cubic: bool,
    load: fn(&LoadOptions) -> Result<Source>,
}

/// Every built-in.
pub const BUILT_INS: &[BuiltIn] = &[
    BuiltIn {
        name: "isle",
        summary: "islands with woods, cottages and piers, in the style of one Tiled map",
        is_cubic: false,
        load: isle,
    },
    BuiltIn {
        name: "dungeon",
        summary: "rooms, doors and halls, all joined through their open sides",
        is_cubic: false,
        load: |options| rules(include_str!("dungeon.toml"), options),
    },
    BuiltIn {
        name: "coast",
        summary: "sea, beaches and woods, with roads between hamlets and jetties",
        is_cubic: false,
        load: |options| rules(include_str!("coast.toml"), options),
    },
    BuiltIn {
        name: "realm",
        summary: "a world of hexagons, with forests, ranges and rivers",
        is_cubic: false,
        load: |options| rules(include_str!("realm.toml"), options),
    },
    BuiltIn {
        name: "town",
        summary: "streets, houses and bridged towers, in three dimensions",
        is_cubic: true,
        load: |options| rules(include_str!("town.toml"), options),
    },
    BuiltIn {
        name: "crypt",
        summary: "halls and corridors, all connected, learned from a small text sample",
        is_cubic: false,
        load: crypt,
    },
];

pub(super) fn load(name: &str, options: &LoadOptions) -> Result<Source> {
    let found = BUILT_INS.iter().find(|built_in| built_in.name.eq_ignore_ascii_case(name));
    let unknown = || {
        let names = listed(BUILT_INS.iter().map(|built_in| built_in.name));
        Error::new(format!("{} is neither a file nor a built-in: those are {names}", quoted(name)))
    };
    (found.ok_or_else(unknown)?.load)(options)
}

fn rules(text: &str, options: &LoadOptions) -> Result<Source> {
    rule_file::parse(text, &Bundle::new(), "".as_ref(), options)
}

/// Its tiles' picture lies within it, and is written beside each Tiled map that is made from it.
fn isle(options: &LoadOptions) -> Result<Source> {
    Source::from_samples(&[Map::decode(include_bytes!("isle.tmx"), Format::Tmx)?], options)
}

fn crypt(options: &LoadOptions) -> Result<Source> {
    let sample = Map::decode(include_bytes!("crypt.txt"), Format::Text)?;
    let controls =
        Controls { border: vec!["#".into()], connect: vec![".".into()], ..Controls::default() };
    // Smaller patterns cannot tell a room from a wide corridor.
    let options = LoadOptions { pattern: options.pattern.or(Some(4)), ..options.clone() };
    let source = Source::from_samples(&[sample], &options)?;
    Ok(source.with_controls(controls).with_default_size(Size::new(48, 24)?))
}
