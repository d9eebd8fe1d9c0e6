//! The account logs in and out of Lichess, and follows its event stream.

use std::time::Duration;

use super::{
    http::{ToHost, TokenSource},
    messages::{Identity, parse, plain},
    names::Name,
    notice::{Condition, LichessNotice, LichessRefusal, RequestFailure},
    requests::{ApiCall, Feed},
    traffic::Traffic,
};
use crate::play::{event::Refusal, remote::RemoteContext};

const RETRY_TIME: Duration = Duration::from_secs(5);
/// It is long enough to make an account on the way.
const LOGIN_TIME: Duration = Duration::from_secs(900);

#[derive(Clone, Debug, Default, PartialEq, Eq)]
enum State {
    /// The host is looking for the address and the token.
    #[default]
    Starting,
    Unusable(String),
    Anonymous,
    LoggingIn {
        page: Option<String>,
        until: Duration,
    },
    /// We have a token, and are asking whose it is.
    Identifying(TokenSource),
    Unidentified {
        source: TokenSource,
        why: RequestFailure,
        retry_at: Option<Duration>,
    },
    LoggedIn {
        source: TokenSource,
        name: Name,
        events: Events,
    },
    LoggingOut,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Events {
    Opening,
    Open,
    Lost(RequestFailure),
}

#[derive(Debug, Default)]
pub struct Account {
    state: State,
}

impl Account {
    pub fn name(&self) -> Option<&Name> {
        match &self.state {
            State::LoggedIn { name, .. } => Some(name),
            _ => None,
        }
    }

    /// Says whether we would hear of a game that began now.
    pub fn is_online(&self) -> bool {
        matches!(self.state, State::LoggedIn { events: Events::Open, .. })
    }

    pub fn is_anonymous(&self) -> bool {
        self.state == State::Anonymous
    }

    pub fn can_log_in(&self) -> bool {
        matches!(self.state, State::Anonymous | State::LoggingIn { .. })
    }

    pub fn can_log_out(&self) -> bool {
        self.token().is_some()
    }

    pub fn condition(&self) -> Condition {
        match &self.state {
            State::Starting
            | State::Identifying(_)
            | State::LoggedIn { events: Events::Opening, .. } => Condition::Connecting,
            State::Unusable(reason) => Condition::Unusable(reason.clone()),
            State::Anonymous | State::LoggingIn { page: None, .. } => Condition::Anonymous,
            State::LoggingIn { page: Some(page), .. } => Condition::LoggingIn(page.clone()),
            State::LoggedIn { name, events: Events::Open, .. } => {
                Condition::Online { name: name.to_string() }
            }
            State::Unidentified { why, .. } | State::LoggedIn { events: Events::Lost(why), .. } => {
                Condition::Retrying(why.clone())
            }
            State::LoggingOut => Condition::LoggingOut,
        }
    }

    pub fn start(
        &mut self,
        cx: &mut RemoteContext,
        traffic: &mut Traffic,
        token: Option<TokenSource>,
    ) {
        match token {
            Some(source) => {
                traffic.call(ApiCall::Account);
                self.enter(cx, State::Identifying(source));
            }
            None => self.enter(cx, State::Anonymous),
        }
    }

    pub fn give_up(&mut self, cx: &mut RemoteContext, reason: String) {
        self.enter(cx, State::Unusable(reason));
    }

    pub fn log_in(&mut self, cx: &mut RemoteContext, traffic: &mut Traffic) -> Result<(), Refusal> {
        if self.can_log_out() {
            return Err(LichessRefusal::AlreadyLoggedIn.into());
        }
        if !self.can_log_in() {
            return Err(Refusal::NotConnected);
        }
        traffic.order(ToHost::LogIn);
        self.enter(cx, State::LoggingIn { page: None, until: cx.now + LOGIN_TIME });
        Ok(())
    }

    pub fn show_login_page(&mut self, cx: &mut RemoteContext, page: String) {
        if let State::LoggingIn { until, .. } = self.state {
            self.enter(cx, State::LoggingIn { page: Some(page), until });
        }
    }

    pub fn login_failed(&mut self, cx: &mut RemoteContext, reason: &str) {
        if let State::LoggingIn { .. } = self.state {
            self.enter(cx, State::Anonymous);
            cx.out.warn(LichessNotice::LoginFailed(plain(reason)));
        }
    }

