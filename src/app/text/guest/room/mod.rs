//! This remote serves a guest who has only a chat client, in an IRC channel or a BBS's chat.
//!
//! | Part | Its job |
//! |---|---|
//! | `listener` | Finds who has said a line, and whether to us |
//! | `meaning` | Tells the guest's talk from what is meant for the game |
//! | `presence` | Tells other copies whether we are playing |
//! | `table` | Holds the dialogue with the guest |
//! | `voice` | Writes and paces our lines |

mod listener;
mod meaning;
mod presence;
mod table;
mod voice;

use std::time::Duration;

use listener::{Aim, Hearing, Listener, Remark};
use meaning::Purpose;
use presence::Announcing;
use table::{Afterwards, Table};
use voice::Voice;

use super::dialogue::unfinished_game;
use crate::{
    app::core::guests::GUEST_REMOTE,
    chess::Color,
    conference::{self, Line, Peer, PrefixForm, Speaker},
    play::{
        Action, Cue, GameKey, Intent, LinkChange, Lobby, LobbyOptions, Members, OpenGames,
        PeerNotice, PlayNotice, Profile, Question, Refusal, Remote, RemoteContext, Request,
        RoomChange, Setup, Venue, rules,
    },
};

#[derive(Debug)]
pub struct RoomRemote {
    /// The room is this IRC channel, which tells who comes and goes.
    channel: Option<String>,
    topic: Option<String>,
    link: Link,
    listener: Listener,
    voice: Voice,
    members: Members,
    announcing: Announcing,
    awaited: Peer,
    /// The user has chosen these terms. Without them, the usual ones are offered.
    setup: Option<Setup>,
    guest: Guest,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Link {
    /// The next call may begin at a logon prompt, or not.
    Down {
        logon: bool,
    },
    /// Whatever we send may land in a password prompt.
    AtLogon,
    Up,
}

#[derive(Debug)]
enum Guest {
    None,
    /// The room is to be told, as soon as it can be, that anyone may ask for a game.
    Anyone,
    /// This person is to be seated as soon as they can be reached.
    Due(String),
    Seated(Box<Table>),
}

impl RoomRemote {
    pub fn new(channel: Option<String>) -> Self {
        Self {
            topic: None,
            link: Link::Down { logon: false },
            listener: Listener::default(),
            voice: Voice::new(channel.is_some()),
            members: Members::default(),
            announcing: Announcing::Off,
            awaited: Peer::Anyone,
            setup: None,
            // A BBS's call begins with a logon, where nothing is said unasked.
            guest: if channel.is_some() { Guest::Anyone } else { Guest::None },
            channel,
        }
    }

    fn guests_name(&self) -> Option<&str> {
        match &self.guest {
            Guest::Due(name) => Some(name),
            Guest::Seated(table) => Some(table.dialogue().name()),
            Guest::None | Guest::Anyone => None,
        }
    }

    fn is_guest(&self, name: &str) -> bool {
        self.guests_name().is_some_and(|guest| Speaker::same_name(guest, name))
    }

    /// The game of a guest who was seated is kept, and its clocks stop.
    fn enter(&mut self, cx: &mut RemoteContext, guest: Guest) {
        if let Guest::Seated(table) = std::mem::replace(&mut self.guest, guest) {
            table.dialogue().keep_game(cx);
        }
        log::debug!("guest: the room's guest is {:?}", self.guests_name());
    }

    fn seat(&mut self, cx: &mut RemoteContext, name: &str) {
        self.enter(cx, Guest::None);
        let setup = self.setup.clone().unwrap_or_else(|| cx.profile.defaults.clone());
        let table = Table::seat(cx, &mut self.voice, name, setup);
        self.enter(cx, Guest::Seated(Box::new(table)));
    }

    /// A guest who has yet to finish a game, or to answer, is seated again when they are back.
    fn lose_guest(&mut self, cx: &mut RemoteContext) {
        let Guest::Seated(table) = &self.guest else { return };
        let name = table.dialogue().name().to_owned();
        let is_due = table.dialogue().is_offering() || unfinished_game(cx.games, &name).is_some();
        self.enter(cx, if is_due { Guest::Due(name) } else { Guest::None });
    }

