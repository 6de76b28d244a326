//! What a language takes to be the same, or false, how it reads and calls, and how far it counts.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(default, rename_all = "kebab-case", deny_unknown_fields)]
pub(crate) struct Habits {
    /// True is 1, and false is 0.
    pub(crate) booleans_are_numbers: bool,
    /// A list of one item is that item.
    pub(crate) scalars_are_lists: bool,
    /// A printed `[]` is truthy.
    pub(crate) empty_lists_are_true: bool,
    /// A function may take exact fractions.
    pub(crate) has_fractions: bool,
    /// A program reads its input as literals, so that a text such as `120` needs its quotes.
    pub(crate) evaluates_input: bool,
    /// A program reads a value up to a blank line, so that such a line may part its arguments.
    pub(crate) reads_to_a_blank_line: bool,
    /// A program does nothing without a line of input, so it may have an empty one.
    pub(crate) needs_a_line: bool,
    /// A function gets all its arguments at once, so a curried call would only repeat the plain one.
    pub(crate) calls_once: bool,
    /// A program ends with the status of its last command, which is 1 if that is a test or a search that says no.
    pub(crate) ends_with_a_test: bool,
    /// A board or a text is given with its final newline, in whatever form the signature says.
    #[serde(skip)]
    pub(crate) ends_text: bool,
    /// All its parameters have types that caddie knows, so a case that does not fit them is its own fault.
    #[serde(skip)]
    pub(crate) has_known_types: bool,
    /// What its usual integers hold exactly, without the sign. None if they have no limit.
    pub(crate) integer_bits: Option<u32>,
    /// How else a program may read and print integers, if it has no decimal ones.
    pub(crate) numerals: Option<Numerals>,
    /// A program reads a text between `[` and `]`.
    pub(crate) brackets_texts: bool,
    /// What a program reads before a negative number, if not `-`.
    pub(crate) minus: Option<char>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Numerals {
    Unary,
    Bytes,
}
