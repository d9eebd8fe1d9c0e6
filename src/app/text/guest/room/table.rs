//! At the table sits the one guest whom we are inviting or playing.

use super::{
    listener::{Aim, Remark},
    meaning::{self, Purpose},
    voice::Voice,
};
use crate::{
    app::text::{
        guest::{Dialogue, Understanding},
        plain_board,
        reply::Reply,
        vocabulary::Query,
    },
    conference::Speaker,
    play::{RemoteContext, Setup},
};

const INVITATION: &str = "Chess?";
const HOW_TO_MOVE: &str =
    "Say your moves like e4 or Nf3. BOARD shows the board, and HELP says more.";
const HELP: &str = "Say a move like e4, Nf3, e2e4 or knight to f3. BOARD, MOVES, CLOCK, FEN and \
    PGN show the game. DRAW, TAKEBACK and RESIGN do what they say, PLAY begins another game, and \
    QUIT keeps this one for later. All else is talk.";
const NOT_A_MOVE: &str = "That is not a move like e4 or Nf3. HELP lists the words.";
/// A longer line that is no move is not taken for a try at one.
const LONGEST_TRY: usize = 3;

#[derive(Debug)]
pub struct Table {
    dialogue: Dialogue,
    /// Once the guest has spoken, nobody else who goes by their name can move.
    speaker: Option<Speaker>,
}

/// This says where a guest is after a remark.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Afterwards {
    Seated,
    Leaving,
}

impl Table {
    /// Takes up the guest's unfinished game, or invites them to one.
    pub fn seat(cx: &mut RemoteContext, voice: &mut Voice, name: &str, setup: Setup) -> Self {
        let mut table = Self { dialogue: Dialogue::greet(cx, name, setup), speaker: None };
        table.announce(cx, voice);
        table
    }

    pub fn dialogue(&self) -> &Dialogue {
        &self.dialogue
    }

    pub fn is_guest(&self, speaker: &Speaker) -> bool {
        match &self.speaker {
            Some(guest) => guest.is(speaker),
            None => speaker.answers_to(self.dialogue.name()),
        }
    }

    pub fn rename(&mut self, cx: &mut RemoteContext, name: &str) {
        self.speaker = None;
        self.dialogue.rename(cx, name);
    }

    pub fn offer_rematch(&mut self, cx: &mut RemoteContext, voice: &mut Voice) {
        self.dialogue.offer_rematch(cx);
        self.announce(cx, voice);
    }

    pub fn hear(
        &mut self,
        cx: &mut RemoteContext,
        voice: &mut Voice,
        remark: &Remark,
    ) -> Afterwards {
        self.speaker = Some(remark.speaker.clone());
        self.dialogue.note_presence(cx);
        self.advance(cx, voice);
        let (game, is_invited) = (self.dialogue.game(cx.games), self.dialogue.is_offering());
        match meaning::purpose(remark, &cx.profile.id, game, is_invited) {
            Purpose::Talk => {}
            Purpose::Help => voice.answer(self.dialogue.name(), &[HELP.to_owned()]),
            Purpose::Query(query) => self.answer_query(cx, voice, query, &remark.text),
            Purpose::Play if voice.is_backed_up(cx.now) => {}
            Purpose::Play => {
                self.dialogue.hear(cx, &remark.text);
                self.announce(cx, voice);
            }
            Purpose::Prompt => return self.hear_at_prompt(cx, voice, remark),
        }
        Afterwards::Seated
    }

    /// Tells the guest what has happened in their game.
    pub fn advance(&mut self, cx: &mut RemoteContext, voice: &mut Voice) {
        self.dialogue.advance(cx);
        let news = self.take_words();
        if !news.is_empty() {
            voice.tell(cx, self.dialogue.name(), &news);
        }
    }

    fn hear_at_prompt(
        &mut self,
        cx: &mut RemoteContext,
        voice: &mut Voice,
        remark: &Remark,
    ) -> Afterwards {
        let was_invited = self.dialogue.is_offering();
        let is_try = remark.aim != Aim::AtTheRoom
            && remark.text.split_whitespace().count() <= LONGEST_TRY
            && remark.text.contains(|c: char| c.is_ascii_digit());
        let answer = match self.dialogue.hear(cx, &remark.text) {
            Understanding::Leaving => return Afterwards::Leaving,
            Understanding::Unclear if is_try => NOT_A_MOVE.to_owned(),
            _ => self.take_words(),
        };
        let has_begun = was_invited && self.dialogue.game(cx.games).is_some();
        if has_begun {
            voice.tell(cx, self.dialogue.name(), &format!("{answer} {HOW_TO_MOVE}"));
            self.show_unusual_start(cx, voice);
        } else if !answer.is_empty() && remark.aim == Aim::InPrivate {
            voice.answer(self.dialogue.name(), &[answer]);
        } else if !answer.is_empty() && !voice.is_backed_up(cx.now) {
            voice.tell(cx, self.dialogue.name(), &answer);
        }
        Afterwards::Seated
    }

    fn answer_query(
        &mut self,
        cx: &mut RemoteContext,
        voice: &mut Voice,
        query: Query,
        line: &str,
    ) {
        self.dialogue.hear(cx, line);
        let is_board = matches!(query, Query::Board | Query::Flip);
        let mut texts = if is_board { self.board(cx) } else { Vec::new() };
        texts.push(self.take_words());
        voice.answer(self.dialogue.name(), &texts);
    }

    fn show_unusual_start(&self, cx: &RemoteContext, voice: &mut Voice) {
        if self.dialogue.game(cx.games).is_some_and(|game| *game.game() != Default::default()) {
            voice.answer(self.dialogue.name(), &self.board(cx));
        }
    }

    /// A chat drops the blanks at the start of a line, so a corner holds the files in their place.
    fn board(&self, cx: &RemoteContext) -> Vec<String> {
        let Some(view) = self.dialogue.view(cx.games, cx.now) else { return Vec::new() };
        let mut lines = plain_board::lines(&view);
        for line in &mut lines {
            if line.starts_with(' ') {
                line.replace_range(..1, "+");
            }
        }
        lines
    }

    /// An invitation comes out of the blue, so it says first what it is about.
    fn announce(&mut self, cx: &mut RemoteContext, voice: &mut Voice) {
        let words = self.take_words();
        let text =
            if self.dialogue.is_offering() { format!("{INVITATION} {words}") } else { words };
        voice.tell(cx, self.dialogue.name(), &text);
    }

    /// Joins the replies, since each line costs the room. A board is shown only on request.
    fn take_words(&mut self) -> String {
        let mut texts = Vec::new();
        for reply in self.dialogue.take_replies() {
            match reply {
                Reply::Line(text) | Reply::Caption(text) if !text.is_empty() => texts.push(text),
                _ => {}
            }
        }
        texts.join(" ")
    }
}
