//! This module keeps seeks and challenges, ours and those that come to us.

use std::time::Duration;

use super::{
    messages::{ChallengeClock, ChallengeInfo, Compatibility, User, plain},
    names::Name,
    notice::{LichessNotice, LichessRefusal, RequestFailure},
    our_games::pace_of,
    paces,
    played::level_of,
    requests::{ApiCall, DeclineReason, Feed},
    traffic::Traffic,
};
use crate::{
    chess::Game,
    conference::Peer,
    play::{
        event::{Cue, PlayNotice, Refusal, Topic},
        game::{GameState, Seat},
        lobby::{Entry, Listing, Pace, Player, Setup, Terms},
        remote::{Intent, RemoteContext},
    },
};

pub const OUR_SEEK: &str = "our seek";
const MOST_CHALLENGES: usize = 100;
/// An offer's stream closes a moment before or after the event that says why.
const WORD_TIME: Duration = Duration::from_secs(3);

/// The API allows these ways of asking for a game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Proposal {
    Seek(Terms),
    Challenge(Name, Terms),
    Computer { level: u8, terms: Terms },
}

impl Proposal {
    pub fn seek(mut terms: Terms) -> Result<Self, LichessRefusal> {
        if terms.pace == Pace::Untimed {
            terms.pace = paces::DEFAULT_SEEK;
        }
        paces::check_seek(terms.pace)?;
        Ok(Self::Seek(terms))
    }

    pub fn challenge(name: &str, terms: Terms) -> Result<Self, LichessRefusal> {
        let name: Name = name.parse().map_err(|_| LichessRefusal::NotAName)?;
        // In the place of a name, these two are other calls of the API.
        if name.is_user("open") || name.is_user("ai") {
            return Err(LichessRefusal::NotAName);
        }
        paces::check_challenge(terms.pace)?;
        Ok(Self::Challenge(name, terms))
    }

    pub fn computer(level: u8, terms: Terms) -> Result<Self, LichessRefusal> {
        if !(1..=paces::COMPUTER_LEVELS).contains(&level) {
            return Err(LichessRefusal::NoSuchLevel);
        }
        paces::check_challenge(terms.pace)?;
        Ok(Self::Computer { level, terms })
    }
}

/// This says what we are doing to get a game.
#[derive(Debug, Default)]
enum Search {
    #[default]
    None,
    Awaiting(Peer),
    /// It is made once the event stream is open, which alone tells of the game.
    Deferred(Proposal, Peer),
    /// A seek or a challenge stands for as long as this stream is open.
    Offering(Feed, Peer),
    /// The offer's stream has closed. Unless we hear why by then, the offer has lapsed.
    Closing {
        notice: LichessNotice,
        until: Duration,
    },
}

#[derive(Debug)]
struct Challenge {
    id: Name,
    is_ours: bool,
    /// This is the other player, whichever of us has made it.
    player: Player,
    terms: Terms,
}

#[derive(Debug, Default)]
pub struct Matchmaking {
    search: Search,
    challenges: Vec<Challenge>,
}

