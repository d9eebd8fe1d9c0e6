//! Rooms that name their speakers in other ways.

use cchess::internals::{
    conference::LineKind,
    play::{Phase, QuestionKind, Setup},
};

use crate::rig::{End, Pair, mv};

/// `@` stands for the ID, and `%` for digits that change.
const KNOWN: [&str; 8] = [
    "From @: ",
    "[12:3%] <@> ",
    "12:3% <@> ",
    "#1[T%:@) ",
    "[@] ",
    "@ says: ",
    "[@]: ",
    "<@@rookery> ",
];
const UNKNOWN: [&str; 4] = ["** @ (node %) ** ", "{%} @ | ", "@ :: ", "*@*: "];

/// Plays two moves through the room. Gives how often a user was asked who had spoken.
fn play_through(form: &str, echoes: bool) -> (Pair, usize) {
    let mut pair = Pair::new(LineKind::Conference);
    pair.bob.await_opponent("ANN");
    pair.ann.start("BOB", Setup::default());
    let (mut said, mut questions) = (0, 0);
    for _ in 0..600 {
        for from_ann in [true, false] {
            let Pair { ann, bob, .. } = &mut pair;
            let (from, to) = if from_ann { (ann, bob) } else { (bob, ann) };
            match (from.asked(), from.table.phase()) {
                (Some(kind), _) => {
                    questions += usize::from(kind == QuestionKind::NewId);
                    from.answer(kind, true);
                }
                (None, Phase::OurTurn) if from.table.game().plies().len() < 2 => {
                    from.act(mv(if from_ann { "e2e4" } else { "e7e5" }));
                }
                _ => from.pass(0.1),
            }
            for text in from.sent() {
                said += 1;
                let line = form.replacen('@', &from.id, 1).replace('%', &said.to_string()) + &text;
                to.hear(&line);
                if echoes {
                    from.hear(&line);
                }
            }
        }
    }
    pair.assert_agree("e2e4 e7e5", "");
    (pair, questions)
}

#[test]
fn the_listed_forms_need_no_learning() {
    for form in KNOWN {
        let (pair, questions) = play_through(form, false);
        assert_eq!((questions, pair.ann.table.prefix_form()), (0, None), "{form}");
    }
}

#[test]
fn any_other_form_is_learned_from_our_echo_or_from_one_question() {
    for form in UNKNOWN {
        assert_eq!(play_through(form, false).1, 2, "{form}");
        // Each may hear the other's first line before its own echo.
        let (pair, questions) = play_through(form, true);
        assert!(questions <= 1, "{form}");

        let stored = pair.ann.table.prefix_form().unwrap().to_string();
        let mut cat = End::in_room();
        cat.table.set_prefix_form(stored.trim().parse().ok());
        cat.hear(&format!("{}CHESS: WAITING", form.replacen('@', "Dan", 1).replace('%', "77")));
        assert_eq!(cat.table.speakers().collect::<Vec<_>>(), ["Dan"], "{stored}");
    }
}

#[test]
fn someone_who_quotes_our_line_teaches_no_form() {
    let mut ann = End::in_room();
    ann.await_opponent("*");
    ann.hear("<EVE> ANN wrote CHESS: WAITING");
    assert_eq!((ann.table.prefix_form(), ann.asked()), (None, None));
}

#[test]
fn a_logon_suggests_no_opponents() {
    let mut ann = End::in_room();
    for line in
        ["Name: ann", "Password: ****", "(M) Messages", "[Enter] to go on", "Main> ", "<bob> hi"]
    {
        ann.hear(line);
    }
    assert_eq!(ann.table.speakers().collect::<Vec<_>>(), ["bob"]);
    assert_eq!(ann.notices(), [""; 0]);
}
