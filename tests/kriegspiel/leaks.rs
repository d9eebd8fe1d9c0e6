//! Two games that differ only in what one player may not know must look and sound the same to
//! that player. What may be known is judged here from the bare referee's answers, not from views.

use cchess::internals::{
    app::Config,
    chess::{Color, Move, Position, Square},
    kriegspiel::{Announcement, Passing, Referee, Rules, Ruling},
};
use fastrand::Rng;

use crate::{GAME, new_game, start, support::Rig};

struct World {
    config: Config,
    rig: Rig,
    referee: Referee,
    position: Position,
}

impl World {
    fn new(rules: Rules, passing: Passing) -> Self {
        // A file's size depends on its random keys, so twins must draw the same ones.
        Rig::repeat_seeds();
        let config = Rig::config("ANN");
        let rig = new_game(&config, rules, passing);
        Self { config, rig, referee: Referee::new(rules), position: Position::default() }
    }

    fn answer(&self, mv: Move) -> Ruling {
        self.referee.clone().try_move(mv)
    }

    /// `None` if the try would fail, for whatever reason.
    fn announcement(&self, mv: Move) -> Option<Announcement> {
        if let Ruling::Moved(announcement) = self.answer(mv) { Some(announcement) } else { None }
    }

    fn try_move(&mut self, mv: Move) {
        self.rig.run(&format!("enter {mv}"));
        if let Ruling::Moved(_) = self.referee.try_move(mv) {
            self.position = self.position.after(mv).unwrap();
        }
    }

    /// Legal moves, with captures and checks first more often than chance would have it.
    fn shuffled_moves(&self, rng: &mut Rng) -> Vec<Move> {
        let mut moves = self.position.legal_moves();
        rng.shuffle(&mut moves);
        if rng.bool() {
            let is_quiet =
                |called: Announcement| called.capture.is_none() && called.checks.is_empty();
            moves.sort_by_cached_key(|mv| self.announcement(*mv).is_some_and(is_quiet));
        }
        moves
    }

    /// Every pair of squares that fails, in a random order.
    fn failures(&self, rng: &mut Rng) -> impl Iterator<Item = Move> + use<'_> {
        let pairs = |from| Square::ALL.map(|to| self.position.complete(Move::new(from, to)));
        let mut tries: Vec<_> = Square::ALL.into_iter().flat_map(pairs).collect();
        rng.shuffle(&mut tries);
        tries.into_iter().filter(|mv| self.announcement(*mv).is_none())
    }

    /// Tries that only something hidden forbids.
    fn plausible_failures(&self, count: usize, rng: &mut Rng) -> Vec<Move> {
        self.failures(rng).filter(|mv| self.answer(*mv) == Ruling::No).take(count).collect()
    }

    fn hand_over(&mut self, passing: Passing) {
        if passing == Passing::OneMachine {
            return self.rig.run("key Enter");
        }
        Rig::repeat_seeds();
        self.rig = start(&self.config, GAME);
    }

    fn sit_down(&mut self, passing: Passing) {
        self.rig.run(match (passing, self.position.turn(), self.position.move_number()) {
            (Passing::OneMachine, ..) => "key Space",
            (_, Color::White, _) => "enter ivory",
            (_, Color::Black, 1) => "enter ebony\nenter ebony",
            (_, Color::Black, _) => "enter ebony",
        });
        assert_eq!(self.rig.status().phase, "our-turn");
    }

    /// The name and size of every file, since both players can list the folders.
    fn files(&self) -> Vec<(String, u64)> {
        let list = |folder: &str| self.config.home.disk.list(folder.as_ref()).unwrap();
        let entries = list("games").into_iter().chain(list("home"));
        entries.map(|entry| (entry.path.display().to_string(), entry.bytes)).collect()
    }
}

struct Twins([World; 2]);

impl Twins {
    #[track_caller]
    fn assert_alike(&mut self) {
        let [a, b] = &mut self.0;
        let boards = format!("{} and {}", a.position.fen(), b.position.fen());
        assert_eq!(a.rig.status(), b.rig.status(), "{boards}");
        assert!(a.rig.machine.frame() == b.rig.machine.frame(), "pixels differ: {boards}");
        // Sounds, titles and the clipboard.
        assert_eq!(a.rig.window, b.rig.window, "{boards}");
        assert_eq!(a.rig.warnings, b.rig.warnings, "{boards}");
        assert_eq!(a.files(), b.files(), "{boards}");
    }

