//! What a solution is given. Nothing here touches a disk or a process.

pub(crate) mod dice;
pub(crate) mod grid;

use anyhow::Result;

use grid::Grid;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Input {
    pub(crate) text: Vec<u8>,
    pub(crate) form: Form,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Form {
    Text,
    Board(Grid),
}

impl Input {
    pub(crate) fn text(text: Vec<u8>) -> Input {
        Input { text, form: Form::Text }
    }

    pub(crate) fn board(grid: Grid) -> Input {
        Input { text: grid.text(), form: Form::Board(grid) }
    }

    pub(crate) fn grid(&self) -> Option<&Grid> {
        if let Form::Board(grid) = &self.form { Some(grid) } else { None }
    }

    /// Its cells, or its bytes if it is no board.
    pub(crate) fn size(&self) -> usize {
        self.grid().map_or(self.text.len(), |grid| grid.cells().len())
    }
}

/// What a solution should print.
pub(crate) type Answer = Vec<u8>;

/// What came of trying a smaller input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Trial {
    Fails,
    Passes,
    /// It was not tried, and nor will any other be.
    Stop,
}

pub(crate) type Fails<'a, T = Input> = dyn FnMut(&T) -> Result<Trial> + 'a;

/// The legal inputs of a hole.
pub(crate) trait Domain: Sync {
    /// Depends only on the seed and the number, and the most telling come first.
    fn draw(&self, seed: u64, number: u64) -> Result<Input>;

    /// Offers ever smaller inputs, and the last that fails is the result. `effort` is how many that
    /// are unlike this one may pass in a row.
    fn shrink(&self, input: &Input, effort: usize, fails: &mut Fails<'_>) -> Result<()>;
}
