//! Each of the program's tunes is distinct from the others.

use crate::pc::speaker::Note;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sound {
    GameStart,
    OurTurn,
    Error,
    Bell,
    ClockWarning,
    GameEnd,
}

impl Sound {
    pub(super) fn notes(self) -> &'static [Note] {
        match self {
            Self::GameStart => &[(523, 90), (659, 90), (784, 140)],
            Self::OurTurn => &[(880, 90)],
            Self::Error => &[(196, 160)],
            Self::Bell => &[(1000, 200)],
            Self::ClockWarning => &[(1319, 60), (0, 50), (1319, 60), (0, 50), (1319, 60)],
            Self::GameEnd => &[(784, 130), (659, 130), (523, 130), (392, 260)],
        }
    }
}
