//! How near a failed run came, to choose among readings that all fail.

use std::mem::discriminant;

use super::compare::Difference;
use super::judgement::Mishap;
use crate::course::Case;
use crate::sandbox::{End, Ran};

/// The nearest comes first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
pub(super) enum Miss {
    #[default]
    None,
    OtherValue,
    Slow,
    /// An error, or a value of another sort.
    Useless,
    Unfit,
    Silence,
}

impl Miss {
    pub(super) fn of(expected: &Case, difference: Option<&Difference>, mishap: Option<&Mishap>, ran: &Ran) -> Miss {
        match (difference, mishap, expected.expected.value()) {
            _ if ran.end == End::OutOfTime => Miss::Slow,
            (_, Some(Mishap::Unfit(_)), _) => Miss::Unfit,
            (None, ..) | (_, Some(Mishap::Error(_)), _) => Miss::Useless,
            _ if ran.stdout.is_empty() => {
                if ran.end == End::Exit(0) {
                    Miss::Silence
                } else {
                    Miss::Useless
                }
            }
            (Some(Difference::Values(taken, _)), _, wanted)
                if wanted.is_none_or(|wanted| discriminant(wanted) != discriminant(taken)) =>
            {
                Miss::Useless
            }
            _ => Miss::OtherValue,
        }
    }
}
