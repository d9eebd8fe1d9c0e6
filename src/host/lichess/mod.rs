//! The host's side of Lichess has HTTP on threads of its own, the login and the token.
//!
//! The token stays here. The machine only says which requests need it, so nothing that the
//! machine logs, shows or saves can hold it.

mod login;
mod origin;
mod token;
mod visit;
mod web;

use std::{path::PathBuf, sync::mpsc, time::Duration};

use visit::Visit;

use super::line::Wake;
use crate::play::lichess::{FromHost, ToHost};

/// The program's exit waits this long for a call that is under way.
const LAST_CALL_TIME: Duration = Duration::from_secs(3);
const SOON: Duration = Duration::from_secs(1);

/// It costs nothing until it is told to connect. Only dropping it can block.
pub struct LichessHost {
    home: PathBuf,
    wake: Wake,
    visit: Option<Visit>,
    refusal: Option<FromHost>,
    /// Each call holds a clone, so the channel closes when the last has ended.
    unfinished: Option<mpsc::Sender<()>>,
    all_finished: mpsc::Receiver<()>,
}

impl LichessHost {
    /// `wake` is called, from any thread, when [`LichessHost::poll`] has something new.
    pub fn new(home: PathBuf, wake: Wake) -> Self {
        let (unfinished, all_finished) = mpsc::channel();
        Self { home, wake, visit: None, refusal: None, unfinished: Some(unfinished), all_finished }
    }

    /// Poll afterwards, since some orders are answered at once.
    pub fn serve(&mut self, order: ToHost) {
        match (order, &mut self.visit) {
            (ToHost::Connect, _) => self.connect(),
            (ToHost::Disconnect, _) => (self.visit, self.refusal) = (None, None),
            (_, None) => {}
            (ToHost::Call(id, request), Some(visit)) => {
                visit.call(id, request, self.unfinished.clone());
            }
            (ToHost::Stream(id, request), Some(visit)) => visit.stream(id, request),
            (ToHost::Close(id), Some(visit)) => visit.close(id),
            (ToHost::LogIn, Some(visit)) => visit.log_in(),
            (ToHost::CancelLogin, Some(visit)) => visit.cancel_login(),
            (ToHost::ForgetToken, Some(visit)) => visit.forget_token(),
        }
    }

    pub fn poll(&mut self) -> Option<FromHost> {
        self.refusal.take().or_else(|| self.visit.as_mut()?.poll())
    }

    /// Tells it how long the loop is going to sleep, as it does each second while a clock runs.
    pub fn expect_poll_in(&self, time: Option<Duration>) {
        if let Some(visit) = &self.visit {
            visit.set_polled_soon(time.is_some_and(|time| time <= SOON));
        }
    }

    fn connect(&mut self) {
        (self.visit, self.refusal) = match Visit::begin(&self.home, self.wake.clone()) {
            Ok(visit) => (Some(visit), None),
            Err(error) => (None, Some(FromHost::Unusable(error.to_string()))),
        };
    }
}

impl Drop for LichessHost {
    fn drop(&mut self) {
        (self.visit, self.unfinished) = (None, None);
        let _ = self.all_finished.recv_timeout(LAST_CALL_TIME);
    }
}
