//! From the text of cells to values. A column is read as a whole, because it has one type.

mod apart;
mod arguments;
mod bare;
mod column;
mod lists;
mod literal;
mod named;
mod notes;
mod parts;
mod results;

pub(super) use self::arguments::arguments;
pub(super) use self::literal::{is_literal, is_number, is_truth, is_value, number, unquoted};
pub(super) use self::named::is_named;
pub(super) use self::notes::{before_note, drop_row_notes, listed_without_notes, starts_with_value};
pub(super) use self::results::{drop_open_cases, printed, results};
use super::doubts::{Choices, Doubt, Liberty, Side};
use super::scan::{self, COMMA, Gap};
use super::sheet::{CellStyle, RawCase, Sheet, Skip};
use super::words::{self, Meaning};
use crate::input::value::{Value, loose};
use crate::text::Flaw;

#[derive(Clone, Copy, Debug)]
pub(super) struct Cell<'a> {
    pub(super) line: usize,
    pub(super) text: &'a str,
}

impl<'a> Cell<'a> {
    /// Another text on the same line.
    fn with(self, text: &'a str) -> Cell<'a> {
        Cell { text, ..self }
    }

    fn pieces(self, texts: Vec<&'a str>) -> Vec<Cell<'a>> {
        texts.into_iter().map(|text| self.with(text)).collect()
    }

    fn json(&self) -> Result<Value, Flaw> {
        loose::read(self.text).ok_or_else(|| self.flaw("is no value"))
    }

    /// A flaw whose cause follows the cell's own text.
    fn flaw(self, cause: impl std::fmt::Display) -> Flaw {
        Flaw::new(self.line, format!("{} {cause}", scan::excerpt(self.text)))
    }
}
