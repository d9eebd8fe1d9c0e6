//! An answer is what the user did with a dialog.

/// This is the key of a dialog whose buttons only submit, cancel or say yes or no.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoButtons {}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer<B = NoButtons> {
    /// The user pressed the button that does what the dialog is for.
    Submitted,
    Yes,
    No,
    /// The user pressed the button that has this key.
    Button(B),
    /// This row of the list was chosen.
    Item(usize),
    /// A field or a choice has a new value.
    Changed,
    /// The user pressed Esc, the right mouse button or the button that cancels.
    Cancelled,
}

impl<B> Answer<B> {
    pub(super) fn yes_or_no(yes: bool) -> Self {
        if yes { Self::Yes } else { Self::No }
    }
}

impl Answer {
    /// Returns the same answer for a dialog that has keyed buttons too.
    pub(super) fn among_buttons<B>(self) -> Answer<B> {
        match self {
            Self::Submitted => Answer::Submitted,
            Self::Yes => Answer::Yes,
            Self::No => Answer::No,
            Self::Item(row) => Answer::Item(row),
            Self::Changed => Answer::Changed,
            Self::Cancelled => Answer::Cancelled,
        }
    }
}
