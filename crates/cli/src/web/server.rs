//! HTTP on the loopback address. Connections share one thread, so a slow one costs next to nothing;
//! the work of each request gets a thread from a pool.

use std::convert::Infallible;
use std::io;
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::sync::Arc;
use std::time::{Duration, Instant};

use arena2048_game::options::Cancel;
use http_body_util::{BodyExt, Full, LengthLimitError, Limited};
use hyper::body::{Body, Bytes, Incoming};
use hyper::header::{self, HeaderValue};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Response, StatusCode};
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::time::{sleep, timeout};

use super::message::{Refusal, Reply, Request};
use super::{Site, guard};

/// Room for the history of a game of some 50,000 moves.
const MOST_BODY_BYTES: usize = 1 << 20;
const MOST_HEAD_BYTES: usize = 64 << 10;
/// For the head of a request to arrive, and again for its body.
const PATIENCE: Duration = Duration::from_secs(20);
/// How often the server looks for Ctrl-C, and for games to close.
const LOOK_AROUND: Duration = Duration::from_millis(100);

pub(crate) struct Server {
    listener: TcpListener,
}

impl Server {
    /// Port 0 is any that is free.
    pub fn bind(port: u16) -> io::Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
        listener.set_nonblocking(true)?;
        Ok(Self { listener })
    }

    pub fn address(&self) -> io::Result<SocketAddr> {
        self.listener.local_addr()
    }

    /// Serves until `cancel` is raised.
    pub fn run(self, site: Site, cancel: &Cancel) -> io::Result<()> {
        let site = Arc::new(site);
        let mut builder = tokio::runtime::Builder::new_current_thread();
        let runtime = builder.enable_all().build()?;
        let served = runtime.block_on(async {
            let listener = tokio::net::TcpListener::from_std(self.listener)?;
            while !cancel.is_cancelled() {
                match timeout(LOOK_AROUND, listener.accept()).await {
                    Ok(Ok((stream, _))) => _ = tokio::spawn(converse(stream, Arc::clone(&site))),
                    // Most likely out of file handles, until an idle connection is closed.
                    Ok(Err(_)) => sleep(LOOK_AROUND).await,
                    Err(_) => {}
                }
                for table in site.games.take_abandoned(Instant::now()) {
                    // Closing a game waits for its agents.
                    tokio::task::spawn_blocking(move || drop(table));
                }
            }
            Ok(())
        });
        // Not for an agent that is still thinking.
        runtime.shutdown_timeout(Duration::from_millis(500));
        site.close();
        served
    }
}

async fn converse(stream: tokio::net::TcpStream, site: Arc<Site>) {
    // Each key is a small request, which should not wait for a fuller packet.
    let _ = stream.set_nodelay(true);
    let service = service_fn(|request| async {
        let reply = answer(request, Arc::clone(&site)).await;
        Ok::<_, Infallible>(respond(reply.unwrap_or_else(Reply::from)))
    });
    let mut builder = http1::Builder::new();
    builder
        .timer(TokioTimer::new())
        .header_read_timeout(PATIENCE);
    builder.max_buf_size(MOST_HEAD_BYTES).half_close(true);
    // A connection that breaks concerns nobody else.
    let _ = builder
        .serve_connection(TokioIo::new(stream), service)
        .await;
}

async fn answer(request: hyper::Request<Incoming>, site: Arc<Site>) -> Result<Reply, Refusal> {
    let (head, body) = request.into_parts();
    guard::admit(&head)?;
    let request = Request {
        body: read_body(body).await?,
        path: head.uri.path().to_owned(),
        query: head.uri.query().unwrap_or_default().to_owned(),
        method: head.method,
    };
    let work = tokio::task::spawn_blocking(move || site.respond(&request));
    work.await.unwrap_or_else(|panic| {
        let reason = format!("this is a bug in arena2048: {panic}");
        Err(Refusal(StatusCode::INTERNAL_SERVER_ERROR, reason))
    })
}

async fn read_body(body: Incoming) -> Result<Bytes, Refusal> {
    let too_large = || {
        let reason = "the body is over the limit of 1 MiB".to_owned();
        Refusal(StatusCode::PAYLOAD_TOO_LARGE, reason)
    };
    if body.size_hint().lower() > MOST_BODY_BYTES as u64 {
        return Err(too_large());
    }
    match timeout(PATIENCE, Limited::new(body, MOST_BODY_BYTES).collect()).await {
        Ok(Ok(collected)) => Ok(collected.to_bytes()),
        Ok(Err(error)) if error.is::<LengthLimitError>() => Err(too_large()),
        Ok(Err(error)) => Err(Refusal::bad(format_args!("cannot read the body: {error}"))),
        Err(_) => {
            let reason = format!("the body had not arrived after {} s", PATIENCE.as_secs());
            Err(Refusal(StatusCode::REQUEST_TIMEOUT, reason))
        }
    }
}

fn respond(reply: Reply) -> Response<Full<Bytes>> {
    let mut response = Response::new(Full::new(reply.body));
    *response.status_mut() = reply.status;
    let headers = [
        (header::CONTENT_TYPE, reply.content_type),
        (header::CONTENT_SECURITY_POLICY, reply.policy),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::CACHE_CONTROL, "no-store"),
    ];
    let headers = headers.map(|(name, value)| (name, HeaderValue::from_static(value)));
    response.headers_mut().extend(headers);
    response
}
