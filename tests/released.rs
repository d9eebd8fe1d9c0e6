//! Checked games between this build and an earlier release, which `CCHESS_RELEASED` names.

mod support;

use std::{
    env,
    io::{BufRead, BufReader, Write},
    net::{TcpListener, TcpStream},
    path::PathBuf,
    process::Command,
    sync::{Arc, Mutex},
    thread,
};

use cchess::internals::chess::{Game, Move};
use support::{Program, cchess, eventually, skip};

const THERE_AND_BACK: &str = "g1f3 g8f6 f3g1 f6g8 ";

/// White and Black, one of which is the release.
struct Match {
    players: [Program; 2],
    released: usize,
    plies: usize,
    _homes: [tempfile::TempDir; 2],
}

fn release() -> Option<PathBuf> {
    let binary = env::var_os("CCHESS_RELEASED").map(PathBuf::from).filter(|path| path.is_file());
    if binary.is_none() {
        skip("CCHESS_RELEASED names no binary");
    }
    binary
}

/// Plays a game with the release as White, and one with it as Black.
fn on_each_side(options: &[&str], play: impl Fn(&mut Match)) {
    let Some(binary) = release() else { return };
    for released in 0..2 {
        let homes = [(); 2].map(|()| tempfile::tempdir().unwrap());
        let urls = cable();
        let players = [0, 1].map(|side| {
            let mut command = if side == released { Command::new(&binary) } else { cchess() };
            command.args(["--headless", "--connect", &urls[side], "--home"]);
            command.arg(homes[side].path());
            if side == 1 {
                return Program::spawn(command.args(["--id", "BOB", "--await", "ANN"]));
            }
            Program::spawn(command.args(["--id", "ANN", "--start", "BOB"]).args(options))
        });
        let mut game = Match { players, released, plies: 0, _homes: homes };
        game.players[1].answer(true);
        for (index, player) in game.players.iter_mut().enumerate() {
            player.until_shown(if index == released { "delivered" } else { "checked game" });
        }
        play(&mut game);
    }
}

/// Two loopback addresses, whose callers are joined to each other.
fn cable() -> [String; 2] {
    let listeners = [(); 2].map(|()| TcpListener::bind("127.0.0.1:0").unwrap());
    let urls = listeners.each_ref().map(|it| format!("tcp://{}", it.local_addr().unwrap()));
    thread::spawn(move || {
        let [mut one, mut other] = listeners.map(|listener| listener.accept().unwrap().0);
        let (mut from, mut to) = (other.try_clone().unwrap(), one.try_clone().unwrap());
        thread::spawn(move || std::io::copy(&mut from, &mut to));
        std::io::copy(&mut one, &mut other)
    });
    urls
}

/// The first seeded game of allowed moves that reaches its goal within 200 plies.
fn random_game(allowed: impl Fn(&Game, Move) -> bool, reached: impl Fn(&Game) -> bool) -> String {
    let mut rng = fastrand::Rng::with_seed(1987);
    let mut game = Game::default();
    while !reached(&game) {
        let mut moves = game.position().legal_moves();
        moves.retain(|mv| allowed(&game, *mv));
        match rng.choice(moves) {
            Some(mv) if game.plies().len() < 200 => drop(game.play(mv)),
            _ => game = Game::default(),
        }
    }
    game.moves().map(|mv| format!("{mv} ")).collect()
}

impl Match {
    /// Types the line at the prompt of the side to move, once that side has every move.
    fn enter(&mut self, line: &str) {
        let (player, plies) = (&mut self.players[self.plies % 2], self.plies);
        player.until(|status| status.moves.len() == plies);
        player.play(line);
    }

    fn play(&mut self, moves: &str) {
        for mv in moves.split_whitespace() {
            self.enter(mv);
            self.plies += 1;
        }
    }

    #[track_caller]
    fn assert_result(&mut self, result: &str) {
        let plies = self.plies;
        let [white, black] = self.players.each_mut().map(|player| {
            player.until(|status| status.phase == "over" && status.moves.len() == plies)
        });
        assert_eq!((white.result.as_str(), black.result.as_str()), (result, result));
        assert_eq!(white.fen, black.fen);
    }

    /// What each end shows beside each name.
    fn clocks(&mut self) -> [Vec<String>; 2] {
        self.players.each_mut().map(|player| {
            let screen = player.status().screen.join(" ");
            let words: Vec<&str> = screen.split_whitespace().collect();
            let is_time = |text: &str| text.replace(':', "").parse::<u32>().is_ok();
            let beside = |name| words.windows(2).find(|pair| pair[0] == name && is_time(pair[1]));
            ["ANN", "BOB"].map(|name| beside(name).expect("a clock")[1].to_owned()).to_vec()
        })
    }
}