    /// No clock may run for someone who is known to be away.
    fn can_seat(&self, games: &OpenGames, name: &str) -> bool {
        !games.is_busy() && (self.channel.is_none() || self.members.contains(name))
    }

    fn leave_logon(&mut self) {
        self.link = match self.link {
            Link::Down { .. } => Link::Down { logon: false },
            Link::AtLogon | Link::Up => Link::Up,
        };
    }

    fn invite(&mut self, cx: &mut RemoteContext, peer: Peer, setup: Setup) -> Result<(), Refusal> {
        if peer.names(&Speaker::with_id(&cx.profile.id)) {
            return Err(Refusal::OwnId);
        }
        if !self.members.contains(peer.name()) {
            cx.out.notice(PlayNotice::Awaiting(peer.particular_name()));
        }
        self.enter(cx, peer.particular_name().map_or(Guest::Anyone, Guest::Due));
        (self.awaited, self.setup) = (peer, Some(setup));
        self.leave_logon();
        Ok(())
    }

    fn how_to_play(cx: &RemoteContext) -> String {
        format!("For a game of chess with {0}, say \"{0}: play\".", cx.profile.id)
    }

    /// In a BBS's chat, this is also how we find out who is here.
    fn show(&mut self, cx: &mut RemoteContext, line: &Line, remark: Option<&Remark>) {
        if self.channel.is_none()
            && let Some(remark) = remark
            && let name = remark.speaker.name()
            && (self.is_guest(name) || conference::is_plainly_talk(&line.text, name))
        {
            self.members.note(name);
            cx.out.talk(conference::chat_talk(name, &remark.said));
        } else {
            cx.out.talk(line.text.trim_end().to_owned());
        }
    }

    fn hear_remark(&mut self, cx: &mut RemoteContext, remark: &Remark) {
        if self.guests_name().is_some_and(|name| remark.speaker.answers_to(name)) {
            self.listener.trust_form();
            self.leave_logon();
        }
        match &mut self.guest {
            Guest::Seated(table) if table.is_guest(&remark.speaker) => {
                if table.hear(cx, &mut self.voice, remark) == Afterwards::Leaving {
                    let name = table.dialogue().name().to_owned();
                    self.voice.tell(cx, &name, &format!("Goodbye. {}", Self::how_to_play(cx)));
                    cx.out.notice(PlayNotice::Left(name));
                    self.enter(cx, Guest::None);
                }
            }
            _ if remark.aim == Aim::AtTheRoom || self.voice.is_backed_up(cx.now) => {}
            _ => self.hear_bystander(cx, remark),
        }
    }

    /// Someone who is not at the table has spoken to us.
    fn hear_bystander(&mut self, cx: &mut RemoteContext, remark: &Remark) {
        let name = remark.speaker.name();
        let is_free = !cx.games.is_busy() && self.awaited.admits(Some(&remark.speaker));
        match meaning::purpose(remark, &cx.profile.id, None, false) {
            Purpose::Play if is_free => {
                self.leave_logon();
                self.seat(cx, name);
            }
            Purpose::Help if is_free => self.voice.tell(cx, name, &Self::how_to_play(cx)),
            Purpose::Play | Purpose::Help => {
                let excuse = format!("{} has another opponent just now.", cx.profile.id);
                self.voice.tell(cx, name, &excuse);
            }
            Purpose::Talk | Purpose::Query(_) | Purpose::Prompt => {}
        }
    }

    fn follow_rename(&mut self, cx: &mut RemoteContext, from: &str, to: &str) {
        self.members.rename(from, to);
        self.awaited.rename(&Speaker::with_id(from), &Speaker::with_id(to));
        if self.is_guest(from)
            && let Guest::Seated(table) = &mut self.guest
        {
            table.rename(cx, to);
        }
    }
}

impl Remote for RoomRemote {
    fn name(&self) -> &'static str {
        GUEST_REMOTE
    }