    pub fn cancel_login(&mut self, cx: &mut RemoteContext, traffic: &mut Traffic) {
        if let State::LoggingIn { .. } = self.state {
            traffic.order(ToHost::CancelLogin);
            self.enter(cx, State::Anonymous);
        }
    }

    pub fn log_out(
        &mut self,
        cx: &mut RemoteContext,
        traffic: &mut Traffic,
    ) -> Result<(), Refusal> {
        if !self.can_log_out() {
            return Err(Refusal::NotConnected);
        }
        traffic.close(|feed| *feed == Feed::Events);
        traffic.call(ApiCall::Revoke);
        self.enter(cx, State::LoggingOut);
        Ok(())
    }

    /// The token is forgotten even if Lichess cannot be told, since the computer may be shared.
    pub fn revoked(
        &mut self,
        cx: &mut RemoteContext,
        traffic: &mut Traffic,
        failure: Option<RequestFailure>,
    ) {
        traffic.order(ToHost::ForgetToken);
        self.enter(cx, State::Anonymous);
        match failure {
            None | Some(RequestFailure::Unauthorized) => cx.out.notice(LichessNotice::LoggedOut),
            Some(why) => cx.out.warn(LichessNotice::NotRevoked(why)),
        }
    }

    pub fn identified(
        &mut self,
        cx: &mut RemoteContext,
        traffic: &mut Traffic,
        reply: Result<String, RequestFailure>,
    ) {
        let (State::Identifying(source) | State::Unidentified { source, .. }) = self.state else {
            return;
        };
        match reply.and_then(|body| parse::<Identity>(&body).ok_or(RequestFailure::Unreadable)) {
            Ok(Identity { username: name }) => {
                traffic.open(Feed::Events);
                self.enter(cx, State::LoggedIn { source, name, events: Events::Opening });
            }
            Err(why) if why.is_passing() => {
                let retry_at = Some(cx.now + RETRY_TIME);
                self.enter(cx, State::Unidentified { source, why, retry_at });
            }
            Err(why) => self.refused(cx, traffic, why),
        }
    }

    pub fn events_opened(&mut self, cx: &mut RemoteContext) {
        self.set_events(cx, Events::Open);
    }

    pub fn events_lost(&mut self, cx: &mut RemoteContext, why: RequestFailure) {
        self.set_events(cx, Events::Lost(why));
    }

    /// Lichess will not serve this token. One that it does not know at all is forgotten.
    pub fn refused(&mut self, cx: &mut RemoteContext, traffic: &mut Traffic, why: RequestFailure) {
        let Some(source) = self.token() else { return };
        traffic.close(|feed| *feed == Feed::Events);
        self.enter(cx, State::Anonymous);
        if why == RequestFailure::Unauthorized {
            traffic.order(ToHost::ForgetToken);
            cx.out.warn(LichessNotice::TokenRefused(source));
        } else {
            cx.out.warn(LichessNotice::Failed(why));
        }
    }

    pub fn advance(&mut self, cx: &mut RemoteContext, traffic: &mut Traffic) {
        if self.deadline().is_none_or(|deadline| deadline > cx.now) {
            return;
        }
        if let State::Unidentified { retry_at, .. } = &mut self.state {
            *retry_at = None;
            traffic.call(ApiCall::Account);
        } else {
            self.cancel_login(cx, traffic);
            cx.out.warn(LichessNotice::LoginLapsed);
        }
    }

    pub fn deadline(&self) -> Option<Duration> {
        match self.state {
            State::LoggingIn { until, .. } => Some(until),
            State::Unidentified { retry_at, .. } => retry_at,
            _ => None,
        }
    }

    fn token(&self) -> Option<TokenSource> {
        match self.state {
            State::Identifying(source)
            | State::Unidentified { source, .. }
            | State::LoggedIn { source, .. } => Some(source),
            _ => None,
        }
    }

    fn set_events(&mut self, cx: &mut RemoteContext, events: Events) {
        if let State::LoggedIn { source, name, .. } = self.state.clone() {
            self.enter(cx, State::LoggedIn { source, name, events });
        }
    }

    fn enter(&mut self, cx: &mut RemoteContext, state: State) {
        log::debug!("lichess: the account is {state:?}");
        let before = self.condition();
        self.state = state;
        if self.condition() != before {
            cx.out.notice(LichessNotice::Condition(self.condition()));
        }
    }
}
