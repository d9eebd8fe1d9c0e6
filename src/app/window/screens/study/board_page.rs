//! The study board shows one game, with the means to walk through it, change it and analyse it.

use super::{
    analyst::Analyst,
    arrows,
    autoplay::AutoPlay,
    commands::StudyCommand,
    graph::GRAPH,
    move_entry::{Entered, MoveEntry},
    notation::{self, NOTATION},
    open_game::OpenGame,
    pane::{self, Pane},
    popup::Popup,
};
use crate::{
    app::{
        core::library::{Arrow, EditError, Hue, NodeId, Study, review},
        window::{
            art::Mark,
            message::{ScreenError, ScreenNotice},
            order::WindowRequest,
            screen::Context,
            shared::WindowView,
            widgets::{BoardView, Input, Painter, Spot, Stage, Style},
        },
    },
    chess::{Color, Move},
    formats,
    pc::input::Code,
};

pub struct BoardPage {
    game: OpenGame,
    analyst: Analyst,
    autoplay: AutoPlay,
    entry: MoveEntry,
    bottom: Color,
    /// This many lines of this node's notes are scrolled out of sight.
    notes_scroll: (NodeId, usize),
}

impl BoardPage {
    pub fn new(game: OpenGame, bottom: Color, analyst: Analyst) -> Self {
        let (autoplay, entry) = (AutoPlay::default(), MoveEntry::default());
        Self { game, analyst, autoplay, entry, bottom, notes_scroll: (NodeId::ROOT, 0) }
    }

    /// Puts another game on the board. Without a side, the board is not turned.
    pub fn replace_game(&mut self, game: OpenGame, side: Option<Color>) {
        self.game = game;
        self.bottom = side.unwrap_or(self.bottom);
        self.notes_scroll = (NodeId::ROOT, 0);
        self.analyst.stop_review();
        self.pause();
    }

    pub fn game(&self) -> &OpenGame {
        &self.game
    }

    pub fn game_mut(&mut self) -> &mut OpenGame {
        &mut self.game
    }

    pub fn study(&self) -> &Study {
        self.game.study()
    }

    pub fn analyst_mut(&mut self) -> &mut Analyst {
        &mut self.analyst
    }

    pub fn autoplay(&self) -> &AutoPlay {
        &self.autoplay
    }

    pub fn is_typing(&self) -> bool {
        !self.entry.typed().is_empty()
    }

    /// Ends automatic play, and forgets a move that has been begun.
    pub fn pause(&mut self) {
        self.autoplay.stop();
        self.entry = MoveEntry::default();
    }

    /// Gives up a move that has been begun, or else a review. Returns whether there was either.
    pub fn cancel(&mut self) -> bool {
        if self.entry.is_busy() {
            self.pause();
        } else if self.analyst.review().is_some() {
            self.analyst.stop_review();
        } else {
            return false;
        }
        true
    }

    /// Carries out a command that concerns only this game, and returns any dialog that it needs.
    pub fn run(&mut self, command: StudyCommand, cx: &mut Context) -> Option<Popup> {
        match command {
            StudyCommand::Back => self.walk(Study::back),
            StudyCommand::Forward => self.walk(Study::forward),
            StudyCommand::ToStart => self.walk(|study| study.go_to_ply(0)),
            StudyCommand::ToEnd => self.walk(Study::go_to_end_of_line),
            StudyCommand::NextAlternative => self.walk(|study| study.go_to_alternative(true)),
            StudyCommand::PreviousAlternative => self.walk(|study| study.go_to_alternative(false)),
            StudyCommand::AutoPlay => self.autoplay.toggle(self.game.study_mut(), &cx.core()),
            StudyCommand::Slower => self.autoplay.slow_down(1),
            StudyCommand::Faster => self.autoplay.slow_down(-1),
            StudyCommand::TurnBoard => self.bottom = !self.bottom,
            StudyCommand::Analyse => self.analyst.toggle_analysis(),
            StudyCommand::Review => self.toggle_review(cx),
            StudyCommand::Promote => self.restructure(Study::promote, cx),
            StudyCommand::Delete => self.restructure(Study::delete, cx),
            StudyCommand::Undo => self.restructure(Study::undo, cx),
            StudyCommand::Redo => self.restructure(Study::redo, cx),
            StudyCommand::CopyPgn => {
                cx.desktop(WindowRequest::Copy(formats::to_pgn(&self.study().to_record())));
                cx.notice(ScreenNotice::GameCopied);
            }
            StudyCommand::CopyFen => {
                cx.desktop(WindowRequest::Copy(self.study().node().position().fen()));
                cx.notice(ScreenNotice::StudiedPositionCopied);
            }
            StudyCommand::ChooseEngine => {
                return Some(Popup::engine(&cx.core(), self.analyst.program()));
            }
            StudyCommand::Comment => {
                return Some(Popup::comment(&self.study().node().annotations().text));
            }
            StudyCommand::Sign => return Some(Popup::sign()),
            _ => {}
        }
        None
    }

