//! Picture files. PNG is written; BMP, GIF and PGM with its kin are read too.

use std::collections::HashMap;
use std::io::Cursor;

use ::image::codecs::gif::GifDecoder;
use ::image::{AnimationDecoder, DynamicImage, ImageDecoder, ImageFormat, ImageReader, Limits};
use gridwise_grid::{Grid, Size};
pub use gridwise_map::image::*;
use png::{BitDepth, ColorType, Transformations};

use crate::{Error, Result, Rgba, limits};

/// Decodes a PNG of any colour type and depth. Of 16 bits a channel, the high 8 are kept.
pub fn decode(bytes: &[u8]) -> Result<Image> {
    png_samples(bytes)?.image()
}

/// Like [`decode`], for a BMP, a GIF, a PBM, a PGM or a PPM too.
pub(crate) fn decode_any(bytes: &[u8]) -> Result<Image> {
    samples(bytes)?.image()
}

/// Like [`decode_any`], for a picture whose colours are values, so that no two may become one.
pub(crate) fn decode_exactly(bytes: &[u8]) -> Result<Image> {
    let samples = samples(bytes)?;
    let image = samples.image()?;
    let (mut seen, mut last) = (HashMap::new(), None);
    let pixels = samples.pixels().zip(image.iter()).take_while(|_| samples.is_deep);
    for (pixel, (at, &color)) in pixels.filter(|&(pixel, _)| last.replace(pixel) != Some(pixel)) {
        let &mut (other, first) = seen.entry(color).or_insert((pixel, at));
        if other != pixel {
            let cause = format!(
                "it differs from cell {first} only in the low 8 of its 16 bits, so both would be \
                 {color}: save the picture with 8 bits a channel, or its numbers as .npy"
            );
            return Err(Error::new(cause).at(crate::Place::Cell(at.in_layer(0))));
        }
    }
    Ok(image)
}

/// A picture's pixels as grey or colour, with or without alpha.
struct Samples {
    size: Size,
    bytes: Vec<u8>,
    /// Whether a channel has two bytes, the high one first.
    is_deep: bool,
}

impl Samples {
    fn pixels(&self) -> impl Iterator<Item = &[u8]> {
        self.bytes.chunks_exact(self.bytes.len() / self.size.area())
    }

    fn image(&self) -> Result<Image> {
        let colors = self.pixels().map(|pixel| match (self.is_deep, pixel) {
            (false, &[red, green, blue, alpha])
            | (true, &[red, _, green, _, blue, _, alpha, _]) => Rgba([red, green, blue, alpha]),
            (false, &[red, green, blue]) | (true, &[red, _, green, _, blue, _]) => {
                Rgba([red, green, blue, 0xff])
            }
            (false, &[grey, alpha]) | (true, &[grey, _, alpha, _]) => {
                Rgba([grey, grey, grey, alpha])
            }
            _ => Rgba([pixel[0], pixel[0], pixel[0], 0xff]),
        });
        Ok(Grid::from_vec(self.size, colors.collect())?)
    }
}

fn samples(bytes: &[u8]) -> Result<Samples> {
    let format = match ::image::guess_format(bytes) {
        Ok(format @ (ImageFormat::Bmp | ImageFormat::Gif | ImageFormat::Pnm)) => format,
        _ => return png_samples(bytes),
    };
    let damaged = |error| Error::new(format!("the picture is damaged or cut off: {error}"));
    let decoder =
        ImageReader::with_format(Cursor::new(bytes), format).into_decoder().map_err(damaged)?;
    let (width, height) = decoder.dimensions();
    limits::CELLS.check((width as usize).saturating_mul(height as usize))?;
    let size = Size::new(width, height)?;
    if format == ImageFormat::Gif {
        let frames = GifDecoder::new(Cursor::new(bytes)).and_then(|mut decoder| {
            decoder.set_limits(Limits::default())?;
            Ok(decoder.into_frames().take(2).flatten().count())
        });
        if frames.map_err(damaged)? > 1 {
            return Err(Error::new("the GIF is an animation: save the one frame that is the map"));
        }
    }
    let picture = DynamicImage::from_decoder(decoder).map_err(damaged)?;
    let is_deep = picture.color().bytes_per_pixel() > picture.color().channel_count();
    let bytes = match is_deep {
        true => picture.into_rgba16().iter().flat_map(|channel| channel.to_be_bytes()).collect(),
        false => picture.into_bytes(),
    };
    Ok(Samples { size, bytes, is_deep })
}

fn png_samples(bytes: &[u8]) -> Result<Samples> {
    if !bytes.starts_with(b"\x89PNG") {
        return Err(Error::new("this is not a PNG: it does not start with the PNG signature"));
    }
    let damaged = |error| match error {
        png::DecodingError::IoError(_) => Error::new("the PNG ends too soon: is the file cut off?")
            .at(crate::Place::Byte(bytes.len())),
        error => Error::new(format!("the PNG is damaged: {error}")),
    };
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(Transformations::EXPAND);
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let (width, height) = decoder.read_header_info().map_err(damaged)?.size();
    limits::CELLS.check((width as usize).saturating_mul(height as usize))?;
    let (size, mut reader) = (Size::new(width, height)?, decoder.read_info().map_err(damaged)?);
    let (color_type, depth) = reader.output_color_type();
    let is_deep = depth == BitDepth::Sixteen;
    let mut bytes = vec![0; (size.area() * color_type.samples()) << usize::from(is_deep)];
    reader.next_frame(&mut bytes).map_err(damaged)?;
    Ok(Samples { size, bytes, is_deep })
}

/// Encodes a PNG, without an alpha channel if every pixel is opaque.
pub fn encode(image: &Image) -> Vec<u8> {
    let opaque = image.values().iter().all(|pixel| pixel.alpha() == 0xff);
    let color_type = if opaque { ColorType::Rgb } else { ColorType::Rgba };
    let mut samples = Vec::with_capacity(image.size().area() * color_type.samples());
    image.values().iter().for_each(|pixel| samples.extend(&pixel.0[..color_type.samples()]));

    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, image.size().width(), image.size().height());
    encoder.set_color(color_type);
    encoder.set_depth(BitDepth::Eight);
    if image.size().area() > 1 << 22 {
        encoder.set_compression(png::Compression::Fast);
    }
    let written = encoder.write_header().and_then(|mut writer| writer.write_image_data(&samples));
    written.expect("a grid is a valid picture, and writing to memory does not fail");
    bytes
}
