//! Points of the plane and the maps between them. As on a screen, y points down.

use std::ops::{Add, Mul, Sub};

use serde_json::Value as Json;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Vector {
    pub(super) x: f64,
    pub(super) y: f64,
}

impl Vector {
    pub(super) const ZERO: Self = Self::new(0.0, 0.0);

    pub(super) const fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }

    /// The numbers at two keys, each 0 if it is missing.
    pub(super) fn read(json: &Json, x: &str, y: &str) -> Self {
        Self::new(json[x].as_f64().unwrap_or(0.0), json[y].as_f64().unwrap_or(0.0))
    }

    pub(super) fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y
    }

    /// The corners of the box from 0,0 to here, clockwise.
    pub(super) fn corners(self) -> [Self; 4] {
        [Self::ZERO, Self::new(self.x, 0.0), self, Self::new(0.0, self.y)]
    }
}

impl Add for Vector {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Vector {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f64> for Vector {
    type Output = Self;

    fn mul(self, factor: f64) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

/// An upright box.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Bounds {
    pub(super) low: Vector,
    pub(super) high: Vector,
}

impl Bounds {
    /// The least box around `points`.
    pub(super) fn around(points: impl IntoIterator<Item = Vector>) -> Self {
        let mut low = Vector::new(f64::INFINITY, f64::INFINITY);
        let mut high = low * -1.0;
        for point in points {
            low = Vector::new(low.x.min(point.x), low.y.min(point.y));
            high = Vector::new(high.x.max(point.x), high.y.max(point.y));
        }
        Self { low, high }
    }

    pub(super) fn size(self) -> Vector {
        self.high - self.low
    }
}

/// An affine map: where the unit steps along x and y go, and where 0,0 goes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Affine {
    pub(super) x: Vector,
    pub(super) y: Vector,
    pub(super) shift: Vector,
}

impl Affine {
    pub(super) const IDENTITY: Self = Self::scaling(1.0, 1.0);

    pub(super) const fn scaling(x: f64, y: f64) -> Self {
        Self { x: Vector::new(x, 0.0), y: Vector::new(0.0, y), shift: Vector::ZERO }
    }

    pub(super) fn apply(self, point: Vector) -> Vector {
        self.x * point.x + self.y * point.y + self.shift
    }

    /// The same map, with 0,0 left in place.
    pub(super) fn linear(self) -> Self {
        Self { shift: Vector::ZERO, ..self }
    }

    pub(super) fn then(self, next: Self) -> Self {
        let linear = next.linear();
        Self { x: linear.apply(self.x), y: linear.apply(self.y), shift: next.apply(self.shift) }
    }

    pub(super) fn shifted(self, shift: Vector) -> Self {
        Self { shift: self.shift + shift, ..self }
    }

    /// This, and then a turn clockwise about 0,0.
    pub(super) fn turned(self, degrees: f64) -> Self {
        let (mut sine, mut cosine) = libm::sincos(degrees.to_radians());
        if degrees % 90.0 == 0.0 {
            (sine, cosine) = (sine.round(), cosine.round());
        }
        let (x, y) = (Vector::new(cosine, sine), Vector::new(-sine, cosine));
        self.then(Self { x, y, shift: Vector::ZERO })
    }

    /// The map that undoes this one, unless this flattens the plane.
    pub(super) fn inverse(self) -> Option<Self> {
        let factor = 1.0 / (self.x.x * self.y.y - self.x.y * self.y.x);
        let x = Vector::new(self.y.y, -self.x.y) * factor;
        let y = Vector::new(-self.y.x, self.x.x) * factor;
        let linear = Self { x, y, shift: Vector::ZERO };
        factor.is_finite().then(|| linear.shifted(linear.apply(self.shift) * -1.0))
    }
}
