//! The language seam: the ways in which a source builds.

use std::sync::Arc;

use anyhow::Result;

use super::build::diagnostic::Refusal;
use super::drivers::protocol::Greeting;
use super::habits::Habits;
use super::note::Note;
use super::run::program::Program;
use super::settings::CodeSettings;
use crate::input::grid::Size;
use crate::input::value::kind::Kind;

/// What the hole says about the types that a function may have.
#[derive(Clone, Debug, Default)]
pub(crate) struct Demands {
    pub(crate) input: InputForm,
    pub(crate) kinds: Kinds,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum InputForm {
    /// Only a command line, as for a generator.
    #[default]
    Nothing,
    /// One text, with the size of every board if they have only one.
    Text(Option<Size>),
    Values,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Kinds {
    /// For each argument, the kinds in which it may be offered, the one as given first.
    pub(crate) arguments: Vec<Vec<Kind>>,
    /// The kind of each parameter, for each way to join the arguments or to cut one into parts.
    pub(crate) regrouped: Vec<Vec<Kind>>,
    pub(crate) result: Kind,
    /// Each length that all the lists or texts at some one place in the arguments share.
    pub(crate) lengths: Vec<usize>,
    /// Whether an argument is a date, or a list of them.
    pub(crate) has_dates: bool,
    /// Whether each result is a map.
    pub(crate) gives_maps: bool,
}

impl Kinds {
    pub(super) fn json(&self) -> String {
        let names = |kinds: &Vec<Kind>| Vec::from_iter(kinds.iter().map(Kind::to_string));
        let [arguments, regrouped] = [&self.arguments, &self.regrouped].map(|it| Vec::from_iter(it.iter().map(names)));
        let (result, dates) = (self.result.to_string(), self.has_dates);
        serde_json::json!({"arguments": arguments, "regrouped": regrouped, "result": result, "dates": dates})
            .to_string()
    }
}

/// How a solution was taken.
#[derive(Clone, Debug, Default)]
pub(crate) struct Reading {
    /// The settings that would choose it.
    pub(crate) pinned: CodeSettings,
    pub(crate) notes: Vec<Note>,
}

#[derive(Clone)]
pub(crate) struct Build {
    pub(crate) program: Arc<dyn Program>,
    pub(crate) reading: Reading,
    /// What there is to call. None for a program.
    pub(crate) function: Option<Arc<Greeting>>,
    pub(crate) habits: Habits,
    /// How its interpreter would say that it does not parse. Empty if a driver has parsed it.
    pub(crate) parse_errors: Vec<String>,
}

impl Build {
    pub(crate) fn program(program: impl Program + 'static, reading: Reading) -> Build {
        Build {
            program: Arc::new(program),
            reading,
            function: None,
            habits: Habits::default(),
            parse_errors: Vec::new(),
        }
    }
}

pub(crate) trait Builds: Send {
    /// The likeliest comes first.
    fn next(&mut self) -> Result<Option<Build>>;

    /// Whether there can be only one.
    fn is_single(&self) -> bool;

    /// Why there was none.
    fn refusal(&self) -> Option<Refusal>;

    /// The build with this number again, with arithmetic that wraps.
    fn wrapping(&self, _number: usize) -> Result<Option<Build>> {
        Ok(None)
    }

    /// Whether the source looks like a function, but like none that a driver or a template calls.
    fn cannot_be_called(&self) -> bool {
        false
    }

    /// What to tell the golfer if it fails.
    fn advice(&self) -> Option<&str> {
        None
    }
}
