//! Likely types for a function's parameters and result, each with a cost. Shapes and numbers are guessed apart.

use itertools::Itertools;

use super::read::read_all;
use super::shapes::{Cost, MOST_SHAPES, Shapes, boards};
use super::types::{Holding, MUTABLE, NUMBERS, Type};
use crate::input::value::kind::Kind;
use crate::lang::{Demands, InputForm, Kinds};

/// The most lists of parameters that are kept.
const MOST_LISTS: usize = 400;
const LONGEST_ARRAY: usize = 4096;
/// For each step from an argument as it is given to another kind of it, such as an integer's digits.
const OTHER_KIND: Cost = 6;
/// For leaving a parameter to rustc, which settles on `i32`.
const UNGUESSED: Cost = 30;
/// For taking a board as a type that is not among its usual ones.
const UNUSUAL_BOARD: Cost = 45;
/// For a result of another kind than the hole's.
const UNLIKELY: Cost = 25;

/// Results that rustc cannot infer, as of `collect`, `sum` and `parse`. The open places are for numbers.
const RESULTS: &str = "_, String,
    Vec<_>, Vec<String>, Vec<&str>, Vec<char>, Vec<bool>,
    Vec<Vec<_>>, Vec<Vec<char>>, Vec<Vec<String>>, Vec<Vec<Vec<_>>>,
    (Vec<_>,Vec<_>), (_,_), [_;2], (String,String), bool, char,
    Option<_>, Option<String>, Option<Vec<_>>,
    impl Iterator<Item=_>, impl Iterator<Item=String>, impl Iterator<Item=Vec<_>>";

/// One way to give a parameter its value.
#[derive(Clone, Debug)]
pub(super) struct Choice {
    pub(super) cost: Cost,
    pub(super) shape: Type,
    /// For the shape's open places. None leaves them to rustc.
    pub(super) number: Option<&'static str>,
    /// Which of the hole's arguments it takes, if no other parameter may then take that one.
    argument: Option<usize>,
}

impl Choice {
    pub(super) fn filled(&self) -> Type {
        self.number.map_or_else(|| self.shape.clone(), |number| self.shape.fill(&Type::Leaf(number)))
    }
}

/// How many parameters have each type of number, by its rank.
type Uses = [u8; NUMBERS.len()];

/// Choices for the first few parameters.
#[derive(Default)]
struct PartialGuess {
    types: Vec<Type>,
    /// Those of the hole that are taken, in order.
    arguments: Vec<usize>,
    /// Of the shapes alone.
    cost: Cost,
    uses: Uses,
}

#[derive(Default)]
pub(super) struct Guesser {
    kinds: Kinds,
    input: InputForm,
    /// The likeliest is first, and is wide enough for the product of two of the hole's numbers.
    numbers: Vec<&'static str>,
    shapes: Shapes,
}

impl Guesser {
    pub(super) fn new(Demands { input, kinds }: &Demands, parameters: usize) -> Guesser {
        let given = || kinds.arguments.iter().filter_map(|offered| offered.first()).chain([&kinds.result]);
        let has = |wanted: Kind| given().any(|kind| *kind.innermost() == wanted);
        let first: &[&str] = match () {
            _ if *input != InputForm::Values => &["usize", "i32", "i64"],
            _ if has(Kind::Big) => &["i128", "u128"],
            _ if has(Kind::Long) => &["i128", "usize", "u64", "i64"],
            _ if has(Kind::Float) => &["i64", "f64"],
            _ => &[],
        };
        let in_one_list = (parameters < kinds.arguments.len()).then_some(kinds.arguments.len());
        let lengths = kinds.lengths.iter().copied().chain(in_one_list).filter(|&length| length <= LONGEST_ARRAY);
        let numbers = first.iter().copied().chain(NUMBERS).unique().collect();
        Guesser { kinds: kinds.clone(), input: *input, numbers, shapes: Shapes { lengths: lengths.unique().collect() } }
    }

