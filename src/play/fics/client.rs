//! The FICS remote hands each of the server's messages and the user's actions to its parts.

use std::time::Duration;

use super::{
    boards::Boards,
    command::{FicsCommand, HEAR_GUESTS, SETUP},
    game::ServerGame,
    handle::Handle,
    login::{Credentials, FicsIdentity},
    matchmaker::Matchmaker,
    message::{FicsMessage, FicsProposal},
    notice::{FicsFailure, FicsNotice},
    recovery::{self, REMOTE},
    room::ListingRow,
    session::{self, FicsSession, SessionNews, server_says},
    survey::Survey,
    talk::FicsTalk,
};
use crate::{
    chess::Color,
    play::{
        event::{PlayNotice, Question, Refusal, Topic},
        game::{Action, GameKey, GameState, Offer, Progress, Seat, rules},
        lobby::{Lobby, Request, Terms},
        open_games::OpenGames,
        remote::{Intent, LinkChange, Profile, Remote, RemoteContext},
    },
};

/// After the user has typed at the console, it shows every list and we ask for none.
const CONSOLE_TIME: Duration = Duration::from_secs(10);

#[derive(Debug)]
pub struct Fics {
    session: FicsSession,
    boards: Boards,
    survey: Survey,
    matchmaker: Matchmaker,
    talk: FicsTalk,
    console_until: Duration,
}

impl Fics {
    /// `site` names the server in the games that are archived.
    pub fn new(site: String, account: Credentials) -> Self {
        Self {
            session: FicsSession::new(account),
            boards: Boards::new(site),
            survey: Survey::default(),
            matchmaker: Matchmaker::default(),
            talk: FicsTalk::default(),
            console_until: Duration::ZERO,
        }
    }

    /// A call through a modem has reached a server, whose greeting this line is.
    pub fn take_over(&mut self, cx: &mut RemoteContext, greeting: &str) {
        self.session.log_in_by_hand();
        if FicsIdentity::parse(greeting).is_some() {
            self.session.receive(format!("{greeting}\n").as_bytes(), cx.now);
        } else {
            cx.out.notice(FicsNotice::LogInByHand);
        }
    }

    /// Sends a line that the user has typed at the console.
    pub fn type_line(&mut self, cx: &mut RemoteContext, line: &str) {
        self.session.send_typed(cx, line);
        self.console_until = cx.now + CONSOLE_TIME;
    }

    /// Returns who we are, if the server has a game of ours in progress.
    pub fn playing_as(&self) -> Option<&FicsIdentity> {
        self.boards.played().and(self.session.identity())
    }

    /// Whoever takes a failure should hang up.
    pub fn take_failure(&mut self) -> Option<FicsFailure> {
        self.session.take_failure()
    }

    fn begin_session(&mut self, cx: &mut RemoteContext, us: &FicsIdentity) {
        let name = us.handle.to_string();
        if us.is_guest && self.session.has_password() {
            cx.out.notice(FicsNotice::NotRegistered(name.clone()));
        }
        cx.out.notice(FicsNotice::LoggedIn { name, is_guest: us.is_guest });
        if us.is_guest {
            self.session.send(cx, &FicsCommand::Fixed(HEAR_GUESTS));
        }
        for setting in SETUP {
            self.session.send(cx, &FicsCommand::Fixed(setting));
        }
        if !recovery::interrupted(cx.games, self.boards.followed()).is_empty() {
            self.session.send(cx, &FicsCommand::Fixed("refresh"));
        }
        self.begin_survey(cx);
    }

    fn end_session(&mut self, cx: &mut RemoteContext) {
        let sought = self.session.handle().and_then(|us| self.survey.room().seek_of(us));
        let watched = self.boards.watched().map(|game| &game.confirmed().names.white);
        self.matchmaker
            .disconnect(sought.map(|seek| &seek.terms), watched.and_then(|name| Handle::new(name)));
        if self.boards.played().is_some() {
            cx.out.notice(FicsNotice::GameInterrupted);
        }
        for game in cx.games.iter_mut().filter(|game| recovery::is_unfinished(game)) {
            game.lose_opponent();
        }
        self.session.disconnect(cx);
        self.boards.forget();
        self.survey = Survey::default();
    }

