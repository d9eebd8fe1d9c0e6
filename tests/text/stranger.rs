//! What must hold whatever a guest types. The fuzz target `.fuzz/guest.rs` runs this too.

use std::time::Duration;

use cchess::internals::{
    app::text::guest::new_remote,
    chess::Legality,
    conference::LineKind,
    link::Address,
    play::{Action, Games, GamesConfig, Output, Phase},
};

/// The first byte chooses the kind of line, and the host answers each move with one of its own.
pub fn check(bytes: &[u8]) {
    let Some((kind, typed)) = bytes.split_first() else { return };
    let is_serial = kind % 2 == 0;
    let address =
        if is_serial { Address::port("/dev/ttyS0", false) } else { Address::listen("1987") };
    let mut games =
        Games::new(GamesConfig { id: "ann".into(), classic: false, auto_await: true, seed: 1 });
    let (mut now, mut sent) = (Duration::ZERO, Vec::new());
    games.attach(now, new_remote(&address.unwrap(), LineKind::Direct));
    games.line_up(now);
    for chunk in typed.chunks(usize::from(kind / 8) + 1) {
        now += Duration::from_millis(300);
        games.receive(now, chunk);
        if games.phase() == Phase::OurTurn
            && let Some(mv) = games.game().position().legal_moves().first().copied()
        {
            games.act(now, games.color(), Action::Move(mv)).unwrap();
        }
        while let Some(output) = games.poll() {
            match output {
                Output::Bytes(bytes) => sent.extend(bytes),
                Output::Talk(line) => assert_is_text(&line),
                Output::Notice(notice) => assert_is_text(&notice.to_string()),
                Output::Save(saved) => {
                    assert!(saved.game.plies().iter().all(|ply| ply.legality == Legality::Legal));
                    assert!(saved.id().bytes().all(|it| it.is_ascii_alphanumeric() || it == b'-'));
                }
                Output::Cue(_) | Output::HangUp => {}
                other => panic!("a guest has caused {other:?}"),
            }
        }
        assert!(games.deadline().is_none_or(|deadline| deadline > now), "the host would spin");
    }
    assert!(!is_serial || !sent.windows(3).any(|three| three == b"+++"), "a modem's escape");
}

fn assert_is_text(line: &str) {
    assert!(!line.contains(char::is_control) && line.chars().count() < 300, "{line:?}");
}
