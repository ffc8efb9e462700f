//! A studio of a test's own, and just enough HTTP to talk to it.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::thread;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use gridwise_studio::Studio;
use serde_json::{Value as Json, json};

pub(crate) struct Client {
    pub(crate) host: String,
}

pub(crate) struct Reply {
    pub(crate) status: u16,
    pub(crate) head: String,
    pub(crate) body: String,
}

impl Client {
    pub(crate) fn new() -> Self {
        let studio = Studio::bind(0).unwrap();
        let host = studio.url().replace("http://", "");
        thread::spawn(|| studio.serve());
        Self { host }
    }

    /// Sends a request whose `head` lacks only its last lines.
    pub(crate) fn send(&self, head: &str, body: &str) -> TcpStream {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        stream.write_all(format!("{head}\r\nConnection: close\r\n\r\n{body}").as_bytes()).unwrap();
        stream
    }

    pub(crate) fn get(&self, path: &str) -> Reply {
        Reply::of(self.send(&format!("GET {path} HTTP/1.1\r\nHost: {}", self.host), ""))
    }

    /// Starts a request, as the job `test`.
    pub(crate) fn start(&self, route: &str, body: &str) -> TcpStream {
        let head = format!(
            "POST /api/v1/{route} HTTP/1.1\r\nHost: {}\r\nGridwise-Job: test\r\n\
             Content-Type: application/json\r\nContent-Length: {}",
            self.host,
            body.len()
        );
        self.send(&head, body)
    }

    #[track_caller]
    pub(crate) fn ask(&self, route: &str, request: Json) -> Json {
        let reply = Reply::of(self.start(route, &request.to_string()));
        assert_eq!(reply.status, 200, "{}", reply.body);
        reply.json()
    }

    #[track_caller]
    pub(crate) fn assert_refuses(&self, route: &str, request: Json, status: u16, words: &str) {
        Reply::of(self.start(route, &request.to_string())).assert_refusal(status, words);
    }

    pub(crate) fn level(&self, text: &str) -> Json {
        self.ask("grid/read", json!({"files": [file("map.txt", text)]}))["level"].take()
    }

    /// The content of the first file that a request is exported as.
    pub(crate) fn export(&self, engine: &str, format: &str, request: Json) -> Vec<u8> {
        let answer =
            self.ask(&format!("{engine}/export"), json!({"format": format, "request": request}));
        STANDARD.decode(answer["files"][0]["data"].as_str().unwrap()).unwrap()
    }
}

impl Reply {
    pub(crate) fn of(mut stream: TcpStream) -> Self {
        let mut text = String::new();
        stream.read_to_string(&mut text).unwrap();
        let (head, body) = text.split_once("\r\n\r\n").unwrap();
        Self { status: head[9..12].parse().unwrap(), head: head.into(), body: body.into() }
    }

    pub(crate) fn json(&self) -> Json {
        serde_json::from_str(&self.body).unwrap()
    }

    #[track_caller]
    pub(crate) fn assert_refusal(&self, status: u16, words: &str) {
        assert_eq!(self.status, status, "{}", self.body);
        assert!(self.json()["error"].as_str().unwrap().contains(words), "{}", self.body);
    }
}

pub(crate) fn file(name: &str, content: impl AsRef<[u8]>) -> Json {
    json!({"name": name, "data": STANDARD.encode(content)})
}

pub(crate) fn list(json: &Json) -> &[Json] {
    json.as_array().unwrap()
}

pub(crate) fn index(json: &Json) -> usize {
    json.as_u64().unwrap() as usize
}
