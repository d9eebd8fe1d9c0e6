//! The spectator follows a player or a channel of Lichess TV from game to game. That needs no
//! account.

use std::time::Duration;

use super::{
    messages::{ExportedGame, SpectatorLine, TvLine, TvPosition, is_chess, parse, plain},
    names::Name,
    notice::{LichessNotice, RequestFailure, TvChannel},
    our_games::is_busy,
    requests::{ApiCall, Feed},
    traffic::Traffic,
    watched::Watched,
};
use crate::play::{game::Progress, remote::RemoteContext};

/// Once a player's game is over, we ask for their next one this often.
const BETWEEN_ASKINGS: Duration = Duration::from_secs(10);
/// An export is held back by three moves. So the earlier moves of a game on TV are asked for again
/// when we have seen this many plies, by which time the export has reached them.
const ASK_AGAIN_AT_PLIES: [usize; 2] = [3, 6];

#[derive(Debug, Default)]
pub struct Spectator {
    source: Source,
    watched: Option<Box<Watched>>,
}

#[derive(Debug, Default)]
enum Source {
    #[default]
    None,
    Player {
        name: Name,
        ask_at: Option<Duration>,
    },
    Tv {
        has_earlier_moves: bool,
    },
}

impl Spectator {
    pub fn watch_player(&mut self, cx: &mut RemoteContext, traffic: &mut Traffic, name: Name) {
        self.stop(cx, traffic);
        traffic.call(ApiCall::CurrentGame(name.clone()));
        self.set_source(Source::Player { name, ask_at: None });
    }

    pub fn watch_tv(&mut self, cx: &mut RemoteContext, traffic: &mut Traffic, channel: TvChannel) {
        self.stop(cx, traffic);
        traffic.open(Feed::Tv(channel));
        self.set_source(Source::Tv { has_earlier_moves: false });
    }

    pub fn stop(&mut self, cx: &mut RemoteContext, traffic: &mut Traffic) {
        traffic.close(|feed| matches!(feed, Feed::Spectator(_) | Feed::Tv(_)));
        self.close_game(cx);
        self.set_source(Source::None);
    }

    /// Takes the answer to asking which game a player is in, or was in last.
    pub fn take_players_game(
        &mut self,
        cx: &mut RemoteContext,
        traffic: &mut Traffic,
        site: &str,
        (player, reply): (Name, Result<String, RequestFailure>),
    ) {
        let Source::Player { name, ask_at } = &mut self.source else { return };
        if *name != player {
            return;
        }
        *ask_at = Some(cx.now + BETWEEN_ASKINGS);
        match (read_game(site, &player, reply), &self.watched) {
            (Ok(game), Some(watched)) if game.id() == watched.id() => {}
            (Ok(game), _) => {
                traffic.close(|feed| matches!(feed, Feed::Spectator(_)));
                if !game.is_over() {
                    traffic.open(Feed::Spectator(game.id().clone()));
                }
                self.begin(cx, game);
            }
            (Err(notice), Some(_)) => cx.out.explain(notice),
            (Err(notice), None) => {
                cx.out.warn(notice);
                self.set_source(Source::None);
            }
        }
    }

    /// Takes the export of a game that is on TV, or that the channel has just left.
    pub fn take_export(&mut self, cx: &mut RemoteContext, site: &str, body: &str) {
        let (Source::Tv { has_earlier_moves }, Some(watched)) =
            (&mut self.source, &mut self.watched)
        else {
            return;
        };
        let Some(exported) = parse(body).and_then(|game| Watched::exported(site, &game)) else {
            return;
        };
        let partial = watched.report().key.clone();
        if exported.id() != watched.id() {
            if let Progress::Over(outcome) = exported.report().progress {
                let names = exported.report().names.clone();
                cx.out.notice(LichessNotice::TvResult { names, outcome });
            }
        } else if !*has_earlier_moves && watched.take_earlier_moves(&exported) {
            *has_earlier_moves = true;
            cx.close(&partial);
            cx.report(watched.report().clone());
            cx.games.show(&watched.report().key);
        }
    }

    pub fn rewind(&mut self) {
        if let Some(watched) = &mut self.watched {
            watched.rewind();
        }
    }

    pub fn handle_game_line(&mut self, cx: &mut RemoteContext, line: &str) {
        let Some(watched) = &mut self.watched else { return };
        match parse(line) {
            // The moves that were held back may follow the result, so the stream stays open.
            Some(SpectatorLine::Description { status, winner }) => {
                watched.set_status(&status, winner)
            }
            Some(SpectatorLine::Frame(frame)) if frame.id.is_none() => {
                watched.take_frame(cx.now, &frame)
            }
            _ => return,
        }
        cx.report(watched.report().clone());
    }

