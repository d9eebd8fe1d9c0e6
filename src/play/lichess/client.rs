//! This is the remote for Lichess.

use std::time::Duration;

use super::{
    account::Account,
    http::{FromHost, ToHost, TokenSource},
    matchmaking::{Matchmaking, OUR_SEEK, Proposal, proposal_of, rematch_of},
    messages::{AccountLine, Created, parse},
    names::Name,
    notice::{
        Condition, LichessNotice, LichessQuestion, LichessRefusal, RequestFailure, TvChannel,
    },
    our_games::{OurGames, is_busy},
    paces,
    played::id_of,
    reports::REMOTE,
    requests::{ApiCall, Feed},
    spectator::Spectator,
    traffic::{RequestNews, Traffic},
};
use crate::{
    chess::Color,
    play::{
        event::{PlayNotice, Question, Refusal, Topic},
        game::{Action, GameKey, GameState, Seat, rules},
        lobby::{Entry, Listing, Lobby, LobbyOptions, Player, Presence, Request, Terms},
        open_games::OpenGames,
        remote::{Intent, Profile, Remote, RemoteContext},
    },
};

#[derive(Debug)]
pub struct Lichess {
    site: String,
    traffic: Traffic,
    account: Account,
    matchmaking: Matchmaking,
    games: OurGames,
    spectator: Spectator,
}

impl Default for Lichess {
    fn default() -> Self {
        let mut traffic = Traffic::default();
        traffic.order(ToHost::Connect);
        Self {
            site: String::new(),
            traffic,
            account: Account::default(),
            matchmaking: Matchmaking::default(),
            games: OurGames::default(),
            spectator: Spectator::default(),
        }
    }
}

impl Lichess {
    pub fn condition(&self) -> Condition {
        match self.traffic.pause() {
            Some(pause) => Condition::Retrying(RequestFailure::Paused(pause)),
            None => self.account.condition(),
        }
    }

    /// Poll it after the games' outputs, so that a move is saved before it is sent.
    pub fn poll_order(&mut self) -> Option<ToHost> {
        self.traffic.poll_order()
    }

    pub fn is_interrupted(&self) -> bool {
        self.traffic.is_interrupted()
    }

    pub fn has_unsent_calls(&self) -> bool {
        self.traffic.has_unsent_calls()
    }

    pub fn handle(&mut self, cx: &mut RemoteContext, news: FromHost) {
        let traffic = &mut self.traffic;
        traffic.set_time(cx.now);
        match news {
            FromHost::Ready { site, token } => {
                self.site = site;
                self.account.start(cx, traffic, token);
            }
            FromHost::Unusable(reason) => self.account.give_up(cx, reason),
            FromHost::Reply(id, reply) => traffic.handle_reply(id, reply),
            FromHost::Line(id, line) => traffic.handle_line(id, line),
            FromHost::Closed(id) => traffic.handle_failure(id, RequestFailure::Closed),
            FromHost::Failed(id, reason) => {
                traffic.handle_failure(id, RequestFailure::Network(reason))
            }
            FromHost::LoginPage(page) => self.account.show_login_page(cx, page),
            FromHost::LoggedIn => self.account.start(cx, traffic, Some(TokenSource::Login)),
            FromHost::LoginFailed(reason) => self.account.login_failed(cx, &reason),
            FromHost::TokenFileFailed(reason) => {
                cx.out.talk(LichessNotice::TokenFile(reason).to_string())
            }
        }
    }

