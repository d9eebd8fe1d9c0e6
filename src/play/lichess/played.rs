//! This is one game of ours whose stream we follow.

use std::time::Duration;

use super::{
    messages::{ChatEntry, GameFull, GameLine, GameUpdate, parse, plain},
    names::Name,
    notice::{LichessNotice, RequestFailure},
    paces,
    reports::{self, Heading, REMOTE},
    requests::{ApiCall, Feed, GameAction},
    traffic::Traffic,
};
use crate::{
    chess::{ByColor, Color, Move},
    conference::Charset,
    play::{
        event::PlayNotice,
        game::{Action, GameKey, GameState, Offer, Offers, Progress, Report, Takeback},
        lobby::Pace,
        remote::RemoteContext,
    },
};

const ID_NOTE: &str = "id";
const LEVEL_NOTE: &str = "level";
/// Lichess counts a line of talk in UTF-16 units.
const LONGEST_TALK: usize = 140;
const MOST_TALK_REMEMBERED: usize = 400;
/// The stream ends with the game, so the last words have to be fetched, this long afterwards.
const LAST_WORDS: [Duration; 3] =
    [Duration::from_secs(60), Duration::from_secs(20), Duration::from_secs(6)];
const STREAM_LAG: Duration = Duration::from_secs(2);
const ASK_AGAIN: Duration = Duration::from_secs(60);

/// Lichess's ID of an open game, which may have come from a save.
pub fn id_of(game: &GameState) -> Option<Name> {
    if game.details().remote.as_deref() != Some(REMOTE) {
        return None;
    }
    game.details().notes.get(ID_NOTE)?.parse().ok()
}

pub fn key_of(id: &Name, color: Color) -> GameKey {
    GameKey::of_side(format!("{REMOTE}-{id}"), color)
}

