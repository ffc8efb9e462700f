//! Options that mean the same in every request.

use std::str::FromStr;
use std::time::Duration;

use gridwise_grid::{Budget, parallel};
use serde::Deserialize;

use crate::{Context, Error, Result};

/// When a search gives up.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
pub struct Effort {
    /// Give up after this much work; the same on every machine
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    pub budget: Option<u64>,

    /// Give up after this many seconds
    #[cfg_attr(feature = "clap", arg(long, value_name = "SECONDS"))]
    pub time_limit: Option<Seconds>,
}

impl Effort {
    /// What both the request and the front end allow.
    pub fn within(&self, context: &Context) -> Budget {
        let mut budget = context.budget.clone();
        if let Some(work) = self.budget {
            budget = budget.work(work);
        }
        if let Some(Seconds(time)) = self.time_limit {
            budget = budget.time_at_most(time);
        }
        budget
    }
}

/// A time, given as a number of seconds. Infinity is the longest that there is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "f64")]
pub struct Seconds(pub Duration);

impl TryFrom<f64> for Seconds {
    type Error = Error;

    fn try_from(seconds: f64) -> Result<Self> {
        if seconds >= 0.0 {
            Ok(Self(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX)))
        } else {
            Err(Error::new("write a number of seconds, such as 2.5"))
        }
    }
}

impl FromStr for Seconds {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        text.parse().unwrap_or(f64::NAN).try_into()
    }
}

/// A number of threads, from 1 to 1,024.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "i64")]
pub struct Threads(u16);

impl Threads {
    /// The number that was asked for, or else one for each core.
    pub fn count(asked: Option<Self>) -> usize {
        parallel::thread_count(asked.map_or(0, |threads| threads.0.into()))
    }
}

impl TryFrom<i64> for Threads {
    type Error = Error;

    fn try_from(count: i64) -> Result<Self> {
        match count {
            1..=1024 => Ok(Self(count as u16)),
            _ => Err(Error::new("threads must be a whole number from 1 to 1024")),
        }
    }
}

impl FromStr for Threads {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        text.parse().unwrap_or(0).try_into()
    }
}
