//! What a language takes to be the same, or false, how it reads and calls, and how far it counts.

#[derive(Clone, Copy, Debug, Default, serde::Deserialize)]
#[serde(default, rename_all = "kebab-case", deny_unknown_fields)]
pub(crate) struct Habits {
    /// True is 1, and false is 0.
    pub(crate) booleans_are_numbers: bool,
    /// A list of one item is that item.
    pub(crate) scalars_are_lists: bool,
    /// A printed `[]` is truthy.
    pub(crate) empty_lists_are_true: bool,
    /// A program reads its input as literals, so that a text such as `120` needs its quotes.
    pub(crate) evaluates_input: bool,
    /// A program reads a value up to a blank line, so that such a line may part its arguments.
    pub(crate) reads_to_a_blank_line: bool,
    /// A function gets all its arguments at once, so a curried call would only repeat the plain one.
    pub(crate) calls_once: bool,
    /// A board or a text is given with its final newline, in whatever form the signature says.
    #[serde(skip)]
    pub(crate) ends_text: bool,
    /// What its usual integers hold exactly, without the sign. None if they have no limit.
    pub(crate) integer_bits: Option<u32>,
}
