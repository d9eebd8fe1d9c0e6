//! This module works out whether an offer in a room is meant for us, when the offer itself does not
//! say.
//!
//! This version names its receiver in ASK. An earlier one does not, but it answers HELLO and WANT
//! only for its receiver. So each of those who have said HELLO sends WANT, in turn.

use std::{collections::VecDeque, time::Duration};

use crate::{
    conference::{GameId, Packet, Proposal, SealKey, Speaker},
    play::peer::outbox::Outbox,
};

/// A HELLO or an ASK explains the lines that follow it within this time.
const RECENT: Duration = Duration::from_secs(12);
/// Each rival has this long for its WANT to be answered.
const TURN: Duration = Duration::from_secs(6);
const ROUNDS: u32 = 2;
const MAX_REMEMBERED: usize = 32;

#[derive(Debug, Default)]
pub struct Addressee {
    hellos: VecDeque<(Speaker, Duration)>,
    /// These speakers have offered these games to someone else.
    for_others: VecDeque<(Speaker, GameId, Duration)>,
    probe: Option<Probe>,
}

#[derive(Debug)]
struct Probe {
    starter: Speaker,
    proposal: Proposal,
    due: Duration,
    round: Duration,
    /// Two rivals whose WANTs have crossed wait for different times.
    stagger: Duration,
    sent: u32,
    /// The starter's answer counts only until then, and only if no rival has asked meanwhile.
    answer_by: Option<Duration>,
}

impl Addressee {
    pub fn note_hello(&mut self, now: Duration, rival: &Speaker) {
        self.hellos.retain(|(speaker, at)| !speaker.is(rival) && now < *at + RECENT);
        self.hellos.truncate(MAX_REMEMBERED - 1);
        self.hellos.push_front((rival.clone(), now));
    }

    pub fn note_for_other(&mut self, now: Duration, starter: &Speaker, id: GameId) {
        self.for_others.retain(|(speaker, ..)| !speaker.is(starter));
        self.for_others.truncate(MAX_REMEMBERED - 1);
        self.for_others.push_front((starter.clone(), id, now));
        self.probe.take_if(|probe| probe.proposal.id == id);
    }

    /// Says whether the speaker has just named someone else as the receiver of their offer.
    pub fn is_start_for_other(&self, now: Duration, starter: &Speaker) -> bool {
        self.for_others.iter().any(|(speaker, _, at)| speaker.is(starter) && now < *at + RECENT)
    }

    pub fn is_game_for_other(&self, id: GameId) -> bool {
        self.for_others.iter().any(|(_, game, _)| *game == id)
    }

    pub fn has_rivals(&self, now: Duration, starter: &Speaker) -> bool {
        self.rivals(now, starter).next().is_some()
    }

    pub fn is_probing(&self, id: GameId) -> bool {
        self.probe.as_ref().is_some_and(|probe| probe.proposal.id == id)
    }

    /// The turns go by the order of the names, which every rival works out alike.
    pub fn begin_probe(&mut self, outbox: &Outbox, starter: &Speaker, proposal: Proposal) {
        let (now, our_name) = (outbox.now(), outbox.id().to_lowercase());
        let rivals: Vec<String> =
            self.rivals(now, starter).map(|it| it.name().to_lowercase()).collect();
        let before_us = rivals.iter().filter(|name| **name < our_name).count() as u32;
        log::debug!("peer: finding out whether {} is for us", proposal.id);
        self.probe = Some(Probe {
            starter: starter.clone(),
            proposal,
            due: now + TURN * before_us,
            round: TURN * (rivals.len() as u32 + 1),
            stagger: TURN * u32::from(our_name.bytes().fold(0, u8::wrapping_add) % 16) / 8,
            sent: 0,
            answer_by: None,
        });
    }

    /// Takes a line that may be about the offer, and gives the offer if it shows that it is ours.
    pub fn overhear(&mut self, now: Duration, speaker: &Speaker, text: &str) -> Option<Proposal> {
        let probe = self.probe.as_mut()?;
        let Proposal { id, sender, .. } = probe.proposal;
        let is_starter = speaker.is(&probe.starter);
        match <Packet>::open(
            text,
            &SealKey::of_game(id, if is_starter { sender } else { !sender }),
        )? {
            Packet::Part(..) if is_starter && probe.answer_by.is_some_and(|limit| now < limit) => {
                return self.probe.take().map(|probe| probe.proposal);
            }
            Packet::Want(_) => {
                probe.answer_by = None;
                probe.due = probe.due.max(now + TURN + probe.stagger);
            }
            // The starter has begun the game with someone.
            Packet::Ack(_) | Packet::Event(..) if is_starter => {
                self.note_for_other(now, speaker, id)
            }
            _ => {}
        }
        None
    }

    /// Sends our WANT when it is our turn. Gives the starter if the offer is not for us after all.
    pub fn advance(&mut self, outbox: &mut Outbox) -> Option<Speaker> {
        let probe = self.probe.as_mut().filter(|probe| probe.due <= outbox.now())?;
        if probe.sent == ROUNDS || !outbox.is_open() {
            return self.probe.take().map(|probe| probe.starter);
        }
        outbox
            .packet(&Packet::Want(0), &SealKey::of_game(probe.proposal.id, !probe.proposal.sender));
        probe.sent += 1;
        probe.answer_by = Some(outbox.after_sending(0) + TURN);
        probe.due = outbox.after_sending(0) + probe.round + probe.stagger;
        None
    }

    pub fn deadline(&self) -> Option<Duration> {
        self.probe.as_ref().map(|probe| probe.due)
    }

    fn rivals(&self, now: Duration, starter: &Speaker) -> impl Iterator<Item = &Speaker> {
        let recent = self.hellos.iter().filter(move |(_, at)| now < *at + RECENT);
        recent.map(|(speaker, _)| speaker).filter(|speaker| !speaker.is(starter))
    }
}