    fn take_arrival(&mut self, cx: &mut RemoteContext, arrival: RequestNews) {
        let traffic = &mut self.traffic;
        match arrival {
            RequestNews::Answer(call, reply) => self.take_answer(cx, call, reply),
            RequestNews::Opened(Feed::Events) => {
                self.games.clear_list();
                self.account.events_opened(cx);
            }
            RequestNews::Opened(Feed::Spectator(_)) => self.spectator.rewind(),
            // The account tells of its own stream.
            RequestNews::Restored(Feed::Events) => {}
            RequestNews::Restored(_) => cx.out.notice(LichessNotice::Restored),
            RequestNews::Line(Feed::Events, line) => self.take_event(cx, &line),
            RequestNews::Line(Feed::Game(id), line) => {
                self.games.handle_line(cx, traffic, &self.site, &id, &line);
            }
            RequestNews::Line(Feed::Spectator(_), line) => {
                self.spectator.handle_game_line(cx, &line)
            }
            RequestNews::Line(Feed::Tv(_), line) => {
                self.spectator.handle_tv_line(cx, traffic, &self.site, &line)
            }
            RequestNews::Opened(_) | RequestNews::Line(Feed::Seek(_) | Feed::Challenge(..), _) => {}
            RequestNews::Interrupted(feed, why) => self.take_interruption(cx, feed, why),
            RequestNews::Ended(Feed::Events, why) => self.lose_account(cx, why),
            RequestNews::Ended(_, why @ RequestFailure::Unauthorized) => self.lose_account(cx, why),
            RequestNews::Ended(Feed::Game(id), why) => {
                self.games.disown(cx, &id);
                cx.out.warn(LichessNotice::Failed(why));
            }
            RequestNews::Ended(Feed::Spectator(_) | Feed::Tv(_), why) => {
                self.spectator.stop(cx, traffic);
                cx.out.warn(LichessNotice::Failed(why));
            }
            RequestNews::Ended(offer, why) => self.matchmaking.offer_ended(cx, offer, why),
        }
    }

    fn take_interruption(&mut self, cx: &mut RemoteContext, feed: Feed, why: RequestFailure) {
        match &feed {
            Feed::Events => {
                self.matchmaking.events_lost(&mut self.traffic);
                return self.account.events_lost(cx, why);
            }
            Feed::Game(id) => self.games.interrupt(cx, id),
            Feed::Spectator(_) if self.spectator.has_seen_the_end() => {
                return self.traffic.close(|other| *other == feed);
            }
            _ => {}
        }
        let condition = Condition::Retrying(why);
        if condition != self.account.condition() {
            cx.out.notice(LichessNotice::Condition(condition));
        }
    }

    fn take_answer(
        &mut self,
        cx: &mut RemoteContext,
        call: ApiCall,
        reply: Result<String, RequestFailure>,
    ) {
        let traffic = &mut self.traffic;
        match (call, reply) {
            (ApiCall::Account, reply) => self.account.identified(cx, traffic, reply),
            (ApiCall::Revoke, reply) => self.account.revoked(cx, traffic, reply.err()),
            (ApiCall::CurrentGame(name), reply) => {
                self.spectator.take_players_game(cx, traffic, &self.site, (name, reply));
            }
            (ApiCall::Export(_), Ok(body)) => self.spectator.take_export(cx, &self.site, &body),
            (ApiCall::Export(id), Err(why)) => log::debug!("lichess: no export of {id}: {why:?}"),
            (_, Err(why @ RequestFailure::Unauthorized)) => self.lose_account(cx, why),
            (ApiCall::Move(id, mv), Err(why)) => {
                if let Some(game) = self.games.with_id(&id) {
                    game.move_failed(cx, traffic, mv, why);
                }
            }
            (ApiCall::Chat(id), Ok(body)) => {
                if let Some(game) = self.games.with_id(&id) {
                    game.take_talk(cx, &body);
                }
            }
            (ApiCall::Computer { .. }, Ok(body)) => {
                if let Some(Created { id }) = parse(&body) {
                    self.games.want(cx, traffic, id);
                }
            }
            (ApiCall::Seek(_), Ok(_)) => cx.out.notice(LichessNotice::SeekPosted),
            // The user has not asked for the talk, and a challenge that is gone needs no answer.
            (ApiCall::Chat(_), Err(_))
            | (
                ApiCall::Decline(..) | ApiCall::Cancel(_),
                Err(RequestFailure::Refused { status: 404, .. }),
            )
            | (_, Ok(_)) => {}
            (_, Err(why)) => cx.out.warn(LichessNotice::Failed(why)),
        }
    }

