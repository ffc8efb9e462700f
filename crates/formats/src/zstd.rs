//! Zstandard: by the C library, or by `ruzstd` in WebAssembly, where that does not build.

#[cfg(not(target_arch = "wasm32"))]
pub use native::{compress, decoder};
#[cfg(target_arch = "wasm32")]
pub use portable::{compress, decoder};

#[cfg(not(target_arch = "wasm32"))]
mod native {
    use std::io::{self, Read};

    /// One frame, whose header gives the length of `bytes`. A higher `level` is smaller and slower.
    pub fn compress(bytes: &[u8], level: i32) -> Vec<u8> {
        ::zstd::bulk::compress(bytes, level).expect("packing in memory does not fail")
    }

    /// Reads what `packed` holds. The caller limits how much.
    pub fn decoder(packed: &[u8]) -> io::Result<impl Read> {
        ::zstd::Decoder::with_buffer(packed)
    }
}

#[cfg(any(target_arch = "wasm32", test))]
#[cfg_attr(test, allow(unreachable_pub))]
mod portable {
    use std::io::{self, Read};

    use ruzstd::decoding::{FrameDecoder, StreamingDecoder};
    use ruzstd::encoding::{CompressionLevel, compress_to_vec};

    /// One frame, whose header gives the length of `bytes`. There is only one level here.
    pub fn compress(bytes: &[u8], _level: i32) -> Vec<u8> {
        let mut frame = compress_to_vec(bytes, CompressionLevel::Fastest);
        // `ruzstd` leaves the length out, and Halite's viewer needs it. It follows the magic
        // number, the flags and the window's size, and the top two flags say that it has 8 bytes.
        frame[4] |= 0b1100_0000;
        frame.splice(6..6, (bytes.len() as u64).to_le_bytes());
        frame
    }

    /// Reads what `packed` holds. The caller limits how much.
    pub fn decoder(packed: &[u8]) -> io::Result<impl Read> {
        StreamingDecoder::new(packed).map(Decoder).map_err(io::Error::other)
    }

    /// Tells data that is cut off from data that is damaged, as the C library does.
    struct Decoder<'a>(StreamingDecoder<&'a [u8], FrameDecoder>);

    impl Read for Decoder<'_> {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            match self.0.read(buffer) {
                Err(_) if self.0.get_ref().is_empty() => Err(io::ErrorKind::UnexpectedEof.into()),
                result => result,
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::io::{ErrorKind, read_to_string};

    use super::{native, portable};

    #[test]
    fn each_library_reads_what_the_other_writes() {
        for count in [0, 1, 70_000] {
            let text: String = (0..count).map(|number| format!("{},", number % 997)).collect();
            let packed = portable::compress(text.as_bytes(), 3);
            let length = ::zstd::zstd_safe::get_frame_content_size(&packed).unwrap();
            assert_eq!(length, Some(text.len() as u64));
            assert_eq!(read_to_string(native::decoder(&packed).unwrap()).unwrap(), text);
            let packed = native::compress(text.as_bytes(), 3);
            assert_eq!(read_to_string(portable::decoder(&packed).unwrap()).unwrap(), text);
        }
    }

    #[test]
    fn both_tell_that_data_is_cut_off() {
        let text: String =
            (0..70_000).map(|number| format!("{},", number * 7919 % 99_991)).collect();
        let cut = &native::compress(text.as_bytes(), 3)[..999];
        let ours = read_to_string(portable::decoder(cut).unwrap());
        for read in [ours, read_to_string(native::decoder(cut).unwrap())] {
            assert_eq!(read.unwrap_err().kind(), ErrorKind::UnexpectedEof);
        }
    }
}
