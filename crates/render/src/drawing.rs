//! Shapes and text as SVG, and the same as pixels.

use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};
use gridwise_formats::xml::escaped;
use gridwise_formats::{Error, Image, Result, Rgba, files, image};
use gridwise_grid::{Grid, Point};
use resvg::{tiny_skia, usvg};

use crate::palette::{FAINT_INK, INK, PAPER};

/// A place in pixels, from the top left.
pub(crate) type Xy = (f64, f64);

/// A picture on white paper. Later shapes cover earlier ones, and all shapes cover all images.
#[derive(Clone, Debug)]
pub struct Drawing {
    width: f64,
    height: f64,
    images: Vec<(Rect, Image)>,
    shapes: String,
}

/// A rectangle in pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rect {
    /// Its left edge.
    pub x: f64,
    /// Its top edge.
    pub y: f64,
    /// Its width.
    pub width: f64,
    /// Its height.
    pub height: f64,
}

impl Rect {
    /// The rectangle with its top left corner at `x`, `y`.
    pub const fn new(x: f64, y: f64, width: f64, height: f64) -> Self {
        Self { x, y, width, height }
    }

    /// The place that lies these shares of the way across and down.
    pub const fn at(self, across: f64, down: f64) -> (f64, f64) {
        (self.x + across * self.width, self.y + down * self.height)
    }

    fn attributes(self) -> String {
        let [x, y, width, height] = [self.x, self.y, self.width, self.height].map(short);
        format!(r#"x="{x}" y="{y}" width="{width}" height="{height}""#)
    }
}

/// How a shape is filled and outlined.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Paint {
    fill: Option<Rgba>,
    stroke: Option<(Rgba, f64)>,
}

impl Paint {
    /// Filled with `color`.
    pub const fn fill(color: Rgba) -> Self {
        Self { fill: Some(color), stroke: None }
    }

    /// Not filled, and outlined `width` pixels wide.
    pub const fn stroke(color: Rgba, width: f64) -> Self {
        Self { fill: None, stroke: Some((color, width)) }
    }

    /// The same fill, outlined.
    pub const fn outlined(self, color: Rgba, width: f64) -> Self {
        Self { stroke: Some((color, width)), ..self }
    }