    fn take_event(&mut self, cx: &mut RemoteContext, line: &str) {
        let traffic = &mut self.traffic;
        match parse(line) {
            Some(AccountLine::GameStart { game }) => {
                if self.matchmaking.game_started(traffic, &game.game_id, game.has_clock())
                    && !is_busy(cx.games)
                {
                    self.games.want(cx, traffic, game.game_id.clone());
                }
                self.games.started(cx, traffic, game);
            }
            Some(AccountLine::GameFinish { game }) => self.games.finished(cx, &game),
            Some(AccountLine::Challenge { challenge, compat }) => {
                if let Some(we) = self.account.name() {
                    self.matchmaking.challenged(cx, traffic, we, (challenge, compat));
                }
            }
            Some(
                AccountLine::ChallengeCanceled { challenge }
                | AccountLine::ChallengeDeclined { challenge },
            ) => self.matchmaking.challenge_ended(cx, traffic, challenge),
            Some(AccountLine::Other) | None => {}
        }
    }

    fn lose_account(&mut self, cx: &mut RemoteContext, why: RequestFailure) {
        self.account.refused(cx, &mut self.traffic, why);
        self.traffic.close(Feed::is_offer);
        self.matchmaking = Matchmaking::default();
        self.games.abandon(cx, &mut self.traffic);
    }

    fn propose(&mut self, cx: &mut RemoteContext, proposal: Proposal) -> Result<(), Refusal> {
        if let Proposal::Challenge(name, _) = &proposal
            && self.account.name().is_some_and(|we| we.is_user(name.as_str()))
        {
            return Err(Refusal::OwnId);
        }
        cx.games.move_on();
        self.matchmaking.propose(&mut self.traffic, proposal);
        Ok(())
    }

    fn choose(&mut self, cx: &mut RemoteContext, id: &str) -> Result<(), Refusal> {
        let name = id.parse::<Name>();
        match &name {
            Ok(id) if self.games.is_listed(id) => {
                return self.games.open(cx, &mut self.traffic, id);
            }
            _ if is_busy(cx.games) => return Err(Refusal::InGame),
            _ => {}
        }
        if let Some(channel) = TvChannel::at(id) {
            self.spectator.watch_tv(cx, &mut self.traffic, channel);
            return Ok(());
        }
        let id = name.map_err(|_| Refusal::Gone)?;
        self.matchmaking.accept(&mut self.traffic, &id)?;
        self.games.want(cx, &mut self.traffic, id);
        Ok(())
    }

    fn watch(&mut self, cx: &mut RemoteContext, name: &str) -> Result<(), Refusal> {
        match (TvChannel::at(name), name.parse()) {
            (Some(channel), _) => self.spectator.watch_tv(cx, &mut self.traffic, channel),
            (None, Ok(name)) => self.spectator.watch_player(cx, &mut self.traffic, name),
            (None, Err(_)) => return Err(LichessRefusal::NotAName.into()),
        }
        Ok(())
    }

    fn log_out(&mut self, cx: &mut RemoteContext) -> Result<(), Refusal> {
        self.matchmaking.cancel(&mut self.traffic);
        self.account.log_out(cx, &mut self.traffic)?;
        self.matchmaking = Matchmaking::default();
        self.games.put_all_aside(cx, &mut self.traffic);
        Ok(())
    }

    /// Says whether something that the user has asked for is waiting for a login.
    fn needs_login(&self, games: &OpenGames) -> bool {
        let is_ours = |game: &GameState| game.is_live() && id_of(game).is_some();
        self.account.is_anonymous()
            && (self.matchmaking.intent() != Intent::None || games.shown().is_some_and(is_ours))
    }
}

