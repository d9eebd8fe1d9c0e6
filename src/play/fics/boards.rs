//! The game that we play on the server or watch there is kept in step with the open games.

use std::{collections::BTreeSet, time::Duration};

use super::{
    command::{FicsCommand, Which},
    game::ServerGame,
    handle::Handle,
    listing::Pairing,
    notice::FicsNotice,
    recovery::{self, ACCOUNT_NOTE, REMOTE, is_unfinished, report_of},
    session::FicsSession,
    style12::{Relation, Style12},
};
use crate::{
    chess::{ByColor, Color, Game, Move},
    conference::GameId,
    play::{
        game::{Details, GameKey, GameState, Offer, Progress, Report},
        lobby::Player,
        remote::RemoteContext,
    },
};

/// If the list of moves has not begun or gone on for this long, we make do with the board.
const MOVE_LIST_LIMIT: Duration = Duration::from_secs(10);
const MOST_PLIES: usize = 12_000;

/// A gap is a board that our moves do not lead to. It waits for the server's list of moves.
#[derive(Debug)]
struct Gap {
    board: Style12,
    seen_at: Duration,
    /// It is `None` until the list has begun.
    moves: Option<Vec<String>>,
    until: Duration,
}

/// The server lets a user play one game at a time, and we watch only while we do not play.
#[derive(Debug, Default)]
pub struct Boards {
    /// This PGN tag says where the games are played.
    site: String,
    current: Option<ServerGame>,
    gap: Option<Gap>,
    /// This is what the server has said of the game whose first board comes next.
    pairing: Option<Pairing>,
    brand_new: Option<u32>,
    /// A board of these games may still come, and must not open them again.
    finished: BTreeSet<u32>,
    is_announced: bool,
}

impl Boards {
    pub fn new(site: String) -> Self {
        Self { site, ..Self::default() }
    }

    pub fn played(&self) -> Option<&ServerGame> {
        self.current.as_ref().filter(|game| game.confirmed().color.is_some())
    }

    pub fn watched(&self) -> Option<&ServerGame> {
        self.current.as_ref().filter(|game| game.confirmed().color.is_none())
    }

    pub fn followed(&self) -> Option<&GameKey> {
        self.current.as_ref().map(|game| &game.confirmed().key)
    }

    pub fn current(&self) -> Option<&Report> {
        self.current.as_ref().map(ServerGame::confirmed)
    }

    pub fn opponent(&self) -> Option<Handle> {
        let report = self.current.as_ref()?.confirmed();
        Handle::new(&report.names[!report.color?])
    }

    pub fn is_opponent(&self, handle: &Handle) -> bool {
        self.opponent().as_ref() == Some(handle)
    }

    /// The link is lost, and the numbers of games with it.
    pub fn forget(&mut self) {
        *self = Self::new(std::mem::take(&mut self.site));
    }

    pub fn note_pairing(&mut self, pairing: Pairing) {
        self.pairing = Some(pairing);
    }

    /// The server has said that boards with this number will come.
    pub fn expect(&mut self, number: u32, is_brand_new: bool) {
        self.finished.remove(&number);
        self.brand_new = is_brand_new.then_some(number);
    }

    pub fn take_board(
        &mut self,
        cx: &mut RemoteContext,
        session: &mut FicsSession,
        board: Style12,
    ) {
        let is_known = self.current.as_ref().is_some_and(|it| it.is(board.number, &board.names));
        if !is_known && !self.open(cx, session, &board) {
            return;
        }
        let Some(game) = &mut self.current else { return };
        if let Some(gap) = &mut self.gap {
            (gap.board, gap.seen_at) = (board, cx.now);
        } else if game.follow(&board, cx.now) {
            self.publish(cx);
        } else {
            session.send(cx, &FicsCommand::Moves(board.number));
            let until = cx.now + MOVE_LIST_LIMIT;
            self.gap = Some(Gap { board, seen_at: cx.now, moves: None, until });
        }
    }

    pub fn begin_move_list(&mut self, players: ByColor<Player>) {
        if let (Some(game), Some(gap)) = (&mut self.current, &mut self.gap)
            && game.confirmed().names == players.clone().map(|player| player.name)
        {
            game.set_ratings(players.map(|player| player.rating));
            gap.moves = Some(Vec::new());
        }
    }

    pub fn note_rated(&mut self) {
        if let (Some(game), Some(Gap { moves: Some(_), .. })) = (&mut self.current, &self.gap) {
            game.set_rated(true);
        }
    }

