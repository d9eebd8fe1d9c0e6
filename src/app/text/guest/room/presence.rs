//! This module tells the other copies in a channel whether we are playing, and hears the same of them.

use super::voice::Voice;
use crate::{
    conference::{Activity, Bulletin, RoomCall, Speaker},
    play::{Members, RemoteContext},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Announcing {
    /// We are in no channel.
    Off,
    /// We have yet to ask who is here.
    Arriving,
    /// We told this on arrival. No copy has been heard since, and people need not read more.
    Alone(Activity),
    /// We last told the other copies this.
    Told(Activity),
}

impl Announcing {
    /// Takes what follows `CHESS:` in a checked line.
    pub fn hear(
        &mut self,
        cx: &mut RemoteContext,
        voice: &mut Voice,
        members: &mut Members,
        (speaker, text): (&Speaker, &str),
    ) {
        let name = speaker.name();
        match (RoomCall::open(text), Bulletin::open(text)) {
            _ if *self == Self::Off => return,
            (Some(RoomCall::Who(activity)), _) => {
                members.set_activity(name, activity);
                if !voice.is_backed_up(cx.now) {
                    let answer = RoomCall::Here(our_activity(cx)).seal();
                    voice.send_sealed(cx, format!("/msg {name} {answer}"));
                }
            }
            (Some(RoomCall::Here(activity)), _) => members.set_activity(name, activity),
            (_, Some(bulletin)) => members.hear_bulletin(speaker, &bulletin),
            _ => return,
        }
        if let Self::Alone(told) = *self {
            *self = Self::Told(told);
        }
    }

    pub fn advance(&mut self, cx: &mut RemoteContext, voice: &mut Voice) {
        let activity = our_activity(cx);
        match *self {
            Self::Arriving => {
                voice.send_sealed(cx, RoomCall::Who(activity).seal());
                *self = Self::Alone(activity);
            }
            Self::Told(told) if told != activity => {
                voice.send_sealed(cx, RoomCall::Here(activity).seal());
                *self = Self::Told(activity);
            }
            _ => {}
        }
    }
}

fn our_activity(cx: &RemoteContext) -> Activity {
    if cx.games.is_busy() { Activity::Busy } else { Activity::Idle }
}