    /// Takes what is not a command, and returns any dialog that it needs.
    pub fn input(&mut self, input: &Input, cx: &mut Context) -> Option<Popup> {
        let stage = cx.stage();
        let is_on_board = cx.view().pointer.is_some_and(|at| stage.board.contains(at));
        match (input, input.plain()) {
            (_, Some(Code::PgUp)) => self.scroll_notes(stage, |rows| -rows),
            (_, Some(Code::PgDn)) => self.scroll_notes(stage, |rows| rows),
            (Input::Scroll(notches), _)
                if !is_on_board && self.pane(stage).hidden_note_lines() > 0 =>
            {
                self.scroll_notes(stage, |_| *notches as isize);
            }
            (Input::Scroll(notches), _) => {
                for _ in 0..notches.unsigned_abs() {
                    self.walk(if *notches > 0 { Study::forward } else { Study::back });
                }
            }
            _ if let Some(ply) = input.pressed(GRAPH) => self.walk(|study| study.go_to_ply(ply)),
            (Input::Press(Spot::Item(NOTATION, index)), _) => self.go_to_move(*index),
            (Input::RightClick(Spot::Item(NOTATION, index)), _) => {
                self.go_to_move(*index);
                return Some(Popup::move_menu(&pane::label_of(self.study())));
            }
            (Input::RightClick(_), _) => self.pause(),
            _ => match self.entry.input(input, self.game.study().node().position())? {
                Entered::Move(mv) if self.lacks_promotion(mv) => return Some(Popup::promotion(mv)),
                Entered::Move(mv) => self.edit(|study| study.play(mv), cx),
                Entered::Sign(nag) => self.edit(|study| study.toggle_sign(nag), cx),
                Entered::Unreadable(error) => cx.complain(ScreenError::BadMove(error)),
            },
        }
        None
    }

    pub fn edit(
        &mut self,
        change: impl FnOnce(&mut Study) -> Result<(), EditError>,
        cx: &mut Context,
    ) {
        self.pause();
        if let Err(error) = change(self.game.study_mut()) {
            cx.complain(ScreenError::Edit(error));
        }
    }

    pub fn tick(&mut self, cx: &mut Context) {
        if !self.entry.is_busy() {
            self.autoplay.advance(self.game.study_mut(), &cx.core());
        } else {
            self.autoplay.stop();
        }
        if let Some(assessments) = self.analyst.advance(self.game.study(), cx)
            && let Err(error) = self.game.add_review(assessments)
        {
            cx.complain(ScreenError::Edit(error));
        }
    }

    fn go_to_move(&mut self, index: usize) {
        let clicked = notation::moves_in_order(self.study().tree()).nth(index);
        if let Some(id) = clicked {
            self.walk(|study| study.go_to(id));
        }
    }

    fn walk(&mut self, go: impl FnOnce(&mut Study)) {
        self.pause();
        go(self.game.study_mut());
    }