    pub fn add_moves(&mut self, names: Vec<String>, now: Duration) {
        if let Some(Gap { moves: Some(moves), until, .. }) = &mut self.gap
            && moves.len() < MOST_PLIES
        {
            moves.extend(names);
            *until = now + MOVE_LIST_LIMIT;
        }
    }

    pub fn end_move_list(&mut self, cx: &mut RemoteContext) {
        if matches!(self.gap, Some(Gap { moves: Some(_), .. })) {
            self.close_gap(cx);
        }
    }

    /// Says whether the game that has ended is the one that we follow.
    pub fn end_game(
        &mut self,
        cx: &mut RemoteContext,
        (number, names): (u32, &ByColor<String>),
        progress: Progress,
        reason: String,
    ) -> bool {
        if !self.current.as_ref().is_some_and(|game| game.is(number, names)) {
            return false;
        }
        self.close_gap(cx);
        self.change(cx, |game, now| game.end(progress, reason, now));
        self.finish();
        true
    }

    pub fn stop_watching(&mut self, cx: &mut RemoteContext, session: &mut FicsSession) {
        if let Some(game) = self.watched() {
            session.send(cx, &FicsCommand::Unobserve(game.number()));
            cx.close(&game.confirmed().key);
            self.finish();
        }
    }

    /// The server keeps the game, so our move need not wait for the disk. It is saved when the
    /// server confirms it.
    pub fn send_move(&mut self, cx: &mut RemoteContext, session: &mut FicsSession, mv: Move) {
        let Some(game) = &mut self.current else { return };
        let mv = game.confirmed().game.position().complete(mv);
        session.ask(cx, &FicsCommand::Move(mv));
        game.send_move(mv, cx.now);
        cx.report(game.report());
        if let Some(state) = cx.games.get_mut(&game.confirmed().key) {
            state.mark_saved(cx.now);
        }
    }

    pub fn take_back_sent_move(&mut self, cx: &mut RemoteContext) {
        self.change(cx, |game, _| game.take_back_sent_move());
    }

    pub fn add_offer(
        &mut self,
        cx: &mut RemoteContext,
        offer: Offer,
        plies: usize,
        number: Option<u32>,
    ) {
        self.change(cx, |game, _| game.add_offer(offer, plies, number));
    }

    /// The opponent's offer is gone, though we have not declined it.
    pub fn remove_offer(&mut self, cx: &mut RemoteContext, offer: Offer) {
        let Some(game) = &mut self.current else { return };
        game.remove_offer(offer);
        if let Some(state) = cx.games.get_mut(&game.confirmed().key) {
            state.remove_offer(offer);
        }
    }

    /// The same offer sent back accepts it, and unlike `accept` can mean nothing else.
    pub fn accept(&mut self, cx: &mut RemoteContext, session: &mut FicsSession, offer: Offer) {
        let Some(report) = self.played().map(ServerGame::confirmed) else { return };
        let keep = report.offers.takeback.map_or(0, |takeback| takeback.keep);
        session.ask(cx, &FicsCommand::Offer(offer, report.game.plies().len().saturating_sub(keep)));
        self.remove_offer(cx, offer);
    }

    pub fn decline(&mut self, cx: &mut RemoteContext, session: &mut FicsSession, offer: Offer) {
        let Some(game) = self.played() else { return };
        let offers = game.confirmed().offers;
        let standing = Offer::ALL.into_iter().filter(|it| offers.offerer(*it).is_some()).count();
        let which = match game.number_of(offer) {
            Some(number) => Which::Number(number),
            None if standing == 1 => Which::TheOnly,
            None => Which::Kind(offer),
        };
        session.ask(cx, &FicsCommand::Decline(which));
        self.remove_offer(cx, offer);
    }

    pub fn advance(&mut self, cx: &mut RemoteContext, session: &mut FicsSession) {
        if self.gap.as_ref().is_some_and(|gap| gap.until <= cx.now) {
            self.close_gap(cx);
        }
        if let Some(game) = &mut self.current
            && game.flag_at().is_some_and(|at| at <= cx.now)
        {
            game.note_flag(cx.now);
            session.send(cx, &FicsCommand::Fixed("flag"));
        }
    }

    pub fn deadline(&self) -> Option<Duration> {
        let flag = self.current.as_ref().and_then(ServerGame::flag_at);
        [flag, self.gap.as_ref().map(|gap| gap.until)].into_iter().flatten().min()
    }