    fn act(&mut self, cx: &mut RemoteContext, key: &GameKey, color: Color, action: Action) {
        match (action, &mut self.guest, cx.games.get_mut(key)) {
            (Action::Rematch, Guest::Seated(table), _) => table.offer_rematch(cx, &mut self.voice),
            (Action::Rematch, _, Some(game)) => {
                self.guest = Guest::Due(game.opponent_name().to_owned());
            }
            (_, _, Some(game)) => rules::apply(game, color, action),
            (_, _, None) => {}
        }
    }

    fn resume(&mut self, cx: &mut RemoteContext, key: &GameKey) {
        let Some(game) = cx.games.get_mut(key) else { return };
        game.go_on(game.color());
        let (name, is_over) = (game.opponent_name().to_owned(), game.is_over());
        cx.games.show(key);
        self.leave_logon();
        let is_seated = self.is_guest(&name) && matches!(self.guest, Guest::Seated(_));
        if !is_over && !is_seated {
            self.enter(cx, Guest::Due(name));
        }
    }

    fn say(&mut self, cx: &mut RemoteContext, text: &str) {
        if !text.trim().is_empty() {
            let line = self.voice.send(cx, text);
            if let Some(shown) = conference::own_talk(&cx.profile.id, &line, self.channel.is_some())
            {
                cx.out.talk(shown);
            }
        }
    }

    fn question(&self, _games: &OpenGames, profile: &Profile) -> Option<Question> {
        Some(Question::new(self.listener.topic()?, profile.defaults.color, profile.defaults.seat))
    }

    fn answer(&mut self, cx: &mut RemoteContext, _question: &Question, yes: bool) {
        if let Some(line) = self.listener.answer(yes) {
            cx.out.notice(PeerNotice::PrefixLearned);
            self.hear(cx, &line);
        }
    }

