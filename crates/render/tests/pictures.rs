//! Figures, charts and animations, read back as their viewers would.

use std::time::Duration;

use gridwise_formats::{Format, Image, Map, MapFile, Rgba, xml};
use gridwise_grid::{Grid, Point, Size};
use gridwise_render::palette::{ACCENT, FLOOR, INK, START, WALL};
use gridwise_render::{Animation, Chart, Figure, Mark, Terminal};

fn figure(text: &str) -> Figure {
    Figure::of_map(&Map::decode(text.as_bytes(), Format::Text).unwrap(), None)
}

fn texts(svg: &str) -> Vec<String> {
    let document = xml::parse(svg, "svg").unwrap();
    xml::children(document.root_element(), "text").map(|node| node.text().unwrap().into()).collect()
}

#[test]
fn a_png_has_each_cell_in_its_place_and_its_title_in_ink() {
    // The large grid is drawn as an image, and the small one as shapes.
    for side in [2, 100] {
        let half = |left: &str, right: &str| {
            (left.repeat(side / 2) + &right.repeat(side / 2) + "\n").repeat(side / 2)
        };
        let pixels =
            figure(&(half("#", ".") + &half(".", "."))).title("Title").drawing().pixels().unwrap();
        let [wall, floor, title] =
            [WALL, FLOOR, INK].map(|color| pixels.bounds(|&pixel| pixel == color).unwrap());
        let top = |(corner, _): (Point, Size)| corner.y;
        assert!(top(title) < top(floor) && top(wall).abs_diff(top(floor)) <= 1);
        let quarter = |share: f64| {
            let (corner, size) = floor;
            pixels[corner
                + Point::new((f64::from(size.width()) * share) as i32, size.height() as i32 / 4)]
        };
        assert_eq!([quarter(0.25), quarter(0.75)], [WALL, FLOOR]);
    }
}

#[test]
fn users_text_stays_text_in_svg() {
    let hostile = "<script>&\"</text>";
    let drawing = figure("..").title(hostile).key(Mark::disc(START, '<'), hostile).drawing();
    assert_eq!(texts(&drawing.svg()).iter().filter(|text| *text == hostile).count(), 2);
    assert!(drawing.pixels().is_ok());
}

#[test]
fn a_wide_grid_shrinks_to_the_terminal_and_keeps_its_route() {
    let route = [Point::new(0, 0), Point::new(299, 39)];
    let figure = figure(&(".".repeat(300) + "\n").repeat(40))
        .line(route, ACCENT)
        .mark(route[0], Mark::disc(START, 'S'));
    let text = figure.text(Terminal { color: false, width: 60 });
    assert!(text.lines().all(|line| line.chars().count() <= 60), "{text}");
    assert!(text.contains("S*") && text.ends_with("*\n"), "{text}");
    assert!(figure.text(Terminal { color: true, width: 60 }).contains('▀'));
}

#[test]
fn hexagons_and_layers_are_laid_out_in_text() {
    assert_eq!(figure("# layout hex\n.#\n#.\n").no_axes().text(Terminal::PLAIN), ". #\n # .\n");
    let layers = figure("# layer 0\n.#\n# layer 1\n#.\n").no_axes();
    assert_eq!(layers.text(Terminal::PLAIN), "layer 0\n.#\nlayer 1\n#.\n");
}

#[test]
fn a_chart_has_round_ticks_that_span_its_lines() {
    let chart =
        Chart::new("T", "x", "y").series("s", ACCENT, [(0.0, 12.0), (0.33, 47.0), (1.0, f64::NAN)]);
    let texts = texts(&chart.drawing().svg());
    assert!(
        ["0", "50", "0.00", "0.35"].iter().all(|tick| texts.contains(&(*tick).into())),
        "{texts:?}"
    );
    assert!(Chart::new("empty", "x", "y").drawing().pixels().is_ok());
}

#[test]
fn a_gif_plays_back_its_frames() {
    let size = Size::new(9, 7).unwrap();
    let frame =
        |lit: i32| Grid::from_fn(size, |at| if at.x == lit && at.y > 2 { ACCENT } else { FLOOR });
    let frames = [1, 5, 5, 8].map(frame);
    let mut animation = Animation::new(size).unwrap();
    frames.iter().for_each(|frame| animation.push(frame, Duration::from_millis(50)).unwrap());

    let (bytes, mut options) = (animation.finish().unwrap(), gif::DecodeOptions::new());
    options.set_color_output(gif::ColorOutput::RGBA);
    let (mut decoder, mut screen) =
        (options.read_info(&bytes[..]).unwrap(), Image::filled(size, Rgba::CLEAR));
    for expected in frames {
        let patch = decoder.read_next_frame().unwrap().unwrap();
        let pixels = patch.buffer.as_chunks().0.iter().copied().map(Rgba).collect();
        let picture =
            Grid::from_vec(Size::new(patch.width.into(), patch.height.into()).unwrap(), pixels)
                .unwrap();
        gridwise_formats::image::paint(
            &mut screen,
            &picture,
            Point::new(patch.left.into(), patch.top.into()),
        );
        assert_eq!((&screen, patch.delay), (&expected, 5));
    }
}
