//! Values that follow their names, as in `n = 5, k = 2`.

use std::collections::HashMap;

use itertools::Itertools;

use super::{Cell, literal, scan};

/// A name in lower case, and its value.
type Field<'a> = (String, &'a str);

/// None unless the text starts with a name. A name that starts a line may have several words.
fn fields(text: &str) -> Option<Vec<Field<'_>>> {
    let text = text.trim();
    let name_and_sign = |before: &str, rest: &str| {
        let starts_line = before.is_empty() || before.ends_with('\n');
        if !rest.starts_with(char::is_alphabetic) || !starts_line && !before.ends_with([' ', ',', ';', '\t']) {
            return None;
        }
        let in_name = |found: char| found.is_alphanumeric() || found == '_' || starts_line && found == ' ';
        let after_name = rest.trim_start_matches(in_name).trim_start_matches(' ');
        let value = after_name.strip_prefix(['=', ':']).filter(|value| !value.starts_with(['=', '>', '/']))?;
        Some(rest.len() - value.len())
    };
    let places = text.contains(['=', ':']).then(|| scan::find(text, name_and_sign))?;
    let names = places.iter().map(|place| text[place.start..place.end - 1].trim().to_lowercase());
    let values = scan::around(text, &places).into_iter().skip(1).map(|value| value.trim_end_matches([',', ';', ' ']));
    (places.first()?.start == 0).then(|| names.zip(values).collect())
}

/// Whether a text is only names with their values.
pub(in crate::pasted) fn is_named(text: &str) -> bool {
    fields(text).is_some_and(|fields| fields.iter().all(|(_, value)| literal::is_value(value)))
}

/// A column for each name, if every cell has names. They may come in any order.
pub(super) fn columns<'a>(cells: &[Cell<'a>]) -> Option<Vec<Vec<Cell<'a>>>> {
    let mut rows = cells.iter().map(|cell| fields(cell.text)).collect::<Option<Vec<_>>>()?;
    let width = rows[0].len();
    let places: HashMap<_, _> = rows[0].iter().map(|(name, _)| name.clone()).zip(0..).collect();
    let place = |(name, _): &Field<'_>| places.get(name).copied();
    rows.iter_mut().for_each(|row| row.sort_by_key(place));
    // `y = 2x + 1` and `a = a` are equations, but `s = ab` and `word: ice cream` name their values.
    let is_equation = |cell: &Cell<'_>| {
        let has_name_twice = cell.text.split_once('=').map(|(name, value)| name.trim() == value.trim());
        let is_formula = has_name_twice.is_some_and(|twice| twice || cell.text.contains(['+', '-', '*', '/', '^']));
        !is_named(cell.text) && (is_formula || cells.len() == 1)
    };
    let are_alike = rows.iter().all(|row| row.iter().map(place).eq((0..width).map(Some)));
    let column = |at: usize| cells.iter().zip(&rows).map(|(cell, row)| cell.with(row[at].1)).collect_vec();
    (are_alike && (width > 1 || !cells.iter().any(is_equation))).then(|| (0..width).map(column).collect())
}

/// The value alone, if a text is one value with its name.
pub(super) fn without_name(text: &str) -> &str {
    let only = fields(text).and_then(|fields| fields.into_iter().exactly_one().ok());
    only.map(|(_, value)| value).filter(|value| literal::is_value(value)).unwrap_or(text)
}
