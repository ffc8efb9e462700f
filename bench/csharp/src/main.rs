//! The Rust side of `Program.cs`: prints the least nanoseconds for a route of so many steps along a
//! row of an open 64x64 map, with its points written to a buffer.

use std::hint::black_box;
use std::time::Instant;

use gridwise_grid::{Size, Square};
use gridwise_path::{PathMap, Query, Searcher};

const QUERIES: i32 = 2000;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let steps: i32 = std::env::args().nth(1).ok_or("give the number of steps")?.parse()?;
    // As in a game, and in the library, the map's size is not known to the compiler.
    let size = black_box(Size::new(64, 64)?);
    let map = PathMap::from_array(Square::eight(size), &[1f32; 64 * 64])?;
    let (mut searcher, mut points, mut least) = (Searcher::new(), Vec::new(), f64::MAX);
    for _ in 0..100 {
        let start = Instant::now();
        for index in 0..QUERIES {
            let route = searcher.find(&map, &Query::new((0, index % 64), (steps, index % 64)))?;
            points.clear();
            points.extend(route.cells().iter().map(|&cell| size.point(cell)));
            black_box(&points);
        }
        least = least.min(start.elapsed().as_secs_f64() * 1e9 / f64::from(QUERIES));
    }
    println!("{least}");
    Ok(())
}