    fn attributes(self) -> String {
        let color = |name: &str, color: Rgba| match color.alpha() {
            0xff => format!(r#"{name}="{color}""#),
            alpha => {
                let (color, opacity) = (color.with_alpha(0xff), short(f64::from(alpha) / 255.0));
                format!(r#"{name}="{color}" {name}-opacity="{opacity}""#)
            }
        };
        let fill = self.fill.map_or_else(|| r#"fill="none""#.into(), |fill| color("fill", fill));
        match self.stroke {
            Some((ink, width)) => {
                format!(r#"{fill} {} stroke-width="{}""#, color("stroke", ink), short(width))
            }
            None => fill,
        }
    }
}

/// Which point of a line of text is placed. Its height is always centred.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Anchor {
    /// Its left end.
    Start,
    /// Its middle.
    Middle,
    /// Its right end.
    End,
}

/// How text looks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Font {
    /// The size in pixels.
    pub size: f64,
    /// The colour.
    pub color: Rgba,
    /// Whether it is bold.
    pub bold: bool,
    /// The point that is placed.
    pub anchor: Anchor,
}

impl Font {
    /// A picture's title.
    pub const TITLE: Self = Self { size: 18.0, color: INK, bold: true, anchor: Anchor::Start };
    /// Captions, axes and keys.
    pub const LABEL: Self =
        Self { size: 13.0, color: FAINT_INK, bold: false, anchor: Anchor::Start };

    /// The same font, placed by another point.
    pub const fn anchored(self, anchor: Anchor) -> Self {
        Self { anchor, ..self }
    }

    /// A generous estimate of the width of `text`, in pixels.
    pub fn width(self, text: &str) -> f64 {
        text.chars().count() as f64 * self.size * if self.bold { 0.66 } else { 0.6 }
    }
}

impl Drawing {
    /// Blank paper of this size in pixels.
    pub fn new(width: f64, height: f64) -> Self {
        Self {
            width: width.ceil(),
            height: height.ceil(),
            images: Vec::new(),
            shapes: String::new(),
        }
    }

    /// Draws a rectangle.
    pub fn rect(&mut self, rect: Rect, paint: Paint) {
        self.shapes += &format!("<rect {} {}/>\n", rect.attributes(), paint.attributes());
    }

    /// Draws a circle.
    pub fn circle(&mut self, (x, y): Xy, radius: f64, paint: Paint) {
        let ([x, y, radius], paint) = ([x, y, radius].map(short), paint.attributes());
        self.shapes += &format!("<circle cx=\"{x}\" cy=\"{y}\" r=\"{radius}\" {paint}/>\n");
    }

    /// Draws a line through `points`.
    pub fn line(&mut self, points: impl IntoIterator<Item = Xy>, paint: Paint) {
        self.shapes += &format!("<polyline points=\"{}\" {}/>\n", list(points), paint.attributes());
    }

    /// Draws closed shapes, each given by its corners.
    pub fn polygons(
        &mut self,
        shapes: impl IntoIterator<Item = impl IntoIterator<Item = Xy>>,
        paint: Paint,
    ) {
        let path: String =
            shapes.into_iter().map(|corners| format!("M{}Z", list(corners))).collect();
        self.shapes += &format!("<path d=\"{path}\" {}/>\n", paint.attributes());
    }

    /// Writes a line of text.
    pub fn text(&mut self, (x, y): Xy, text: &str, font: Font) {
        let [x, y, size] = [x, y + 0.36 * font.size, font.size].map(short);
        let weight = if font.bold { r#" font-weight="bold""# } else { "" };
        let anchor = match font.anchor {
            Anchor::Start => "",
            Anchor::Middle => r#" text-anchor="middle""#,
            Anchor::End => r#" text-anchor="end""#,
        };
        let (paint, text) = (Paint::fill(font.color).attributes(), escaped(text));
        self.shapes += &format!(
            "<text x=\"{x}\" y=\"{y}\" font-size=\"{size}\" {paint}{weight}{anchor}>{text}</text>\n"
        );
    }

    /// Stretches an image over `rect`, keeping its pixels sharp.
    pub fn image(&mut self, rect: Rect, image: Image) {
        self.images.push((rect, image));
    }

    /// The drawing as the bytes of a `.svg` or a `.png` file, as the name `path` says.
    pub fn encode_for(&self, path: &Path) -> Result<Vec<u8>> {
        Self::check_name(path)?;
        match files::extension(path).as_str() {
            "svg" => Ok(self.svg().into_bytes()),
            _ => Ok(image::encode(&self.pixels().map_err(|error| error.in_file(path))?)),
        }
    }

    /// Refuses a name that [`encode_for`](Self::encode_for) would, so that a command can fail before it works.
    pub fn check_name(path: &Path) -> Result<()> {
        match files::extension(path).as_str() {
            "svg" | "png" => Ok(()),
            _ => Err(Error::new("a picture's name must end in .svg or .png").in_file(path)),
        }
    }

    /// The drawing as an SVG document.
    pub fn svg(&self) -> String {
        let mut below = format!("<rect width=\"100%\" height=\"100%\" fill=\"{PAPER}\"/>\n");
        for (rect, picture) in &self.images {
            let (place, data) = (rect.attributes(), BASE64_STANDARD.encode(image::encode(picture)));
            below += &format!(
                "<image {place} preserveAspectRatio=\"none\" style=\"image-rendering:pixelated\" \
                 href=\"data:image/png;base64,{data}\"/>\n"
            );
        }
        self.document(&below)
    }

    /// The drawing as pixels.
    pub fn pixels(&self) -> Result<Image> {
        let size = image::size(self.width as usize, self.height as usize)?;
        let mut canvas = Grid::filled(size, PAPER);
        for (rect, picture) in &self.images {
            stretch(&mut canvas, picture, *rect);
        }
        // The paper is opaque, so it makes no difference that the renderer premultiplies alpha.
        let mut bytes: Vec<u8> = canvas.values().iter().flat_map(|pixel| pixel.0).collect();
        let mut pixmap = tiny_skia::PixmapMut::from_bytes(&mut bytes, size.width(), size.height())
            .ok_or_else(|| Error::new(format!("a picture of {size} is too large")))?;
        let fonts = usvg::Resolvers { font: &BuiltInFonts, ..Default::default() };
        let tree = usvg::Tree::from_str(&self.document(""), &Default::default(), &fonts)
            .map_err(Error::new)?;
        resvg::render(&tree, tiny_skia::Transform::identity(), &mut pixmap);
        Ok(Grid::from_vec(size, bytes.as_chunks().0.iter().copied().map(Rgba).collect())?)
    }

    fn document(&self, below: &str) -> String {
        let Self { width, height, shapes, .. } = self;
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
             viewBox=\"0 0 {width} {height}\" font-family=\"DejaVu Sans, Verdana, sans-serif\" \
             stroke-linecap=\"round\" stroke-linejoin=\"round\">\n{below}{shapes}</svg>\n"
        )
    }
}

/// The fonts are built in, so that a PNG is the same on a machine that has none.
struct BuiltInFonts;

impl usvg::FontResolver for BuiltInFonts {
    fn select_font(&self, font: &usvg::Font) -> Option<usvg::FontKey> {
        Some(usvg::FontKey(font.weight().into()))
    }

    fn select_fallback(
        &self,
        _: char,
        _: &usvg::Font,
        _: &[usvg::FontKey],
    ) -> Option<usvg::FontKey> {
        None
    }

    fn load(&self, usvg::FontKey(weight): usvg::FontKey) -> Option<usvg::FontData> {
        let face = if weight >= 600 { dejavu::sans::bold() } else { dejavu::sans::regular() };
        Some(usvg::FontData::new(face, 0))
    }
}

/// Paints `picture` over `rect`, each pixel taking the nearest one.
fn stretch(canvas: &mut Image, picture: &Image, rect: Rect) {
    let sources = |start: f64, length: f64, count: u32| {
        let source = move |at: i32| (f64::from(at) + 0.5 - start) / length * f64::from(count);
        (start.round() as i32..(start + length).round() as i32)
            .map(move |at| (at, source(at) as i32))
    };
    for (y, row) in sources(rect.y, rect.height, picture.size().height()) {
        for (x, column) in sources(rect.x, rect.width, picture.size().width()) {
            let pixel = picture.get(Point::new(column, row));
            if let (Some(pixel), Some(below)) = (pixel, canvas.get_mut(Point::new(x, y))) {
                *below = pixel.over(*below);
            }
        }
    }
}

/// A hundredth of a pixel is fine enough, and keeps files small.
fn short(number: f64) -> f64 {
    (number * 100.0).round() / 100.0
}

fn list(points: impl IntoIterator<Item = Xy>) -> String {
    let points = points.into_iter().map(|(x, y)| format!("{},{}", short(x), short(y)));
    points.collect::<Vec<_>>().join(" ")
}
