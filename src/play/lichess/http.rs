//! These messages pass between the client and the host, which does the HTTP and alone holds the
//! token.

use std::time::Duration;

/// This tells one request and its reply from the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct RequestId(pub u64);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    Get,
    Post,
    Delete,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct HttpRequest {
    pub method: Method,
    /// It begins with a slash and needs no escaping.
    pub path: String,
    pub form: Vec<(&'static str, String)>,
    pub needs_token: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ToHost {
    /// This finds the server's address and the token, and is answered by `Ready` or `Unusable`.
    Connect,
    /// This closes every stream and ends a login. Nothing more is heard until the next `Connect`.
    Disconnect,
    /// A call is answered by one `Reply` or `Failed`.
    Call(RequestId, HttpRequest),
    /// A stream is answered by each `Line` and then `Closed`, unless a `Reply` or `Failed` ends it.
    Stream(RequestId, HttpRequest),
    /// This gives up a call or a stream.
    Close(RequestId),
    /// This begins a login through the browser, in place of any that is under way.
    LogIn,
    CancelLogin,
    ForgetToken,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FromHost {
    Ready {
        /// This is the server's address, such as `https://lichess.org`.
        site: String,
        token: Option<TokenSource>,
    },
    /// The address or the token that the user has set cannot be used, for this reason.
    Unusable(String),
    Reply(RequestId, HttpReply),
    /// This is one line of a stream, without its end. An empty one only shows that the stream is
    /// alive.
    Line(RequestId, String),
    Closed(RequestId),
    /// The network failed, for this reason.
    Failed(RequestId, String),
    /// A browser that is sent to this address can finish the login.
    LoginPage(String),
    LoggedIn,
    LoginFailed(String),
    /// The token's file cannot be read or written, for this reason.
    TokenFileFailed(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenSource {
    Environment,
    Login,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct HttpReply {
    pub status: u16,
    pub body: String,
    pub retry_after: Option<Duration>,
}
