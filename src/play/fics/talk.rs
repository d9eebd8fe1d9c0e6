//! This module carries talk in both directions.

use super::{
    command::{FicsCommand, LONGEST_TALK},
    handle::Handle,
    notice::FicsRefusal,
    session::FicsSession,
};
use crate::{
    conference::Charset,
    play::{event::Refusal, remote::RemoteContext},
};

#[derive(Debug, Default)]
pub struct FicsTalk {
    /// Outside a game, we talk to the last opponent or to whoever last spoke to us.
    correspondent: Option<Handle>,
}

impl FicsTalk {
    pub fn set_correspondent(&mut self, handle: Handle) {
        self.correspondent = Some(handle);
    }

    pub fn hear(&mut self, cx: &mut RemoteContext, from: Handle, text: &str, is_private: bool) {
        cx.out.talk(format!("({from}) {text}"));
        if is_private {
            self.correspondent = Some(from);
        }
    }

    pub fn say(
        &self,
        cx: &mut RemoteContext,
        session: &mut FicsSession,
        text: &str,
        is_playing: bool,
    ) -> Result<(), Refusal> {
        let us = session.handle().ok_or(Refusal::NotConnected)?;
        let text = Charset::Ascii.fit(text.trim());
        if text.len() > LONGEST_TALK {
            return Err(FicsRefusal::TalkTooLong.into());
        }
        let (line, command) = match &self.correspondent {
            _ if is_playing => (format!("({us}) {text}"), FicsCommand::Say(text)),
            Some(to) => (format!("({us} to {to}) {text}"), FicsCommand::Tell(to.clone(), text)),
            None => return Err(FicsRefusal::NobodyToTalkTo.into()),
        };
        cx.out.talk(line);
        session.ask(cx, &command);
        Ok(())
    }
}
