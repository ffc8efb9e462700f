//! Random maps, typed as people type them: each is read by the manual's rules, or is refused.

use gridwise_formats::{Format, Map, MapFile};
use gridwise_grid::{Cell, Rng};

/// What maps are drawn with. A character that is repeated is more common.
const ALPHABETS: [&str; 10] = [
    "# ",
    "##   SE",
    "..#",
    "...## ",
    "....##123",
    "###    12AB",
    "###   .$@*+",
    "xxxx....cwlG+{}",
    "..##  １２é█",
    "###   0123ABC",
];

fn drawing(rng: &mut Rng) -> Vec<String> {
    let alphabet: Vec<char> = rng.choose(&ALPHABETS).unwrap().chars().collect();
    let (width, height) = (3 + rng.index(8), 2 + rng.index(7));
    let mut row = |_| (0..width).map(|_| *rng.choose(&alphabet).unwrap()).collect();
    (0..height).map(&mut row).collect()
}

/// The manual's rules for spaces and short rows.
fn cells(rows: &[String]) -> Vec<String> {
    let are_spaces_floor =
        !rows.concat().contains('.') || rows.iter().any(|row| row.trim().contains(' '));
    let mut rows: Vec<&str> = rows.iter().map(String::as_str).collect();
    if !are_spaces_floor {
        let first = rows.iter().position(|row| !row.trim().is_empty()).unwrap();
        let last = rows.iter().rposition(|row| !row.trim().is_empty()).unwrap();
        rows = rows[first..=last].iter().map(|row| row.trim_end()).collect();
    }
    let width = rows.iter().map(|row| row.chars().count()).max().unwrap();
    let filler = if are_spaces_floor { " " } else { "#" };
    rows.iter().map(|row| format!("{row:width$}").replace(' ', filler)).collect()
}

/// Whether the rules themselves give the rows another meaning: as a table, or under a size line.
fn is_no_drawing(rows: &[String]) -> bool {
    let words = rows.iter().map(|row| row.split_whitespace().collect::<Vec<_>>());
    let words: Vec<_> = words.filter(|words| !words.is_empty()).collect();
    let is_single = |word: &&str| word.chars().count() == 1;
    let stand_apart =
        words.iter().all(|row| row.len() == words[0].len() && row.iter().all(is_single));
    let are_numbers = words.iter().flatten().all(|word| {
        word.parse::<f64>().is_ok() || word.len() == 1 && word.contains(char::is_alphabetic)
    });
    stand_apart || are_numbers || rows[0].trim_end() == (rows.len() - 1).to_string()
}

/// A file, and the rows that it means.
fn typed(rng: &mut Rng) -> Option<(String, Vec<String>)> {
    let mut rows = drawing(rng);
    if rng.chance(0.3) {
        rows = rows.iter().map(|row| row.trim_end().to_owned()).collect();
    }
    if rows.iter().any(String::is_empty) || is_no_drawing(&rows) {
        return None;
    }
    let (meant, is_solid) = (cells(&rows), !rows.concat().contains(' '));
    let (width, height) = (meant[0].chars().count(), meant.len());
    let spaced = |row: &String| row.chars().map(String::from).collect::<Vec<_>>().join(" ");
    let text = match rng.index(8) {
        0 => format!("The second cellar\n{}", rows.join("\n")),
        1 => format!("; 12\n\n{}\nAuthor: Nobody", rows.join("\n")),
        2 if rows == meant => format!("{height} {width}\n{}", rows.join("\n")),
        3 if rows == meant => {
            let ruler: String = (0..width).map(|x| x.to_string()).collect();
            (0..)
                .zip(&rows)
                .fold(format!("  {ruler}"), |text, (y, row)| format!("{text}\n{y} {row}"))
        }
        4 if rows == meant && is_solid => rows.iter().map(spaced).collect::<Vec<_>>().join("\n"),
        _ => rows.join("\n"),
    };
    Some((text + "\n", meant))
}

#[test]
fn no_random_map_is_misread_and_few_are_refused() {
    let (mut read, mut refused, mut misread) = (0, 0, Vec::new());
    for seed in 0..12_000 {
        let Some((text, meant)) = typed(&mut Rng::new(seed)) else { continue };
        let Ok(map) = Map::decode(text.as_bytes(), Format::Text) else {
            refused += 1;
            continue;
        };
        let values =
            (0..map.cells().len()).map(|index| map.entry(Cell::new(index)).value.to_string());
        let values: Vec<_> = values.collect();
        let rows: Vec<_> =
            values.chunks(map.size().layer().width() as usize).map(<[_]>::concat).collect();
        if rows == meant {
            read += 1;
        } else {
            misread.push(format!("{text:?} as {rows:?}"));
        }
    }
    assert!(misread.is_empty(), "{} misread:\n{}", misread.len(), misread.join("\n"));
    assert!(read > 10_000 && refused < read / 50, "{read} read, {refused} refused");
}