/// Returns the level of Lichess's computer, if that is the opponent.
pub fn level_of(game: &GameState) -> Option<u8> {
    game.details().notes.get(LEVEL_NOTE)?.parse().ok()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Opponent {
    Present,
    Gone {
        claim_at: Option<Duration>,
    },
    /// The user is being asked whether to claim the win.
    Claimable,
}

#[derive(Debug)]
pub struct PlayedGame {
    id: Name,
    key: GameKey,
    color: Color,
    /// This is the game as Lichess last had it.
    confirmed: Option<Report>,
    /// We have made this move in the confirmed position, and Lichess has yet to show it.
    unconfirmed: Option<Move>,
    opponent: Opponent,
    talk: Vec<ChatEntry>,
    /// These lines were fetched at these times, and the stream may yet bring them too.
    fetched: Vec<(Duration, ChatEntry)>,
    /// The talk is fetched at these times, of which the soonest is last.
    fetch_talk_at: Vec<Duration>,
}

impl PlayedGame {
    pub fn follow(id: Name, color: Color, traffic: &mut Traffic) -> Self {
        traffic.open(Feed::Game(id.clone()));
        Self {
            key: key_of(&id, color),
            id,
            color,
            confirmed: None,
            unconfirmed: None,
            opponent: Opponent::Present,
            talk: Vec::new(),
            fetched: Vec::new(),
            fetch_talk_at: Vec::new(),
        }
    }

    pub fn id(&self) -> &Name {
        &self.id
    }

    pub fn key(&self) -> &GameKey {
        &self.key
    }

    /// Says whether Lichess has described the game yet.
    pub fn has_arrived(&self) -> bool {
        self.confirmed.is_some()
    }

    pub fn is_over(&self) -> bool {
        self.confirmed.as_ref().is_some_and(|report| report.progress != Progress::Playing)
    }

    pub fn is_claimable(&self) -> bool {
        self.opponent == Opponent::Claimable
    }

    pub fn close(&self, traffic: &mut Traffic) {
        traffic.close(|feed| *feed == Feed::Game(self.id.clone()));
    }

    pub fn handle_line(
        &mut self,
        cx: &mut RemoteContext,
        traffic: &mut Traffic,
        site: &str,
        line: &str,
    ) {
        match parse(line) {
            Some(GameLine::GameFull(full)) => self.take_full(cx, traffic, site, &full),
            Some(GameLine::GameState(update)) => {
                if let Some(report) = self.confirmed.clone() {
                    self.take_update(cx, traffic, report, &update);
                }
            }
            // Spectators could give advice, so we do not listen to them.
            Some(GameLine::ChatLine { room, username, text }) if room == "player" => {
                let entry = ChatEntry { user: username, text };
                self.fetched.retain(|(time, _)| *time + STREAM_LAG > cx.now);
                match self.fetched.iter().position(|(_, fetched)| *fetched == entry) {
                    Some(at) => drop(self.fetched.swap_remove(at)),
                    None => self.hear(cx, entry),
                }
            }
            Some(GameLine::OpponentGone { gone, claim_win_in_seconds }) => {
                let claim_in =
                    claim_win_in_seconds.map(|seconds| Duration::from_secs(seconds.into()));
                self.take_presence(cx, gone, claim_in);
            }
            Some(GameLine::ChatLine { .. } | GameLine::Other) | None => {}
        }
    }

    /// Shows whatever of the game's whole talk has not been shown yet.
    pub fn take_talk(&mut self, cx: &mut RemoteContext, body: &str) {
        self.fetched.clear();
        let mut shown = self.talk.clone();
        let entries: Vec<ChatEntry> = parse(body).unwrap_or_default();
        for entry in entries.into_iter().take(MOST_TALK_REMEMBERED) {
            match shown.iter().position(|known| *known == entry) {
                Some(at) => drop(shown.swap_remove(at)),
                None => {
                    self.fetched.push((cx.now, entry.clone()));
                    self.hear(cx, entry);
                }
            }
        }
    }

    pub fn say(&mut self, cx: &mut RemoteContext, traffic: &mut Traffic, text: &str) {
        let mut pieces: Vec<String> = Vec::new();
        for character in Charset::Utf8.fit(text).trim().chars() {
            let fits = |piece: &&mut String| {
                piece.encode_utf16().count() + character.len_utf16() <= LONGEST_TALK
            };
            match pieces.last_mut().filter(fits) {
                Some(piece) => piece.push(character),
                None => pieces.push(character.into()),
            }
        }
        for piece in pieces {
            traffic.call(ApiCall::Say(self.id.clone(), piece));
        }
        // Our own words show when Lichess gives them back.
        if self.is_over() {
            traffic.call(ApiCall::Chat(self.id.clone()));
            self.await_last_words(cx.now);
        }
    }

    pub fn act(&mut self, cx: &mut RemoteContext, traffic: &mut Traffic, action: Action) {
        let call = match action {
            Action::Move(mv) => return self.make_move(cx, traffic, mv),
            Action::ClaimDrawWith(mv) => {
                self.make_move(cx, traffic, mv);
                GameAction::Draw(true)
            }
            Action::OfferDraw | Action::ClaimDraw => {
                cx.out.notice(LichessNotice::OfferSent);
                GameAction::Draw(true)
            }
            Action::Takeback(_) => {
                cx.out.notice(LichessNotice::OfferSent);
                GameAction::Takeback(true)
            }
            Action::Accept(offer) => self.answer_offer(cx, offer, true),
            Action::Decline(offer) => self.answer_offer(cx, offer, false),
            Action::Resign => GameAction::Resign,
            Action::Abort | Action::Exit => GameAction::Abort,
            Action::Reject
            | Action::Adjourn
            | Action::Rematch
            | Action::Resend
            | Action::Resume => {
                return;
            }
        };
        traffic.call(ApiCall::Act(self.id.clone(), call));
    }

    pub fn move_failed(
        &mut self,
        cx: &mut RemoteContext,
        traffic: &mut Traffic,
        mv: Move,
        why: RequestFailure,
    ) {
        if self.unconfirmed != Some(mv) {
            return;
        }
        match why {
            RequestFailure::Paused(_) => {
                self.send_move(traffic, mv);
                cx.out.warn(LichessNotice::Failed(why));
            }
            // It may have arrived all the same. A fresh stream tells, and then it is sent again.
            why if why.is_passing() => traffic.restart(&Feed::Game(self.id.clone()), why),
            why => {
                self.unconfirmed = None;
                self.report(cx);
                cx.out.warn(LichessNotice::Failed(why));
            }
        }
    }

    pub fn answer_claim(&mut self, now: Duration, traffic: &mut Traffic, yes: bool) {
        self.set_opponent(Opponent::Gone { claim_at: Some(now + ASK_AGAIN) });
        if yes {
            traffic.call(ApiCall::Act(self.id.clone(), GameAction::ClaimVictory));
        }
    }

    pub fn advance(&mut self, now: Duration, traffic: &mut Traffic) {
        if self.claim_at().is_some_and(|time| time <= now) {
            self.set_opponent(Opponent::Claimable);
        }
        while self.fetch_talk_at.pop_if(|time| *time <= now).is_some() {
            traffic.call(ApiCall::Chat(self.id.clone()));
        }
    }

    pub fn deadline(&self) -> Option<Duration> {
        self.claim_at().into_iter().chain(self.fetch_talk_at.last().copied()).min()
    }

    fn claim_at(&self) -> Option<Duration> {
        match self.opponent {
            Opponent::Gone { claim_at } => claim_at,
            Opponent::Present | Opponent::Claimable => None,
        }
    }

    fn take_full(
        &mut self,
        cx: &mut RemoteContext,
        traffic: &mut Traffic,
        site: &str,
        full: &GameFull,
    ) {
        let start = reports::start_position(full.initial_fen.as_deref());
        let (Some(start), true) = (start, full.variant.is_chess()) else {
            return cx.out.explain(LichessNotice::Unreadable);
        };
        let milliseconds = |time: u32| Duration::from_millis(time.into());
        let pace = match full.clock {
            Some(clock) => paces::clock(milliseconds(clock.initial), milliseconds(clock.increment)),
            None => full.days_per_turn.map_or(Pace::Untimed, Pace::DaysPerMove),
        };
        let players = ByColor { white: &full.white, black: &full.black };
        let heading = Heading { site, id: &self.id, players, rated: full.rated, pace };
        let mut report =
            Report { color: Some(self.color), ..heading.report(self.key.clone(), start) };
        report.details.notes.insert(ID_NOTE.to_owned(), self.id.to_string());
        match players[!self.color].ai_level {
            Some(level) => {
                drop(report.details.notes.insert(LEVEL_NOTE.to_owned(), level.to_string()))
            }
            None => traffic.call(ApiCall::Chat(self.id.clone())),
        }
        self.set_opponent(Opponent::Present);
        self.take_update(cx, traffic, report, &full.state);
        if let Some(mv) = self.unconfirmed {
            self.send_move(traffic, mv);
        }
    }

    fn take_update(
        &mut self,
        cx: &mut RemoteContext,
        traffic: &mut Traffic,
        mut report: Report,
        update: &GameUpdate,
    ) {
        let Some(game) = reports::replay(&report.game, &update.moves) else {
            return cx.out.explain(LichessNotice::Unreadable);
        };
        report.game = game;
        report.offers = offers_in(update, &report);
        reports::set_status(&mut report, &update.status, update.winner);
        let left = ByColor { white: update.wtime, black: update.btime };
        let left = left.map(|time| Duration::from_millis(time.clamp(0, i32::MAX.into()) as u64));
        reports::set_clocks(&mut report, cx.now, left);
        // The open game may have come from the archive, with times that Lichess does not repeat.
        let mut kept = 0;
        if let Some(open) = cx.games.get(&self.key) {
            report.details.move_clocks.clone_from(&open.details().move_clocks);
            kept = open.game().plies_shared_with(&report.game);
        }
        report.note_move_clock(kept);

        let is_same = self.confirmed.as_ref().is_some_and(|old| old.game == report.game);
        self.confirmed = Some(report);
        if !is_same || self.is_over() {
            // A move that is still waiting was meant for another position.
            self.unconfirmed = None;
            self.withdraw_move(traffic);
        }
        if self.is_over() {
            self.close(traffic);
            self.set_opponent(Opponent::Present);
            self.await_last_words(cx.now);
        }
        self.report(cx);
    }

    fn take_presence(&mut self, cx: &mut RemoteContext, gone: bool, claim_in: Option<Duration>) {
        let Some(report) = &self.confirmed else { return };
        let name = report.names[!self.color].clone();
        let claim_at = claim_in.map(|time| cx.now + time);
        match (self.opponent, gone) {
            (Opponent::Present, false) => {}
            (_, false) => {
                cx.out.notice(PlayNotice::Returned(name));
                self.set_opponent(Opponent::Present);
            }
            (Opponent::Present | Opponent::Gone { claim_at: None }, true) => {
                cx.out.notice(LichessNotice::OpponentGone { name, claim_in });
                self.set_opponent(Opponent::Gone { claim_at });
            }
            // Lichess repeats itself, and the user may have said no already.
            (Opponent::Gone { .. } | Opponent::Claimable, true) => {}
        }
    }

    /// Passes on the confirmed game, with our own move on top of it.
    fn report(&self, cx: &mut RemoteContext) {
        let Some(mut report) = self.confirmed.clone() else { return };
        if let Some(mv) = self.unconfirmed
            && report.game.play(mv).is_ok()
            && let Some(clocks) = report.clocks
        {
            reports::set_clocks(&mut report, cx.now, clocks.at(cx.now).left);
        }
        cx.report(report);
    }

    fn make_move(&mut self, cx: &mut RemoteContext, traffic: &mut Traffic, mv: Move) {
        let Some(confirmed) = &self.confirmed else { return };
        let mv = confirmed.game.position().complete(mv);
        self.unconfirmed = Some(mv);
        self.send_move(traffic, mv);
        self.report(cx);
    }

    fn send_move(&self, traffic: &mut Traffic, mv: Move) {
        self.withdraw_move(traffic);
        traffic.call(ApiCall::Move(self.id.clone(), mv));
    }

    fn withdraw_move(&self, traffic: &mut Traffic) {
        traffic.withdraw(|call| matches!(call, ApiCall::Move(id, _) if *id == self.id));
    }

    /// The offer goes at once, so that the user is not asked again while the answer is on its way.
    fn answer_offer(&mut self, cx: &mut RemoteContext, offer: Offer, yes: bool) -> GameAction {
        if let Some(game) = cx.games.get_mut(&self.key) {
            game.remove_offer(offer);
        }
        if let Some(confirmed) = &mut self.confirmed {
            confirmed.offers.remove(offer);
        }
        if offer == Offer::Takeback { GameAction::Takeback(yes) } else { GameAction::Draw(yes) }
    }

    fn hear(&mut self, cx: &mut RemoteContext, entry: ChatEntry) {
        cx.out.talk(format!("({}) {}", plain(&entry.user), plain(&entry.text)));
        if self.talk.len() == MOST_TALK_REMEMBERED {
            self.talk.remove(0);
        }
        self.talk.push(entry);
    }

    fn await_last_words(&mut self, now: Duration) {
        let notes = self.confirmed.as_ref().map(|report| &report.details.notes);
        if notes.is_some_and(|notes| !notes.contains_key(LEVEL_NOTE)) {
            self.fetch_talk_at = LAST_WORDS.map(|time| now + time).into();
        }
    }

    fn set_opponent(&mut self, opponent: Opponent) {
        if self.opponent != opponent {
            log::debug!("lichess: game {}: the opponent is {opponent:?}", self.id);
            self.opponent = opponent;
        }
    }
}

/// A takeback on Lichess always goes back to before the asker's last move.
fn offers_in(update: &GameUpdate, report: &Report) -> Offers {
    let offerer = |white, black| ByColor { white, black }.find(|offers| *offers);
    let takeback = offerer(update.wtakeback, update.btakeback).map(|asker| {
        let plies = if report.game.position().turn() == asker { 2 } else { 1 };
        Takeback { asker, keep: report.game.plies().len().saturating_sub(plies) }
    });
    Offers { draw: offerer(update.wdraw, update.bdraw), takeback, ..Offers::default() }
}
