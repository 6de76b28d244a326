//! The looser forms in which a result may be given. One is withdrawn where it would do the puzzle's work.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::judge) enum Looser {
    /// A number for its text, or the reverse, or a boolean for either.
    Scalar,
    /// A text that is a value written out, in quotes or brackets.
    Literal,
    /// A map for the list of its pairs, or the reverse.
    Pairs,
    /// A text for the list of its lines.
    Lines,
    /// A list for the text of its items.
    Joined,
    /// A text for the list of its characters.
    Characters,
    /// A text for the list of what stands between its spaces.
    Words,
    /// The same for its commas, and other such marks.
    Commas,
}

impl Looser {
    /// Those that do least work come first.
    pub(in crate::judge) const ALL: [Looser; 8] = [
        Looser::Scalar,
        Looser::Literal,
        Looser::Pairs,
        Looser::Lines,
        Looser::Joined,
        Looser::Characters,
        Looser::Words,
        Looser::Commas,
    ];
}

/// A set of them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(in crate::judge) struct Withdrawn(u8);

impl Withdrawn {
    pub(in crate::judge) const ALL: Withdrawn = Withdrawn(u8::MAX);

    pub(super) fn allows(self, form: Looser) -> bool {
        self.0 & 1 << form as u8 == 0
    }

    pub(in crate::judge) fn except(self, form: Looser) -> Withdrawn {
        Withdrawn(self.0 & !(1 << form as u8))
    }
}
