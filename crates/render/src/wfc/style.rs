//! The kinds of ground and the objects that a style found.

use gridwise_formats::{Image, Result};
use gridwise_level::{Source, Style};

use crate::palette::{INK, RULE};
use crate::{Drawing, Font, Paint, Rect};

const MARGIN: f64 = 20.0;
const WIDTH: f64 = 960.0;
/// The height of a heading, and of the two lines under a picture.
const HEADING: f64 = 44.0;
const CAPTION: f64 = 46.0;
/// Pictures are enlarged until a cell is about this wide.
const CELL: f64 = 32.0;
const NARROWEST: f64 = 76.0;
const MOST_DESIGNS: usize = 200;

struct Card {
    picture: Option<Image>,
    name: String,
    detail: String,
}

/// A picture of each kind of ground, with its share, and of each object, with its count.
pub fn style_sheet(title: &str, source: &Source, style: &Style) -> Result<Drawing> {
    let legend = source.template().legend();
    let grounds = style.grounds().into_iter().map(|ground| Card {
        picture: legend[ground.tile as usize].picture.as_deref().cloned(),
        detail: format!(
            "{:.1}%{}",
            100.0 * ground.share,
            if ground.is_wall { ", wall" } else { "" }
        ),
        name: ground.name,
    });
    let mut designs = Vec::new();
    for design in style.designs()?.into_iter().take(MOST_DESIGNS) {
        let detail = format!("{} on {}", design.count, design.ground);
        designs.push(Card { picture: design.map.picture()?, name: design.name, detail });
    }
    let scale =
        source.template().tile_size().map_or(1.0, |tile| (CELL / f64::from(tile.width())).min(4.0));

    // The height is known only once all is laid out.
    let (mut headings, mut places, mut top) = (Vec::new(), Vec::new(), 36.0);
    for (heading, cards) in [("Ground", grounds.collect()), ("Objects", designs)] {
        headings.extend((!cards.is_empty()).then_some((heading, top + 28.0)));
        let (mut left, mut tallest) = (MARGIN, 0.0_f64);
        top += HEADING;
        for card in cards {
            let size = card.picture.as_ref().map(Image::size);
            let [width, height] = size.map_or([CELL; 2], |size| {
                [size.width(), size.height()].map(|it| f64::from(it) * scale)
            });
            let room = width
                .max(NARROWEST)
                .max(Font::LABEL.width(&card.name))
                .max(Font::LABEL.width(&card.detail));
            if left > MARGIN && left + room > WIDTH - MARGIN {
                (left, top, tallest) = (MARGIN, top + tallest + CAPTION, 0.0);
            }
            places.push((card, Rect::new(left, top, width, height)));
            (left, tallest) = (left + room + MARGIN, tallest.max(height));
        }
        top += tallest + CAPTION;
    }

    let mut drawing = Drawing::new(WIDTH, top);
    let name_font = Font { color: INK, ..Font::LABEL };
    drawing.text((MARGIN, 26.0), title, Font::TITLE);
    headings.into_iter().for_each(|(heading, y)| {
        drawing.text((MARGIN, y), heading, Font { bold: true, ..name_font })
    });
    for (card, place) in places {
        card.picture.into_iter().for_each(|picture| drawing.image(place, picture));
        drawing.rect(place, Paint::stroke(RULE, 1.0));
        let (x, y) = place.at(0.0, 1.0);
        drawing.text((x, y + 12.0), &card.name, name_font);
        drawing.text((x, y + 28.0), &card.detail, Font::LABEL);
    }
    Ok(drawing)
}
