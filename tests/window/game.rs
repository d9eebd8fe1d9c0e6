//! A whole game between two windows that were told nothing but their ports.

use cchess::internals::chess::{Color, Game, Move, Square, read_typed_move};

use crate::{
    desk::{CCHESS, Desk, launch},
    support::{Cable, eventually},
    user::User,
};

#[derive(Clone, Copy)]
enum By {
    Typing,
    Clicking,
    Dragging,
}

struct Table<'a> {
    white: User<'a>,
    black: User<'a>,
    game: Game,
}

impl Table<'_> {
    /// Makes the move in the window of the side whose turn it is.
    fn make(&self, text: &str, by: By) -> Move {
        let mv = read_typed_move(text, self.game.position()).unwrap();
        let mover = self.game.position().turn().fold_wb(&self.white, &self.black);
        await_title(mover, "Your move");
        let middle = |square: Square| mover.place_of(square).center();
        match by {
            By::Typing => mover.enter(text),
            By::Clicking => [mv.from, mv.to].into_iter().for_each(|at| mover.click(middle(at))),
            By::Dragging => mover.drag(middle(mv.from), middle(mv.to)),
        }
        mv
    }

    fn see(&self, game: &Game) {
        self.white.see_board(game.position().board());
        self.black.see_board(game.position().board());
    }

    fn record(&mut self, mv: Move) {
        self.game.play(mv).unwrap();
        self.see(&self.game);
    }

    fn play(&mut self, moves: &str, by: By) {
        for text in moves.split(' ') {
            self.record(self.make(text, by));
        }
    }
}

fn await_title(user: &User, words: &str) {
    let title = || user.xdotool(&format!("getwindowname {}", user.window));
    eventually(words, || title().contains(words).then_some(()));
}

#[test]
fn two_windows_under_one_login_play_to_checkmate() {
    let (cable, desks) = (Cable::new(), [Desk::start(), Desk::start()]);
    let home = desks[0].home.path();
    let _programs = [0, 1].map(|end| {
        let mut command = desks[end].command(CCHESS);
        launch(
            command.env("HOME", home).env("XDG_DATA_HOME", home).args(["--port", &cable.ends[end]]),
        )
    });
    let [white, mut black] = desks.each_ref().map(User::at);
    black.side = Color::Black;

    white.see("ANN is here. Play?");
    white.click(white.see("Yes"));
    black.see("offers a game");
    black.enter("y");
    let mut table = Table { white, black, game: Game::default() };
    table.play("e2e4 d5", By::Typing);

    let mut regretted = table.game.clone();
    regretted.play(table.make("h2h4", By::Clicking)).unwrap();
    table.see(&regretted);
    table.black.click(table.black.see("Commands"));
    table.black.click(table.black.see("Reject move"));
    table.white.see("asks to take back");
    table.white.enter("yes");
    table.see(&table.game);

    table.play("e5 f5 exf6 Nc6", By::Clicking);
    await_title(&table.white, "Your move");
    table.white.enter("draw");
    table.black.see("offers a draw");
    table.black.click(table.black.see("[ No ]"));
    table.white.see("declines");

    table.black.enter("Not yet, Ann!");
    table.white.see("(ANN) Not yet, Ann!");

    table.play("fxg7 Be6", By::Dragging);
    let promotion = table.make("gxh8=N", By::Dragging);
    table.white.click(table.white.see("kNight"));
    table.record(promotion);
    table.play("Qd7 Nf3 o-o-o", By::Typing);
    table.play("Be2 Bh3 O-O Qg4 a3 Qxg2", By::Clicking);

    assert_eq!(
        table.game.position().board().to_string(),
        "2kr1bnN/ppp1p2p/2n5/3p4/8/P4N1b/1PPPBPqP/RNBQ1RK1"
    );
    await_title(&table.white, "checkmate");
    await_title(&table.black, "checkmate");
}
