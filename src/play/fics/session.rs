//! A session is our time on the server: the login, and then lines in and commands out.

use std::{collections::VecDeque, time::Duration};

use super::{
    command::FicsCommand,
    handle::Handle,
    lines::Lines,
    login::{Credentials, FicsIdentity, Login, LoginStep},
    notice::{FicsFailure, FicsNotice},
};
use crate::{
    conference::Charset,
    play::{event::PlayNotice, remote::RemoteContext},
};

pub const SERVER: &str = "FICS";
/// Each step of the login may take this long.
pub const LOGIN_LIMIT: Duration = Duration::from_secs(20);
/// One silent hang-up may be the network's, but more tries than these might get the account locked.
const MAX_SILENT_REFUSALS: u32 = 3;
/// The server answers every command, if only with a prompt.
pub const SILENCE_LIMIT: Duration = Duration::from_secs(10);
/// Text that comes this soon after the user has asked for something is taken for the answer.
const REPLY_TIME: Duration = Duration::from_secs(3);
const REPLY_LINES: u8 = 3;
const LAST_WORDS: usize = 3;
/// The server's words are cut to this many characters in a notice. The console has them whole.
const LONGEST_QUOTE: usize = 200;

#[derive(Debug)]
enum Stage {
    Offline,
    LoggingIn {
        login: Login,
        until: Duration,
    },
    /// The user answers the prompts at the console.
    LoggingInByHand,
    In(FicsIdentity),
}

pub enum SessionNews {
    LoggedIn(FicsIdentity),
    Line(String),
}

/// In this time the server's text answers the user.
#[derive(Clone, Copy, Debug, Default)]
struct ReplyWindow {
    until: Duration,
    lines: u8,
}

#[derive(Debug)]
pub struct FicsSession {
    account: Credentials,
    stage: Stage,
    lines: Lines,
    /// This is what the server has said since we last answered a prompt.
    last_words: VecDeque<String>,
    unanswered_since: Option<Duration>,
    /// Since the last session, the server has hung up on this many logins without a word.
    silent_refusals: u32,
    reply: ReplyWindow,
    failure: Option<FicsFailure>,
}

impl FicsSession {
    pub fn new(account: Credentials) -> Self {
        Self {
            account,
            stage: Stage::Offline,
            lines: Lines::default(),
            last_words: VecDeque::new(),
            unanswered_since: None,
            reply: ReplyWindow::default(),
            silent_refusals: 0,
            failure: None,
        }
    }

    pub fn identity(&self) -> Option<&FicsIdentity> {
        if let Stage::In(identity) = &self.stage { Some(identity) } else { None }
    }

    pub fn handle(&self) -> Option<&Handle> {
        self.identity().map(|identity| &identity.handle)
    }

    pub fn is_offline(&self) -> bool {
        matches!(self.stage, Stage::Offline)
    }

    pub fn has_password(&self) -> bool {
        !self.account.password.is_empty()
    }

    pub fn take_failure(&mut self) -> Option<FicsFailure> {
        self.failure.take()
    }

    pub fn log_in(&mut self, now: Duration) {
        let login = Login::new(self.account.clone());
        self.begin(Stage::LoggingIn { login, until: now + LOGIN_LIMIT });
    }

    pub fn log_in_by_hand(&mut self) {
        self.begin(Stage::LoggingInByHand);
    }

    /// The link has dropped. A server that hangs up on our name has refused it.
    pub fn disconnect(&mut self, cx: &mut RemoteContext) {
        if !self.is_offline() && self.identity().is_none() {
            self.lines.finish();
            while let Some(line) = self.lines.poll(cx.now) {
                self.note_words(cx, line);
            }
        }
        let words = self.last_words();
        match &self.stage {
            Stage::LoggingIn { login, .. } if words.is_empty() => {
                self.silent_refusals += u32::from(login.has_sent_name());
                if self.silent_refusals >= MAX_SILENT_REFUSALS {
                    self.failure = Some(FicsFailure::HangsUp);
                }
            }
            Stage::LoggingIn { .. }
                if words.contains("already logged in") && !self.has_password() =>
            {
                self.account.name.clear();
            }
            Stage::LoggingIn { login, .. } if login.has_sent_name() => {
                self.failure = Some(FicsFailure::LoginRefused(words));
            }
            Stage::LoggingIn { .. } => cx.out.explain(server_says(&words)),
            Stage::Offline | Stage::LoggingInByHand | Stage::In(_) => {}
        }
        self.begin(Stage::Offline);
    }

    pub fn fail(&mut self, failure: FicsFailure) {
        self.failure = Some(failure);
        self.begin(Stage::Offline);
    }

    pub fn receive(&mut self, bytes: &[u8], now: Duration) {
        self.unanswered_since = None;
        if !self.is_offline() {
            self.lines.push(bytes, now);
        }
    }

