//! What each description means, stated apart from the engine, so that the engine can be checked against it.

use itertools::Itertools;
use num_bigint::BigInt;

use super::super::shape::{Alphabet, Bounds, Names, Scope, Shape, TextLayout};
use crate::input::value::Value;

pub(super) fn admits(shapes: &[Shape], values: &[Value]) -> bool {
    Admitter::default().all(shapes, values)
}

#[derive(Default)]
struct Admitter<'a>(Names<'a>);

impl<'a> Admitter<'a> {
    fn all(&mut self, shapes: &'a [Shape], values: &[Value]) -> bool {
        shapes.len() == values.len() && shapes.iter().zip(values).all(|(shape, value)| self.value(shape, value))
    }

    fn number(&mut self, bounds: &'a Bounds, number: BigInt, scope: Scope) -> bool {
        let is_within = bounds.ends(&self.0, [number.clone(), number.clone()]).is_some();
        self.0.set(bounds, number, scope);
        is_within
    }

    fn list<T>(&mut self, lengths: &'a Bounds, items: &[T], admits: impl Fn(&mut Self, &T) -> bool) -> bool {
        let (is_as_long, before) = (self.number(lengths, items.len().into(), Scope::Input), self.0.count());
        is_as_long && items.iter().all(|item| (admits(self, item), self.0.end_item_since(before)).0)
    }

    fn text(&mut self, lengths: &'a Bounds, alphabet: &Alphabet, text: &str) -> bool {
        self.list(lengths, &text.chars().collect_vec(), |_, &letter| alphabet.position(letter).is_some())
    }

    fn items(&mut self, lengths: &'a Bounds, item: &'a Shape, list: &Value) -> bool {
        list.items().is_some_and(|items| self.list(lengths, items, |admitter, value| admitter.value(item, value)))
    }

    fn value(&mut self, shape: &'a Shape, value: &Value) -> bool {
        match (shape, value) {
            (Shape::Int(bounds), Value::Int(number)) => self.number(bounds, number.clone(), Scope::Item),
            (Shape::Float(range), _) => value.as_float().is_some_and(|number| range.contains(&number)),
            (Shape::Bool, Value::Bool(_)) => true,
            (Shape::OneOf(choices), _) => choices.contains(value),
            (Shape::Text(lengths, alphabet), Value::Text(text)) => self.text(lengths, alphabet, text),
            (Shape::Like(regex), Value::Text(text)) => regex.matches(text),
            (Shape::Texts(layout, count, lengths, alphabet), _) => layout.split(value).is_some_and(|texts| {
                self.list(count, &texts, |admitter, text| admitter.text(lengths, alphabet, text))
                    && (*layout == TextLayout::Words || texts.iter().map(|text| text.chars().count()).all_equal())
            }),
            (Shape::List(lengths, item), _) => self.items(lengths, item, value),
            (Shape::Matrix(height, width, item), Value::List(rows)) => {
                let is_row = |admitter: &mut Self, row: &Value| admitter.items(width, item, row);
                self.list(height, rows, is_row) && rows.iter().map(|row| row.items().map(<[Value]>::len)).all_equal()
            }
            (Shape::Tuple(parts), Value::List(items)) => self.all(parts, items),
            (Shape::With(properties, shape), _) => {
                self.value(shape, value) && properties.iter().all(|property| property.holds_for(&value.parts()))
            }
            _ => false,
        }
    }
}
