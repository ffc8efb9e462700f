//! Benchmarks of sketching, inspecting and furnishing, on one thread.
//!
//! ```text
//! npm ci --prefix bench/levels                      installs the peer
//! cargo run --release -p bench-levels               everything
//! cargo run --release -p bench-levels -- peer       sketches beside rot.js, in Node.js
//! cargo run --release -p bench-levels -- growth     the time for a cell, up to 2048x2048
//! ```

use std::error::Error;
use std::process::Command;
use std::time::Duration;

use gridwise_bench::{Table, at_least, at_most, figure, median_seconds};
use gridwise_grid::Size;
use gridwise_map::TerrainRules;
use gridwise_structure::{Furnishing, Inspection, Kind, Scatter, Sketch};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const KINDS: [Kind; 4] = [Kind::Rooms, Kind::Caves, Kind::Maze, Kind::Islands];
const SPEND: Duration = Duration::from_millis(200);

fn main() -> Result<()> {
    match std::env::args().nth(1).as_deref() {
        None => peer().and_then(|()| growth()),
        Some("peer") => peer(),
        Some("growth") => growth(),
        Some(_) => Err("usage: bench-levels [peer | growth]".into()),
    }
}

/// The median seconds of a default sketch, with another seed each time.
fn sketch_seconds(kind: Kind, size: Size) -> f64 {
    let mut seed = 0;
    median_seconds(SPEND, || {
        seed += 1;
        Sketch::new(kind, size).draw(seed).expect("a default sketch can be drawn")
    })
}

fn peer() -> Result<()> {
    let heading = ["Sketch", "Gridwise", "rot.js", "Generator", "Ratio"];
    let (table, mut least) = (Table::new("Microseconds for a sketch", &heading), f64::MAX);
    for kind in KINDS {
        for size in [Size::new(80, 25)?, Size::new(200, 200)?] {
            let peer = Command::new("node")
                .arg(concat!(env!("CARGO_MANIFEST_DIR"), "/peer.js"))
                .args([kind.to_string(), size.width().to_string(), size.height().to_string()])
                .output()?;
            if !peer.status.success() {
                return Err(String::from_utf8_lossy(&peer.stderr).into());
            }
            let ours = sketch_seconds(kind, size);
            for line in String::from_utf8(peer.stdout)?.lines() {
                let (name, theirs) = line.split_once(' ').ok_or("the peer printed no time")?;
                let theirs: f64 = theirs.parse()?;
                least = least.min(theirs / ours);
                let [ours, theirs, ratio] = [1e6 * ours, 1e6 * theirs, theirs / ours].map(figure);
                table.row(&[format!("{kind}, {size}"), ours, theirs, name.into(), ratio]);
            }
        }
    }
    at_least("Least ratio", least, 5.0);
    Ok(())
}

fn growth() -> Result<()> {
    let heading = ["Nanoseconds for a cell", "256x256", "512x512", "1024x1024", "2048x2048"];
    let (table, mut most) = (Table::new("Growth", &heading), 0.0_f64);
    for kind in KINDS {
        let mut rows = [(); 3].map(|()| Vec::new());
        for side in [256, 512, 1024, 2048] {
            let size = Size::new(side, side)?;
            let map = Sketch::new(kind, size).draw(1)?;
            let terrain = TerrainRules::new().apply(&map)?;
            let mut furnishing = Furnishing::default();
            furnishing.locks = if matches!(kind, Kind::Rooms | Kind::Maze) { 2 } else { 0 };
            furnishing.scatter.push(Scatter::new("coin", size.area() / 1000));
            let seconds = [
                sketch_seconds(kind, size),
                median_seconds(SPEND, || Inspection::default().run(&map, &terrain).unwrap()),
                median_seconds(SPEND, || furnishing.place(&map, &terrain, 1).unwrap()),
            ];
            for (row, seconds) in rows.iter_mut().zip(seconds) {
                row.push(1e9 * seconds / size.area() as f64);
            }
        }
        for (verb, row) in ["sketch", "inspect", "furnish"].into_iter().zip(rows) {
            most = most.max(row[3] / row[1]);
            let cells = [format!("{verb} {kind}")].into_iter().chain(row.into_iter().map(figure));
            table.row(&cells.collect::<Vec<_>>());
        }
    }
    at_most("Time for a cell at 2048x2048, over that at 512x512", most, 2.0);
    Ok(())
}
