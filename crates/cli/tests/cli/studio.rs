//! `gridwise studio`. Its API and its pages are tested in the studio's own crate.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::process::Stdio;

use crate::sandbox::Sandbox;

#[test]
fn the_first_line_is_an_address_that_serves_the_page() {
    let sandbox = Sandbox::new();
    let mut command = sandbox.command("studio --port 0 --no-open");
    let mut studio = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let (mut line, mut page) = (String::new(), String::new());
    let fetched =
        BufReader::new(studio.stdout.take().unwrap()).read_line(&mut line).and_then(|_| {
            let host = line.trim().rsplit("http://").next().unwrap_or_default();
            let mut stream = TcpStream::connect(host)?;
            write!(stream, "GET / HTTP/1.1\r\nHost: {host}\r\nConnection: close\r\n\r\n")?;
            stream.read_to_string(&mut page)
        });
    studio.kill().unwrap();
    studio.wait().unwrap();
    assert!(line.contains("http://127.0.0.1:"), "{line}");
    assert!(page.contains("Gridwise studio"), "{fetched:?} {page}");
}

#[test]
fn with_json_the_first_line_is_the_url() {
    let sandbox = Sandbox::new();
    let mut command = sandbox.command("studio --port 0 --no-open --json");
    let mut studio = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let line = BufReader::new(studio.stdout.take().unwrap()).lines().next();
    studio.kill().unwrap();
    studio.wait().unwrap();
    let answer: serde_json::Value = serde_json::from_str(&line.unwrap().unwrap()).unwrap();
    assert!(answer["url"].as_str().unwrap().starts_with("http://127.0.0.1:"), "{answer}");
}

#[test]
fn a_busy_port_is_refused_with_a_way_out() {
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port();
    let run = Sandbox::new().run(&format!("studio --port {port} --no-open"));
    assert_eq!(run.code, Some(2));
    assert!(run.stderr.contains(&format!("port {port} is in use")), "{run:?}");
    assert!(run.stderr.contains("--port 0"), "{run:?}");
}