    fn hear_line(&mut self, cx: &mut RemoteContext, line: &str) {
        let message = FicsMessage::parse(line);
        // The console is spared what is meant for programs, and the lists that we have asked for.
        let is_for_programs = line.is_empty() || line.starts_with('<') || line == "[G]";
        let is_for_survey =
            message.is_of_list() && self.survey.is_running() && self.console_until <= cx.now;
        if !is_for_programs && !is_for_survey {
            session::show(cx, line);
        }
        let (session, boards) = (&mut self.session, &mut self.boards);
        match message {
            FicsMessage::Board(board) => boards.take_board(cx, session, *board),
            FicsMessage::Pairing(pairing) => boards.note_pairing(pairing),
            FicsMessage::GameBegins { number, is_new } => boards.expect(number, is_new),
            FicsMessage::Observing(number) => boards.expect(number, false),
            FicsMessage::GameEnds { number, names, progress, reason } => {
                self.survey.room_mut().remove_game(number);
                if progress == Progress::Adjourned && boards.played().is_some() {
                    self.survey.room_mut().add_adjourned(Vec::from_iter(boards.opponent()));
                }
                if boards.end_game(cx, (number, &names), progress, session::quote(&reason)) {
                    session.stop_quoting();
                    self.survey.hurry(cx.now);
                }
            }
            FicsMessage::MoveListBegins(players) => boards.begin_move_list(players),
            FicsMessage::MoveListIsRated => boards.note_rated(),
            FicsMessage::Moves(names) => boards.add_moves(names, cx.now),
            FicsMessage::MoveListEnds => boards.end_move_list(cx),
            FicsMessage::MoveRefused => {
                boards.take_back_sent_move(cx);
                cx.out.warn(server_says(line));
            }
            FicsMessage::Talk { from, text, is_private } => {
                self.talk.hear(cx, from, &text, is_private)
            }
            FicsMessage::RatingChange => cx.out.notice(server_says(line)),
            FicsMessage::PlayerListEnds if self.survey.is_running() => self.end_survey(cx),
            FicsMessage::LoggedOut => {
                self.end_session(cx);
                self.session.fail(FicsFailure::LoggedOut(session::quote(line)));
            }
            FicsMessage::Text if !self.survey.is_running() => {
                // The server may have refused our move in words that we do not know.
                let has_sent_move = boards.played().is_some_and(|game| game.has_sent_move());
                if session.quote_reply(cx, line) && has_sent_move {
                    session.send(cx, &FicsCommand::Fixed("refresh"));
                }
            }
            FicsMessage::NoSeekInfo => self.matchmaker.note_lasker(),
            other => {
                if let Some(row) = self.hear_offer(cx, other, line) {
                    self.survey.hear(row, self.session.handle(), cx.now);
                }
            }
        }
    }

    /// Gives back a message that is about no offer.
    fn hear_offer(
        &mut self,
        cx: &mut RemoteContext,
        message: FicsMessage,
        line: &str,
    ) -> Option<FicsMessage> {
        let (matchmaker, boards) = (&mut self.matchmaker, &mut self.boards);
        match message {
            FicsMessage::Challenge { number, pairing } => {
                matchmaker.add_challenge(cx, &mut self.session, number, pairing);
            }
            FicsMessage::Offer { number, from, offer, plies } if boards.is_opponent(&from) => {
                boards.add_offer(cx, offer, plies, number);
            }
            FicsMessage::Declined(by, FicsProposal::Match) => {
                matchmaker.note_declined(&by);
                cx.out.notice(PlayNotice::GameRefused(by.to_string()));
            }
            FicsMessage::Declined(by, FicsProposal::InGame(offer)) if boards.is_opponent(&by) => {
                cx.out.notice(PlayNotice::Declined { by: by.to_string(), offer });
            }
            FicsMessage::Withdrawn(by, FicsProposal::Match) => {
                matchmaker.remove_challenge(&by);
                cx.out.notice(PlayNotice::OfferWithdrawn(by.to_string()));
            }
            FicsMessage::Withdrawn(by, FicsProposal::InGame(offer)) if boards.is_opponent(&by) => {
                boards.remove_offer(cx, offer);
                cx.out.notice(server_says(line));
            }
            FicsMessage::ChallengeLapsed(other) => matchmaker.remove_challenge(&other),
            FicsMessage::OfferRemoved(number) => {
                matchmaker.remove_challenge_numbered(number);
                if let Some(offer) = boards.played().and_then(|game| game.offer_numbered(number)) {
                    boards.remove_offer(cx, offer);
                }
            }
            other => return Some(other),
        }
        None
    }

    fn note_who_plays(&mut self) {
        let Some(game) = self.boards.current() else { return };
        for color in Color::ALL {
            self.survey.room_mut().note_playing(&game.names[color], game.details.ratings[color]);
        }
    }

    fn note_new_game(&mut self) {
        self.note_who_plays();
        if let Some(opponent) = self.boards.opponent() {
            self.survey.room_mut().remove_adjourned(&opponent);
            self.talk.set_correspondent(opponent);
            self.matchmaker.finish();
        }
    }

    fn begin_survey(&mut self, cx: &mut RemoteContext) {
        let interrupted = recovery::interrupted(cx.games, self.boards.followed());
        self.survey.begin(cx, &mut self.session, recovery::opponents_in(cx.games, &interrupted));
    }