impl Matchmaking {
    pub fn intent(&self) -> Intent<'_> {
        match &self.search {
            Search::None | Search::Closing { .. } => Intent::None,
            Search::Awaiting(peer)
            | Search::Deferred(Proposal::Seek(_), peer)
            | Search::Offering(Feed::Seek(_), peer) => Intent::Awaiting(peer),
            Search::Deferred(_, peer) | Search::Offering(_, peer) => Intent::Starting(peer, None),
        }
    }

    pub fn await_challenge(&mut self, cx: &mut RemoteContext, traffic: &mut Traffic, peer: Peer) {
        self.cancel(traffic);
        let name = (peer != Peer::Anyone).then(|| peer.name().to_owned());
        cx.out.notice(PlayNotice::Awaiting(name));
        self.set_search(Search::Awaiting(peer));
    }

    pub fn propose(&mut self, traffic: &mut Traffic, proposal: Proposal) {
        self.cancel(traffic);
        let peer = match &proposal {
            Proposal::Challenge(name, _) => Peer::named(name.as_str()),
            Proposal::Seek(_) | Proposal::Computer { .. } => Peer::Anyone,
        };
        self.set_search(Search::Deferred(proposal, peer));
    }

    /// Withdraws whatever would begin a game with a clock. Other challenges stand.
    pub fn cancel(&mut self, traffic: &mut Traffic) {
        if let Search::Offering(Feed::Challenge(name, _), _) = &self.search {
            let is_it = |challenge: &mut Challenge| {
                challenge.is_ours
                    && name.is_user(&challenge.player.name)
                    && challenge.terms.pace.clock().is_some()
            };
            for challenge in self.challenges.extract_if(.., is_it) {
                traffic.call(ApiCall::Cancel(challenge.id));
            }
        }
        traffic.close(Feed::is_offer);
        self.set_search(Search::None);
    }

    /// ApiCall it while the event stream is open.
    pub fn send_deferred(&mut self, cx: &mut RemoteContext, traffic: &mut Traffic) {
        let Search::Deferred(proposal, peer) = &self.search else { return };
        let search = match proposal.clone() {
            Proposal::Seek(terms) if terms.pace.clock().is_some() => {
                cx.out.notice(LichessNotice::Seeking(terms.pace));
                Search::Offering(Feed::Seek(terms), peer.clone())
            }
            Proposal::Seek(terms) => {
                traffic.call(ApiCall::Seek(terms));
                Search::None
            }
            Proposal::Challenge(name, terms) => {
                cx.out.notice(PlayNotice::Offering(Some(name.to_string())));
                if terms.pace.clock().is_some() {
                    Search::Offering(Feed::Challenge(name, terms), peer.clone())
                } else {
                    traffic.call(ApiCall::Challenge(name, terms));
                    Search::None
                }
            }
            Proposal::Computer { level, terms } => {
                traffic.call(ApiCall::Computer { level, terms });
                Search::None
            }
        };
        if let Search::Offering(feed, _) = &search {
            traffic.open(feed.clone());
        }
        self.set_search(search);
    }

    pub fn offer_ended(&mut self, cx: &mut RemoteContext, feed: Feed, why: RequestFailure) {
        let notice = match (feed, why) {
            (Feed::Challenge(name, _), RequestFailure::Closed) => {
                LichessNotice::ChallengeLapsed(name.to_string())
            }
            (_, RequestFailure::Closed) => LichessNotice::SeekLapsed,
            (_, why) => {
                cx.out.warn(LichessNotice::Failed(why));
                return self.set_search(Search::None);
            }
        };
        self.set_search(Search::Closing { notice, until: cx.now + WORD_TIME });
    }

    /// Without the event stream a game could begin unseen, so our offer waits for its return.
    pub fn events_lost(&mut self, traffic: &mut Traffic) {
        if let Search::Offering(Feed::Seek(terms), _) = &self.search {
            self.propose(traffic, Proposal::Seek(terms.clone()));
        }
        self.challenges.clear();
    }

    /// Says whether the game comes from a challenge that we knew of.
    pub fn game_started(&mut self, traffic: &mut Traffic, id: &Name, has_clock: bool) -> bool {
        let was_challenge = self.remove(id).is_some();
        if has_clock {
            self.cancel(traffic);
        } else if was_challenge && matches!(self.search, Search::Awaiting(_)) {
            self.set_search(Search::None);
        }
        was_challenge
    }

    pub fn challenged(
        &mut self,
        cx: &mut RemoteContext,
        traffic: &mut Traffic,
        we: &Name,
        (info, compat): (ChallengeInfo, Compatibility),
    ) {
        let is_ours = info.challenger.as_ref().is_some_and(|user| we.is_user(&user.name));
        let player = player_of(if is_ours { &info.dest_user } else { &info.challenger });
        let (id, terms, from) = (info.id.clone(), terms_of(&info), player.name.clone());
        if !is_ours && let Some(variant) = terms.variant {
            cx.out.notice(LichessNotice::VariantDeclined { from, variant });
            return traffic.call(ApiCall::Decline(id, DeclineReason::Variant));
        }
        if !is_ours && (compat.board == Some(false) || paces::is_bullet(terms.pace)) {
            cx.out.notice(LichessNotice::TooFastDeclined(from));
            return traffic.call(ApiCall::Decline(id, DeclineReason::TooFast));
        }
        let is_new = self.remove(&id).is_none();
        if is_new && !is_ours {
            cx.out.notice(LichessNotice::ChallengeWaits(from));
            cx.out.cue(Cue::Question);
        }
        if self.challenges.len() < MOST_CHALLENGES {
            self.challenges.push(Challenge { id, is_ours, player, terms });
        }
    }

    /// Takes a challenge that was declined or withdrawn.
    pub fn challenge_ended(
        &mut self,
        cx: &mut RemoteContext,
        traffic: &mut Traffic,
        info: ChallengeInfo,
    ) {
        let Some(Challenge { is_ours, player, terms, .. }) = self.remove(&info.id) else { return };
        match (is_ours, info.decline_reason) {
            (true, Some(words)) => {
                let by = player.name.clone();
                cx.out.warn(LichessNotice::ChallengeDeclined { by, words: plain(&words) });
            }
            (false, None) => cx.out.notice(PlayNotice::OfferWithdrawn(player.name.clone())),
            (true, None) | (false, Some(_)) => {}
        }
        let was_our_offer = match &self.search {
            Search::Offering(Feed::Challenge(name, _), _) => name.is_user(&player.name),
            Search::Closing { .. } => true,
            _ => false,
        };
        if is_ours && terms.pace.clock().is_some() && was_our_offer {
            self.cancel(traffic);
        }
    }

    pub fn accept(&mut self, traffic: &mut Traffic, id: &Name) -> Result<(), Refusal> {
        if !self.challenges.iter().any(|challenge| challenge.id == *id && !challenge.is_ours) {
            return Err(Refusal::Gone);
        }
        self.remove(id);
        self.cancel(traffic);
        traffic.call(ApiCall::Accept(id.clone()));
        Ok(())
    }

    pub fn dismiss(&mut self, traffic: &mut Traffic, id: &Name) -> Result<(), Refusal> {
        let Challenge { id, is_ours, player, .. } = self.remove(id).ok_or(Refusal::Gone)?;
        traffic.call(if is_ours {
            ApiCall::Cancel(id)
        } else {
            ApiCall::Decline(id, DeclineReason::Generic)
        });
        if let Search::Offering(Feed::Challenge(name, _), _) = &self.search
            && is_ours
            && name.is_user(&player.name)
        {
            self.cancel(traffic);
        }
        Ok(())
    }

    /// Returns the oldest challenge to us. While we await one player, the others wait in the lobby.
    pub fn question(&self) -> Option<Topic> {
        let is_awaited = |challenge: &&Challenge| match &self.search {
            Search::Awaiting(Peer::Named(name)) => {
                name.eq_ignore_ascii_case(&challenge.player.name)
            }
            _ => true,
        };
        let challenge =
            self.challenges.iter().filter(|challenge| !challenge.is_ours).find(is_awaited)?;
        Some(Topic::Challenge {
            id: challenge.id.to_string(),
            from: challenge.player.clone(),
            terms: challenge.terms.clone(),
        })
    }

    pub fn entries(&self) -> Vec<Entry> {
        let mut entries = Vec::new();
        if let Search::Offering(Feed::Seek(terms), _) | Search::Deferred(Proposal::Seek(terms), _) =
            &self.search
        {
            let id = OUR_SEEK.to_owned();
            entries.push(Entry { id, listing: Listing::OurSeek, terms: terms.clone() });
        }
        for Challenge { id, is_ours, player, terms } in &self.challenges {
            let listing = if *is_ours { Listing::OurChallenge } else { Listing::Challenge };
            let listing = listing(player.clone());
            entries.push(Entry { id: id.to_string(), listing, terms: terms.clone() });
        }
        entries
    }

    pub fn advance(&mut self, cx: &mut RemoteContext) {
        if let Search::Closing { notice, until } = &self.search
            && *until <= cx.now
        {
            cx.out.warn(notice.clone());
            self.set_search(Search::None);
        }
    }

    pub fn deadline(&self) -> Option<Duration> {
        match self.search {
            Search::Closing { until, .. } => Some(until),
            _ => None,
        }
    }

    fn remove(&mut self, id: &Name) -> Option<Challenge> {
        let at = self.challenges.iter().position(|challenge| challenge.id == *id)?;
        Some(self.challenges.remove(at))
    }

    fn set_search(&mut self, search: Search) {
        log::debug!("lichess: the search for a game is {search:?}");
        self.search = search;
    }
}

