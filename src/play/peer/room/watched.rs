//! This is a game in the room that we watch. We fetch the moves so far, and then only listen.

use std::time::Duration;

use super::members::RoomGame;
use crate::{
    chess::{ByColor, Color, Ending, Outcome},
    conference::{Digest, GameId, OutOfStep, PeerEvent, Record, Retry, RoomCall, Stamped},
    play::{
        event::PeerNotice,
        game::{Arbiter, Clocks, Details, GameKey, GameState, Offer, Seat, Status, Takeback},
        peer::{actions, checked::play_checked, outbox::Outbox},
        remote::RemoteContext,
        save::PEER,
    },
};

/// A player who has not answered this many requests is not asked again until the next move.
const MAX_TRIES: u32 = 6;
/// During a fetch, this many of the latest events are kept for afterwards.
const MAX_KEPT: usize = 16;

#[derive(Debug)]
pub struct Watched {
    listed: RoomGame,
    key: GameKey,
    /// These are the numbers of the last events heard, so that a retry is not taken twice.
    numbers: ByColor<u32>,
    fetch: Option<Fetch>,
}

#[derive(Debug, Default)]
struct Fetch {
    text: String,
    retry: Retry,
    events: Vec<(Color, Stamped)>,
}

impl Watched {
    pub fn new(listed: RoomGame) -> Self {
        log::debug!("room: watching {}", listed.id);
        let key = GameKey::new(&format!("{}-WATCHED", listed.id));
        Self { listed, key, numbers: ByColor::default(), fetch: Some(Fetch::default()) }
    }

    pub fn id(&self) -> GameId {
        self.listed.id
    }

    pub fn key(&self) -> &GameKey {
        &self.key
    }

    pub fn players(&self) -> &ByColor<String> {
        &self.listed.players
    }

    pub fn rename(&mut self, cx: &mut RemoteContext, color: Color, name: &str) {
        name.clone_into(&mut self.listed.players[color]);
        if let Some(game) = cx.games.get_mut(&self.key) {
            game.rename(color, name);
        }
    }

    /// Takes a piece of the record, whoever has asked for it.
    pub fn hear_moves(
        &mut self,
        cx: &mut RemoteContext,
        offset: usize,
        text: &str,
        left: Option<ByColor<Duration>>,
    ) {
        let Some(fetch) = &mut self.fetch else { return };
        let Some(before) = fetch.text.get(..offset) else { return };
        if offset + text.len() <= fetch.text.len() || offset > Record::LONGEST {
            return;
        }
        fetch.text = format!("{before}{text}");
        fetch.retry = Retry::default();
        let Some(record) = Record::whole(&fetch.text) else { return };
        let Some(moves) = record.game() else {
            // A takeback has come between two pieces.
            return fetch.text.clear();
        };
        let events = std::mem::take(&mut fetch.events);
        self.fetch = None;
        let clocks = self
            .listed
            .clock
            .zip(left)
            .map(|(control, left)| Clocks::reading(cx.now, control, left, None));
        let mut game = GameState::new(
            self.key.clone(),
            moves,
            self.listed.players.clone(),
            ByColor::new_with(|_| Seat::Line),
            Status::new(Arbiter::Players, clocks),
            Details::of_remote(PEER),
        );
        let mut in_step = Ok(());
        for (color, stamped) in events {
            in_step = match stamped.event {
                // The record may or may not show these already.
                PeerEvent::Reject | PeerEvent::OkBack => Err(OutOfStep),
                _ => in_step.and(apply(&mut game, color, stamped)),
            };
        }
        let is_new = cx.games.get(&self.key).is_none();
        cx.games.insert(game);
        if is_new {
            cx.begin(&self.key);
        }
        if in_step.is_err() {
            self.fetch = Some(Fetch::default());
        }
    }

    pub fn hear_event(
        &mut self,
        cx: &mut RemoteContext,
        color: Color,
        number: u32,
        stamped: Stamped,
    ) {
        if number <= self.numbers[color] {
            return;
        }
        self.numbers[color] = number;
        if let Some(fetch) = &mut self.fetch {
            if fetch.events.len() == MAX_KEPT {
                fetch.events.remove(0);
            }
            fetch.events.push((color, stamped));
            if fetch.retry.tries() >= MAX_TRIES {
                fetch.retry = Retry::default();
            }
        } else if let Some(game) = cx.games.get_mut(&self.key)
            && apply(game, color, stamped).is_err()
        {
            log::debug!("room: a line of {} was missed, so it is fetched again", self.listed.id);
            self.fetch = Some(Fetch::default());
        }
    }

    pub fn advance(&mut self, cx: &mut RemoteContext, outbox: &mut Outbox) {
        let is_due = outbox.is_due(self.deadline(outbox));
        if let Some(fetch) = &mut self.fetch
            && is_due
        {
            // The players are asked in turn, if both can answer.
            let mut players: Vec<&String> = self.listed.players.iter().collect();
            players.rotate_left(fetch.retry.tries() as usize % 2);
            let player = players.iter().find(|name| outbox.is_current(name)).unwrap_or(&players[0]);
            outbox.send_to(player, &RoomCall::Show(self.listed.id, fetch.text.len()).seal());
            outbox.tried(&mut fetch.retry);
            if fetch.retry.tries() == MAX_TRIES {
                cx.out.explain(PeerNotice::FetchUnanswered(self.listed.players.clone()));
            }
        }
    }

    pub fn deadline(&self, outbox: &Outbox) -> Option<Duration> {
        let retry = self.fetch.as_ref()?.retry;
        (outbox.is_open() && retry.tries() < MAX_TRIES).then(|| retry.due())
    }
}

/// Does to our copy of the game what an event does to the players'.
fn apply(
    game: &mut GameState,
    color: Color,
    Stamped { event, clock }: Stamped,
) -> Result<(), OutOfStep> {
    match event {
        PeerEvent::Move(_, digest) if has_position(game, digest) => return Ok(()),
        PeerEvent::Move(mv, digest) => play_checked(game, mv, digest)?,
        PeerEvent::Reject if game.turn() == color && !game.last_move_is_legal() => {
            game.take_back(game.plies().saturating_sub(1));
        }
        PeerEvent::Back(keep) => game.ask_takeback(Takeback { asker: color, keep }),
        PeerEvent::OkBack if game.awaits_takeback(!color) => actions::accept(game, Offer::Takeback),
        PeerEvent::Reject | PeerEvent::OkBack => return Err(OutOfStep),
        PeerEvent::NoBack => game.remove_offer(Offer::Takeback),
        PeerEvent::OkDraw => actions::accept(game, Offer::Draw),
        PeerEvent::Claim => drop(actions::claim(game).ok_or(OutOfStep)?),
        PeerEvent::Resign => actions::end(game, Outcome::win(!color, Ending::Resignation)),
        PeerEvent::Flag => actions::hear_flag(game, color, clock),
        PeerEvent::Exit => game.exit(color),
        PeerEvent::Pause => game.adjourn(color),
        PeerEvent::Go => game.go_on(color),
        PeerEvent::Game | PeerEvent::Draw | PeerEvent::NoDraw | PeerEvent::Clock => {}
    }
    if let Some(left) = clock {
        game.set_time_left(color, left);
    }
    Ok(())
}

/// Says whether one of the latest moves has led to the position with this digest.
fn has_position(game: &GameState, digest: Digest) -> bool {
    let mut latest = game.game().plies().iter().rev().take(MAX_KEPT);
    latest.any(|ply| Digest::of(&ply.after.fen()) == digest)
}