    /// A review that is running would be of a main line that is no longer there.
    fn restructure(&mut self, change: fn(&mut Study) -> Result<(), EditError>, cx: &mut Context) {
        let version = self.study().version();
        self.edit(change, cx);
        if self.study().version() != version {
            self.analyst.stop_review();
        }
    }

    fn toggle_review(&mut self, cx: &mut Context) {
        if self.analyst.review().is_some() {
            self.analyst.stop_review();
        } else if review::positions(self.study().tree()).is_empty() {
            cx.complain(ScreenError::NothingToReview);
        } else {
            self.analyst.start_review(self.game.study().tree(), cx);
        }
    }

    fn lacks_promotion(&self, mv: Move) -> bool {
        let position = self.study().node().position();
        mv.promotion.is_none() && position.is_promotion(mv) && position.legal_move(mv).is_some()
    }

    fn pane(&self, stage: Stage) -> Pane<'_> {
        Pane::new(stage.pane, &self.game, &self.analyst)
    }

    fn scrolled_lines(&self) -> usize {
        let (node, lines) = self.notes_scroll;
        if node == self.study().cursor() { lines } else { 0 }
    }

    /// `lines` is given the height of a page.
    fn scroll_notes(&mut self, stage: Stage, lines: impl FnOnce(isize) -> isize) {
        let pane = self.pane(stage);
        let scrolled =
            self.scrolled_lines().saturating_add_signed(lines(pane.note_rows() as isize));
        self.notes_scroll = (self.study().cursor(), scrolled.min(pane.hidden_note_lines()));
    }

    pub fn draw(&self, painter: &mut Painter, view: &WindowView) {
        self.pane(painter.stage).draw(painter, self.scrolled_lines());
        self.draw_controls(painter);
        let node = self.study().node();
        let mut board = BoardView::new(node.position().board(), self.bottom);
        let moved = node.mv().into_iter().flat_map(|mv| [mv.from, mv.to]);
        board.marks.extend(moved.map(|square| (square, Mark::LastMove)));
        board.marks.extend(node.position().checked_king().map(|king| (king, Mark::Check)));
        self.entry.picker().show(&mut board, view.pointer);
        board.draw(painter);

        let annotations = node.annotations();
        for highlight in annotations.highlights {
            arrows::draw_highlight(painter, &board, highlight);
        }
        let best =
            self.analyst.analysis().and_then(|live| live.latest()).map(|found| found.best.mv);
        let best = best.map(|mv| Arrow { hue: Hue::Blue, from: mv.from, to: mv.to });
        for arrow in annotations.arrows.into_iter().chain(best) {
            arrows::draw_arrow(painter, &board, arrow);
        }
    }

    /// Draws the row below the board.
    fn draw_controls(&self, painter: &mut Painter) {
        let mut row = painter.stage.under_board.row(0);
        if self.is_typing() {
            row = painter.text(row, "Move or sign: ", Style::Quiet);
            self.entry.typed().draw(painter, row, true);
            return;
        }
        let play = if self.autoplay.next_move_at().is_some() { "Space Stop" } else { "Space Play" };
        let mut pace = row.take_right(12);
        pace.take_right(2);
        for (label, command) in [
            ("Home", StudyCommand::ToStart),
            ("◄", StudyCommand::Back),
            (play, StudyCommand::AutoPlay),
            ("►", StudyCommand::Forward),
            ("End", StudyCommand::ToEnd),
        ] {
            row = painter.link(row, &format!("[{label}]"), Style::Strong, Spot::Key(command.key()));
            row.take_left(1);
        }
        let seconds = format!("{}s", self.autoplay.seconds_a_move());
        pace = painter.link(pace, "[-]", Style::Strong, Spot::Key(StudyCommand::Slower.key()));
        pace = painter.text(pace, &format!("{seconds:^4}"), Style::Plain);
        painter.link(pace, "[+]", Style::Strong, Spot::Key(StudyCommand::Faster.key()));
    }
}
