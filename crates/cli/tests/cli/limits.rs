//! Whatever passes a limit of `docs/limits.md` is refused in words, within 2 GB of memory.
#![cfg(target_os = "linux")]

use std::fs::File;

use gridwise_formats::{Image, Rgba, image, npy};
use gridwise_grid::Size;

use crate::sandbox::Sandbox;

const CAP: &str = "ulimit -v 2000000";

#[track_caller]
fn refused(command: &str, name: &str, content: impl AsRef<[u8]>, words: &str) {
    let sandbox = Sandbox::new().with(name, content);
    sandbox.run_after(CAP, &format!("{command} {name}")).refused(&[name, words]);
}

/// A zstd frame of `count` blocks, each of which unpacks to 128 KiB of `byte`.
fn zstd_of(byte: u8, count: usize) -> Vec<u8> {
    let block = |is_last: bool| [2 | u8::from(is_last), 0, 0x10, byte];
    let blocks = (1..=count).flat_map(|number| block(number == count));
    [0x28, 0xb5, 0x2f, 0xfd, 0, 0x38].into_iter().chain(blocks).collect()
}

fn tmx(attributes: &str, content: &str) -> String {
    format!("<map tilewidth='1' tileheight='1' {attributes}>{content}</map>")
}

#[test]
fn a_map_with_too_many_cells() {
    const CELLS: &str = "cells are past the limit of 67108864";
    let show = |name, content: &[u8]| refused("grid show", name, content, CELLS);
    show("a.map", b"type octile\nheight 20000\nwidth 20000\nmap\n");
    show("a.npy", &npy::header::<u8>(&[1 << 30, 1 << 30]));
    let overflows = "{'descr':'|u1','fortran_order':False,'shape':(1099511627776,1099511627776)}\n";
    show(
        "a.npy",
        &[b"\x93NUMPY\x01\0", &[overflows.len() as u8, 0][..], overflows.as_bytes()].concat(),
    );
    show("a.txt", (".".repeat(9000) + &"\n.".repeat(9000)).as_bytes());
    let ragged = "1,".repeat(9000) + &"\n1,1".repeat(9000);
    refused("grid show", "a.csv", ragged.as_bytes(), "line 2: this row has 2 cells");
    // The header of a PNG of 20000x20000 pixels.
    show(
        "a.png",
        b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\x4e\x20\0\0\x4e\x20\x08\x06\0\0\0\xe3\x70\x46\x39",
    );

    let layer = |side: u32| format!("<layer width='{side}' height='{side}'><data/></layer>");
    let chunks =
        |chunks: &str| tmx("infinite='1'", &format!("<layer><data>{chunks}</data></layer>"));
    let chunk =
        |at: i32, side: u32| format!("<chunk x='{at}' y='{at}' width='{side}' height='{side}'/>");
    show("wide.tmx", tmx("width='20000' height='20000'", &layer(1)).as_bytes());
    show("deep.tmx", tmx("width='4000' height='4000'", &layer(4000).repeat(5)).as_bytes());
    show("layer.tmx", tmx("width='1' height='1'", &layer(20000)).as_bytes());
    show("apart.tmx", chunks(&(chunk(-9000, 1) + &chunk(9000, 1))).as_bytes());
    show("stacked.tmx", chunks(&chunk(0, 4000).repeat(100)).as_bytes());
}

#[test]
fn a_file_with_too_many_bytes_or_lines() {
    let sandbox = Sandbox::new();
    File::create(sandbox.path("vast.txt")).unwrap().set_len(3 << 30).unwrap();
    sandbox.run_after(CAP, "grid show vast.txt").refused(&["limit of 1073741824 bytes"]);
    refused("grid show", "a.txt", "\n".repeat(17 << 20), "lines are past the limit");
    refused("grid show", "a.csv", "1,".repeat(9 << 20), "bytes in a row are past the limit");
    for (command, name) in [
        ("battleship odds", "board.txt"),
        ("battleship odds --shots", "shots.txt"),
        ("wfc inspect", "rules.toml"),
        ("halite play idle -c", "constants.json"),
    ] {
        refused(command, name, ".".repeat(9 << 20), "bytes are past the limit of 8388608");
    }
}