    fn run(&mut self, commands: &str) {
        self.0.iter_mut().for_each(|world| world.rig.run(commands));
        self.assert_alike();
    }

    fn try_move(&mut self, mv: Move) {
        self.0.iter_mut().for_each(|world| world.try_move(mv));
        self.assert_alike();
    }

    /// Pokes at everything, then moves. `None` if no move gets the same call in both games.
    fn watched_turn(&mut self, rng: &mut Rng) -> Option<()> {
        let [a, b] = &self.0;
        let fails_in_both = |mv: &Move| b.announcement(*mv).is_none();
        let mut tries = a.plausible_failures(2, rng);
        tries.extend(a.failures(rng).take(2));
        tries.retain(fails_in_both);
        let alike = |mv: &Move| {
            let called = a.announcement(*mv);
            called == b.announcement(*mv) && called.is_some_and(|called| called.end.is_none())
        };
        let mv = a.shuffled_moves(rng).into_iter().find(alike)?;

        let square = Square::new(rng.u32(..64));
        self.run(&format!(
            "enter guess N{square}\nkey Alt-Y\nkey F10\nkey Esc\nenter Kx\nkey PgUp"
        ));
        self.run(&format!("click {}", mv.from));
        self.run("key Esc");
        tries.into_iter().for_each(|failure| self.try_move(failure));
        self.try_move(mv);
        Some(())
    }

    /// Other guesses, other failed tries and, if it can be, another move with the same call.
    fn hidden_turn(&mut self, rules: Rules, rng: &mut Rng) -> Option<()> {
        let [a, b] = &self.0;
        let others = b.shuffled_moves(rng);
        let steps = a.shuffled_moves(rng).into_iter().find_map(|mv| {
            let called = a.announcement(mv).filter(|called| called.end.is_none())?;
            let other =
                others.iter().find(|other| b.announcement(**other).as_ref() == Some(&called));
            Some([mv, *other?])
        })?;
        let mut failures = [a, b].map(|world| world.plausible_failures(rng.usize(..4), rng));
        if rules == Rules::Berkeley {
            let heard = failures[0].len().min(failures[1].len());
            failures.iter_mut().for_each(|tries| tries.truncate(heard));
        }
        for ((world, tries), mv) in self.0.iter_mut().zip(failures).zip(steps) {
            let king = world.position.board().kings();
            world.rig.run(&format!("enter guess Q{}", Square::new(rng.u32(..64))));
            let in_place =
                king.into_iter().map(|king| Move::new(king, king)).filter(|_| rng.bool());
            tries.into_iter().chain(in_place).chain([mv]).for_each(|mv| world.try_move(mv));
        }
        Some(())
    }
}

/// Returns how many turns the player took while the two boards differed.
fn compare(rules: Rules, passing: Passing, seed: u64, plies: usize) -> usize {
    let mut rng = Rng::with_seed(seed);
    let player = Color::from_white(seed.is_multiple_of(2));
    let mut twins = Twins([(); 2].map(|()| World::new(rules, passing)));
    let mut telling = 0;
    for _ in 0..plies {
        let played = if twins.0[0].position.turn() == player {
            twins.assert_alike();
            telling += usize::from(twins.0[0].position.board() != twins.0[1].position.board());
            twins.watched_turn(&mut rng)
        } else {
            twins.hidden_turn(rules, &mut rng)
        };
        if played.is_none() {
            break;
        }
        twins.0.iter_mut().for_each(|world| world.hand_over(passing));
        twins.assert_alike();
        twins.0.iter_mut().for_each(|world| world.sit_down(passing));
    }
    telling
}

#[test]
fn nothing_leaks_at_one_machine() {
    for rules in Rules::ALL {
        let turns: usize = (0..4).map(|seed| compare(rules, Passing::OneMachine, seed, 50)).sum();
        assert!(turns > 50, "only {turns} turns could have shown a leak");
    }
}

#[test]
fn nothing_leaks_by_file() {
    for (seed, rules) in (0..).zip(Rules::ALL) {
        assert!(compare(rules, Passing::ByFile, seed, 8) >= 3);
    }
}
