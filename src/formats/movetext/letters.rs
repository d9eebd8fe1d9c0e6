//! These are the piece letters of the languages in which games are commonly written.

/// English is first, and a language stands before any rarer one that shares letters with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Letters {
    /// N B R Q K
    English,
    /// S L T D K, also German, Norwegian and Swedish
    #[value(alias = "german", alias = "norwegian", alias = "swedish")]
    Danish,
    /// P L T D K
    Dutch,
    /// C F T D R
    French,
    /// C A T D R, also Italian
    #[value(alias = "italian")]
    Spanish,
    /// C B T D R
    Portuguese,
    /// S G W H K
    Polish,
    /// J S V D K
    Czech,
    /// H F B V K
    Hungarian,
    /// R L T D K
    Finnish,
    /// C N T D R
    Romanian,
}

impl Letters {
    pub fn language(self) -> &'static str {
        self.language_and_pieces().0
    }

    /// The pieces are the knight, bishop, rook, queen and king.
    fn language_and_pieces(self) -> (&'static str, &'static str) {
        match self {
            Self::English => ("English", "NBRQK"),
            Self::Danish => ("Danish", "SLTDK"),
            Self::Dutch => ("Dutch", "PLTDK"),
            Self::French => ("French", "CFTDR"),
            Self::Spanish => ("Spanish", "CATDR"),
            Self::Portuguese => ("Portuguese", "CBTDR"),
            Self::Polish => ("Polish", "SGWHK"),
            Self::Czech => ("Czech", "JSVDK"),
            Self::Hungarian => ("Hungarian", "HFBVK"),
            Self::Finnish => ("Finnish", "RLTDK"),
            Self::Romanian => ("Romanian", "CNTDR"),
        }
    }

    /// Returns the English letter for one of these, or for a figurine. `P` is a pawn wherever the
    /// language has no other use for it.
    pub(super) fn to_english(self, letter: char) -> Option<char> {
        if ('♔'..='♟').contains(&letter) {
            return "KQRBNP".chars().nth((letter as usize - '♔' as usize) % 6);
        }
        let letter = letter.to_ascii_uppercase();
        match self.language_and_pieces().1.find(letter) {
            Some(index) => "NBRQK".chars().nth(index),
            None if letter == 'P' => Some('P'),
            None => None,
        }
    }
}
