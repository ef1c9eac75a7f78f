//! The requests that handlers take, and the replies and refusals that they return.

use std::fmt::Display;
use std::str::FromStr;

use hyper::body::Bytes;
use hyper::{Method, StatusCode};
use serde::Serialize;
use serde::de::DeserializeOwned;

/// The page may load only what this server gives, and no other page may frame it.
const OWN_FILES_ONLY: &str = "default-src 'self'; base-uri 'none'; frame-ancestors 'none'";

pub(super) struct Request {
    pub method: Method,
    pub path: String,
    pub query: String,
    pub body: Bytes,
}

pub(super) struct Reply {
    pub status: StatusCode,
    pub content_type: &'static str,
    /// The `Content-Security-Policy`.
    pub policy: &'static str,
    pub body: Bytes,
}

/// Why a request was refused. The page gets it as `{"error": REASON}`.
#[derive(Clone, Debug, Serialize)]
pub(super) struct Refusal {
    #[serde(skip)]
    pub status: StatusCode,
    #[serde(rename = "error")]
    reason: String,
}

impl Request {
    /// A parameter of the query, unless it is absent or empty.
    pub fn optional<T: FromStr<Err: Display>>(&self, name: &str) -> Result<Option<T>, Refusal> {
        let mut pairs = form_urlencoded::parse(self.query.as_bytes());
        let found = pairs.find(|(key, value)| key == name && !value.is_empty());
        found.map(|(_, value)| parse(name, &value)).transpose()
    }

    pub fn required<T: FromStr<Err: Display>>(&self, name: &str) -> Result<T, Refusal> {
        let missing = || Refusal::bad(format_args!("`{name}` is missing"));
        self.optional(name)?.ok_or_else(missing)
    }

    pub fn number(&self, name: &str) -> Result<Option<u64>, Refusal> {
        let text = self.optional::<String>(name)?;
        text.map(|text| parse_number(name, &text)).transpose()
    }

    pub fn json<T: DeserializeOwned>(&self) -> Result<T, Refusal> {
        let read = serde_json::from_slice(&self.body);
        read.map_err(|error| Refusal::bad(format_args!("cannot read the body: {error}")))
    }
}

/// Parses the `text` of the field or parameter `name`. An error names it.
pub(super) fn parse<T: FromStr<Err: Display>>(name: &str, text: &str) -> Result<T, Refusal> {
    let parsed = text.parse();
    parsed.map_err(|error| Refusal::bad(format_args!("`{name}`: {error}")))
}

pub(super) fn parse_number(name: &str, text: &str) -> Result<u64, Refusal> {
    let reason = || format!("`{name}`: expected a whole number from 0 up, found \"{text:.40}\"");
    text.parse().map_err(|_| Refusal::bad(reason()))
}

impl Reply {
    pub fn new(content_type: &'static str, body: impl Into<Bytes>) -> Self {
        Self {
            status: StatusCode::OK,
            content_type,
            policy: OWN_FILES_ONLY,
            body: body.into(),
        }
    }

    pub fn json(value: &impl Serialize) -> Self {
        let body = serde_json::to_vec(value).expect("every key is text");
        Self::new("application/json", body)
    }
}

impl Refusal {
    pub fn new(status: StatusCode, reason: impl Display) -> Self {
        let reason = reason.to_string();
        Self { status, reason }
    }

    pub fn bad(reason: impl Display) -> Self {
        Self::new(StatusCode::BAD_REQUEST, reason)
    }

    pub fn not_found(reason: impl Display) -> Self {
        Self::new(StatusCode::NOT_FOUND, reason)
    }

    /// The request is well formed, but what it names cannot do what is asked.
    pub fn cannot(reason: impl Display) -> Self {
        Self::new(StatusCode::UNPROCESSABLE_ENTITY, reason)
    }

    /// The same request may succeed a little later.
    pub fn busy(reason: impl Display) -> Self {
        Self::new(StatusCode::CONFLICT, reason)
    }
}

impl From<Refusal> for Reply {
    fn from(refusal: Refusal) -> Self {
        Self {
            status: refusal.status,
            ..Self::json(&refusal)
        }
    }
}
