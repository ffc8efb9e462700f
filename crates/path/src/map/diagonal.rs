use std::fmt;
use std::str::FromStr;

use crate::Error;

/// How many of the two cells beside a diagonal step may be walls.
///
/// ```text
///  . b     # b     # b
///  a .     a .     a #
/// no-walls  one-wall  always
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Diagonal {
    /// There are no diagonal steps.
    Never,
    /// Neither: a route never cuts a corner.
    #[default]
    NoWalls,
    /// One: a route may cut a corner, but not squeeze between two.
    OneWall,
    /// Both.
    Always,
}

impl Diagonal {
    /// All four rules, from the strictest.
    pub const ALL: [Self; 4] = [Self::Never, Self::NoWalls, Self::OneWall, Self::Always];
}

impl fmt::Display for Diagonal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(["never", "no-walls", "one-wall", "always"][*self as usize])
    }
}

impl FromStr for Diagonal {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let named = |rule: &Self| rule.to_string().eq_ignore_ascii_case(text.trim());
        Self::ALL.into_iter().find(named).ok_or_else(|| Error::Syntax {
            text: text.to_owned(),
            expected: "a diagonal rule: write never, no-walls, one-wall or always",
        })
    }
}
