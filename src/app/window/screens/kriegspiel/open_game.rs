//! A change to an open game is on the disk before anyone sees its result, so that neither
//! leaving nor a full disk gives a free try.

use std::path::PathBuf;

use super::{Origin, file::GameFile};
use crate::{
    app::{core::home::Home, window::screen::Context},
    chess::{Color, Role, Square},
    formats::{self, Item},
    kriegspiel::{
        Act, ActError, KriegspielFile, KriegspielView, Passing, RefereedGame, Seen, Viewer,
    },
};

const SEEN_FILE: &str = "CCHESS.KRG";

#[derive(Clone)]
pub struct OpenGame {
    origin: Origin,
    file: GameFile,
    game: KriegspielFile,
    /// This copy lacks something seen here, and the opponent has yet to be told.
    is_older: bool,
    /// This says why older copies cannot be noticed at present.
    warning: Option<String>,
}

impl OpenGame {
    pub fn new(origin: Origin, file: GameFile, game: KriegspielFile, home: &Home) -> Self {
        let is_older = load_seen(home).is_ok_and(|seen| seen.knows_more_than(&game));
        Self { origin, file, game, is_older, warning: None }
    }

    pub fn origin(&self) -> &Origin {
        &self.origin
    }

    pub fn file(&self) -> &GameFile {
        &self.file
    }

    pub fn is_older(&self) -> bool {
        self.is_older
    }

    pub fn warning(&self) -> Option<&str> {
        self.warning.as_deref()
    }

    pub fn passing(&self) -> Passing {
        self.game.passing()
    }

    pub fn turn(&self) -> Color {
        self.game.record().turn()
    }

    pub fn view(&self, side: Color) -> KriegspielView {
        self.game.record().view(side)
    }

    pub fn review(&self, viewer: Viewer, plies: usize) -> Option<KriegspielView> {
        self.game.record().review(viewer, plies)
    }

    pub fn act(&mut self, act: Act, cx: &mut Context) -> Result<(), String> {
        let is_older = self.is_older;
        self.change(cx, |record| {
            if is_older {
                record.act(Act::UseOlderCopy)?;
            }
            record.act(act)
        })?;
        self.is_older = false;
        self.note_as_seen(cx.home());
        Ok(())
    }

    pub fn guess(
        &mut self,
        side: Color,
        edits: &[(Square, Option<Role>)],
        cx: &mut Context,
    ) -> Result<(), String> {
        self.change(cx, |record| {
            for (square, role) in edits {
                record.guess(side, *square, *role)?;
            }
            Ok(())
        })
    }

    pub fn save(&mut self, cx: &mut Context) -> Result<(), String> {
        self.change(cx, |_| Ok(()))
    }

    fn change(
        &mut self,
        cx: &mut Context,
        change: impl FnOnce(&mut RefereedGame) -> Result<(), ActError>,
    ) -> Result<(), String> {
        let mut game = self.game.clone();
        change(game.record_mut()).map_err(|refusal| refusal.to_string())?;
        let bytes = game.write(cx.entropy_mut()).map_err(|error| self.file.blame(error))?;
        self.file.replace(cx.home(), bytes).map_err(|why| format!("Nothing was done. {why}"))?;
        self.game = game;
        Ok(())
    }

    pub fn note_as_seen(&mut self, home: &Home) {
        if self.is_older {
            return;
        }
        let noted = load_seen(home).and_then(|mut seen| {
            seen.note(&self.game);
            Ok(home.write(&seen_path(home), seen.write().as_bytes())?)
        });
        self.warning = noted.err().map(|why| format!("{why} Older copies go unnoticed meanwhile."));
    }

    /// Returns a finished game as PGN, with the failed tries as comments.
    pub fn pgn(&self) -> Option<String> {
        let record = self.game.record();
        let mut sheet = formats::GameRecord::from_game(record.finished_game()?);
        let comment = |ply| record.comment(ply).map(|text| Item::Comment(text.into()));
        let moves = std::mem::take(&mut sheet.items).into_iter().enumerate();
        sheet.items.extend(moves.flat_map(|(ply, mv)| [Some(mv), comment(ply)]).flatten());
        sheet.items.extend(comment(record.plies()));
        sheet.result = record.outcome().into();
        // Not the Variant tag: other programs would then refuse the moves, which are plain chess.
        sheet.set_tag("Event", &format!("Kriegspiel, {} rules", record.rules().name()));
        Some(formats::to_pgn(&sheet))
    }
}

fn seen_path(home: &Home) -> PathBuf {
    home.folder.join(SEEN_FILE)
}

/// The file is read afresh each time, since another copy of the program may have added to it.
pub fn load_seen(home: &Home) -> Result<Seen, String> {
    let path = seen_path(home);
    if !home.has(&path) {
        return Ok(Seen::default());
    }
    Seen::read(&home.read(&path)?)
        .map_err(|error| format!("{SEEN_FILE} {error}: delete it to begin a new one."))
}
