//! A stand-in for the host's HTTP, which joins a machine on virtual time to the model.

use std::{
    collections::VecDeque,
    sync::mpsc::{Receiver, TryRecvError},
};

use cchess::internals::play::lichess::{
    FromHost, HttpReply, HttpRequest, RequestId, ToHost, TokenSource,
};

use super::{
    model::{Model, Request, Response, TOKEN},
    routes::answer,
};

pub const SITE: &str = "https://lichess.example";

#[derive(Default)]
pub struct VirtualHost {
    pub model: Model,
    pub has_token: bool,
    pub is_logging_in: bool,
    /// Calls get no further than `delayed`, as on a slow network.
    pub delays_calls: bool,
    pub delayed: Vec<(RequestId, HttpRequest)>,
    streams: Vec<(RequestId, Receiver<String>)>,
    news: VecDeque<FromHost>,
}

impl VirtualHost {
    pub fn logged_in() -> Self {
        Self { has_token: true, ..Self::default() }
    }

    pub fn serve(&mut self, order: ToHost) {
        match order {
            ToHost::Connect => {
                let token = self.has_token.then_some(TokenSource::Login);
                self.streams.clear();
                self.news.push_back(FromHost::Ready { site: SITE.into(), token });
            }
            ToHost::Disconnect => self.streams.clear(),
            ToHost::Call(id, request) if self.delays_calls => self.delayed.push((id, request)),
            ToHost::Call(id, request) | ToHost::Stream(id, request) => self.send(id, request),
            ToHost::Close(id) => self.streams.retain(|(open, _)| *open != id),
            ToHost::LogIn => {
                self.is_logging_in = true;
                self.news.push_back(FromHost::LoginPage("http://127.0.0.1:49152".into()));
            }
            ToHost::CancelLogin => self.is_logging_in = false,
            ToHost::ForgetToken => self.has_token = false,
        }
    }

    pub fn poll(&mut self) -> Option<FromHost> {
        if let Some(news) = self.news.pop_front() {
            return Some(news);
        }
        for (at, (id, lines)) in self.streams.iter().enumerate() {
            match lines.try_recv() {
                Ok(line) => return Some(FromHost::Line(*id, line)),
                Err(TryRecvError::Empty) => {}
                Err(TryRecvError::Disconnected) => {
                    return Some(FromHost::Closed(self.streams.remove(at).0));
                }
            }
        }
        None
    }

    pub fn finish_login(&mut self) {
        assert!(std::mem::take(&mut self.is_logging_in));
        (self.has_token, self.model.is_revoked) = (true, false);
        self.news.push_back(FromHost::LoggedIn);
    }

    /// The network is quick again, and the delayed calls arrive.
    pub fn catch_up(&mut self) {
        self.delays_calls = false;
        for (id, request) in std::mem::take(&mut self.delayed) {
            self.send(id, request);
        }
    }

    fn send(&mut self, id: RequestId, request: HttpRequest) {
        let request = Request {
            method: format!("{:?}", request.method).to_uppercase(),
            path: request.path,
            fields: request.form.into_iter().map(|(name, value)| (name.into(), value)).collect(),
            token: (self.has_token && request.needs_token).then(|| TOKEN.to_owned()),
        };
        self.news.push_back(match answer(&mut self.model, &request) {
            Response::Whole(status, body) => {
                FromHost::Reply(id, HttpReply { status, body: body.to_string(), retry_after: None })
            }
            Response::Stream(lines) => {
                self.streams.push((id, lines));
                FromHost::Line(id, String::new())
            }
            Response::Broken => FromHost::Failed(id, "the connection broke".into()),
            Response::Redirect(_) => unreachable!("only a browser is redirected"),
        });
    }
}
