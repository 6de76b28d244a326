//! The domain, through its interface.

mod admits;
mod counting;
mod drawing;
mod grammar;
mod guessing;
mod shrinking;

use admits::admits;

use super::shape::Property;
use super::{Shape, Typed};
use crate::input::value::Value;
use crate::input::{Domain, Input};

/// Arguments as a `.cases` file has them.
fn arguments(text: &str) -> Vec<Value> {
    Value::parse(&format!("[{text}]")).unwrap().items().unwrap().to_vec()
}

fn shapes(inputs: &[&str]) -> Vec<Shape> {
    inputs.iter().map(|text| text.parse().unwrap()).collect()
}

fn typed(inputs: &[&str], cases: &[&str], source: &str) -> Typed {
    Typed::new(shapes(inputs), cases.iter().map(|case| arguments(case)).collect(), &[source.as_bytes()]).unwrap()
}

fn values(input: &Input) -> &[Value] {
    input.arguments().unwrap()
}

/// What `check` tries.
fn first_inputs(domain: &Typed) -> Vec<Input> {
    (0..4000).map(|number| domain.draw(1, number).unwrap()).collect()
}

fn shown(input: &Input) -> &str {
    str::from_utf8(&input.text).unwrap()
}

fn int(value: &Value) -> i128 {
    value.to_string().parse().unwrap()
}

fn ints(value: &Value) -> Vec<i128> {
    value.items().unwrap().iter().map(int).collect()
}

fn is_balanced(value: &Value) -> bool {
    Property::Balanced.holds_for(&value.parts())
}

fn is_square(value: &Value) -> bool {
    let rows = value.items().unwrap();
    rows.iter().all(|row| row.items().unwrap().len() == rows.len())
}
