//! The memory of a large set of patterns. It is alone in its process, whose peak it reads.
#![cfg(target_os = "linux")]

use gridwise_formats::Disk;
use gridwise_level::BatchEntry;

fn peak_bytes() -> usize {
    let status = std::fs::read_to_string("/proc/self/status").unwrap();
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap();
    1024 * line.trim_end_matches("kB").trim().parse::<usize>().unwrap()
}

#[test]
fn font_takes_a_few_bits_for_each_cell_and_pattern() {
    let Some(list) = gridwise_testkit::data("wfc/samples.xml") else { return };
    let font = BatchEntry::load_all(&Disk, &list).unwrap().remove(82).unwrap();
    let source = font.source(&Disk).unwrap();
    let pairs = font.size.area() * source.rules().tile_count();
    assert_eq!(pairs, 90 * 90 * 2468);

    let before = peak_bytes();
    font.job(&source).unwrap().generator().run().unwrap().solution().unwrap();
    let bits = 8.0 * (peak_bytes() - before) as f64 / pairs as f64;
    assert!(bits < 8.0, "{bits} bits for each cell and pattern");
}