    fn end_survey(&mut self, cx: &mut RemoteContext) {
        // A watched game was asked for again after the first survey, and has had its time to come.
        if self.survey.is_settled() && self.boards.followed().is_none() {
            recovery::end_lost_watching(cx);
        }
        self.survey.end(cx.now);
        self.note_who_plays();
        self.session.resume_quoting(cx.now);
        for key in recovery::interrupted(cx.games, self.boards.followed()) {
            if let Some(us) = self.session.handle()
                && let Some(opponent) = recovery::settle(cx, &key, self.survey.room(), us)
            {
                cx.out.notice(FicsNotice::AskingToResume(opponent.to_string()));
                self.matchmaker.plan_to_resume(opponent);
            }
        }
        if self.boards.followed().is_none() {
            self.matchmaker.retry(cx, &mut self.session, self.survey.room());
        }
    }

    fn survey_deadline(&self) -> Option<Duration> {
        let due = match self.boards.current() {
            _ if self.survey.is_running() => return self.survey.deadline(),
            None => self.survey.deadline()?,
            Some(_) if self.boards.played().is_some_and(ServerGame::needs_free_line) => {
                return None;
            }
            Some(_) => self.survey.due_in_game()?,
        };
        Some(due.max(self.console_until).max(self.session.reply_ends_at()))
    }

    fn check_ready(&self) -> Result<(), Refusal> {
        if self.survey.is_settled() { Ok(()) } else { Err(Refusal::NotConnected) }
    }

    fn rematch(&mut self, cx: &mut RemoteContext, key: &GameKey) -> Result<(), Refusal> {
        let game = cx.games.get(key).ok_or(Refusal::NoGame)?;
        let terms = Terms {
            color: Some(!game.color()),
            pace: game.status().clocks.map(|clocks| clocks.control).into(),
            rated: game.details().rated,
            variant: None,
        };
        let name = game.opponent_name().to_owned();
        self.matchmaker.challenge(cx, &mut self.session, &name, &terms)
    }
}

