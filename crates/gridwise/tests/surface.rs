//! What this crate exports is as it was released.

use std::path::Path;
use std::process::Command;

use gridwise_testkit::{checkout, snapshot};

const MODULES: [&str; 6] = ["grid", "wfc", "path", "battleship", "halite", "structure"];

#[test]
#[ignore = "heavy: it runs rustdoc, whose JSON must be of a version that `public-api` reads"]
fn it_matches_the_snapshots() {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("surface");
    let status = Command::new(env!("CARGO"))
        .args(["doc", "--locked", "--quiet", "--no-deps", "--target-dir"])
        .arg(&folder)
        .args(MODULES.map(|module| format!("--package=gridwise-{module}")))
        .env("RUSTC_BOOTSTRAP", "1")
        .env("RUSTDOCFLAGS", "-Z unstable-options --output-format json")
        .status();
    assert!(status.unwrap().success());

    for module in MODULES {
        let json = folder.join(format!("doc/gridwise_{module}.json"));
        let api = public_api::Builder::from_rustdoc_json(json).omit_blanket_impls(true).build();
        let mut lines: Vec<_> = api.unwrap().items().filter_map(promise).collect();
        lines.sort();
        lines.dedup();
        let path = checkout().join(format!("crates/gridwise/tests/surface/{module}.txt"));
        snapshot(path, &(lines.join("\n") + "\n"));
    }
}

/// The line for an item, with the private modules left out of its paths, since those may move.
/// There is none for what follows from another line, or for the compiler's unstable traits.
fn promise(item: &public_api::PublicItem) -> Option<String> {
    let text = item.to_string();
    let words = text.split_inclusive(|c: char| !c.is_alphanumeric() && !"_:".contains(c));
    let line: String = words.map(without_modules).collect();
    let derived = ["clone", "cmp", "eq", "fmt", "hash", "partial_cmp", "source"];
    let is_derived = derived.iter().any(|name| {
        [format!("::{name}("), format!("::{name}<")].iter().any(|call| line.contains(call))
    });
    let unstable = ["Freeze for", "StructuralPartialEq for", "UnsafeUnpin for"];
    (!is_derived && !unstable.iter().any(|name| line.contains(name))).then_some(line)
}

/// `gridwise_grid::size::Size::new` as `Size::new`. A free function keeps its whole path.
fn without_modules(path: &str) -> &str {
    let mut segments = path.match_indices("::").map(|(at, _)| &path[at + 2..]);
    match path.starts_with(char::is_lowercase) {
        true => segments.find(|rest| rest.starts_with(char::is_uppercase)).unwrap_or(path),
        false => path,
    }
}
