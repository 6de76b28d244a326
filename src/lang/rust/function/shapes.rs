//! The shapes that a kind of value could have in Rust. A shape is a type whose integers are still open, such as `&[_]`.

use itertools::Itertools;

use super::read::read_all;
use super::types::{Holding, MUTABLE, NUMBERS, REFERENCE, Type};
use crate::input::grid::Size;
use crate::input::value::kind::Kind;

/// The lower, the likelier.
pub(super) type Cost = usize;

/// The most shapes of one parameter that are kept.
pub(super) const MOST_SHAPES: usize = 96;
const LONGEST_TUPLE: usize = 6;

/// What may stand in each open place, likeliest first.
const LISTS: &str = "Vec<_>, &[_], &mut Vec<_>, &mut[_],
    impl Iterator<Item=_>, impl Iterator<Item=&_>, &mut impl Iterator<Item=_>, &Vec<_>";
const INNER_LISTS: &str = "Vec<_>, &[_]";
const TEXTS: &str = "&str, String, &mut String, &mut str";
const INNER_TEXTS: &str = "&str, String";

/// What a board is usually taken as, likeliest first. `R`, `C` and `N` are its rows, columns and bytes.
const BOARDS: &str = "&str, &[u8], String, Vec<u8>, [u8;N], &mut[u8], &mut[u8;N], &mut Vec<u8>, &mut String,
    Vec<Vec<u8>>, Vec<Vec<char>>, Vec<String>, Vec<&str>, [[u8;C];R], [[char;C];R],
    &[Vec<u8>], &[Vec<char>], &[String], &[&str], &[&[u8]],
    &mut[Vec<u8>], &mut[Vec<char>], &mut[String], &mut[[u8;C];R], &mut[[char;C];R],
    &mut Vec<Vec<u8>>, &mut Vec<Vec<char>>, &mut Vec<String>,
    &[u8;N], &[[u8;C];R], &[[char;C];R], &String, &Vec<u8>, &Vec<Vec<u8>>, &Vec<Vec<char>>, &Vec<String>,
    Vec<char>, &[char], &mut[char], &mut str, Vec<&[u8]>";
/// Past this rank they are all as likely.
const RAREST_BOARD: Cost = 20;

/// Arrays are only for a hole whose boards have one size. Without their lengths they are read as open places.
pub(super) fn boards(size: Option<Size>) -> impl Iterator<Item = (Cost, Type)> {
    let lengths = size.map(|Size { rows, columns }| [("R", rows), ("C", columns), ("N", rows * (columns + 1))]);
    let fill_in = |text: String, (name, length): (&str, usize)| text.replace(name, &length.to_string());
    let boards = read_all(&lengths.into_iter().flatten().fold(BOARDS.to_owned(), fill_in));
    boards.into_iter().filter(Type::is_complete).enumerate().map(|(rank, board)| (rank.min(RAREST_BOARD), board))
}

/// The types that are written, each costing a step more than the one before.
fn ranked(written: &str, step: Cost) -> Vec<(Cost, Type)> {
    (0..).step_by(step).zip(read_all(written)).collect()
}

#[derive(Clone, Copy, PartialEq)]
enum Position {
    Outer,
    Inner,
}

#[derive(Default)]
pub(super) struct Shapes {
    /// What an array or a tuple may have.
    pub(super) lengths: Vec<usize>,
}

impl Shapes {
    /// The ways to fill in a template so that it holds a value of this kind.
    pub(super) fn of(&self, template: &Type, kind: &Kind) -> Vec<(Cost, Type)> {
        self.shapes(template, kind, Position::Outer)
    }

