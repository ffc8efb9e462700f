//! New maps from decorated samples: how like them they are, and how long they take.

use std::path::Path;

use gridwise_bench::{Table, at_least, at_most, figure};
use gridwise_formats::{Disk, MapFile};
use gridwise_grid::{Budget, Size};
use gridwise_level::{Request, Source};
use gridwise_testkit::{data_root, python};
use serde_json::Value as Json;

use crate::{Result, timed};

/// The first five have a target.
const SAMPLES: [(&str, &str); 8] = [
    ("island", "samples/island/island.tmx"),
    ("outside", "tiled/tiled-examples/orthogonal-outside.tmx"),
    ("desert", "tiled/tiled-examples/desert.tmx"),
    ("hexagonal", "tiled/tiled-examples/hexagonal-mini.tmx"),
    ("isometric", "samples/isometric/isometric_grass_and_water.tmx"),
    ("cave", "samples/cave/tmw-011-3.tmx"),
    ("sea", "samples/sea/tux-spyder_routec.tmx"),
    ("town", "samples/town/phaser-town.tmx"),
];
const SEEDS: std::ops::Range<u64> = 7000..7006;
/// The judge's measures, each with its least and its most.
const LIMITS: [(&str, f64, f64); 8] = [
    ("shares", 0.0, 0.1),
    ("density", 0.75, 1.33),
    ("scale", 0.0, 0.1),
    ("edges", 0.7, 1.35),
    ("straight", 0.5, 1.5),
    ("copied", 0.0, 0.6),
    ("seams", 0.0, 0.015),
    ("broken", 0.0, 0.01),
];

pub(crate) fn run() -> Result<()> {
    growth()?;
    let heading = ["sample", "alike", "learning, ms", "mean, ms", "worst, ms"];
    let table = Table::new("From a decorated sample, on 6 seeds", &heading);
    let (folder, mut fewest, mut slowest) = (tempfile::tempdir()?, f64::MAX, 0.0_f64);
    for (index, (name, path)) in SAMPLES.into_iter().enumerate() {
        let path = data_root().join(path);
        let (source, learning) = timed(|| Source::load(&Disk, &path));
        let (source, mut times, mut outputs) = (source?, Vec::new(), Vec::new());
        for seed in SEEDS {
            let (level, seconds) = timed(|| source.generate(&Request::default(), seed));
            outputs.push(folder.path().join(format!("{name}-{seed}.tmx")));
            level?.save(&outputs[times.len()])?;
            times.push(seconds);
        }
        let (alike, worst) = (alike(&path, &outputs)?, times.iter().copied().fold(0.0, f64::max));
        if index < 5 {
            (fewest, slowest) = (fewest.min(alike as f64), slowest.max(learning + worst));
        }
        let mean = times.iter().sum::<f64>() / times.len() as f64;
        let [learning, mean, worst] = [learning, mean, worst].map(|seconds| figure(1e3 * seconds));
        table.row(&[name.to_owned(), alike.to_string(), learning, mean, worst]);
    }
    at_least("\nalike, of 6", fewest, 5.0);
    at_most("seconds to learn and make one", slowest, 0.5);
    Ok(())
}

/// How many of the outputs the judge passes.
fn alike(sample: &Path, outputs: &[impl AsRef<std::ffi::OsStr>]) -> Result<usize> {
    let mut judge = python().ok_or("the judge needs a Python with NumPy and Pillow")?;
    let printed =
        judge.arg(data_root().join("samples/likeness.py")).arg(sample).args(outputs).output()?;
    let verdicts: serde_json::Map<String, Json> = serde_json::from_slice(&printed.stdout)?;
    let passes = |measures: &&Json| {
        LIMITS.iter().all(|&(name, least, most)| {
            measures[name].as_f64().is_none_or(|it| (least..=most).contains(&it))
        })
    };
    Ok(verdicts.values().filter(passes).count())
}

fn growth() -> Result<()> {
    let island = Source::load(&Disk, data_root().join(SAMPLES[0].1))?;
    let wang = Source::load(&Disk, data_root().join("tiled/tiled-examples/desert.tsx"))?;
    let sketch = wang.generate(&Request::of_size(Size::new(64, 64)?), 0)?;
    let table = Table::new("Growth", &["source", "side", "ms", "ns a cell"]);
    let mut guided = 0.0;
    for (name, source, guide) in [
        ("island", &island, None),
        ("Wang set", &wang, None),
        ("Wang set, guided", &wang, Some(&sketch)),
    ] {
        for side in [128, 256] {
            let mut request = Request::of_size(Size::new(side, side)?);
            request.guide = guide.cloned();
            let (made, seconds) = timed(|| source.job(&request)?.run(0, Budget::new(), |_, _| ()));
            made?.0.solved()?;
            let each = 1e9 * seconds / f64::from(side * side);
            table.row(&[name.to_owned(), side.to_string(), figure(1e3 * seconds), figure(each)]);
            guided = if side == 256 { seconds } else { guided };
        }
    }
    at_most("\nseconds for a guided 256x256 Wang map", guided, 0.1);
    Ok(())
}
