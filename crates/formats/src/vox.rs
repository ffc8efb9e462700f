//! MagicaVoxel files.

use std::collections::{BTreeMap, HashMap};

use crate::{Error, Result, Voxels};

/// The bytes of a MagicaVoxel `.vox` file. A box past 256 on a side becomes several models.
pub fn encode(solid: &Voxels) -> Result<Vec<u8>> {
    let (layer, mut indices, mut palette) = (solid.size().layer(), HashMap::new(), Vec::new());
    let mut models = BTreeMap::from([([0; 3], Vec::new())]);
    for (point, color) in solid.solid() {
        let index = *indices.entry(color).or_insert_with(|| {
            palette.extend(color.0);
            palette.len() / 4
        });
        let index =
            u8::try_from(index).map_err(|_| Error::new("a .vox file has at most 255 colours"))?;
        // MagicaVoxel's y grows to the north.
        let at = [point.x, layer.height() as i32 - 1 - point.y, point.z];
        let model = models.entry(at.map(|along| along & !0xff)).or_default();
        model.extend([at[0] as u8, at[1] as u8, at[2] as u8, index]);
    }
    palette.resize(4 * 256, 0);

    let whole = [layer.width(), layer.height(), solid.size().depth()].map(|side| side as i32);
    let (mut body, mut nodes) = (Vec::new(), Vec::new());
    for (model, (corner, voxels)) in (0..).zip(&models) {
        let size = [0, 1, 2].map(|axis| (whole[axis] - corner[axis]).min(256));
        body.extend(chunk(b"SIZE", &words(&size)));
        body.extend(chunk(b"XYZI", &[&words(&[voxels.len() as i32 / 4]), &voxels[..]].concat()));
        // A model is placed by its middle.
        nodes.extend(placement(2 + 2 * model, [0, 1, 2].map(|axis| corner[axis] + size[axis] / 2)));
        nodes.extend(chunk(b"nSHP", &words(&[3 + 2 * model, 0, 1, model, 0])));
    }
    let count = models.len() as i32;
    let group: Vec<_> =
        [1, 0, count].into_iter().chain((0..count).map(|model| 2 + 2 * model)).collect();
    body.extend(
        [placement(0, [0; 3]), chunk(b"nGRP", &words(&group)), nodes, chunk(b"RGBA", &palette)]
            .concat(),
    );
    Ok([b"VOX ", &words(&[150])[..], b"MAIN", &words(&[0, body.len() as i32]), &body].concat())
}

/// A node of the scene that moves the node after it.
fn placement(node: i32, [x, y, z]: [i32; 3]) -> Vec<u8> {
    let text = |text: &str| [&words(&[text.len() as i32]), text.as_bytes()].concat();
    let facts = words(&[node, 0, node + 1, -1, -1, 1, 1]);
    chunk(b"nTRN", &[facts, text("_t"), text(&format!("{x} {y} {z}"))].concat())
}

fn chunk(name: &[u8; 4], content: &[u8]) -> Vec<u8> {
    [name, &words(&[content.len() as i32, 0])[..], content].concat()
}

fn words(numbers: &[i32]) -> Vec<u8> {
    numbers.iter().flat_map(|number| number.to_le_bytes()).collect()
}
