//! The user logs in through the browser, by OAuth with PKCE (RFC 7636) and a loopback redirect (RFC
//! 8252).

use std::{
    io::{self, BufRead, BufReader, ErrorKind, Read, Write},
    net::{Ipv4Addr, TcpListener, TcpStream},
    sync::mpsc::{self, RecvTimeoutError},
    thread,
    time::Duration,
};

use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use ring::digest::{SHA256, digest};
use serde::Deserialize;
use url::form_urlencoded;

use super::{
    token::AccessToken,
    web::{Web, WebError},
};
use crate::play::lichess::{HttpRequest, Method};

/// Lichess shows this name when it asks for the user's consent.
const CLIENT_ID: &str = "CCHESS";
const SCOPE: &str = "board:play";
const REDIRECT_PATH: &str = "/lichess";
const POLL_TIME: Duration = Duration::from_millis(50);
/// Browsers open spare connections and say nothing on them.
const REQUEST_TIME: Duration = Duration::from_secs(2);
const LONGEST_REQUEST: u64 = 64 << 10;

#[derive(Debug, thiserror::Error)]
pub enum LoginError {
    #[error("the browser's answer cannot be awaited: {0}")]
    Listen(#[from] io::Error),
    #[error("it was cancelled in the browser")]
    Denied,
    #[error("Lichess cannot be reached: {0}")]
    Unreachable(#[from] WebError),
    #[error("Lichess says: {0}")]
    Refused(String),
    #[error("Lichess gave no token (status {0})")]
    NoToken(u16),
}

/// This login is under way. Dropping it ends the login.
pub struct BrowserLogin {
    page: String,
    web: Web,
    _alive: mpsc::Sender<()>,
}

impl BrowserLogin {
    /// Opens the browser. `finish` is called on another thread, unless the login is dropped first.
    pub fn begin(
        web: Web,
        finish: impl FnOnce(Result<AccessToken, LoginError>) + Send + 'static,
    ) -> Result<Self, LoginError> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?;
        listener.set_nonblocking(true)?;
        let page = format!("http://{}", listener.local_addr()?);
        let grant = Grant {
            web: web.clone(),
            redirect: format!("{page}{REDIRECT_PATH}"),
            verifier: random_word()?,
            state: random_word()?,
        };
        let consent_page = grant.consent_page();
        let (alive, dropped) = mpsc::channel();
        thread::Builder::new().name("login".into()).spawn(move || {
            while dropped.recv_timeout(POLL_TIME) == Err(RecvTimeoutError::Timeout) {
                if let Ok((browser, _)) = listener.accept()
                    && let Some(result) = grant.serve(&browser)
                {
                    return finish(result);
                }
            }
        })?;
        // A text browser holds its thread until it is left. Without any, the user is shown `page`.
        thread::Builder::new().name("browser".into()).spawn(move || {
            if let Err(error) = webbrowser::open(&consent_page) {
                log::debug!("lichess: no browser opens: {error}");
            }
        })?;
        Ok(Self { page, web, _alive: alive })
    }

    /// Returns an address that is short enough to type, and leads to Lichess's page.
    pub fn page(&self) -> &str {
        &self.page
    }
}

impl Drop for BrowserLogin {
    fn drop(&mut self) {
        self.web.clone().close();
    }
}

/// These are the secrets of one login.
struct Grant {
    web: Web,
    redirect: String,
    verifier: String,
    state: String,
}

#[derive(Default, Deserialize)]
struct TokenReply {
    access_token: Option<AccessToken>,
    error: Option<String>,
    error_description: Option<String>,
}

impl Grant {
    fn consent_page(&self) -> String {
        let query = form_urlencoded::Serializer::new(String::new())
            .append_pair("response_type", "code")
            .append_pair("client_id", CLIENT_ID)
            .append_pair("redirect_uri", &self.redirect)
            .append_pair("code_challenge_method", "S256")
            .append_pair("code_challenge", &challenge_of(&self.verifier))
            .append_pair("scope", SCOPE)
            .append_pair("state", &self.state)
            .finish();
        self.web.origin().url_of(&format!("/oauth?{query}"))
    }

