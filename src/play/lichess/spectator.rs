//! Watching a player or Lichess TV needs no account.
//!
//! A spectator is sent positions, so each move is found by comparing one with the next.

use std::time::Duration;

use super::{
    messages::{ExportedGame, SpectatorLine, TvLine, TvPlayer, TvPosition, is_chess, parse, plain},
    names::Name,
    notice::{LichessNotice, RequestFailure, TvChannel},
    paces,
    reports::{self, Heading, MOST_PLIES, REMOTE},
    requests::{ApiCall, Feed},
    traffic::Traffic,
};
use crate::{
    chess::{ByColor, Color, Game, Position, WrittenMove},
    play::{
        game::{GameKey, Progress, Report},
        lobby::Pace,
        remote::RemoteContext,
    },
};

#[derive(Debug, Default)]
pub struct Spectator {
    state: State,
}

#[derive(Debug, Default)]
enum State {
    #[default]
    Idle,
    /// We are asking which game this player is in.
    Asking(Name),
    /// The channel has yet to name its game.
    Tuning,
    Watching(Box<Watched>),
}

#[derive(Debug)]
struct Watched {
    report: Report,
    /// A game's stream replays it from the start. This many of its plies have come so far.
    replayed: usize,
}

impl Spectator {
    pub fn watch_player(&mut self, cx: &mut RemoteContext, traffic: &mut Traffic, name: Name) {
        self.stop(cx, traffic);
        traffic.call(ApiCall::CurrentGame(name.clone()));
        self.enter(State::Asking(name));
    }

    pub fn watch_tv(&mut self, cx: &mut RemoteContext, traffic: &mut Traffic, channel: TvChannel) {
        self.stop(cx, traffic);
        traffic.open(Feed::Tv(channel));
        self.enter(State::Tuning);
    }

    pub fn stop(&mut self, cx: &mut RemoteContext, traffic: &mut Traffic) {
        traffic.close(|feed| matches!(feed, Feed::Spectator(_) | Feed::Tv(_)));
        self.close_game(cx);
        self.enter(State::Idle);
    }

    pub fn take_game(
        &mut self,
        cx: &mut RemoteContext,
        traffic: &mut Traffic,
        site: &str,
        (name, reply): (Name, Result<String, RequestFailure>),
    ) {
        if !matches!(&self.state, State::Asking(asked) if *asked == name) {
            return;
        }
        let name = name.to_string();
        let reply =
            reply.and_then(|body| parse::<ExportedGame>(&body).ok_or(RequestFailure::Unreadable));
        let notice = match reply {
            Err(RequestFailure::Refused { status: 404, .. }) => LichessNotice::NoGameOf(name),
            Err(why) => LichessNotice::Failed(why),
            Ok(game) if !is_chess(&game.variant) => {
                LichessNotice::CannotWatch { name, variant: plain(&game.variant) }
            }
            Ok(game) => match report_of(site, &game) {
                Some(report) => {
                    if report.progress == Progress::Playing {
                        traffic.open(Feed::Spectator(game.id));
                    }
                    return self.begin(cx, report);
                }
                None => LichessNotice::Unreadable,
            },
        };
        cx.out.warn(notice);
        self.enter(State::Idle);
    }

    pub fn rewind(&mut self) {
        if let State::Watching(watched) = &mut self.state {
            watched.replayed = 0;
        }
    }

    pub fn handle_game_line(&mut self, cx: &mut RemoteContext, line: &str) {
        let State::Watching(watched) = &mut self.state else { return };
        match parse(line) {
            // The moves that were held back may follow the result, so the stream stays open.
            Some(SpectatorLine::Description { status, winner }) => {
                reports::set_status(&mut watched.report, &status.name, winner);
            }
            Some(SpectatorLine::Frame(frame)) if frame.id.is_none() => {
                watched.take_frame(cx.now, &frame)
            }
            _ => return,
        }
        cx.report(watched.report.clone());
    }

    /// Says whether the watched game has ended, so that its stream has closed for good.
    pub fn has_seen_the_end(&self) -> bool {
        matches!(&self.state, State::Watching(watched) if watched.report.progress != Progress::Playing)
    }

    pub fn handle_tv_line(&mut self, cx: &mut RemoteContext, site: &str, line: &str) {
        match (parse(line), &mut self.state) {
            (Some(TvLine::Featured { id, fen, .. }), State::Watching(watched))
                if watched.report.key == key_of(&id) =>
            {
                watched.replayed = watched.report.game.plies().len();
                watched.take_frame(cx.now, &TvPosition { fen, id: None, wc: None, bc: None });
                cx.report(watched.report.clone());
            }
            (Some(TvLine::Featured { id, players, fen }), _) => {
                match featured_report(cx.now, site, &id, &players, &fen) {
                    Some(report) => self.begin(cx, report),
                    None => cx.out.explain(LichessNotice::Unreadable),
                }
            }
            (Some(TvLine::Fen(frame)), State::Watching(watched)) => {
                watched.take_frame(cx.now, &frame);
                cx.report(watched.report.clone());
            }
            _ => {}
        }
    }