    /// Says whether the watched game has ended, so that its stream has closed for good.
    pub fn has_seen_the_end(&self) -> bool {
        self.watched.as_ref().is_some_and(|watched| watched.is_over())
    }

    pub fn handle_tv_line(
        &mut self,
        cx: &mut RemoteContext,
        traffic: &mut Traffic,
        site: &str,
        line: &str,
    ) {
        match (parse(line), &self.watched) {
            (Some(TvLine::Featured { id, fen, .. }), Some(watched)) if *watched.id() == id => {
                self.take_tv_frame(cx, traffic, &TvPosition { fen, id: None, wc: None, bc: None });
            }
            (Some(TvLine::Featured { id, players, fen }), earlier) => {
                let Some(game) = Watched::featured(cx.now, site, id, &players, &fen) else {
                    return cx.out.explain(LichessNotice::Unreadable);
                };
                // The channel tells neither how the last game ended nor how this one began.
                if let Some(earlier) = earlier {
                    traffic.call(ApiCall::Export(earlier.id().clone()));
                }
                traffic.call(ApiCall::Export(game.id().clone()));
                self.set_source(Source::Tv { has_earlier_moves: false });
                self.begin(cx, game);
            }
            (Some(TvLine::Fen(frame)), _) => self.take_tv_frame(cx, traffic, &frame),
            (None, _) => {}
        }
    }

    /// Stops when something else has taken the screen.
    pub fn advance(&mut self, cx: &mut RemoteContext, traffic: &mut Traffic) {
        let is_displaced = match &self.watched {
            Some(watched) => !cx.games.is_shown(&watched.report().key),
            None => !matches!(self.source, Source::None) && is_busy(cx.games),
        };
        if is_displaced {
            self.stop(cx, traffic);
        } else if self.deadline().is_some_and(|at| at <= cx.now)
            && let Source::Player { name, ask_at } = &mut self.source
        {
            *ask_at = None;
            traffic.call(ApiCall::CurrentGame(name.clone()));
        }
    }

    pub fn deadline(&self) -> Option<Duration> {
        match self.source {
            Source::Player { ask_at, .. } if self.has_seen_the_end() => ask_at,
            _ => None,
        }
    }

    fn take_tv_frame(&mut self, cx: &mut RemoteContext, traffic: &mut Traffic, frame: &TvPosition) {
        let (Source::Tv { has_earlier_moves }, Some(watched)) = (&self.source, &mut self.watched)
        else {
            return;
        };
        let before = watched.report().game.plies().len();
        watched.take_frame(cx.now, frame);
        cx.report(watched.report().clone());
        let plies = watched.report().game.plies().len();
        if plies == 0 && before > 0 {
            // Moves were missed, and the record has begun again.
            self.set_source(Source::Tv { has_earlier_moves: false });
        } else if !has_earlier_moves && plies != before && ASK_AGAIN_AT_PLIES.contains(&plies) {
            traffic.call(ApiCall::Export(watched.id().clone()));
        }
    }

    fn begin(&mut self, cx: &mut RemoteContext, game: Watched) {
        self.close_game(cx);
        log::debug!("lichess: watching {}", game.id());
        cx.report(game.report().clone());
        cx.begin(&game.report().key);
        self.watched = Some(Box::new(game));
    }

    fn close_game(&mut self, cx: &mut RemoteContext) {
        if let Some(watched) = self.watched.take() {
            cx.close(&watched.report().key);
        }
    }

    fn set_source(&mut self, source: Source) {
        log::debug!("lichess: the spectator follows {source:?}");
        self.source = source;
    }
}

fn read_game(
    site: &str,
    player: &Name,
    reply: Result<String, RequestFailure>,
) -> Result<Watched, LichessNotice> {
    let name = player.to_string();
    match reply.and_then(|body| parse::<ExportedGame>(&body).ok_or(RequestFailure::Unreadable)) {
        Err(RequestFailure::Refused { status: 404, .. }) => Err(LichessNotice::NoGameOf(name)),
        Err(why) => Err(LichessNotice::Failed(why)),
        Ok(game) if !is_chess(&game.variant) => {
            Err(LichessNotice::CannotWatch { name, variant: plain(&game.variant) })
        }
        Ok(game) => Watched::exported(site, &game).ok_or(LichessNotice::Unreadable),
    }
}
