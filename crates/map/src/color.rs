use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::Error;
use crate::words::quoted;

/// Red, green, blue and opacity. Written `#rrggbb`, or `#rrggbbaa` unless it is opaque.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize, Serialize)]
pub struct Rgba(pub [u8; 4]);

impl Rgba {
    /// No colour at all.
    pub const CLEAR: Self = Self([0; 4]);
    /// Opaque black.
    pub const BLACK: Self = Self::hex(0x000000);
    /// Opaque white.
    pub const WHITE: Self = Self::hex(0xffffff);

    /// The opaque colour `0xrrggbb`.
    pub const fn hex(rgb: u32) -> Self {
        Self((rgb << 8 | 0xff).to_be_bytes())
    }

    /// The opacity, from 0 to 255.
    pub const fn alpha(self) -> u8 {
        self.0[3]
    }

    /// The same colour with another opacity.
    pub const fn with_alpha(self, alpha: u8) -> Self {
        Self([self.0[0], self.0[1], self.0[2], alpha])
    }

    /// The colour that lies `share` of the way to `other`.
    pub fn mixed(self, other: Self, share: f64) -> Self {
        Self(std::array::from_fn(|channel| {
            let (from, to) = (f64::from(self.0[channel]), f64::from(other.0[channel]));
            (from + (to - from) * share).round() as u8
        }))
    }

    /// This colour painted over `below`.
    pub fn over(self, below: Self) -> Self {
        match self.alpha() {
            0xff => self,
            _ if below.alpha() == 0 => self,
            0 => below,
            alpha => {
                let alpha = f64::from(alpha);
                let total = alpha + f64::from(below.alpha()) * (1.0 - alpha / 255.0);
                below.mixed(self, alpha / total).with_alpha(total.round() as u8)
            }
        }
    }

    /// The mean of `colors`, each counted by its opacity. Opaque, unless all are clear.
    pub fn mean(colors: impl IntoIterator<Item = Self>) -> Self {
        let mut sums = [0_u64; 4];
        for color in colors {
            for (sum, channel) in sums.iter_mut().zip(color.with_alpha(1).0) {
                *sum += u64::from(channel) * u64::from(color.alpha());
            }
        }
        match sums[3] {
            0 => Self::CLEAR,
            weight => Self(sums.map(|sum| (sum / weight) as u8)).with_alpha(0xff),
        }
    }

    /// The `index`th of a row of colours that colour-blind readers can tell apart, by Okabe and Ito.
    /// After the first eight they are scattered over all colours.
    pub const fn category(index: usize) -> Self {
        const FIRST: [u32; 8] =
            [0x0072b2, 0xe69f00, 0x009e73, 0xcc79a7, 0x56b4e9, 0xd55e00, 0xf0e442, 0x999999];
        let spread = ((index / 8) as u32).wrapping_mul(0x9e3779);
        Self::hex(FIRST[index % 8].wrapping_add(spread) & 0xffffff)
    }
}

impl fmt::Display for Rgba {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match u32::from_be_bytes(self.0) {
            rgba if self.alpha() == 0xff => write!(f, "#{:06x}", rgba >> 8),
            rgba => write!(f, "#{rgba:08x}"),
        }
    }
}

impl FromStr for Rgba {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let digits = text.trim().strip_prefix('#').filter(|digits| !digits.starts_with('+'));
        match digits.map(|digits| (digits.len(), u32::from_str_radix(digits, 16))) {
            Some((6, Ok(rgb))) => Ok(Self::hex(rgb)),
            Some((8, Ok(rgba))) => Ok(Self(rgba.to_be_bytes())),
            _ => Err(Error::new(format!("{} is not a colour: write #rrggbb", quoted(text)))),
        }
    }
}