    /// Stops when something else has taken the screen.
    pub fn advance(&mut self, cx: &mut RemoteContext, traffic: &mut Traffic) {
        if matches!(&self.state, State::Watching(watched) if !cx.games.is_shown(&watched.report.key))
        {
            self.stop(cx, traffic);
        }
    }

    fn begin(&mut self, cx: &mut RemoteContext, report: Report) {
        self.close_game(cx);
        cx.report(report.clone());
        cx.begin(&report.key);
        self.enter(State::Watching(Box::new(Watched { report, replayed: 0 })));
    }

    fn close_game(&self, cx: &mut RemoteContext) {
        if let State::Watching(watched) = &self.state {
            cx.close(&watched.report.key);
        }
    }

    fn enter(&mut self, state: State) {
        match &state {
            State::Watching(watched) => log::debug!("lichess: watching {}", watched.report.key),
            state => log::debug!("lichess: the spectator is {state:?}"),
        }
        self.state = state;
    }
}

impl Watched {
    fn take_frame(&mut self, now: Duration, frame: &TvPosition) {
        let Ok(position) = Position::from_fen(&frame.fen) else { return };
        self.go_to(position);
        if let (Some(white), Some(black)) = (frame.wc, frame.bc)
            && self.replayed == self.report.game.plies().len()
        {
            reports::set_clocks(&mut self.report, now, ByColor { white, black }.map(seconds));
        }
    }

    /// Only the boards are compared, since a frame may lack the rest of its FEN.
    fn go_to(&mut self, position: Position) {
        let game = &mut self.report.game;
        let is_it = |other: &Position| other.board() == position.board();
        let here = game.position_after(self.replayed);
        if is_it(here) {
            return;
        }
        if self.replayed < game.plies().len() && is_it(game.position_after(self.replayed + 1)) {
            self.replayed += 1;
            return;
        }
        let leads_there = |mv: &_| here.after(*mv).is_ok_and(|after| is_it(&after));
        let mv = here.legal_moves().into_iter().find(leads_there);
        let earlier = (0..=game.plies().len()).rfind(|plies| is_it(game.position_after(*plies)));
        match (mv, earlier) {
            (Some(mv), _) if self.replayed < MOST_PLIES => {
                game.truncate(self.replayed);
                let _ = game.play(mv);
            }
            (_, Some(plies)) => game.truncate(plies),
            // Moves were missed, so the record begins again here.
            _ => *game = Game::new(position),
        }
        self.replayed = game.plies().len();
    }
}

fn seconds(time: u32) -> Duration {
    Duration::from_secs(time.into())
}

fn key_of(id: &Name) -> GameKey {
    GameKey::new(&format!("{REMOTE}-{id}"))
}

fn report_of(site: &str, game: &ExportedGame) -> Option<Report> {
    let pace = match game.clock {
        Some(clock) => paces::clock(seconds(clock.initial), seconds(clock.increment)),
        None => game.days_per_turn.map_or(Pace::Untimed, Pace::DaysPerMove),
    };
    let players = ByColor { white: &game.players.white, black: &game.players.black };
    let heading = Heading { site, id: &game.id, players, rated: game.rated, pace };
    let start = reports::start_position(game.initial_fen.as_deref())?;
    let mut report = heading.report(key_of(&game.id), start);
    for word in game.moves.split_whitespace().take(MOST_PLIES) {
        let rules = report.game.position().rules().ok()?;
        let mv = WrittenMove::parse(word.as_bytes())?.find_legal(rules).ok()?;
        report.game.play(mv.into()).ok()?;
    }
    reports::set_status(&mut report, &game.status, game.winner);
    if report.progress != Progress::Playing {
        // Only the stream has the times.
        report.clocks = None;
    }
    Some(report)
}

/// Lichess TV does not name the time control, so the most time that is left stands for it.
fn featured_report(
    now: Duration,
    site: &str,
    id: &Name,
    players: &[TvPlayer],
    fen: &str,
) -> Option<Report> {
    let find = |color| players.iter().find(|player| player.color.color() == Some(color));
    let both = ByColor { white: find(Color::White)?, black: find(Color::Black)? };
    let left = both.map(|side| seconds(side.seconds.unwrap_or_default()));
    let pace = paces::clock(left.white.max(left.black), Duration::ZERO);
    let heading = Heading { site, id, players: both.map(|side| &side.player), rated: true, pace };
    let mut report = heading.report(key_of(id), Position::from_fen(fen).ok()?);
    reports::set_clocks(&mut report, now, left);
    Some(report)
}
