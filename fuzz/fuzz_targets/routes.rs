//! Scenarios and lists of edges.
#![no_main]

use gridwise_formats::path::{EdgeList, Scenario};

libfuzzer_sys::fuzz_target!(|text: &str| {
    _ = Scenario::parse(text);
    _ = EdgeList::parse(text).and_then(|list| list.path_map());
});