fn player_of(user: &Option<User>) -> Player {
    match user {
        Some(user) => Player { rating: user.rating, ..Player::named(&plain(&user.name)) },
        None => Player::named("Anonymous"),
    }
}

fn terms_of(info: &ChallengeInfo) -> Terms {
    let seconds = |time: u32| Duration::from_secs(time.into());
    let pace = match info.time_control {
        ChallengeClock::Clock { limit, increment } => {
            paces::clock(seconds(limit), seconds(increment))
        }
        ChallengeClock::Correspondence { days_per_turn } => Pace::DaysPerMove(days_per_turn),
        ChallengeClock::Unlimited => Pace::Untimed,
    };
    Terms { color: info.color.color(), pace, rated: info.rated, variant: info.variant.unplayable() }
}

pub fn proposal_of(peer: &Peer, setup: &Setup) -> Result<Proposal, LichessRefusal> {
    if setup.seat == Seat::Engine {
        return Err(LichessRefusal::NoEngine);
    }
    if setup.game != Game::default() {
        return Err(LichessRefusal::SetUpPosition);
    }
    match peer {
        Peer::Anyone => Proposal::seek(setup.terms()),
        peer => Proposal::challenge(peer.name(), setup.terms()),
    }
}

/// The Board API has no rematch of its own, so this is a challenge with the colours changed.
pub fn rematch_of(game: &GameState) -> Result<Proposal, Refusal> {
    let (color, rated) = (Some(!game.color()), game.details().rated);
    let terms = Terms { color, pace: pace_of(game), rated, variant: None };
    Ok(match level_of(game) {
        Some(level) => Proposal::computer(level, terms)?,
        None => Proposal::challenge(game.opponent_name(), terms)?,
    })
}
