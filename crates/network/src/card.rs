//! What a model says about itself, in the `gridwise.*` keys of its ONNX metadata.

use std::str::FromStr;

use gridwise_halite::{Channel, MAX_SIDE};
use gridwise_map::words::quoted;
use gridwise_map::{Error, Result};

const VERSION: &str = "1";

#[derive(Clone, Debug)]
pub(super) struct Card {
    pub(super) view: View,
    pub(super) channels: Vec<Channel>,
    /// How far a window reaches, or the least side of a board that the network can wrap.
    pub(super) radius: u32,
    /// At 0 the best moves are played; at 1 they are drawn by their probabilities.
    pub(super) temperature: f32,
    /// The size of a fixed fleet.
    pub(super) ships: Option<usize>,
}

/// What the network is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum View {
    Window,
    Board,
}

impl Card {
    pub(super) fn read<'a>(metadata: impl Fn(&str) -> Option<&'a str>) -> Result<Self> {
        let field = |key| {
            let key = format!("gridwise.{key}");
            Field { text: metadata(&key), key }
        };
        let version = field("version").required("a format version", Some)?;
        if version != VERSION {
            return Err(Error::new(format!(
                "the model is of version {}, but only version {VERSION} is known",
                quoted(version)
            )));
        }
        let view = |text| match text {
            "window" => Some(View::Window),
            "board" => Some(View::Board),
            _ => None,
        };
        let names: Vec<_> = Channel::FULL.iter().map(|channel| channel.name()).collect();
        let channels = |text: &str| text.split(',').map(|name| name.parse().ok()).collect();
        let widest = MAX_SIDE / 2;
        Ok(Self {
            view: field("view").required("`window` or `board`", view)?,
            channels: field("channels")
                .required(&format!("a list of some of {}", names.join(",")), channels)?,
            radius: field("radius").required(
                &format!("a whole number up to {widest}"),
                number(|&radius| radius <= widest),
            )?,
            temperature: field("temperature")
                .optional("a number from 0 up", number(|heat| (0.0..f32::INFINITY).contains(heat)))?
                .unwrap_or(0.0),
            ships: field("ships")
                .optional("a whole number from 1 up", number(|&count| count > 0))?,
        })
    }
}

struct Field<'a> {
    key: String,
    text: Option<&'a str>,
}

impl<'a> Field<'a> {
    fn required<T>(&self, expected: &str, parse: impl Fn(&'a str) -> Option<T>) -> Result<T> {
        self.optional(expected, parse)?.ok_or_else(|| {
            Error::new(format!(
                "the model's metadata has no `{}`, which must be {expected}; \
                 `gridwise.train.export` writes it",
                self.key
            ))
        })
    }

    fn optional<T>(
        &self,
        expected: &str,
        parse: impl Fn(&'a str) -> Option<T>,
    ) -> Result<Option<T>> {
        let wrong = |text| {
            let (key, text) = (&self.key, quoted(text));
            Error::new(format!("the model's `{key}` is {text}, but must be {expected}"))
        };
        self.text.map(|text| parse(text.trim()).ok_or_else(|| wrong(text))).transpose()
    }
}

fn number<T: FromStr>(is_valid: impl Fn(&T) -> bool) -> impl Fn(&str) -> Option<T> {
    move |text| text.parse().ok().filter(&is_valid)
}
