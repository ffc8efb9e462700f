//! Scenarios and lists of edges.
#![no_main]

use gridwise_formats::path::{EdgeList, EdgeOptions, Scenario};

libfuzzer_sys::fuzz_target!(|text: &str| {
    _ = Scenario::parse(text);
    _ = EdgeList::parse(text, &EdgeOptions::default()).and_then(|list| list.path_map());
});
