//! HTTP on the loopback address. Connections share one thread, so a slow one costs next to nothing;
//! each handler runs on a thread from a pool.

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
use super::site::Site;
use super::{routes, same_origin};

const MAX_BODY_BYTES: usize = 1 << 20;
const MAX_HEADER_BYTES: usize = 64 << 10;
/// How long the headers of a request may take to arrive. Its body gets as long again.
const READ_TIMEOUT: Duration = Duration::from_secs(20);
/// How often the server checks for Ctrl-C, and for games to close.
const POLL_INTERVAL: Duration = Duration::from_millis(100);

pub(crate) struct Server {
    listener: TcpListener,
}

impl Server {
    /// Port 0 picks any free port.
    pub fn bind(port: u16) -> io::Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
        listener.set_nonblocking(true)?;
        Ok(Self { listener })
    }

    pub fn address(&self) -> io::Result<SocketAddr> {
        self.listener.local_addr()
    }

    /// Serves until `cancel` is triggered.
    pub fn run(self, site: Site, cancel: &Cancel) -> io::Result<()> {
        let site = Arc::new(site);
        let mut builder = tokio::runtime::Builder::new_current_thread();
        let runtime = builder.enable_all().build()?;
        let served = runtime.block_on(async {
            let listener = tokio::net::TcpListener::from_std(self.listener)?;
            while !cancel.is_cancelled() {
                match timeout(POLL_INTERVAL, listener.accept()).await {
                    Ok(Ok((stream, _))) => {
                        _ = tokio::spawn(serve_connection(stream, Arc::clone(&site)))
                    }
                    // Most likely out of file handles, until an idle connection is closed.
                    Ok(Err(_)) => sleep(POLL_INTERVAL).await,
                    Err(_) => {}
                }
                for game in site.games.take_abandoned(Instant::now()) {
                    // Closing a game waits for its agents.
                    tokio::task::spawn_blocking(move || drop(game));
                }
            }
            Ok(())
        });
        // Requests get a moment to finish, but an agent that is still thinking is not waited for.
        runtime.shutdown_timeout(Duration::from_millis(500));
        site.close();
        served
    }
}

async fn serve_connection(stream: tokio::net::TcpStream, site: Arc<Site>) {
    // Each key press is a small request, which should not wait for a fuller packet.
    let _ = stream.set_nodelay(true);
    let service = service_fn(|request| async {
        let reply = answer(request, Arc::clone(&site)).await;
        Ok::<_, Infallible>(to_response(reply.unwrap_or_else(Reply::from)))
    });
    let mut builder = http1::Builder::new();
    builder
        .timer(TokioTimer::new())
        .header_read_timeout(READ_TIMEOUT);
    builder.max_buf_size(MAX_HEADER_BYTES).half_close(true);
    // A broken connection affects no other, so its error is ignored.
    let _ = builder
        .serve_connection(TokioIo::new(stream), service)
        .await;
}

async fn answer(request: hyper::Request<Incoming>, site: Arc<Site>) -> Result<Reply, Refusal> {
    let (head, body) = request.into_parts();
    same_origin::check(&head)?;
    let request = Request {
        body: read_body(body).await?,
        path: head.uri.path().to_owned(),
        query: head.uri.query().unwrap_or_default().to_owned(),
        method: head.method,
    };
    let work = tokio::task::spawn_blocking(move || routes::respond(&site, &request));
    work.await.unwrap_or_else(|panic| {
        let reason = format!("this is a bug in arena2048: {panic}");
        Err(Refusal::new(StatusCode::INTERNAL_SERVER_ERROR, reason))
    })
}

async fn read_body(body: Incoming) -> Result<Bytes, Refusal> {
    let too_large = || {
        let reason = "the body is over the limit of 1 MiB";
        Refusal::new(StatusCode::PAYLOAD_TOO_LARGE, reason)
    };
    if body.size_hint().lower() > MAX_BODY_BYTES as u64 {
        return Err(too_large());
    }
    match timeout(READ_TIMEOUT, Limited::new(body, MAX_BODY_BYTES).collect()).await {
        Ok(Ok(collected)) => Ok(collected.to_bytes()),
        Ok(Err(error)) if error.is::<LengthLimitError>() => Err(too_large()),
        Ok(Err(error)) => Err(Refusal::bad(format_args!("cannot read the body: {error}"))),
        Err(_) => {
            let reason = format!(
                "the body had not arrived after {} s",
                READ_TIMEOUT.as_secs()
            );
            Err(Refusal::new(StatusCode::REQUEST_TIMEOUT, reason))
        }
    }
}

fn to_response(reply: Reply) -> Response<Full<Bytes>> {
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
