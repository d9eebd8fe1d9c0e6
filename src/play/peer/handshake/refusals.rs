//! Offers that the user has refused are noted, so that their repeats are refused without a
//! question.

use std::{collections::VecDeque, time::Duration};

use super::invitation::Invitation;
use crate::{
    conference::{GameId, HandshakePacket, Message, Peer, Speaker, Start},
    play::peer::outbox::Outbox,
};

/// A repeat of a refused START is refused again for this long.
const REFUSED_FOR: Duration = Duration::from_secs(10);
const MAX_REFUSED: usize = 8;

#[derive(Debug, Default)]
pub struct Refusals(VecDeque<Refused>);

#[derive(Debug)]
struct Refused {
    from: Peer,
    id: Option<GameId>,
    start: Option<Start>,
    until: Duration,
}

impl Refusals {
    pub fn refuse(&mut self, outbox: &mut Outbox, invitation: &Invitation) {
        let id = invitation.proposal().map(|proposal| proposal.id);
        match id {
            Some(id) => outbox.call_to(invitation.from().name(), HandshakePacket::No(id)),
            None => outbox.send(Message::Reject),
        }
        let (from, start) = (invitation.from().clone(), invitation.start().cloned());
        self.0.truncate(MAX_REFUSED - 1);
        self.0.push_front(Refused { from, id, start, until: outbox.now() + REFUSED_FOR });
    }

    pub fn has_start(
        &self,
        now: Duration,
        speaker: Option<&Speaker>,
        start: Option<&Start>,
    ) -> bool {
        self.0
            .iter()
            .any(|old| old.from.admits(speaker) && old.start.as_ref() == start && old.until > now)
    }

    pub fn has_game(&self, speaker: Option<&Speaker>, id: GameId) -> bool {
        self.0.iter().any(|old| old.from.admits(speaker) && old.id == Some(id))
    }

    /// Takes a NEW for the one that crossed our REJECT of its START, if there was one lately.
    pub fn note_crossed(&mut self, now: Duration, speaker: Option<&Speaker>, id: GameId) {
        let crossed =
            |old: &&mut Refused| old.from.admits(speaker) && old.id.is_none() && old.until > now;
        if let Some(refused) = self.0.iter_mut().find(crossed) {
            refused.id = Some(id);
        }
    }
}