#[test]
fn data_that_unpacks_to_too_much() {
    refused("halite verify", "a.hlt", zstd_of(b' ', 1 << 15), "limit of 268435456 bytes");
    refused("halite verify", "b.hlt", zstd_of(b',', 300), "listed values are past the limit");
    // A frame of 3 GiB of zeros, in Base64.
    let bomb = format!("KLUv/QA4{}", "AgAQAAIAEAACABAA".repeat(1 << 13));
    let data = format!("<data encoding='base64' compression='zstd'>{bomb}</data>");
    let map = tmx("width='2' height='2'", &format!("<layer width='2' height='2'>{data}</layer>"));
    refused("grid show", "a.tmx", map, "more tiles than its 4 cells");
    let entity = format!("<!DOCTYPE map [<!ENTITY a '{}'>]>", "a".repeat(1 << 16));
    let map = entity + &tmx("", &"&a;".repeat(1 << 16));
    refused("grid show", "b.tmx", map, "entities are not read");
}

#[test]
fn documents_that_nest_too_deep_or_hold_too_much() {
    let show = |name, content: String, words| refused("grid show", name, content, words);
    for tag in ["<a>", "<a b='/>'>", "<a><!-- </a> -->", "<a><![CDATA[</a>]]>", "<a><?b </a>?>"] {
        show("a.tmx", tmx("", &tag.repeat(100_000)), "levels of nesting");
    }
    show("a.tmj", "{\"a\":".repeat(100_000), "levels of nesting");
    refused("wfc inspect", "a.toml", format!("a = {}", "[".repeat(100_000)), "recurs");
    let header = format!("{{'descr': '<i4', 'shape': {}}}", "(".repeat(99));
    let array = [b"\x93NUMPY\x01\0", &[header.len() as u8, 0][..], header.as_bytes()].concat();
    refused("grid show", "a.npy", array, "the header is damaged");

    let attributes: String = (0..100_000).map(|number| format!("a{number}='' ")).collect();
    show("a.tmx", tmx(&attributes, ""), "attributes of an element");
    show("a.tmx", tmx("", &"<a/>".repeat(5 << 20)), "elements or objects");
    show("a.tmj", format!("[{}", "{},".repeat(5 << 20)), "elements or objects");
    show("a.tmj", format!("[{}", "0,".repeat(33 << 20)), "listed values");
}

#[test]
fn tiles_whose_art_is_too_large() {
    const ART: &str = "pixels or voxels in tiles are past the limit";
    let tile = "[[tile]]\nname = 'a'\nsize = '32x32'";
    refused("wfc inspect", "a.toml", format!("format = 1\npixels = '1024x1024'\n{tile}"), ART);
    let layer = (".".repeat(800) + "\n").repeat(800);
    let tile = format!("[[tile]]\nname = 'a'\nvoxels = '''\n{layer}'''");
    refused("wfc inspect", "a.toml", format!("format = 1\ngrid = 'cube'\n{tile}"), ART);

    let picture = image::encode(&Image::filled(Size::new(2048, 2048).unwrap(), Rgba::BLACK));
    // Tilesets share an image, unless each makes another colour of it clear.
    let tileset = |clear| {
        format!("<tileset firstgid='1'><image source='a.png' trans='{clear:06}'/></tileset>")
    };
    let tilesets: String = (0..1000).map(tileset).collect();
    let layer = "<layer width='1' height='1'><data encoding='csv'>1</data></layer>";
    let map = tmx("width='1' height='1'", &(tilesets + layer));
    let sandbox = Sandbox::new().with("a.png", picture).with("a.tmx", map);
    sandbox.run_after(CAP, "grid show a.tmx").refused(&[ART]);
}

#[test]
fn flags_that_ask_for_too_much() {
    for (line, words) in [
        ("wfc generate crypt --size 100000x100000", "too many"),
        ("wfc generate crypt --size 20000x20000", "the limit is 4096 MiB"),
        ("wfc generate crypt --size 32x32 --chunk 0,0:600,600", "past the limit"),
        ("battleship odds --size 27x27", "26"),
        ("halite play idle --size 20000x20000", "1024"),
    ] {
        Sandbox::new().run_after(CAP, line).refused(&[words]);
    }
}
