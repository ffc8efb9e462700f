//! Learns from a small drawing, and generates a walled level in which every floor can be reached.

use gridwise::grid::{Grid, Size, Square};
use gridwise::wfc::{Generator, Rules};

const SAMPLE: [&str; 8] = [
    "###.######",
    "#....#####",
    "#.........",
    "#....###.#",
    "##.#####.#",
    "##.###...#",
    ".........#",
    "###.##...#",
];

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let rules = Rules::learn(&Grid::from_rows(SAMPLE.map(str::chars))?).pattern(3).build()?;
    let size = Size::new(60, 20)?;
    let generator = Generator::new(&rules, &Square::four(size)).border(['#']).connect(['.']);
    let level = generator.seed(7).run()?.solution()?.to_grid(size)?;
    for row in level.rows() {
        println!("{}", String::from_iter(row));
    }
    Ok(())
}