impl Remote for Lichess {
    fn name(&self) -> &'static str {
        REMOTE
    }

    fn allows(&self, game: &GameState, color: Color, action: Action) -> Result<(), Refusal> {
        if game.is_watched() {
            return Ok(());
        }
        rules::allows(game, color, action)?;
        let has_clock = game.status().clocks.is_some();
        let has_arrived = self.games.get(game.key()).is_some_and(|game| game.has_arrived());
        match action {
            Action::Rematch => rematch_of(game).map(drop),
            Action::Reject => Err(Refusal::Unsupported),
            Action::Resume => Ok(()),
            Action::Exit | Action::Adjourn if !has_clock || !has_arrived => Ok(()),
            Action::Adjourn => Err(LichessRefusal::NoAdjournment.into()),
            Action::Exit if game.plies() >= 2 => Err(LichessRefusal::MustFinish.into()),
            _ if has_arrived => Ok(()),
            _ => Err(Refusal::NotConnected),
        }
    }

    fn act(&mut self, cx: &mut RemoteContext, key: &GameKey, _: Color, action: Action) {
        let Some(game) = cx.games.get(key) else { return };
        let has_clock = game.status().clocks.is_some();
        let played = self.games.get_mut(key).filter(|game| game.has_arrived());
        match (action, played) {
            _ if game.is_watched() => self.spectator.stop(cx, &mut self.traffic),
            (Action::Rematch, _) => {
                if let Ok(proposal) = rematch_of(game) {
                    self.matchmaking.propose(&mut self.traffic, proposal);
                    cx.games.move_on();
                }
            }
            (Action::Exit | Action::Adjourn, played) if played.is_none() || !has_clock => {
                self.games.put_aside(cx, &mut self.traffic, key);
                cx.out.notice(LichessNotice::GamePutAside);
            }
            (_, Some(played)) => played.act(cx, &mut self.traffic, action),
            (_, None) => {}
        }
    }

    fn say(&mut self, cx: &mut RemoteContext, text: &str) {
        match cx.games.shown_key().and_then(|key| self.games.get_mut(key)) {
            Some(game) => game.say(cx, &mut self.traffic, text),
            None => cx.out.warn(LichessNotice::NobodyToTalkTo),
        }
    }

    fn question(&self, games: &OpenGames, _: &Profile) -> Option<Question> {
        if let Some(game) = games.shown()
            && self.games.get(game.key()).is_some_and(|game| game.is_claimable())
        {
            let opponent = game.opponent_name().to_owned();
            return Some(Question::in_game(LichessQuestion::ClaimWin { opponent }.into(), game));
        }
        let topic = if self.needs_login(games) {
            LichessQuestion::LogIn.into()
        } else if is_busy(games) {
            return None;
        } else {
            self.matchmaking.question()?
        };
        Some(Question::new(topic, Color::White, Seat::Person))
    }

    fn answer(&mut self, cx: &mut RemoteContext, question: &Question, yes: bool) {
        let shown = cx.games.shown_key().cloned();
        let request = match &question.topic {
            Topic::Challenge { id, .. } if yes => Request::Choose(id.clone()),
            Topic::Challenge { id, .. } => Request::Dismiss(id.clone()),
            Topic::Remote { id, .. } if id == LichessQuestion::CLAIM_WIN => {
                if let Some(game) = shown.and_then(|key| self.games.get_mut(&key)) {
                    game.answer_claim(cx.now, &mut self.traffic, yes);
                }
                return;
            }
            Topic::Remote { .. } if yes => Request::LogIn,
            _ => {
                self.games.put_all_aside(cx, &mut self.traffic);
                Request::Cancel
            }
        };
        if let Err(refusal) = self.request(cx, request) {
            cx.out.warn(PlayNotice::Remote(refusal.to_string()));
        }
    }

    fn intent(&self) -> Intent<'_> {
        self.matchmaking.intent()
    }

    fn lobby(&self, games: &OpenGames) -> Lobby {
        let mut entries = self.matchmaking.entries();
        entries.extend(self.games.entries(games));
        entries.extend(TvChannel::ALL.map(|channel| Entry {
            id: channel.path().to_owned(),
            listing: Listing::Broadcast(channel.to_string()),
            terms: Terms::default(),
        }));
        Lobby {
            name: "Lichess".to_owned(),
            topic: Some(self.condition().to_string()),
            players: entries.iter().filter_map(player_in).collect(),
            entries,
            options: LobbyOptions {
                seek: paces::for_seeks(),
                challenge: paces::for_challenges(),
                computer: paces::for_challenges(),
                computer_levels: paces::COMPUTER_LEVELS,
                can_rate: true,
                can_log_in: self.account.can_log_in(),
                can_log_out: self.account.can_log_out(),
            },
        }
    }

    fn request(&mut self, cx: &mut RemoteContext, request: Request) -> Result<(), Refusal> {
        let traffic = &mut self.traffic;
        match request {
            Request::Refresh => {}
            Request::LogIn => self.account.log_in(cx, traffic)?,
            Request::Cancel => {
                self.matchmaking.cancel(traffic);
                self.account.cancel_login(cx, traffic);
            }
            Request::Dismiss(id) if id == OUR_SEEK => self.matchmaking.cancel(traffic),
            Request::Dismiss(id) => {
                self.matchmaking.dismiss(traffic, &id.parse().map_err(|_| Refusal::Gone)?)?;
            }
            Request::Choose(id) => self.choose(cx, &id)?,
            _ if is_busy(cx.games) => return Err(Refusal::InGame),
            Request::LogOut => self.log_out(cx)?,
            Request::Watch { name } => self.watch(cx, &name)?,
            Request::Await(peer) => {
                cx.games.move_on();
                self.matchmaking.await_challenge(cx, traffic, peer);
            }
            Request::Start(peer, setup) => self.propose(cx, proposal_of(&peer, &setup)?)?,
            Request::Seek(terms) => self.propose(cx, Proposal::seek(terms)?)?,
            Request::Challenge { name, terms } => {
                self.propose(cx, Proposal::challenge(&name, terms)?)?
            }
            Request::ChallengeComputer { level, terms } => {
                self.propose(cx, Proposal::computer(level, terms)?)?;
            }
        }
        Ok(())
    }

    fn advance(&mut self, cx: &mut RemoteContext) {
        self.traffic.advance(cx.now);
        while let Some(arrival) = self.traffic.poll_arrival() {
            self.take_arrival(cx, arrival);
        }
        let traffic = &mut self.traffic;
        self.account.advance(cx, traffic);
        self.matchmaking.advance(cx);
        self.games.advance(cx, traffic);
        self.spectator.advance(cx, traffic);
        if self.account.is_online() {
            self.matchmaking.send_deferred(cx, traffic);
            self.games.adopt(cx.games, traffic);
        }
    }

    fn deadline(&self, _: &OpenGames) -> Option<Duration> {
        let deadlines = [
            self.traffic.deadline(),
            self.account.deadline(),
            self.matchmaking.deadline(),
            self.games.deadline(),
            self.spectator.deadline(),
        ];
        deadlines.into_iter().flatten().min()
    }

    fn has_game_in_progress(&self) -> bool {
        self.games.are_in_progress()
    }

    fn close(&mut self, cx: &mut RemoteContext) {
        self.matchmaking.cancel(&mut self.traffic);
        self.spectator.stop(cx, &mut self.traffic);
    }
}

/// The API lists nobody but those who have to do with us.
fn player_in(entry: &Entry) -> Option<Player> {
    let (player, presence) = match &entry.listing {
        Listing::Challenge(player) => (player, Presence::Waiting),
        Listing::OurChallenge(player) => (player, Presence::Here),
        Listing::OurGame { opponent, .. } => (opponent, Presence::Playing),
        _ => return None,
    };
    Some(Player { presence, ..player.clone() })
}
