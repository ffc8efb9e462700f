//! glam's integer vectors as points.

use glam::{IVec2, IVec3, UVec2, UVec3};

use crate::{Place, Point, Point3};

impl From<IVec2> for Point {
    fn from(vector: IVec2) -> Self {
        Self::new(vector.x, vector.y)
    }
}

impl From<IVec3> for Point3 {
    fn from(vector: IVec3) -> Self {
        Self::new(vector.x, vector.y, vector.z)
    }
}

/// Saturates, so that a far point stays off the map.
impl From<UVec2> for Point {
    fn from(vector: UVec2) -> Self {
        vector.min(IVec2::MAX.as_uvec2()).as_ivec2().into()
    }
}

/// Saturates, so that a far point stays off the map.
impl From<UVec3> for Point3 {
    fn from(vector: UVec3) -> Self {
        vector.min(IVec3::MAX.as_uvec3()).as_ivec3().into()
    }
}

impl From<IVec2> for Point3 {
    fn from(vector: IVec2) -> Self {
        Point::from(vector).into()
    }
}

impl From<UVec2> for Point3 {
    fn from(vector: UVec2) -> Self {
        Point::from(vector).into()
    }
}

impl From<Point> for IVec2 {
    fn from(point: Point) -> Self {
        Self::new(point.x, point.y)
    }
}

impl From<Point3> for IVec3 {
    fn from(point: Point3) -> Self {
        Self::new(point.x, point.y, point.z)
    }
}

impl From<IVec3> for Place {
    fn from(vector: IVec3) -> Self {
        Self::Point(vector.into())
    }
}

impl From<UVec3> for Place {
    fn from(vector: UVec3) -> Self {
        Self::Point(vector.into())
    }
}