    /// Answers one request of the browser's, and gives the login's result if that ends it.
    fn serve(&self, browser: &TcpStream) -> Option<Result<AccessToken, LoginError>> {
        let target = read_target(browser).ok()?;
        let (path, query) = target.split_once('?').unwrap_or((&target, ""));
        let field = |wanted: &str| {
            let mut fields = form_urlencoded::parse(query.as_bytes());
            fields.find(|(name, _)| name == wanted).map(|(_, value)| value.into_owned())
        };
        if path == "/" {
            respond(browser, &format!("302 Found\r\nLocation: {}", self.consent_page()), "");
            return None;
        }
        if path != REDIRECT_PATH || field("state").as_ref() != Some(&self.state) {
            respond(browser, "404 Not Found", "This is not the login that CCHESS is waiting for.");
            return None;
        }
        let result = match (field("code"), field("error")) {
            (Some(code), _) => self.redeem(code),
            (None, Some(error)) if error != "access_denied" => {
                Err(LoginError::Refused(field("error_description").unwrap_or(error)))
            }
            (None, _) => Err(LoginError::Denied),
        };
        let text = match &result {
            Ok(_) => "CCHESS is logged in. You can close this page.".to_owned(),
            Err(error) => format!("CCHESS is not logged in: {error}."),
        };
        respond(browser, "200 OK", &text);
        Some(result)
    }

    fn redeem(&self, code: String) -> Result<AccessToken, LoginError> {
        let form = vec![
            ("grant_type", "authorization_code".to_owned()),
            ("code", code),
            ("code_verifier", self.verifier.clone()),
            ("redirect_uri", self.redirect.clone()),
            ("client_id", CLIENT_ID.to_owned()),
        ];
        let path = "/api/token".to_owned();
        let request = HttpRequest { method: Method::Post, path, form, needs_token: false };
        let reply = self.web.call(&request, None)?;
        let fields: TokenReply = serde_json::from_str(&reply.body).unwrap_or_default();
        match (fields.access_token, fields.error_description.or(fields.error)) {
            (Some(token), _) => Ok(token),
            (None, Some(words)) => Err(LoginError::Refused(words)),
            (None, None) => Err(LoginError::NoToken(reply.status)),
        }
    }
}

fn random_word() -> io::Result<String> {
    let mut bytes = [0; 32];
    getrandom::fill(&mut bytes).map_err(|error| io::Error::other(error.to_string()))?;
    Ok(URL_SAFE_NO_PAD.encode(bytes))
}

fn challenge_of(verifier: &str) -> String {
    URL_SAFE_NO_PAD.encode(digest(&SHA256, verifier.as_bytes()))
}

/// Reads the whole head, since closing a socket with bytes unread would cut off our answer.
fn read_target(browser: &TcpStream) -> io::Result<String> {
    browser.set_nonblocking(false)?;
    browser.set_read_timeout(Some(REQUEST_TIME))?;
    let mut lines = BufReader::new(browser.take(LONGEST_REQUEST)).lines();
    let first = lines.next().ok_or(ErrorKind::UnexpectedEof)??;
    for header in lines {
        if header?.is_empty() {
            break;
        }
    }
    Ok(first.split(' ').nth(1).unwrap_or_default().to_owned())
}

fn respond(mut browser: &TcpStream, status: &str, text: &str) {
    let response = format!(
        "HTTP/1.1 {status}\r\nContent-Type: text/plain; charset=utf-8\r\nContent-Length: {}\r\n\
         Cache-Control: no-store\r\nConnection: close\r\n\r\n{text}",
        text.len()
    );
    // The login does not depend on whether the browser still listens.
    let _ = browser.write_all(response.as_bytes());
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_challenge_is_that_of_rfc_7636_appendix_b() {
        assert_eq!(
            super::challenge_of("dBjftJeZ4CVP-mB92K27uhbUJU1p1r_wW1gFWFOEjXk"),
            "E9Melhoa2OwvFrEMTJguCHaoeK1t8URWbuGJSstw-cM"
        );
    }
}
