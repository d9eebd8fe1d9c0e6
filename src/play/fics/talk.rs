//! This module carries talk in both directions.

use super::{
    command::{Command, LONGEST_TALK},
    handle::Handle,
    notice::FicsRefusal,
    session::Session,
};
use crate::{
    conference::Charset,
    play::{event::Refusal, remote::Context},
};

#[derive(Debug, Default)]
pub struct Talk {
    /// Outside a game, we talk to the last opponent or to whoever last spoke to us.
    correspondent: Option<Handle>,
}

impl Talk {
    pub fn set_correspondent(&mut self, handle: Handle) {
        self.correspondent = Some(handle);
    }

    pub fn hear(&mut self, cx: &mut Context, from: Handle, text: &str, is_private: bool) {
        cx.out.talk(format!("({from}) {text}"));
        if is_private {
            self.correspondent = Some(from);
        }
    }

    pub fn say(
        &self,
        cx: &mut Context,
        session: &mut Session,
        text: &str,
        is_playing: bool,
    ) -> Result<(), Refusal> {
        let us = session.handle().ok_or(Refusal::NotConnected)?;
        let text = Charset::Ascii.fit(text.trim());
        if text.len() > LONGEST_TALK {
            return Err(FicsRefusal::TalkTooLong.into());
        }
        let (line, command) = match &self.correspondent {
            _ if is_playing => (format!("({us}) {text}"), Command::Say(text)),
            Some(to) => (format!("({us} to {to}) {text}"), Command::Tell(to.clone(), text)),
            None => return Err(FicsRefusal::NobodyToTalkTo.into()),
        };
        cx.out.talk(line);
        session.ask(cx, &command);
        Ok(())
    }
}
