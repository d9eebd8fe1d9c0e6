//! This module carries out what the user asks of the lobby.

use super::{
    handshake::{GameOffer, Handshake, OfferPurpose},
    outbox::Outbox,
    room::{GAME, Room, SEEK},
};
use crate::{
    conference::{GameId, Peer, Record, Speaker},
    play::{
        event::Refusal,
        lobby::{Entry, Listing, Player, Presence, Request, Setup, Terms},
        remote::{Intent, RemoteContext},
    },
};

/// This is the ID of the entry for our own seek or challenge.
const OURS: &str = "ours";

pub(super) fn carry_out(
    cx: &mut RemoteContext,
    outbox: &mut Outbox,
    handshake: &mut Handshake,
    room: &mut Room,
    request: Request,
) -> Result<(), Refusal> {
    match request {
        Request::Start(peer, setup) => return start(cx, outbox, handshake, peer, *setup),
        Request::Await(peer) => {
            turn_to(outbox, &peer)?;
            handshake.await_opponent(cx, outbox, peer, None);
            return Ok(());
        }
        Request::Cancel => {
            handshake.cancel(outbox);
            return Ok(());
        }
        Request::Refresh => {}
        Request::Seek(terms) => {
            turn_to(outbox, &Peer::Anyone)?;
            handshake.await_opponent(cx, outbox, Peer::Anyone, Some(terms));
        }
        Request::Challenge { name, terms } => {
            let setup = terms.setup(cx.profile.defaults.seat, cx.rng);
            start(cx, outbox, handshake, Peer::named(&name), setup)?;
        }
        Request::Watch { name } => watch(cx, outbox, room, &name)?,
        Request::Choose(ref id) if let Some(name) = id.strip_prefix(GAME) => {
            watch(cx, outbox, room, name)?
        }
        Request::Choose(ref id) if let Some(name) = id.strip_prefix(SEEK) => {
            let setup = setup_against_seek(cx, room, name)?;
            start(cx, outbox, handshake, Peer::named(name), setup)?;
        }
        Request::Dismiss(id) if id == OURS => handshake.cancel(outbox),
        Request::Choose(_) | Request::Dismiss(_) => return Err(Refusal::Gone),
        Request::ChallengeComputer { .. } | Request::LogIn | Request::LogOut => {
            return Err(Refusal::Unsupported);
        }
    }
    // Whoever uses the lobby takes the line for a room.
    outbox.enter_room();
    Ok(())
}

/// Returns the lobby's entry for our own seek or challenge.
pub(super) fn our_entry(handshake: &Handshake, outbox: &Outbox) -> Option<Entry> {
    let (listing, terms) = match handshake.intent(outbox) {
        Intent::Starting(Peer::Anyone, Some(setup)) => (Listing::OurSeek, setup.terms()),
        Intent::Starting(peer, Some(setup)) => {
            (Listing::OurChallenge(Player::named(peer.name())), setup.terms())
        }
        Intent::Awaiting(_) => (Listing::OurSeek, handshake.waiting().seek()?.clone()),
        _ => return None,
    };
    Some(Entry { id: OURS.to_owned(), listing, terms })
}

fn start(
    cx: &mut RemoteContext,
    outbox: &mut Outbox,
    handshake: &mut Handshake,
    peer: Peer,
    setup: Setup,
) -> Result<(), Refusal> {
    if cx.games.is_busy() {
        return Err(Refusal::InGame);
    } else if !cx.profile.classic && !Record::of(&setup.game).fits() {
        return Err(Refusal::TooLong);
    }
    turn_to(outbox, &peer)?;
    if cx.games.playing().is_some() {
        cx.games.hide();
    }
    handshake.stop_awaiting();
    let offer = GameOffer::new(GameId::random(cx.rng), peer, setup, OfferPurpose::Chosen);
    handshake.make_offer(cx, outbox, offer);
    Ok(())
}

fn watch(
    cx: &mut RemoteContext,
    outbox: &Outbox,
    room: &mut Room,
    name: &str,
) -> Result<(), Refusal> {
    if outbox.is_direct() || outbox.is_classic() {
        return Err(Refusal::Unsupported);
    } else if cx.games.is_busy() {
        return Err(Refusal::InGame);
    }
    room.watch(cx, name);
    Ok(())
}

/// Clears the way for a new opponent.
fn turn_to(outbox: &mut Outbox, peer: &Peer) -> Result<(), Refusal> {
    if !outbox.is_direct() && peer.names(&Speaker::with_id(outbox.id())) {
        return Err(Refusal::OwnId);
    }
    outbox.leave_logon();
    Ok(())
}

/// An earlier version does not say what it seeks, so it is offered our usual game.
fn setup_against_seek(cx: &mut RemoteContext, room: &Room, name: &str) -> Result<Setup, Refusal> {
    if room.members().presence(cx.now, name) != Presence::Waiting {
        return Err(Refusal::Gone);
    }
    let terms = match room.members().seek_of(name) {
        Some((color, clock)) => {
            Terms { color: color.map(|theirs| !theirs), pace: clock.into(), ..Terms::default() }
        }
        None => cx.profile.defaults.terms(),
    };
    Ok(terms.setup(cx.profile.defaults.seat, cx.rng))
}
