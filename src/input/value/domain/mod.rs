//! The domain of typed inputs: which are legal, and how they are drawn, mutated and shrunk.
//!
//! A `Shape` is what a user writes. The engine knows no types: a `Mould` turns every value into a `Draft` of numbers in
//! lists, and fits whatever is made of it back into the shapes.

mod alphabet;
mod constants;
mod convert;
mod draft;
mod draw;
mod grammar;
mod guess;
mod habit;
mod landmarks;
mod measure;
mod mould;
mod mutate;
mod numeral;
mod pattern;
mod scale;
mod schedule;
mod shape;
mod shrink;
mod special;
mod style;
#[cfg(test)]
mod tests;
mod tiny;
mod typed;

pub(crate) use guess::guess;
pub(crate) use shape::Shape;
pub(crate) use typed::Typed;