    fn intent(&self) -> Intent<'_> {
        let is_inviting = match &self.guest {
            Guest::Due(_) => true,
            Guest::Seated(table) => table.dialogue().is_offering(),
            Guest::None | Guest::Anyone => false,
        };
        if is_inviting && self.awaited != Peer::Anyone {
            Intent::Starting(&self.awaited, self.setup.as_ref())
        } else {
            Intent::Awaiting(&self.awaited)
        }
    }

    fn lobby(&self, _games: &OpenGames) -> Lobby {
        Lobby {
            name: self.channel.clone().unwrap_or_else(|| "Conference".to_owned()),
            players: self.members.players(Duration::ZERO, ""),
            options: LobbyOptions { seek: Vec::new(), ..LobbyOptions::of_room() },
            topic: self.topic.clone(),
            entries: Vec::new(),
        }
    }

    fn request(&mut self, cx: &mut RemoteContext, request: Request) -> Result<(), Refusal> {
        match request {
            Request::Start(peer, setup) => self.invite(cx, peer, *setup)?,
            Request::Challenge { name, terms } => {
                let setup = terms.setup(cx.profile.defaults.seat, cx.rng);
                self.invite(cx, Peer::named(&name), setup)?;
            }
            Request::Await(peer) => self.awaited = peer,
            Request::Cancel if cx.games.is_busy() => {}
            Request::Cancel => {
                self.enter(cx, Guest::None);
                (self.awaited, self.setup) = (Peer::Anyone, None);
            }
            Request::Refresh => {}
            _ => return Err(Refusal::Unsupported),
        }
        Ok(())
    }

    fn link_changed(&mut self, cx: &mut RemoteContext, change: LinkChange) {
        self.link = match (change, self.link) {
            (LinkChange::Up, Link::Down { logon: true } | Link::AtLogon) => Link::AtLogon,
            (LinkChange::Up, _) => Link::Up,
            (LinkChange::Down, _) => Link::Down { logon: false },
            (LinkChange::NewCall, _) => Link::Down { logon: self.channel.is_none() },
        };
        log::debug!("guest: the room's link is {:?}", self.link);
        if change != LinkChange::Up {
            self.lose_guest(cx);
            self.members = Members::default();
            self.announcing = Announcing::Off;
            self.voice = Voice::new(self.channel.is_some());
        }
    }

    fn room_changed(&mut self, cx: &mut RemoteContext, change: RoomChange) {
        match change {
            RoomChange::Present(names) => {
                for name in names {
                    self.members.note(name);
                }
            }
            RoomChange::Joined(name) => {
                cx.out.notice(PlayNotice::Joined(name.to_owned()));
                self.members.note(name);
            }
            RoomChange::Left(name) => {
                cx.out.notice(PlayNotice::Left(name.to_owned()));
                self.members.remove(name);
                if self.is_guest(name) {
                    self.lose_guest(cx);
                }
            }
            RoomChange::Renamed { from, to } => {
                cx.out.notice(PlayNotice::Renamed { from: from.to_owned(), to: to.to_owned() });
                self.follow_rename(cx, from, to);
            }
            RoomChange::Venue(Venue::Channel { name, topic }) => {
                self.topic = topic;
                if self.channel.replace(name.clone()) != Some(name) {
                    self.lose_guest(cx);
                    self.members = Members::default();
                    self.announcing = Announcing::Off;
                }
                if self.announcing == Announcing::Off {
                    self.announcing = Announcing::Arriving;
                }
            }
            RoomChange::Venue(Venue::Chat) => {}
        }
    }

    fn prefix_form(&self) -> Option<&PrefixForm> {
        self.listener.form()
    }

    fn set_prefix_form(&mut self, form: Option<PrefixForm>) {
        self.listener = Listener::new(form);
        if self.channel.is_some() {
            self.listener.trust_form();
        }
    }

    fn hear(&mut self, cx: &mut RemoteContext, line: &Line) {
        let remark = match self.listener.hear(cx.now, line, &cx.profile.id, self.voice.echo()) {
            Hearing::Nothing => return,
            Hearing::FormLearned => return cx.out.notice(PeerNotice::PrefixLearned),
            Hearing::Sealed(speaker, text) => {
                let heard = (&speaker, text.as_str());
                return self.announcing.hear(cx, &mut self.voice, &mut self.members, heard);
            }
            Hearing::Text => None,
            Hearing::Remark(remark) => Some(remark),
        };
        if let Some(guest) = self.guests_name().map(str::to_owned)
            && !remark.as_ref().is_some_and(|remark| remark.speaker.answers_to(&guest))
            && self.listener.suspect(line, &guest, &cx.profile.id)
        {
            return cx.out.cue(Cue::Question);
        }
        self.show(cx, line, remark.as_ref());
        if let Some(remark) = remark {
            self.hear_remark(cx, &remark);
        }
    }

    fn advance(&mut self, cx: &mut RemoteContext) {
        if self.link != Link::Up {
            return;
        }
        match &self.guest {
            Guest::Anyone => {
                self.voice.send(cx, &Self::how_to_play(cx));
                self.enter(cx, Guest::None);
            }
            Guest::Due(name) if self.can_seat(cx.games, name) => self.seat(cx, &name.clone()),
            Guest::None | Guest::Due(_) | Guest::Seated(_) => {}
        }
        if let Guest::Seated(table) = &mut self.guest {
            table.advance(cx, &mut self.voice);
        }
        self.announcing.advance(cx, &mut self.voice);
        self.voice.advance(cx);
    }

    fn deadline(&self, _games: &OpenGames) -> Option<Duration> {
        if self.link == Link::Up { self.voice.deadline() } else { None }
    }

    fn close(&mut self, cx: &mut RemoteContext) {
        if let Guest::Seated(table) = &self.guest
            && table.dialogue().game(cx.games).is_some_and(|game| !game.is_over())
        {
            let farewell = format!("{} has to go. The game is kept.", cx.profile.id);
            self.voice.tell(cx, table.dialogue().name(), &farewell);
        }
        self.enter(cx, Guest::None);
    }
}
