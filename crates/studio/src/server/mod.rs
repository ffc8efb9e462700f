//! The studio over HTTP, on the loopback address.
//!
//! ```
//! let studio = gridwise_studio::Studio::bind(0)?;
//! assert!(studio.url().starts_with("http://127.0.0.1:"));
//! std::thread::spawn(|| studio.serve());
//! # Ok::<(), gridwise_studio::Error>(())
//! ```

mod guard;
mod jobs;
mod pages;

use std::io;
use std::net::{Ipv4Addr, TcpListener};

use axum::{Router, middleware};

/// The requests that are worked on at once. Others wait.
const WORKERS: usize = 4;

/// A studio that has its port, and has yet to answer on it.
#[derive(Debug)]
pub struct Studio {
    listener: TcpListener,
    port: u16,
}

/// Why the studio cannot run.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Another program listens on this port.
    #[error("port {0} is in use, perhaps by another studio")]
    PortInUse(u16),
    /// The operating system refused.
    #[error("cannot listen on port {port}: {cause}")]
    Listen {
        /// The port that was asked for.
        port: u16,
        /// What the system said.
        cause: io::Error,
    },
}

impl Studio {
    /// A browser keeps a page's work by port, so the usual one is fixed.
    pub const DEFAULT_PORT: u16 = 4743;

    /// Takes a port of the loopback address. 0 takes a free one.
    pub fn bind(port: u16) -> Result<Self, Error> {
        let bind = || {
            let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
            Ok(Self { port: listener.local_addr()?.port(), listener })
        };
        bind().map_err(|cause: io::Error| match cause.kind() {
            io::ErrorKind::AddrInUse => Error::PortInUse(port),
            _ => Error::Listen { port, cause },
        })
    }

    /// The address to open in a browser.
    pub fn url(&self) -> String {
        format!("http://{}:{}", Ipv4Addr::LOCALHOST, self.port)
    }

    /// Answers requests for as long as the process lives.
    pub fn serve(self) -> Result<(), Error> {
        let Self { listener, port } = self;
        let router = Router::new()
            .nest("/api/v1", jobs::router())
            .fallback(pages::page)
            .layer(middleware::from_fn_with_state(port, guard::guard));
        let serve = async {
            listener.set_nonblocking(true)?;
            axum::serve(tokio::net::TcpListener::from_std(listener)?, router).await
        };
        tokio::runtime::Builder::new_current_thread()
            .max_blocking_threads(WORKERS)
            .enable_all()
            .build()
            .and_then(|runtime| runtime.block_on(serve))
            .map_err(|cause| Error::Listen { port, cause })
    }
}
