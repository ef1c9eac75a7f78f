//! Refuses requests from other sites. Any page that the user visits can make their browser call
//! this server.

use hyper::header::{CONTENT_TYPE, HOST, ORIGIN};
use hyper::http::request::Parts;
use hyper::{Method, StatusCode};

use super::message::Refusal;

pub(super) fn check(request: &Parts) -> Result<(), Refusal> {
    let forbid = |reason: &str| Err(Refusal::new(StatusCode::FORBIDDEN, reason));
    let header = |name: &str| {
        let value = request.headers.get(name)?;
        Some(value.to_str().unwrap_or_default().to_ascii_lowercase())
    };

    // A site can point its own name at this machine, but the browser then still sends that name.
    let Some(host) = header(HOST.as_str()).filter(|host| is_loopback(host)) else {
        return forbid("the Host must be 127.0.0.1 or localhost");
    };
    if header(ORIGIN.as_str()).is_some_and(|origin| origin != format!("http://{host}")) {
        return forbid("the Origin must be this server's own");
    }
    // An image or a script on another site sends no Origin. A link to the page is harmless.
    let site = header("sec-fetch-site");
    let is_foreign = site.is_some_and(|site| site != "same-origin" && site != "none");
    if is_foreign && request.uri.path() != "/" {
        return forbid("another site may only link to the page");
    }
    // A form on another site can post here, but not as JSON.
    let is_json = |kind: String| kind.split(';').next() == Some("application/json");
    if request.method == Method::POST && !header(CONTENT_TYPE.as_str()).is_some_and(is_json) {
        let reason = "the Content-Type must be application/json";
        return Err(Refusal::new(StatusCode::UNSUPPORTED_MEDIA_TYPE, reason));
    }
    Ok(())
}

/// Accepts any port, since an SSH tunnel may listen on another one than the server.
fn is_loopback(host: &str) -> bool {
    let name = match host.rsplit_once(':') {
        Some((name, port)) if port.parse::<u16>().is_ok() => name,
        _ => host,
    };
    ["127.0.0.1", "localhost", "[::1]"].contains(&name)
}
