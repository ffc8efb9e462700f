//! What is read only from a disk: datasets, results, constants and batches of samples.
#![no_main]

use std::fs;

use gridwise_halite_io::dataset::{Dataset, Split};
use gridwise_halite_io::{load_constants, tournament};
use gridwise_formats::Disk;
use gridwise_level::BatchEntry;

const LIST: &[u8] = include_bytes!("../../crates/halite-io/tests/kept/boards/dataset.json");
const SHARD: &[u8] = include_bytes!("../../crates/halite-io/tests/kept/boards/train-00000.npz");

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let folder = tempfile::tempdir().unwrap();
    let (list, shard) = if bytes.starts_with(b"PK") { (LIST, bytes) } else { (bytes, SHARD) };
    let path = folder.path().join("dataset.json");
    fs::write(&path, list).unwrap();
    fs::write(folder.path().join("train-00000.npz"), shard).unwrap();
    if let Ok(dataset) = Dataset::open(&gridwise_formats::Disk, folder.path()) {
        dataset.shards(Split::Train).flatten().for_each(|shard| shard.for_each(|_, _| {}));
    }
    _ = tournament::load(&gridwise_formats::Disk, &path);
    _ = load_constants(&gridwise_formats::Disk, &path);
    _ = BatchEntry::load_all(&Disk, &path);
});
