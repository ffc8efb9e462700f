//! A map as voxels.

use gridwise_grid::{Point3, Size3};

use crate::{Entry, Map, Result, Rgba, Voxels, limits};

impl Map {
    /// The map built of its tiles' models, or else of a cube for each cell, in its colour. Ground
    /// that has no colour of its own is empty.
    pub fn voxels(&self) -> Result<Voxels> {
        let side = self
            .legend
            .iter()
            .find_map(|entry| entry.voxels.as_ref())
            .map_or(1, |model| model.size().depth());
        let scaled = |length: u32| length.saturating_mul(side);
        let layer = self.size.layer();
        let size =
            Size3::new(scaled(layer.width()), scaled(layer.height()), scaled(self.size.depth()))?;
        limits::VOXELS.check(size.volume())?;

        let plain = |(entry, color): (&Entry, Rgba)| match (entry.known_color(), entry.known_cost())
        {
            (None, Some(1.0)) => Rgba::CLEAR,
            (None, Some(f64::INFINITY)) => Rgba::hex(0x8b93a3),
            _ => color,
        };
        let colors: Vec<_> =
            self.legend.iter().zip(self.colors(&mut Vec::new())).map(plain).collect();
        let side = side as i32;
        Ok(Voxels::from_fn(size, |Point3 { x, y, z }| {
            let cell = self.size.cell(Point3::new(x / side, y / side, z / side));
            let index = cell.map_or(0, |cell| self.cells[cell.index()] as usize);
            let model = self.legend[index].voxels.as_ref();
            model
                .map_or(colors[index], |model| model.get(Point3::new(x % side, y % side, z % side)))
        }))
    }

    /// Whether it is best shown as a solid: it has layers, or its tiles have models.
    pub fn is_solid(&self) -> bool {
        self.size.depth() > 1 || self.legend.iter().any(|entry| entry.voxels.is_some())
    }

    /// The isometric view of its [`voxels`](Self::voxels), about a thousand pixels wide.
    pub fn solid_view(&self) -> Result<crate::Image> {
        let voxels = self.voxels()?;
        let layer = voxels.size().layer();
        voxels.view((600 / (layer.width() + layer.height())).clamp(1, 16))
    }
}
