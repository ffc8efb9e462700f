//! Guides: rough pictures of what a map should hold where, for a generator to
//! [follow](crate::Generator::follow).
//!
//! Rules see only neighbours, so on their own they make nothing much larger than a tile. A guide
//! supplies the lakes and the coasts, and the rules then draw them. A [`Texture`] grows a guide in
//! the likeness of a sample, and [`heights`] makes one from nothing.

mod crumbs;
mod field;
mod join;
mod noise;
mod patches;
mod ruler;
mod shares;
mod texture;
mod transport;

pub use self::field::{Field, Flip};
pub use self::join::Network;
pub use self::noise::heights;
pub use self::texture::{Demands, Texture};