    fn shapes(&self, template: &Type, kind: &Kind, place: Position) -> Vec<(Cost, Type)> {
        let item = match kind {
            Kind::List(item) => Some(&**item),
            Kind::Text => Some(&Kind::Char),
            Kind::Any => Some(kind),
            _ => None,
        };
        let inside = |inner: &Type, kind: Option<&Kind>, wrap: &dyn Fn(Type) -> Type| {
            let shapes = kind.into_iter().flat_map(|kind| self.shapes(inner, kind, Position::Inner));
            shapes.map(|(cost, shape)| (cost, wrap(shape))).collect_vec()
        };
        let found = match template {
            Type::Open => self.any_shapes(kind, place),
            Type::Leaf(name) => Vec::from_iter(holds(name, kind).then(|| (0, template.clone()))),
            Type::Holds(holder, inner) => {
                let held = if holder.holding == Holding::Pointer { Some(kind) } else { item };
                inside(inner, held, &|shape| holder.of(shape))
            }
            Type::Array(inner, length) => inside(inner, item, &|shape| Type::Array(Box::new(shape), *length)),
            Type::Tuple(parts) if item != Some(&Kind::Any) && parts.iter().all_equal() && !parts.is_empty() => {
                inside(&parts[0], item, &|shape| Type::Tuple(vec![shape; parts.len()]))
            }
            Type::Tuple(parts) => {
                let mut tuples = vec![(0, Vec::new())];
                for part in parts {
                    let longer = tuples.into_iter().cartesian_product(inside(part, item, &|shape| shape));
                    let longer =
                        longer.map(|((cost, tuple), (more, shape))| (cost + more, [tuple, vec![shape]].concat()));
                    tuples = longer.sorted_by_key(|tuple| tuple.0).take(MOST_SHAPES).collect();
                }
                tuples.into_iter().map(|(cost, parts)| (cost, Type::Tuple(parts))).collect()
            }
        };
        found.into_iter().sorted_by_key(|shape| shape.0).take(MOST_SHAPES).collect()
    }

    fn any_shapes(&self, kind: &Kind, place: Position) -> Vec<(Cost, Type)> {
        let (texts, lists) = if place == Position::Outer { (TEXTS, LISTS) } else { (INNER_TEXTS, INNER_LISTS) };
        let listed = |extra: Cost| {
            let mut templates = ranked(lists, 1);
            for &length in &self.lengths {
                let array = Type::Array(Box::new(Type::Open), length);
                if (2..=LONGEST_TUPLE).contains(&length) {
                    templates.push((2, Type::Tuple(vec![Type::Open; length])));
                }
                if place == Position::Outer {
                    templates.extend([(6, MUTABLE.of(array.clone())), (7, REFERENCE.of(array.clone()))]);
                }
                templates.push((5, array));
            }
            let filled = templates.into_iter().flat_map(move |(cost, template)| {
                self.shapes(&template, kind, place).into_iter().map(move |(more, shape)| (extra + cost + more, shape))
            });
            filled.collect_vec()
        };
        match (kind, place) {
            (Kind::Int | Kind::Long | Kind::Big, Position::Outer) => ranked("_, &mut _, bool", 7),
            (Kind::Int | Kind::Long | Kind::Big, Position::Inner) => ranked("_, bool", 7),
            (Kind::Float, _) => ranked("f64, f32", 3),
            (Kind::Bool, _) => ranked("bool, _", 3),
            (Kind::Char, _) => ranked("char, u8, &str, String", 1),
            (Kind::Text, _) => [ranked(texts, 1), listed(1)].concat(),
            (Kind::List(item), _) if **item == Kind::Char => [listed(0), ranked(texts, 2)].concat(),
            (Kind::List(_), _) => listed(0),
            (Kind::Any, _) => ranked("_, &str, char, f64, Vec<_>, &[_], bool, String, Option<_>", 1),
        }
    }
}

/// Whether a type without a parameter can hold a value of this kind.
fn holds(name: &str, kind: &Kind) -> bool {
    match kind {
        Kind::Any => true,
        Kind::Int | Kind::Long | Kind::Big => NUMBERS.contains(&name),
        Kind::Float => name.starts_with('f'),
        Kind::Bool => name == "bool" || NUMBERS.contains(&name),
        Kind::Char => matches!(name, "char" | "u8" | "str" | "String"),
        Kind::Text => matches!(name, "str" | "String" | "Chars" | "Bytes"),
        Kind::List(item) => **item == Kind::Char && holds(name, &Kind::Text),
    }
}