    /// What a result's `i32` may really be, as rustc settles on that type for want of any other.
    pub(super) fn instead_of_i32(&self) -> Vec<(Cost, &'static str)> {
        match (self.input, self.kinds.result.innermost()) {
            (InputForm::Values, Kind::Text | Kind::Char) => vec![(0, self.numbers[0]), (0, "u8")],
            (InputForm::Values, _) => vec![(0, self.numbers[0])],
            (_, Kind::Text | Kind::Char) => vec![(0, "u8"), (2, "usize")],
            _ => vec![(0, "usize"), (2, "i64")],
        }
    }

    /// For each parameter, the ways to give it a value that agree with what is written of its type.
    pub(super) fn choices(&self, written: &[Type]) -> Vec<Vec<Choice>> {
        written.iter().enumerate().map(|(at, template)| self.choices_for(template, at, written.len())).collect()
    }

    fn choices_for(&self, template: &Type, at: usize, count: usize) -> Vec<Choice> {
        let choice = |(cost, shape), argument| Choice { cost, shape, number: None, argument };
        let mut shapes = Vec::new();
        for (cost, argument, kind) in self.sources(at, count) {
            let found = self.shapes.of(template, &kind).into_iter();
            shapes.extend(found.map(|(more, shape)| choice((cost + more, shape), argument)));
        }
        if let (InputForm::Text(size), false) = (self.input, template.is_complete()) {
            shapes.iter_mut().for_each(|choice| choice.cost += UNUSUAL_BOARD);
            shapes.extend(boards(size).map(|board| choice(board, Some(0))));
        }
        if count == self.kinds.arguments.len() + 1 && at + 1 == count {
            // One parameter too many may be there to receive the result.
            let target = if *template == Type::Open { &MUTABLE.of(Type::Open) } else { template };
            shapes.extend(self.shapes.of(target, &self.kinds.result).into_iter().map(|found| choice(found, None)));
        }
        let shapes = shapes.into_iter().sorted_by_key(|choice| choice.cost);
        let shapes = shapes.unique_by(|choice| (choice.shape.clone(), choice.argument)).collect_vec();
        let kept = shapes.iter().map(|choice| &choice.shape).unique().take(MOST_SHAPES).collect_vec();
        let mut choices = Vec::new();
        for choice in shapes.iter().filter(|choice| kept.contains(&&choice.shape)) {
            match choice.shape.is_complete() {
                true => choices.push(choice.clone()),
                false => choices.extend(self.numbers.iter().map(|&it| Choice { number: Some(it), ..choice.clone() })),
            }
        }
        let cost = if template.is_complete() { OTHER_KIND } else { UNGUESSED };
        choices.push(choice((cost, template.clone()), None));
        choices
    }

    /// The kinds that one of `count` parameters may be given, each with its cost and the argument that it uses up.
    fn sources(&self, at: usize, count: usize) -> Vec<(Cost, Option<usize>, Kind)> {
        let arguments = &self.kinds.arguments;
        let mut sources = Vec::new();
        for (argument, offered) in arguments.iter().enumerate() {
            for (rank, kind) in offered.iter().enumerate() {
                let cost = rank.min(1) * OTHER_KIND;
                if count >= arguments.len() {
                    sources.push((cost + usize::from(argument != at), Some(argument), kind.clone()));
                } else if arguments.iter().all(|other| other.contains(kind)) {
                    sources.push((cost, None, Kind::List(Box::new(kind.clone()))));
                }
                if let (Kind::List(item), 1, 2..) = (kind, arguments.len(), count) {
                    sources.push((cost, None, (**item).clone()));
                }
            }
        }
        if count > arguments.len() && arguments.len() > 1 {
            let regrouped = self.kinds.regrouped.iter().filter(|kinds| kinds.len() == count);
            sources.extend(regrouped.map(|kinds| (0, None, kinds[at].clone())));
        }
        if arguments.is_empty() {
            // The cases differ in their count of arguments, or have none.
            let lists = [Kind::Int, Kind::Any].map(|item| Kind::List(Box::new(item)));
            sources.extend(lists.into_iter().chain([Kind::Any]).map(|kind| (0, None, kind)));
        } else if count < arguments.len() {
            sources.push((OTHER_KIND, None, Kind::List(Box::new(Kind::Any))));
        }
        sources
    }

