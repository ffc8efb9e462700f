use gridwise_formats::Result;
use gridwise_grid::Size;
use gridwise_halite::{Observer, Planes};

use super::archive::ArchiveWriter;
use super::{Layout, Pair, Split, pair};

/// A shard in the making.
#[derive(Debug)]
pub(super) struct Batch {
    pub(super) split: Split,
    pub(super) size: Size,
    pub(super) boards: usize,
    pub(super) pairs: Vec<Pair>,
    /// For [`Layout::Boards`], the levels of each channel.
    planes: Vec<Vec<i16>>,
    /// For [`Layout::Windows`].
    windows: Vec<f32>,
}

impl Batch {
    pub(super) fn new(split: Split, size: Size, channels: usize) -> Self {
        let planes = vec![Vec::new(); channels];
        Self { split, size, boards: 0, pairs: Vec::new(), planes, windows: Vec::new() }
    }

    pub(super) fn add_planes(&mut self, planes: &Planes) {
        let cells = planes.levels().chunks_exact(self.planes.len());
        for (channel, levels) in self.planes.iter_mut().enumerate() {
            levels.extend(cells.clone().map(|cell| cell[channel]));
        }
    }

    pub(super) fn add_windows(
        &mut self,
        planes: &Planes,
        pairs: &[Pair],
        observer: &mut Observer,
    ) -> Result<()> {
        observer.look_at(planes)?;
        for pair in pairs {
            let start = self.windows.len();
            self.windows.resize(start + observer.window_len(), 0.0);
            observer.write_window(pair.position, &mut self.windows[start..])?;
        }
        Ok(())
    }

    pub(super) fn bytes(&self) -> usize {
        let planes: usize = self.planes.iter().map(|levels| size_of_val(&levels[..])).sum();
        planes + size_of_val(&self.windows[..]) + size_of_val(&self.pairs[..])
    }

    pub(super) fn encode(&self, layout: Layout, observer: &Observer) -> Result<Vec<u8>> {
        let mut archive = ArchiveWriter::new();
        pair::write(&mut archive, &self.pairs)?;
        if layout == Layout::Windows {
            let [rows, columns, channels] = observer.shape();
            archive.add(
                "observations",
                &[self.pairs.len(), rows, columns, channels],
                &self.windows,
            )?;
        } else {
            let shape = [self.boards, self.size.height() as usize, self.size.width() as usize];
            for (channel, levels) in observer.channels().iter().zip(&self.planes) {
                archive.add(channel.name(), &shape, levels)?;
            }
        }
        archive.finish()
    }
}
