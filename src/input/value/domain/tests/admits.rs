//! What each description means, stated apart from the engine, so that the engine can be checked against it.

use itertools::Itertools;

use super::super::shape::{Alphabet, Layout, Lengths, Named, Shape, is_sorted};
use crate::input::value::Value;

impl Lengths {
    fn admit(&self, length: usize, named: &mut Named) -> bool {
        (self.least..=self.most).contains(&length) && named.settle(self.name, length) == length
    }

    fn admit_text(&self, text: &str, alphabet: &Alphabet, named: &mut Named) -> bool {
        self.admit(text.chars().count(), named) && text.chars().all(|letter| alphabet.position(letter).is_some())
    }

    fn admit_list(&self, value: &Value, item: &Shape, named: &mut Named) -> bool {
        let Some(items) = value.items() else { return false };
        self.admit(items.len(), named) && items.iter().all(|value| item.admits_beside(value, named))
    }
}

impl Shape {
    pub(super) fn admits(&self, value: &Value) -> bool {
        self.admits_beside(value, &mut Named::default())
    }

    /// As `admits`, in an input whose other parts have settled these lengths.
    fn admits_beside(&self, value: &Value, named: &mut Named) -> bool {
        match (self, value) {
            (Shape::Int(range), Value::Int(number)) => range.contains(number),
            (Shape::Float(range), _) => value.as_float().is_some_and(|number| range.contains(&number)),
            (Shape::Bool, Value::Bool(_)) => true,
            (Shape::OneOf(choices), _) => choices.contains(value),
            (Shape::Text(lengths, alphabet), Value::Text(text)) => lengths.admit_text(text, alphabet, named),
            (Shape::Texts(layout, count, lengths, alphabet), _) => layout.split(value).is_some_and(|texts| {
                count.admit(texts.len(), named)
                    && texts.iter().all(|text| lengths.admit_text(text, alphabet, named))
                    && (*layout == Layout::Words || texts.iter().map(|text| text.chars().count()).all_equal())
            }),
            (Shape::List(lengths, item), _) => lengths.admit_list(value, item, named),
            (Shape::Sorted(lengths, item), Value::List(items)) => {
                lengths.admit_list(value, item, named) && is_sorted(items)
            }
            (Shape::Matrix(height, width, item), Value::List(rows)) => {
                height.admit(rows.len(), named)
                    && rows.iter().all(|row| width.admit_list(row, item, named))
                    && rows.iter().map(|row| row.items().map(<[Value]>::len)).all_equal()
            }
            (Shape::Tuple(parts), Value::List(items)) => {
                parts.len() == items.len()
                    && parts.iter().zip(items).all(|(part, item)| part.admits_beside(item, named))
            }
            _ => false,
        }
    }
}