#[test]
fn a_timed_game_ends_in_mate_with_the_same_clocks() {
    on_each_side(&["--clock", "20+100"], |game| {
        game.play("f2f3 e7e5 g2g4 d8h4");
        game.assert_result("0-1");
        let [clocks, _] = eventually("equal clocks", || {
            Some(game.clocks()).filter(|[white, black]| white == black)
        });
        assert!(clocks.iter().all(|clock| clock.as_str() > "21:40"), "{clocks:?}");
    });
}

#[test]
fn a_fivefold_repetition_is_a_draw_whoever_makes_it() {
    on_each_side(&[], |game| {
        game.play(&THERE_AND_BACK.repeat(4));
        game.assert_result("1/2-1/2");
    });
}

#[test]
fn seventy_five_moves_are_a_draw_whoever_makes_the_last() {
    let moves = random_game(
        |game, mv| {
            let quiet = game.position().after(mv).unwrap().setup().halfmoves > 0;
            quiet && (game.automatic_draw_with(mv).is_none() || game.plies().len() == 149)
        },
        |game| game.plies().len() == 150,
    );
    on_each_side(&[], |game| {
        game.play(&moves);
        game.assert_result("1/2-1/2");
    });
}

#[test]
fn a_claim_with_the_move_is_granted_by_this_build_and_put_to_the_releases_user() {
    on_each_side(&[], |game| {
        game.play(THERE_AND_BACK);
        game.play("g1f3 g8f6 f3g1");
        if game.released == 1 {
            game.enter("draw");
            game.play("f6g8");
        } else {
            game.enter("claim f6g8");
            game.plies += 1;
            assert!(game.players[0].answer(true).contains("draw"));
        }
        game.assert_result("1/2-1/2");
    });
}

#[test]
fn both_ends_agree_on_a_resignation_to_a_bare_king() {
    let moves = random_game(
        |game, mv| {
            let position = game.position();
            let captures = |mv: &Move| position.board().occupied().contains(mv.to);
            let wanted = position.turn().is_white() && position.legal_moves().iter().any(captures);
            captures(&mv) == wanted
        },
        |game| game.position().turn().is_white() && game.position().board().black().count() == 1,
    );
    on_each_side(&[], |game| {
        game.play(&moves);
        game.enter("resign");
        // The release scores its own resignation as a loss, and that stands.
        game.assert_result(if game.released == 0 { "0-1" } else { "1/2-1/2" });
    });
}

/// A chat on loopback. The callers get these names in turn, and each line goes to the others.
fn chat(names: [&'static str; 4]) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("tcp://{}", listener.local_addr().unwrap());
    let callers: Arc<Mutex<Vec<(&str, TcpStream)>>> = Arc::default();
    thread::spawn(move || {
        for (name, caller) in names.into_iter().zip(listener.incoming().map_while(Result::ok)) {
            callers.lock().unwrap().push((name, caller.try_clone().unwrap()));
            let callers = Arc::clone(&callers);
            thread::spawn(move || {
                for line in BufReader::new(caller).split(b'\r').map_while(Result::ok) {
                    let line = format!("<{name}> {}\r\n", String::from_utf8_lossy(&line));
                    for (_, other) in callers.lock().unwrap().iter_mut().filter(|it| it.0 != name) {
                        // The other may have ended.
                        let _ = other.write_all(line.as_bytes());
                    }
                }
            });
        }
    });
    url
}

#[test]
fn in_a_room_the_release_plays_this_build_and_no_new_line_disturbs_it() {
    let Some(binary) = release() else { return };
    for (ann_is_released, cat_is_released) in [(false, true), (true, false)] {
        let (url, home) = (chat(["bob", "cat", "ann", "eve"]), tempfile::tempdir().unwrap());
        let join = |id: &str, is_released: bool, meeting: &[&str]| {
            let mut command = if is_released { Command::new(&binary) } else { cchess() };
            command.args(["--headless", "--connect", &url, "--line", "conference", "--id", id]);
            let mut program =
                Program::spawn(command.args(meeting).arg("--home").arg(home.path().join(id)));
            program.until(|status| status.online);
            program
        };
        let mut bob = join("bob", false, &["--play", "computer", "--await", "*"]);
        let mut cat = join("cat", cat_is_released, &["--await", "ann"]);
        let mut ann = join("ann", ann_is_released, &["--start", "cat"]);
        cat.answer(true);
        ann.play("f3");
        cat.play("e5");
        let mut eve = join("eve", false, &["--watch", "ann"]);
        eve.until(|status| status.phase == "watching" && status.moves.len() == 2);
        ann.play("g4");
        cat.play("Qh4");
        for program in [&mut ann, &mut cat, &mut eve] {
            let status = program.until(|status| status.result == "0-1");
            assert!(
                status.question.is_none() && !status.shows("noise") && !status.shows("CHESS: ")
            );
        }
        let bystander = bob.status();
        assert_eq!((bystander.phase.as_str(), bystander.moves.len()), ("awaiting", 0));
    }
}