impl Remote for Fics {
    fn name(&self) -> &'static str {
        REMOTE
    }

    fn allows(&self, game: &GameState, color: Color, action: Action) -> Result<(), Refusal> {
        if action == Action::Exit && game.is_watched() {
            return Ok(());
        }
        rules::allows(game, color, action)?;
        match action {
            Action::Resume => Ok(()),
            Action::Rematch => self.check_ready(),
            _ if self.boards.followed() == Some(game.key()) => Ok(()),
            Action::Exit | Action::Adjourn => Ok(()),
            _ => Err(Refusal::NotConnected),
        }
    }

    fn act(&mut self, cx: &mut RemoteContext, key: &GameKey, _: Color, action: Action) {
        let (session, boards) = (&mut self.session, &mut self.boards);
        let is_watched = cx.games.get(key).is_some_and(GameState::is_watched);
        let command = match action {
            Action::Rematch => {
                if let Err(refusal) = self.rematch(cx, key) {
                    warn(cx, &refusal);
                }
                return;
            }
            _ if is_watched => {
                self.matchmaker.stop_following();
                boards.stop_watching(cx, session);
                return cx.close(key);
            }
            _ if boards.followed() != Some(key) => {
                return recovery::set_progress(cx, key, Progress::Adjourned);
            }
            Action::Move(mv) => return boards.send_move(cx, session, mv),
            Action::Accept(offer) => return boards.accept(cx, session, offer),
            Action::Decline(offer) => return boards.decline(cx, session, offer),
            Action::ClaimDrawWith(mv) => {
                boards.send_move(cx, session, mv);
                FicsCommand::Offer(Offer::Draw, 0)
            }
            Action::OfferDraw | Action::ClaimDraw => FicsCommand::Offer(Offer::Draw, 0),
            Action::Exit | Action::Abort => FicsCommand::Offer(Offer::Abort, 0),
            Action::Adjourn => FicsCommand::Offer(Offer::Adjourn, 0),
            Action::Reject => FicsCommand::Offer(Offer::Takeback, 1),
            Action::Takeback(plies) => FicsCommand::Offer(Offer::Takeback, plies),
            Action::Resign => FicsCommand::Fixed("resign"),
            Action::Resend | Action::Resume => return,
        };
        session.ask(cx, &command);
    }

    /// The game counts as interrupted until the next survey tells how it stands.
    fn resume(&mut self, cx: &mut RemoteContext, key: &GameKey) {
        if self.boards.followed() == Some(key) {
            return cx.games.show(key);
        }
        if self.boards.played().is_some() {
            return warn(cx, &Refusal::InGame);
        }
        self.matchmaker.stop_following();
        self.boards.stop_watching(cx, &mut self.session);
        recovery::set_progress(cx, key, Progress::Playing);
        self.survey.hurry(cx.now);
        if let Some(game) = cx.games.get_mut(key) {
            game.lose_opponent();
        }
        cx.games.show(key);
    }

    fn say(&mut self, cx: &mut RemoteContext, text: &str) {
        let is_playing = self.boards.played().is_some();
        if let Err(refusal) = self.talk.say(cx, &mut self.session, text, is_playing) {
            warn(cx, &refusal);
        }
    }

    fn question(&self, _: &OpenGames, _: &Profile) -> Option<Question> {
        let challenge = self.matchmaker.challenge_to_ask_about()?;
        let (from, terms) = (challenge.other.clone(), challenge.terms.clone());
        let color = terms.color.map_or(Color::White, |theirs| !theirs);
        let topic = Topic::Challenge { id: challenge.entry()?.id, from, terms };
        Some(Question::new(topic, color, Seat::Person))
    }

    fn answer(&mut self, cx: &mut RemoteContext, question: &Question, yes: bool) {
        if let Topic::Challenge { id, .. } = &question.topic {
            let request = if yes { Request::Choose } else { Request::Dismiss };
            if let Err(refusal) = self.request(cx, request(id.clone())) {
                warn(cx, &refusal);
            }
        }
    }

    fn intent(&self) -> Intent<'_> {
        self.matchmaker.intent(self.survey.room(), self.session.handle())
    }

    fn lobby(&self, _: &OpenGames) -> Lobby {
        self.matchmaker.lobby(self.survey.room(), &self.session)
    }

    fn request(&mut self, cx: &mut RemoteContext, request: Request) -> Result<(), Refusal> {
        let row = |id: &str| ListingRow::parse(id).ok_or(Refusal::Gone);
        match request {
            Request::Refresh => {
                if self.survey.is_settled() {
                    self.begin_survey(cx);
                }
                Ok(())
            }
            Request::Cancel => {
                self.matchmaker.cancel(cx, &mut self.session, self.survey.room());
                Ok(())
            }
            Request::Dismiss(id) => self.matchmaker.dismiss(cx, &mut self.session, row(&id)?),
            _ if self.boards.played().is_some() => Err(Refusal::InGame),
            Request::Choose(id) => {
                self.matchmaker.choose(cx, &mut self.session, self.survey.room(), row(&id)?)
            }
            Request::Challenge { name, terms } => {
                self.check_ready()?;
                self.matchmaker.challenge(cx, &mut self.session, &name, &terms)
            }
            other => self.matchmaker.plan(cx, other),
        }
    }

    fn link_changed(&mut self, cx: &mut RemoteContext, change: LinkChange) {
        self.end_session(cx);
        if change == LinkChange::Up {
            self.session.log_in(cx.now);
        }
    }

    fn receive(&mut self, cx: &mut RemoteContext, bytes: &[u8]) {
        self.session.receive(bytes, cx.now);
    }

    fn advance(&mut self, cx: &mut RemoteContext) {
        while let Some(heard) = self.session.poll(cx) {
            let followed = self.boards.followed().cloned();
            match heard {
                SessionNews::LoggedIn(us) => self.begin_session(cx, &us),
                SessionNews::Line(line) => self.hear_line(cx, &line),
            }
            if self.boards.followed() != followed.as_ref() {
                self.note_new_game();
            }
        }
        self.boards.advance(cx, &mut self.session);
        if self.survey.is_running() && self.survey.deadline().is_some_and(|at| at <= cx.now) {
            self.end_survey(cx);
        }
        if self.survey.is_settled() {
            self.matchmaker.pursue(cx, &mut self.session, self.survey.room());
        }
        if self.survey_deadline().is_some_and(|at| at <= cx.now) {
            self.begin_survey(cx);
        }
    }

    fn deadline(&self, _: &OpenGames) -> Option<Duration> {
        let all = [self.session.deadline(), self.boards.deadline(), self.survey_deadline()];
        all.into_iter().flatten().min()
    }

    /// The server ends a guest's game when we leave. It may adjourn an account's, and whether it did
    /// shows when that is resumed.
    fn close(&mut self, cx: &mut RemoteContext) {
        if self.playing_as().is_some_and(|us| us.is_guest)
            && let Some(key) = self.boards.followed()
        {
            recovery::leave_as_guest(cx, key, self.matchmaker.is_on_lasker());
        }
        self.boards.forget();
        for key in recovery::interrupted(cx.games, self.boards.followed()) {
            recovery::set_progress(cx, &key, Progress::Adjourned);
        }
    }
}

fn warn(cx: &mut RemoteContext, refusal: &Refusal) {
    cx.out.warn(PlayNotice::Remote(refusal.to_string()));
}
