//! The domain of typed inputs: which are legal, and how they are drawn, mutated and shrunk.
//!
//! A `Shape` is what a user writes. The engine knows no types: a `Schema` turns every value into a `Draft` of numbers
//! in lists, and fits whatever is made of it back into the shapes.

mod draw;
mod guess;
mod listing;
mod measure;
mod schema;
mod shape;
mod shrink;
#[cfg(test)]
mod tests;
mod typed;

pub(crate) use guess::guess;
pub(crate) use shape::Shape;
pub(crate) use typed::Typed;

/// Whether the descriptions of all the arguments suit each other: each name is known, and no range is always empty.
pub(crate) fn check(shapes: &[Shape]) -> Result<(), String> {
    schema::of_arguments(shapes).map(drop)
}
