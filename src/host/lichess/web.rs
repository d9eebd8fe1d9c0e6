//! This module speaks blocking HTTP with one server.

use std::{
    io::{self, BufRead, BufReader, Read},
    sync::Arc,
    time::Duration,
};

use ureq::{
    Agent, Body,
    config::Config,
    http::{
        Request, Response,
        header::{ACCEPT, AUTHORIZATION, CONTENT_TYPE, RETRY_AFTER},
    },
    tls::{Certificate, RootCerts, TlsConfig},
};
use url::form_urlencoded::Serializer;

use super::{origin::Origin, token::AccessToken};
use crate::play::lichess::{HttpReply, HttpRequest, Method};

/// The longest game that Lichess allows makes a line of about 4 KiB.
const LONGEST_LINE: u64 = 64 << 10;
const LONGEST_REPLY: u64 = 1 << 20;
const BUFFER_BYTES: usize = 16 << 10;
/// Closing an agent interrupts everything but these two steps.
const CONNECT_TIME: Duration = Duration::from_secs(15);
/// A connection is kept while the player thinks, so that the move need not wait for a handshake.
const IDLE_TIME: Duration = Duration::from_secs(55);

/// This is a pool of connections. Its clones share them.
#[derive(Clone)]
pub struct Web {
    origin: Origin,
    agent: Agent,
}

#[derive(Debug, thiserror::Error)]
pub enum WebError {
    #[error("its name cannot be found")]
    NoSuchHost,
    #[error("it does not answer")]
    Timeout,
    #[error("it refuses the connection")]
    Refused,
    #[error("the connection broke")]
    Broken,
    #[error("its certificate is refused ({0}); check this computer's clock and SSL_CERT_FILE")]
    Certificate(rustls::CertificateError),
    #[error("{0}")]
    Other(String),
}

impl From<ureq::Error> for WebError {
    fn from(error: ureq::Error) -> Self {
        match error {
            ureq::Error::HostNotFound => Self::NoSuchHost,
            ureq::Error::Timeout(_) => Self::Timeout,
            ureq::Error::Io(error) => error.into(),
            other => Self::Other(other.to_string()),
        }
    }
}

impl From<io::Error> for WebError {
    fn from(error: io::Error) -> Self {
        use io::ErrorKind::*;

        let tls = error.get_ref().and_then(|cause| cause.downcast_ref());
        if let Some(rustls::Error::InvalidCertificate(problem)) = tls {
            return Self::Certificate(problem.clone());
        }
        match error.kind() {
            ConnectionRefused => Self::Refused,
            TimedOut => Self::Timeout,
            UnexpectedEof | ConnectionReset | ConnectionAborted | BrokenPipe => Self::Broken,
            _ => Self::Other(error.to_string()),
        }
    }
}

impl Web {
    pub fn new(origin: Origin) -> Self {
        let mut config = Config::builder()
            .user_agent(concat!("CCHESS/", env!("CARGO_PKG_VERSION")))
            .http_status_as_error(false)
            // A redirect could lead the token to another server.
            .max_redirects(0)
            .timeout_resolve(Some(CONNECT_TIME))
            .timeout_connect(Some(CONNECT_TIME))
            .max_idle_age(IDLE_TIME)
            .input_buffer_size(BUFFER_BYTES)
            .output_buffer_size(BUFFER_BYTES);
        if origin.is_loopback() {
            // A proxy would carry plain HTTP off this computer.
            config = config.proxy(None);
        }
        if origin.is_encrypted() {
            config = config.tls_config(system_tls());
        }
        Self { origin, agent: config.build().new_agent() }
    }

    /// Returns the same server, through connections that can be closed apart from these.
    pub fn separate(&self) -> Self {
        Self { origin: self.origin.clone(), agent: self.agent.config().new_agent() }
    }

    /// Interrupts whatever any clone is doing, for good.
    pub fn close(self) {
        self.agent.shutdown();
    }

    pub fn origin(&self) -> &Origin {
        &self.origin
    }

    pub fn call(
        &self,
        request: &HttpRequest,
        token: Option<&AccessToken>,
    ) -> Result<HttpReply, WebError> {
        read_whole(self.send(request, token, "application/json")?)
    }

    /// Gives each line to `deliver`. A server that refuses the stream gives a reply instead.
    pub fn stream(
        &self,
        request: &HttpRequest,
        token: Option<&AccessToken>,
        mut deliver: impl FnMut(String),
    ) -> Result<Option<HttpReply>, WebError> {
        let response = self.send(request, token, "application/x-ndjson")?;
        if !response.status().is_success() {
            return read_whole(response).map(Some);
        }
        // The first real line may be long in coming.
        deliver(String::new());
        let mut body = BufReader::new(response.into_body().into_reader());
        while let Some(line) = read_line(&mut body)? {
            deliver(line);
        }
        Ok(None)
    }

    fn send(
        &self,
        request: &HttpRequest,
        token: Option<&AccessToken>,
        accept: &str,
    ) -> Result<Response<Body>, ureq::Error> {
        let url = self.origin.url_of(&request.path);
        let mut head = Request::builder().uri(url).header(ACCEPT, accept);
        if let Some(token) = token
            && request.needs_token
        {
            head = head.header(AUTHORIZATION, token.bearer());
        }
        match request.method {
            Method::Get => self.agent.run(head.method("GET").body(())?),
            Method::Delete => self.agent.run(head.method("DELETE").body(())?),
            Method::Post => {
                let form = Serializer::new(String::new()).extend_pairs(&request.form).finish();
                let head = head.header(CONTENT_TYPE, "application/x-www-form-urlencoded");
                self.agent.run(head.method("POST").body(form)?)
            }
        }
    }
}

/// Trusts the system's authorities, or those in `SSL_CERT_FILE` and `SSL_CERT_DIR` if either is set.
fn system_tls() -> TlsConfig {
    let found = rustls_native_certs::load_native_certs().certs;
    let roots = found.iter().map(|root| Certificate::from_der(root).to_owned()).collect();
    #[expect(deprecated, reason = "ring has no post-quantum key exchange, but builds anywhere")]
    let provider = Arc::new(rustls::crypto::ring::default_provider());
    TlsConfig::builder()
        .root_certs(RootCerts::Specific(Arc::new(roots)))
        .unversioned_rustls_crypto_provider(provider)
        .build()
}

fn read_whole(mut response: Response<Body>) -> Result<HttpReply, WebError> {
    let header = response.headers().get(RETRY_AFTER);
    let seconds = header.and_then(|value| value.to_str().ok()?.parse().ok());
    let body = response.body_mut().with_config().limit(LONGEST_REPLY).read_to_vec()?;
    Ok(HttpReply {
        status: response.status().as_u16(),
        body: String::from_utf8_lossy(&body).into_owned(),
        retry_after: seconds.map(Duration::from_secs),
    })
}

/// A line over the limit is dropped, and reads as an empty one.
fn read_line(body: &mut impl BufRead) -> io::Result<Option<String>> {
    let mut line = Vec::new();
    let length = body.take(LONGEST_LINE).read_until(b'\n', &mut line)?;
    if length == 0 {
        return Ok(None);
    }
    if length as u64 == LONGEST_LINE && !line.ends_with(b"\n") {
        log::debug!("lichess: a line of over {LONGEST_LINE} bytes is dropped");
        body.skip_until(b'\n')?;
        line.clear();
    }
    Ok(Some(String::from_utf8_lossy(line.trim_ascii()).into_owned()))
}
