//! A visit has the token, the threads and the login that belong to one stay on Lichess.

use std::{
    collections::{HashMap, VecDeque},
    env,
    path::Path,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
        mpsc,
    },
    thread,
};

use super::{
    login::{BrowserLogin, LoginError},
    origin::{Origin, OriginError},
    token::{AccessToken, NotAToken, TokenFile, TokenFileError},
    web::Web,
};
use crate::{
    host::line::Wake,
    play::lichess::{FromHost, HttpRequest, RequestId, TokenSource},
};

/// A stream that is further ahead of the machine than this many lines is not read.
const BACKLOG: usize = 64;

#[derive(Debug, thiserror::Error)]
pub enum SettingError {
    #[error(transparent)]
    Origin(#[from] OriginError),
    #[error("CCHESS_LICHESS_TOKEN cannot be used: {0}.")]
    Token(#[from] NotAToken),
}

enum Report {
    Web(FromHost),
    Login(Result<AccessToken, LoginError>),
}

/// A reporter is a thread's way to the machine.
#[derive(Clone)]
struct Reporter {
    reports: mpsc::SyncSender<Report>,
    wake: Wake,
    is_polled_soon: Arc<AtomicBool>,
}

impl Reporter {
    fn report(&self, report: Report) {
        // An empty line only shows that a stream is alive, which is not worth a wake-up of its own.
        let can_wait = matches!(&report, Report::Web(FromHost::Line(_, line)) if line.is_empty())
            && self.is_polled_soon.load(Ordering::Relaxed);
        if self.reports.send(report).is_ok() && !can_wait {
            (self.wake)();
        }
    }
}

/// Dropping it closes the streams. A call, which may be a resignation, is left to finish.
pub struct Visit {
    /// The client makes one call at a time, so they all share a connection.
    calls: Web,
    latest_call: Option<RequestId>,
    streams: HashMap<RequestId, Web>,
    login: Option<BrowserLogin>,
    token: Option<(AccessToken, TokenSource)>,
    file: TokenFile,
    reporter: Reporter,
    reports: mpsc::Receiver<Report>,
    /// This is what this thread itself has to report.
    news: VecDeque<FromHost>,
}

impl Visit {
    pub fn begin(home: &Path, wake: Wake) -> Result<Self, SettingError> {
        let origin = Origin::parse(&variable("CCHESS_LICHESS_URL"))?;
        let file = TokenFile::new(home, &origin);
        let mut news = VecDeque::new();
        let given = variable("CCHESS_LICHESS_TOKEN");
        let token = if given.is_empty() {
            let stored = file.load().unwrap_or_else(|error| {
                news.push_back(FromHost::TokenFileFailed(error.to_string()));
                None
            });
            stored.map(|token| (token, TokenSource::Login))
        } else {
            Some((AccessToken::try_from(given)?, TokenSource::Environment))
        };
        let source = token.as_ref().map(|(_, source)| *source);
        news.push_front(FromHost::Ready { site: origin.to_string(), token: source });
        let (sender, reports) = mpsc::sync_channel(BACKLOG);
        Ok(Self {
            calls: Web::new(origin),
            latest_call: None,
            streams: HashMap::new(),
            login: None,
            token,
            file,
            reporter: Reporter { reports: sender, wake, is_polled_soon: Arc::default() },
            reports,
            news,
        })
    }

    /// The thread holds `unfinished` until the call has ended.
    pub fn call(&mut self, id: RequestId, request: HttpRequest, unfinished: impl Send + 'static) {
        let (web, token) = (self.calls.clone(), self.token());
        self.latest_call = Some(id);
        self.spawn(id, move |_| {
            let reply = web.call(&request, token.as_ref());
            drop(unfinished);
            match reply {
                Ok(reply) => FromHost::Reply(id, reply),
                Err(error) => FromHost::Failed(id, error.to_string()),
            }
        });
    }

    pub fn stream(&mut self, id: RequestId, request: HttpRequest) {
        let (web, token) = (self.calls.separate(), self.token());
        self.streams.insert(id, web.clone());
        self.spawn(id, move |reporter| {
            let deliver = |line| reporter.report(Report::Web(FromHost::Line(id, line)));
            match web.stream(&request, token.as_ref(), deliver) {
                Ok(None) => FromHost::Closed(id),
                Ok(Some(refusal)) => FromHost::Reply(id, refusal),
                Err(error) => FromHost::Failed(id, error.to_string()),
            }
        });
    }

    pub fn close(&mut self, id: RequestId) {
        if let Some(stream) = self.streams.remove(&id) {
            stream.close();
        } else if self.latest_call == Some(id) {
            let fresh = self.calls.separate();
            std::mem::replace(&mut self.calls, fresh).close();
        }
    }

    pub fn log_in(&mut self) {
        let reporter = self.reporter.clone();
        let finish = move |result| reporter.report(Report::Login(result));
        match BrowserLogin::begin(self.calls.separate(), finish) {
            Ok(login) => {
                self.news.push_back(FromHost::LoginPage(login.page().to_owned()));
                self.login = Some(login);
            }
            Err(error) => self.news.push_back(FromHost::LoginFailed(error.to_string())),
        }
    }

    pub fn cancel_login(&mut self) {
        self.login = None;
    }

    pub fn forget_token(&mut self) {
        if let Some((_, TokenSource::Login)) = self.token.take() {
            self.note(self.file.forget());
        }
    }

    pub fn set_polled_soon(&self, is_soon: bool) {
        self.reporter.is_polled_soon.store(is_soon, Ordering::Relaxed);
    }

    pub fn poll(&mut self) -> Option<FromHost> {
        if let Some(news) = self.news.pop_front() {
            return Some(news);
        }
        Some(match self.reports.try_recv().ok()? {
            Report::Web(news) => {
                if let FromHost::Closed(id) | FromHost::Failed(id, _) | FromHost::Reply(id, _) =
                    &news
                {
                    self.streams.remove(id);
                }
                news
            }
            Report::Login(Ok(token)) => {
                self.note(self.file.store(&token));
                self.token = Some((token, TokenSource::Login));
                FromHost::LoggedIn
            }
            Report::Login(Err(error)) => FromHost::LoginFailed(error.to_string()),
        })
    }

    fn token(&self) -> Option<AccessToken> {
        self.token.as_ref().map(|(token, _)| token.clone())
    }

    fn note(&mut self, written: Result<(), TokenFileError>) {
        if let Err(error) = written {
            self.news.push_back(FromHost::TokenFileFailed(error.to_string()));
        }
    }

    fn spawn(&mut self, id: RequestId, work: impl FnOnce(&Reporter) -> FromHost + Send + 'static) {
        let reporter = self.reporter.clone();
        let run = move || reporter.report(Report::Web(work(&reporter)));
        if let Err(error) = thread::Builder::new().name("lichess".into()).spawn(run) {
            self.streams.remove(&id);
            self.news.push_back(FromHost::Failed(id, error.to_string()));
        }
    }
}

impl Drop for Visit {
    fn drop(&mut self) {
        for (_, stream) in self.streams.drain() {
            stream.close();
        }
    }
}

/// A value that is not Unicode must be refused, and not be taken for an unset one.
fn variable(name: &str) -> String {
    env::var_os(name).unwrap_or_default().to_string_lossy().into_owned()
}