    /// The likeliest lists of parameters, from one choice for each.
    pub(super) fn lists(&self, choices: &[Vec<Choice>]) -> Vec<(Cost, Vec<Type>)> {
        let mut lists = vec![PartialGuess::default()];
        for options in choices {
            let mut longer = Vec::new();
            for choice in options {
                let rank = choice.number.and_then(|number| self.numbers.iter().position(|&other| other == number));
                let is_free = |list: &&PartialGuess| choice.argument.is_none_or(|it| !list.arguments.contains(&it));
                for list in lists.iter().filter(is_free) {
                    let mut uses = list.uses;
                    rank.into_iter().for_each(|rank| uses[rank] += 1);
                    longer.push((list.cost + choice.cost + self.cost_of_numbers(&uses), list, choice, uses));
                }
            }
            longer.sort_by_key(|entry| entry.0);
            let longer = longer.into_iter().map(|(_, list, choice, uses)| PartialGuess {
                types: [&list.types[..], &[choice.filled()]].concat(),
                arguments: list.arguments.iter().copied().chain(choice.argument).sorted().collect(),
                cost: list.cost + choice.cost,
                uses,
            });
            lists = longer.unique_by(|list| (list.types.clone(), list.arguments.clone())).take(MOST_LISTS).collect();
        }
        lists.into_iter().map(|list| (list.cost + self.cost_of_numbers(&list.uses), list.types)).collect()
    }

    /// Golf mostly has one type of number, beside those that std asks for as an index or an exponent.
    fn cost_of_numbers(&self, uses: &Uses) -> Cost {
        let (mut ranks, mut total, mut commonest, mut main) = (0, 0, 0, 0_usize);
        for (rank, &count) in uses.iter().enumerate().filter(|(_, count)| **count > 0) {
            (ranks, total, commonest) = (ranks + rank, total + count, commonest.max(count));
            main += usize::from(!matches!(self.numbers[rank], "usize" | "u32"));
        }
        let lacks_widest = total > 0 && uses[0] == 0;
        ranks + usize::from(total - commonest) + 2 * usize::from(lacks_widest) + main.saturating_sub(1) * OTHER_KIND
    }

    /// Types for a result that rustc cannot infer from these parameters.
    pub(super) fn results(&self, parameters: &[&Type]) -> Vec<(Cost, Type)> {
        let own = parameters.iter().flat_map(|parameter| parameter.ends()).filter_map(Type::number);
        let wanted = &self.kinds.result;
        let first = match wanted.innermost() {
            Kind::Float => "f64",
            Kind::Text | Kind::Char => "u8",
            _ => self.numbers[0],
        };
        let usual = [self.numbers[0], "usize", "i32", "u32", "u64", "u8", "f64"];
        let numbers = [first].into_iter().chain(own).chain(usual).unique().map(Type::Leaf).collect_vec();
        let mut results = Vec::new();
        for shape in read_all(RESULTS) {
            let is_likely = |result: &Type| !self.shapes.of(result, wanted).is_empty();
            // Left open, the numbers may still be inferred, or turn out to be something else.
            let filled = numbers.iter().map(|number| shape.fill(number)).chain([shape.clone()]).dedup();
            for (rank, result) in filled.enumerate().filter(|(_, result)| *result != Type::Open) {
                let is_plain = !matches!(&result, Type::Holds(holder, _) if holder.holding != Holding::Collection);
                let rank = if result.is_complete() { rank } else { 2 };
                results.push((rank + if is_plain && is_likely(&result) { 0 } else { UNLIKELY }, result));
            }
        }
        results
    }
}
