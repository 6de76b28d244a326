//! What a solution is given. Nothing here touches a disk or a process.

mod census;
pub(crate) mod dice;
pub(crate) mod grid;
pub(crate) mod shrink;
pub(crate) mod value;

use std::borrow::Cow;

use anyhow::Result;
use itertools::Itertools;

use dice::Dice;
use grid::Grid;
use value::Value;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Input {
    pub(crate) text: Vec<u8>,
    pub(crate) form: InputContent,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum InputContent {
    Text,
    Board(Grid),
    /// One for each argument. The text is then as in a `.cases` file.
    Values(Vec<Value>),
}

impl Input {
    pub(crate) fn text(text: Vec<u8>) -> Input {
        Input { text, form: InputContent::Text }
    }

    pub(crate) fn board(grid: Grid) -> Input {
        Input { text: grid.text(), form: InputContent::Board(grid) }
    }

    pub(crate) fn values(values: Vec<Value>) -> Input {
        let mut text = Vec::with_capacity(32);
        value::quick::write_items(&values, b", ", &mut text);
        Input { text, form: InputContent::Values(values) }
    }

    pub(crate) fn arguments(&self) -> Option<&[Value]> {
        if let InputContent::Values(values) = &self.form { Some(values) } else { None }
    }

    pub(crate) fn grid(&self) -> Option<&Grid> {
        if let InputContent::Board(grid) = &self.form { Some(grid) } else { None }
    }

    /// Its cells, or its bytes if it is no board.
    pub(crate) fn size(&self) -> usize {
        self.grid().map_or(self.text.len(), |grid| grid.cells().len())
    }

    /// That of the largest number among its arguments.
    pub(crate) fn magnitude(&self) -> u64 {
        self.arguments().into_iter().flatten().map(|value| value.extents()[1]).max().unwrap_or(0)
    }

    /// What the time to answer it may grow with: its size, or each argument's length and largest number.
    pub(crate) fn extents(&self) -> Vec<u64> {
        match self.arguments() {
            Some(values) => values.iter().flat_map(Value::extents).collect(),
            None => vec![self.size() as u64],
        }
    }
}

/// What a solution should give.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Expected {
    Text(Vec<u8>),
    /// Any one of these. There is at least one.
    Values(Vec<Value>),
}

impl Expected {
    /// As a case file holds it.
    pub(crate) fn text(&self) -> Cow<'_, [u8]> {
        match self {
            Expected::Text(text) => text.into(),
            Expected::Values(values) => values.iter().join(" | ").into_bytes().into(),
        }
    }

    /// That of the largest number in it, if it is a value.
    pub(crate) fn magnitude(&self) -> u64 {
        self.value().map_or(0, |value| value.extents()[1])
    }

    pub(crate) fn value(&self) -> Option<&Value> {
        if let Expected::Values(values) = self { values.first() } else { None }
    }
}

/// What came of trying a smaller input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tried {
    Fails,
    Passes,
    /// It was not tried, and nor will any other be.
    Stop,
}

pub(crate) type Fails<'a> = dyn FnMut(&Input) -> Result<Tried> + 'a;

/// The text of the reference's answer to each of these, unless it fails on one.
pub(crate) type Ask<'a> = dyn FnMut(&[Input]) -> Result<Option<Vec<Vec<u8>>>> + 'a;

/// The search for extremes keeps its records within each of these lengths of text, and beyond. They
/// leave room for a chain of a hundred marks, of 256 and of 1,024.
pub(crate) const LENGTHS: [usize; 3] = [160, 560, 1700];

/// The legal inputs of a hole.
pub(crate) trait Domain: Sync {
    /// Depends only on the seed and the number, and the most telling come first.
    fn draw(&self, seed: u64, number: u64) -> Result<Input>;

    /// How many legal inputs there are, if they are few. The numbers below that draw each once.
    fn count(&self) -> Option<u64> {
        None
    }

    /// Offers ever smaller inputs, and the last that fails is the result. `effort` is how many that
    /// are unlike this one may pass in a row.
    fn shrink(&self, input: &Input, effort: usize, fails: &mut Fails<'_>) -> Result<()>;

    /// The same inputs, drawn and measured with what a few of the reference's answers show.
    fn informed(&self, _ask: &mut Ask<'_>) -> Result<Option<Box<dyn Domain>>> {
        Ok(None)
    }

    /// The first inputs of a search for extremes, from number 0 until there is none.
    fn search_start(&self, _number: u64) -> Option<Input> {
        None
    }

    /// A legal input like `parent`, perhaps with parts of `other`.
    fn mutate(&self, _parent: &Input, _other: &Input, _dice: &mut Dice) -> Option<Input> {
        None
    }

    /// The ways in which an input can be extreme: as many for every input, the most telling first, and more is
    /// more extreme. Only a value above 0 counts.
    fn measure(&self, _input: &Input, _answer: Option<&Expected>) -> Vec<i64> {
        Vec::new()
    }
}
