//! The values of flags, such as `X,Y`, `WxH` and `REGION=VALUE`.
#![no_main]

use std::fmt::{Debug, Display};
use std::str::FromStr;

use gridwise_level::{Ban, Count, Placed, Region, Weight};
use gridwise_formats::{Labels, Layout, Rgba, TerrainRules, Value, battleship};
use gridwise_grid::{Point, Point3, Size, Size3, Stagger, Wrap};

/// Whatever is read prints as text that reads the same.
fn reads_back<T: FromStr + Display + Debug + PartialEq>(text: &str) {
    if let Ok(value) = text.parse::<T>() {
        assert_eq!(value.to_string().parse().ok(), Some(value));
    }
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let parsers = [
        reads_back::<Point>,
        reads_back::<Point3>,
        reads_back::<Size>,
        reads_back::<Size3>,
        reads_back::<Stagger>,
        reads_back::<Wrap>,
        reads_back::<Labels>,
        reads_back::<Layout>,
        reads_back::<Rgba>,
        reads_back::<gridwise_battleship::Answer>,
        reads_back::<gridwise_battleship::Axes>,
        reads_back::<gridwise_battleship::Preset>,
        reads_back::<gridwise_battleship::Ship>,
        reads_back::<gridwise_battleship::Shot>,
        reads_back::<gridwise_battleship::Square>,
        reads_back::<gridwise_halite::Channel>,
        reads_back::<gridwise_path::Diagonal>,
        reads_back::<gridwise_path::Method>,
    ];
    parsers.iter().for_each(|parse| parse(text));
    _ = (text.parse::<Placed>(), text.parse::<Ban>());
    _ = (text.parse::<Weight>(), text.parse::<Count>());
    _ = text.parse::<Region>();
    _ = TerrainRules::parse_cost(text);
    _ = Value::Tiles(vec![0; 2]).parse_alike(text);
    _ = text.parse::<battleship::Fleet>();
    _ = gridwise_battleship::champion::Weights::parse(text);
});
