//! Where a text can be read in two ways. Each step takes the likelier, and a later reading takes the other.

use std::cell::RefCell;
use std::collections::BTreeSet;

use crate::text::Flaw;

/// A text is read so many times at most.
const MOST_TRIES: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Side {
    Inputs,
    Results,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Doubt {
    /// Whether `12,5` in a spreadsheet is one number.
    DecimalCommas,
    /// Whether several lines are one case, or a case each.
    Rows,
    /// Whether a group of lines is a case, or half of one.
    Halves,
    /// Whether the first line of a group is its input, or the last its result.
    Ends,
    /// Whether the middle columns belong to the input or to the result.
    MiddleColumns,
    /// Whether an input is several arguments.
    Arguments,
    /// Whether what reads as values is text.
    Text(Side),
    /// Whether `0xFF`, `10^9` or a `4` among words is a number.
    Numbers(Side),
    /// Whether `1,234` is a number or a list.
    Thousands,
    /// Whether `\n` and `(space)` stand for characters.
    Escapes,
    /// Whether `// some words` beside a row of a result, or `= 2*3` after some inputs, is part of it.
    RowNotes,
    /// Whether one value among lists without brackets is a list too.
    LoneItems,
    Loose(Liberty),
}

/// A way of reading that asks less of an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Liberty {
    NoteColumns,
    InputNotes,
    InputWorking,
    Working,
    ResultNotes,
    /// A unit, or what follows a word and a colon.
    Tails,
    Listed,
    Words,
    ResultNumbers,
    ResultsFirst,
}

impl Liberty {
    /// The others are so seldom meant that nobody need be asked about them.
    pub(super) fn is_likely(self) -> bool {
        matches!(self, Liberty::NoteColumns | Liberty::InputNotes | Liberty::Working | Liberty::ResultNotes)
    }

    pub(super) fn words(self) -> &'static str {
        match self {
            Liberty::NoteColumns => "taking the later columns as notes",
            Liberty::InputNotes => "dropping the notes after inputs",
            Liberty::InputWorking => "dropping the working after each input",
            Liberty::Working => "dropping the working before each result",
            Liberty::ResultNotes | Liberty::Tails => "dropping what follows each result",
            Liberty::Listed => "taking several results as alternatives",
            Liberty::Words => "taking texts as lists of words",
            Liberty::ResultNumbers => "taking each result as its numbers",
            Liberty::ResultsFirst => "but taking the left side as the result",
        }
    }
}

/// The doubts at which this reading takes the less likely way, and those that it has met.
#[derive(Default)]
pub(super) struct Choices {
    taken: BTreeSet<Doubt>,
    met: RefCell<BTreeSet<Doubt>>,
}

impl Choices {
    /// Whether to take the less likely way. Ask only if it leads somewhere else.
    pub(super) fn takes(&self, doubt: Doubt) -> bool {
        self.met.borrow_mut().insert(doubt);
        self.taken.contains(&doubt)
    }

    /// Whether an earlier step has taken the less likely way.
    pub(super) fn has_taken(&self, doubt: Doubt) -> bool {
        self.taken.contains(&doubt) && self.met.borrow().contains(&doubt)
    }

    pub(super) fn is_sure(&self) -> bool {
        self.met.borrow().is_empty()
    }

    /// The one that there is, or of two the one that this reading takes.
    pub(super) fn either<T>(&self, doubt: Doubt, likely: Option<T>, other: Option<T>) -> Option<T> {
        if likely.is_none() || other.is_some() && self.takes(doubt) { other } else { likely }
    }
}

/// What `read` makes of each mix of choices, the fewest departures first. If nothing, then its first flaw.
pub(super) fn explore<T>(read: impl Fn(&Choices) -> Result<T, Flaw>) -> Result<Vec<(Vec<Liberty>, T)>, Flaw> {
    let (mut mixes, mut readings, mut first_flaw) = (vec![BTreeSet::new()], Vec::new(), None);
    for at in 0..MOST_TRIES {
        let Some(taken) = mixes.get(at).cloned() else { break };
        let choices = Choices { taken, met: RefCell::default() };
        let liberty = |doubt: &Doubt| if let Doubt::Loose(liberty) = *doubt { Some(liberty) } else { None };
        match read(&choices) {
            // That the cases read only when turned round is no reason to turn them.
            Ok(_) if readings.is_empty() && choices.has_taken(Doubt::Loose(Liberty::ResultsFirst)) => {}
            Ok(reading) => readings.push((choices.taken.iter().filter_map(liberty).collect(), reading)),
            Err(flaw) => drop(first_flaw.get_or_insert(flaw)),
        }
        let further = choices.met.take().into_iter().map(|doubt| &choices.taken | &BTreeSet::from([doubt]));
        mixes.extend(Vec::from_iter(further.filter(|next| !mixes.contains(next))));
    }
    first_flaw.filter(|_| readings.is_empty()).map_or(Ok(readings), Err)
}
