//! This module knows whom we await, and what we do when someone else is waiting.

use std::time::Duration;

use crate::{
    conference::{Message, Peer, Speaker},
    play::{
        event::{Cue, PeerNotice},
        game::Seat,
        lobby::Terms,
        peer::outbox::Outbox,
        remote::RemoteContext,
    },
};

/// A WAITING that comes this soon after we answered one is from no newcomer.
const ANSWERED_FOR: Duration = Duration::from_secs(30);

#[derive(Debug)]
pub struct Waiting {
    /// On a direct line we await anyone, without being told to.
    automatic: bool,
    chosen: Option<Peer>,
    /// We seek a game on these terms, and take the first that is offered without a question.
    seek: Option<Terms>,
    /// We last offered this peer a game, or played one with them.
    last: Option<Peer>,
    /// This peer is here, and the user is asked whether to play them.
    greeting: Option<Peer>,
    announcement: Announcement,
}

/// This says where we are with saying WAITING.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Announcement {
    Due,
    Made,
    /// We have said it again for a newcomer.
    Repeated {
        until: Duration,
    },
}

impl Waiting {
    pub fn new(automatic: bool) -> Self {
        let announcement = Announcement::Made;
        Self { automatic, chosen: None, seek: None, last: None, greeting: None, announcement }
    }

    /// Whom the user has chosen to await.
    pub fn chosen(&self) -> Option<&Peer> {
        self.chosen.as_ref()
    }

    pub fn seek(&self) -> Option<&Terms> {
        self.seek.as_ref()
    }

    pub fn choose(&mut self, peer: Option<Peer>, seek: Option<Terms>) {
        log::debug!("peer: awaiting {:?} -> {peer:?}", self.chosen);
        self.chosen = peer;
        self.seek = seek;
    }

    pub fn awaited(&self, outbox: &Outbox) -> Option<&Peer> {
        match &self.chosen {
            None if self.automatic && outbox.is_direct() && !outbox.is_engaged() => {
                Some(&Peer::Anyone)
            }
            chosen => chosen.as_ref(),
        }
    }

    /// Says whether we have neither awaited nor offered a game so far.
    pub fn is_untouched(&self) -> bool {
        self.chosen.is_none() && self.last.is_none()
    }

    pub fn set_last(&mut self, peer: Peer) {
        self.last = Some(peer);
    }

    /// Says whether the speaker may offer us a game between games. The last opponent may, for a
    /// rematch.
    pub fn welcomes(&self, outbox: &Outbox, speaker: Option<&Speaker>) -> Option<&Peer> {
        let rematch = match (&self.chosen, &self.last) {
            (None, Some(last)) if *last != Peer::Anyone => Some(last),
            _ => None,
        };
        [self.awaited(outbox), rematch].into_iter().flatten().find(|peer| peer.admits(speaker))
    }

    /// Says whether a command of the speaker's can only be meant for us.
    pub fn knows(&self, outbox: &Outbox, speaker: Option<&Speaker>) -> bool {
        let mut peers = self.chosen.iter().chain(&self.last);
        outbox.is_direct() || speaker.is_some_and(|speaker| peers.any(|peer| peer.names(speaker)))
    }

    pub fn rename(&mut self, old: &Speaker, new: &Speaker) {
        for peer in self.chosen.iter_mut().chain(&mut self.last) {
            peer.rename(old, new);
        }
    }

    pub fn greeting(&self) -> Option<&Peer> {
        self.greeting.as_ref()
    }

    pub fn end_greeting(&mut self) -> Option<Peer> {
        self.greeting.take()
    }

    pub fn announce_again(&mut self) {
        self.announcement = Announcement::Due;
    }

    /// Says WAITING if that is due and we are `free` to play.
    pub fn advance(&mut self, outbox: &mut Outbox, free: bool) {
        if outbox.is_engaged() {
            self.greeting = None;
        }
        if self.announcement == Announcement::Due && outbox.is_open() {
            self.announcement = Announcement::Made;
            if free && self.awaited(outbox).is_some() {
                outbox.send(Message::Waiting);
            }
        }
    }

    /// Takes a WAITING between games. The user is asked about it only if they are `free`.
    pub fn hear(
        &mut self,
        cx: &mut RemoteContext,
        outbox: &mut Outbox,
        speaker: Option<&Speaker>,
        free: bool,
    ) {
        let peer = Peer::Anyone.locked_to(speaker);
        let name = peer.name().to_owned();
        let is_answered =
            matches!(self.announcement, Announcement::Repeated { until } if cx.now < until);
        if outbox.is_direct() && self.awaited(outbox).is_some() && !is_answered {
            self.announcement = Announcement::Repeated { until: cx.now + ANSWERED_FOR };
            outbox.reply(Message::Waiting);
        }
        let is_one_of_many = outbox.is_room() && self.chosen == Some(Peer::Anyone);
        if is_one_of_many || !self.awaited(outbox).is_some_and(|awaited| awaited.admits(speaker)) {
            cx.out.explain(PeerNotice::IsWaiting(name));
        } else if self.chosen.is_some() || cx.profile.defaults.seat != Seat::Person {
            cx.out.explain(PeerNotice::BothAwaiting(name));
        } else if free {
            if self.greeting.is_none() {
                cx.out.cue(Cue::Question);
            }
            self.greeting = Some(peer);
        }
    }
}