    /// Does what is due, and returns what the server has said since the login.
    pub fn poll(&mut self, cx: &mut RemoteContext) -> Option<SessionNews> {
        while let Some(line) = self.lines.poll(cx.now) {
            if self.identity().is_some() {
                return Some(SessionNews::Line(line));
            }
            if let Some(identity) = FicsIdentity::parse(&line) {
                show(cx, &line);
                self.silent_refusals = 0;
                self.set_stage(Stage::In(identity.clone()));
                return Some(SessionNews::LoggedIn(identity));
            }
            self.note_words(cx, line.clone());
            self.answer(cx, &line);
        }
        if self.identity().is_none() {
            self.answer_prompt(cx);
        }
        if matches!(self.stage, Stage::LoggingIn { until, .. } if until <= cx.now) {
            self.note_words(cx, self.lines.unfinished());
            self.fail(FicsFailure::LoginHangs(self.last_words()));
        }
        if self.unanswered_since.is_some_and(|since| since + SILENCE_LIMIT <= cx.now) {
            self.unanswered_since = None;
            cx.out.explain(FicsNotice::Silent);
        }
        None
    }

    pub fn deadline(&self) -> Option<Duration> {
        let login =
            if let Stage::LoggingIn { until, .. } = self.stage { Some(until) } else { None };
        let silence = self.unanswered_since.map(|since| since + SILENCE_LIMIT);
        [login, silence, self.lines.deadline()].into_iter().flatten().min()
    }

    /// Sends a command of our own, whose answer only the console shows.
    pub fn send(&mut self, cx: &mut RemoteContext, command: &FicsCommand) {
        self.unanswered_since.get_or_insert(cx.now);
        send_line(cx, &command.to_string());
    }

    /// Sends a command for the user, who is told what the server answers.
    pub fn ask(&mut self, cx: &mut RemoteContext, command: &FicsCommand) {
        self.send(cx, command);
        self.reply = ReplyWindow { until: cx.now + REPLY_TIME, lines: REPLY_LINES };
    }

    pub fn send_typed(&mut self, cx: &mut RemoteContext, line: &str) {
        send_line(cx, &Charset::Ascii.fit(line));
    }

    /// Until then, the server's text is taken for an answer to the user.
    pub fn reply_ends_at(&self) -> Duration {
        self.reply.until
    }

    /// An answer that has waited behind a long list gets its time again.
    pub fn resume_quoting(&mut self, now: Duration) {
        if self.reply.lines > 0 {
            self.reply.until = now + REPLY_TIME;
        }
    }

    /// Tells the user of this line if it answers them, and says whether it did.
    pub fn quote_reply(&mut self, cx: &mut RemoteContext, line: &str) -> bool {
        let is_reply = cx.now < self.reply.until && self.reply.lines > 0;
        if is_reply {
            self.reply.lines -= 1;
            cx.out.notice(server_says(line));
        }
        is_reply
    }

    /// What follows is no longer an answer, since what the user asked for has happened.
    pub fn stop_quoting(&mut self) {
        self.reply.lines = 0;
    }

    /// A prompt has no line end, so it is looked for in the line that is still arriving.
    fn answer_prompt(&mut self, cx: &mut RemoteContext) {
        let prompt = self.lines.unfinished();
        let is_prompt = match self.stage {
            Stage::LoggingInByHand => prompt.ends_with("\":") || is_bare_prompt(&prompt),
            _ => self.answer(cx, &prompt),
        };
        if is_prompt {
            self.lines.forget_unfinished();
            let end = if matches!(self.stage, Stage::LoggingInByHand) { " " } else { "\r\n" };
            cx.out.console(prompt.trim_end().to_owned() + end);
        }
    }

    /// Says whether the text was a prompt.
    fn answer(&mut self, cx: &mut RemoteContext, text: &str) -> bool {
        let Stage::LoggingIn { login, until } = &mut self.stage else { return false };
        match login.answer(text) {
            Some(LoginStep::Send(line)) => {
                *until = cx.now + LOGIN_LIMIT;
                self.last_words.clear();
                send_line(cx, &line);
            }
            Some(LoginStep::GiveUp) => self.fail(FicsFailure::LoginRefused(self.last_words())),
            None => return false,
        }
        true
    }

    fn note_words(&mut self, cx: &mut RemoteContext, line: String) {
        show(cx, &line);
        if !line.trim().is_empty() {
            if self.last_words.len() == LAST_WORDS {
                self.last_words.pop_front();
            }
            self.last_words.push_back(quote(&line));
        }
    }

    fn last_words(&self) -> String {
        Vec::from(self.last_words.clone()).join(" ")
    }

    fn begin(&mut self, stage: Stage) {
        self.set_stage(stage);
        self.lines = Lines::default();
        self.last_words.clear();
        self.unanswered_since = None;
    }

    fn set_stage(&mut self, stage: Stage) {
        log::debug!("FICS: {:?} -> {stage:?}", self.stage);
        self.stage = stage;
    }
}

pub fn server_says(line: &str) -> PlayNotice {
    PlayNotice::ServerSays { server: SERVER.into(), words: quote(line) }
}

/// Puts a line on the console.
pub fn show(cx: &mut RemoteContext, line: &str) {
    cx.out.console(format!("{line}\r\n"));
}

pub fn quote(line: &str) -> String {
    line.trim_matches([' ', '*']).chars().take(LONGEST_QUOTE).collect()
}

fn is_bare_prompt(text: &str) -> bool {
    matches!(text.trim(), "login:" | "password:")
}

fn send_line(cx: &mut RemoteContext, line: &str) {
    cx.out.send_bytes(format!("{line}\n").into_bytes());
}
