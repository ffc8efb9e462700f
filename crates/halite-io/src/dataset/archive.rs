//! NumPy's `.npz`: a zip file of `.npy` arrays.

use std::io::{Cursor, Write};

use gridwise_formats::npy::{self, Element};
use gridwise_formats::{Error, Place, Result, files, limits};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

/// Nearly all the gain lies in finding the previous board, which a quick level does.
const DEFLATE_LEVEL: i64 = 2;

pub(super) struct ArchiveWriter(ZipWriter<Cursor<Vec<u8>>>);

impl ArchiveWriter {
    pub(super) fn new() -> Self {
        Self(ZipWriter::new(Cursor::default()))
    }

    pub(super) fn add<T: Element>(
        &mut self,
        name: &str,
        shape: &[usize],
        values: &[T],
    ) -> Result<()> {
        let options = SimpleFileOptions::DEFAULT.compression_method(CompressionMethod::Deflated);
        self.0
            .start_file(format!("{name}.npy"), options.compression_level(Some(DEFLATE_LEVEL)))
            .map_err(Error::new)?;
        self.0.write_all(&npy::encode(shape, values)).map_err(Error::new)
    }

    pub(super) fn finish(self) -> Result<Vec<u8>> {
        Ok(self.0.finish().map_err(Error::new)?.into_inner())
    }
}

pub(super) struct ArchiveReader<'a>(ZipArchive<Cursor<&'a [u8]>>);

impl<'a> ArchiveReader<'a> {
    pub(super) fn open(bytes: &'a [u8]) -> Result<Self> {
        let damaged =
            |cause| Error::new(format!("this is no whole .npz archive ({cause}): is it cut off?"));
        ZipArchive::new(Cursor::new(bytes)).map(Self).map_err(damaged)
    }

    /// The shape and the values of an array that has `N` axes.
    pub(super) fn array<T: npyz::Deserialize, const N: usize>(
        &mut self,
        name: &str,
    ) -> Result<([usize; N], Vec<T>)> {
        let mut read = || {
            let entry = self.0.by_name(&format!("{name}.npy")).map_err(Error::new)?;
            let bytes = files::read_at_most(entry, files::MAX_BYTES)?;
            let array = npy::open(&bytes, |count| limits::SHARD_VALUES.check(count))?;
            let shape: Vec<_> = array.shape().iter().map(|&axis| axis as usize).collect();
            let shape = shape.try_into().ok().filter(|_| array.order() == npyz::Order::C);
            let shape =
                shape.ok_or_else(|| Error::new(format!("it must have {N} axes, in C order")))?;
            Ok((shape, array.into_vec().map_err(Error::new)?))
        };
        read().map_err(|error: Error| error.at(Place::Part(format!("array `{name}`"))))
    }
}
