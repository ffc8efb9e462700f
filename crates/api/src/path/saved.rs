//! A running crowd as bytes, which every front end reads alike.

use gridwise_grid::Cell;
use gridwise_path::Crowd;

use super::Ground;
use crate::{Error, Result};

/// All that decides a crowd's next steps, but for its map.
pub fn save_crowd(crowd: &Crowd) -> Result<Vec<u8>> {
    rmp_serde::to_vec(crowd).map_err(Error::new)
}

impl Ground {
    /// The crowd that [`save_crowd`] saved, unless it was on a map of another shape.
    pub fn load_crowd(&self, saved: &[u8]) -> Result<Crowd> {
        let mut reader = rmp_serde::Deserializer::from_read_ref(saved);
        let mut crowd = Crowd::deserialize_within(&mut reader, self.cell_count())
            .map_err(|error| Error::new(format!("the crowd cannot be read: {error}")))?;
        // An order to nobody refuses another map.
        crowd.send_group(&self.paths, &[], Cell::new(0))?;
        Ok(crowd)
    }
}