    /// Begins to follow the game of this board, and says whether it did.
    fn open(&mut self, cx: &mut RemoteContext, session: &mut FicsSession, board: &Style12) -> bool {
        let (color, leave) = match board.relation {
            _ if self.finished.contains(&board.number) => return false,
            Relation::Playing(color) => (Some(color), FicsCommand::Offer(Offer::Abort, 0)),
            Relation::Watching => (None, FicsCommand::Unobserve(board.number)),
            Relation::Other => return false,
        };
        let pairing = self.pairing.take().filter(|pairing| pairing.is_between(&board.names));
        let variant = pairing.as_ref().and_then(|pairing| pairing.terms.variant.clone());
        if variant.is_some() || (color.is_none() && self.played().is_some()) {
            self.finished.insert(board.number);
            session.send(cx, &leave);
            if let Some(variant) = variant {
                cx.out.warn(FicsNotice::VariantLeft(variant));
            }
            return false;
        }
        self.stop_watching(cx, session);
        let is_brand_new = self.brand_new.take() == Some(board.number);
        let earlier =
            cx.games.iter().find(|open| !is_brand_new && is_continued(open, board, color));
        let report = match earlier {
            Some(open) => report_of(open, Progress::Playing),
            None => self.first_report(cx, session, board, color),
        };
        let game = self.current.insert(ServerGame::new(board.number, report));
        if let Some(Pairing { players: [white, black], terms }) = pairing {
            game.set_ratings(ByColor { white: white.rating, black: black.rating });
            game.set_rated(terms.rated);
        }
        log::debug!("FICS: game {} is {}", board.number, game.confirmed().key);
        (self.gap, self.is_announced) = (None, false);
        session.stop_quoting();
        true
    }

    fn first_report(
        &self,
        cx: &mut RemoteContext,
        session: &FicsSession,
        board: &Style12,
        color: Option<Color>,
    ) -> Report {
        let mut details = Details::of_remote(REMOTE);
        details.tags.insert("Site".into(), self.site.clone());
        if let Some(us) = session.identity().filter(|us| !us.is_guest) {
            details.notes.insert(ACCOUNT_NOTE.into(), us.handle.to_string());
        }
        Report {
            key: new_key(cx),
            game: Game::default(),
            names: board.names.clone(),
            color,
            clocks: None,
            offers: Default::default(),
            progress: Progress::Playing,
            details,
        }
    }

    fn close_gap(&mut self, cx: &mut RemoteContext) {
        let (Some(gap), Some(game)) = (self.gap.take(), &mut self.current) else { return };
        let had_moves = !game.confirmed().game.plies().is_empty();
        let is_whole = game.catch_up(&gap.moves.unwrap_or_default(), &gap.board, gap.seen_at);
        if !is_whole && had_moves && game.confirmed().color.is_some() {
            // The moves that we have would be overwritten, so they stay as a game of their own.
            recovery::close_without_result(cx, &game.confirmed().key);
            cx.close(&game.confirmed().key);
            game.set_key(new_key(cx));
            self.is_announced = false;
            self.publish(cx);
            cx.out.warn(FicsNotice::MovesMissing);
        } else {
            self.publish(cx);
        }
    }

    fn change(&mut self, cx: &mut RemoteContext, change: impl FnOnce(&mut ServerGame, Duration)) {
        if let Some(game) = &mut self.current {
            change(game, cx.now);
            self.publish(cx);
        }
    }

    fn publish(&mut self, cx: &mut RemoteContext) {
        let (Some(game), None) = (&self.current, &self.gap) else { return };
        let key = &game.confirmed().key;
        cx.report(game.report());
        if let Some(state) = cx.games.get_mut(key) {
            state.mark_unsaved();
        }
        if !self.is_announced {
            self.is_announced = true;
            cx.begin(key);
        }
    }

    fn finish(&mut self) {
        if let Some(game) = self.current.take() {
            self.finished.insert(game.number());
        }
        self.gap = None;
    }
}

fn new_key(cx: &mut RemoteContext) -> GameKey {
    GameKey::new(&format!("{REMOTE}-{}", GameId::random(cx.rng)))
}

/// Two players have at most one unfinished game with each other, whatever number it gets.
fn is_continued(open: &GameState, board: &Style12, color: Option<Color>) -> bool {
    is_unfinished(open) && *open.names() == board.names && open.is_watched() == color.is_none()
}
