//! Cutting the only column of inputs into one for each argument.

use itertools::Itertools;

use super::{COMMA, Cell, Choices, Doubt, Gap, column, lists, literal, named, parts, scan, words};

/// More values than this, without brackets, are a list or a text.
const MOST_ARGUMENTS: usize = 4;

type Columns<'a> = Vec<Vec<Cell<'a>>>;

/// A way to cut the cells, and whether it is likelier than leaving them whole.
enum Division<'a> {
    Likely(Columns<'a>),
    Possible(Columns<'a>),
}

/// `name` is what the header calls the column.
pub(super) fn columns<'a>(cells: &[Cell<'a>], name: Option<&str>, choices: &Choices) -> Columns<'a> {
    if cells.iter().all(|cell| cell.text.trim().is_empty()) {
        return Vec::new();
    }
    if let Some(columns) = named::columns(cells) {
        return columns;
    }
    // Some cases may name their one value, where the others do not.
    let unnamed = cells.iter().map(|cell| cell.with(named::without_name(cell.text))).collect_vec();
    let cells = if unnamed.iter().all(|cell| literal::is_value(cell.text)) { &unnamed } else { cells };
    let are_values = |columns: &Columns<'_>| columns.iter().flatten().all(|cell| literal::is_value(cell.text));
    let numbers = || transposed(&parts::numbers(cells)?).filter(|columns| columns.len() <= MOST_ARGUMENTS);
    let is_text = || cells.iter().any(|cell| !literal::is_value(cell.text));
    // `[a, b]` in each of several cases may be two arguments.
    let short_lists = || in_brackets(cells, "").filter(|_| cells.len() > 3);
    let division = match cut(cells, name) {
        likely @ Some(Division::Likely(_)) => likely,
        other => is_text().then(numbers).flatten().or_else(short_lists).map(Division::Possible).or(other),
    };
    match division {
        // The judge itself offers an answer its arguments in one list, or a list spread out.
        Some(Division::Likely(columns)) if are_values(&columns) || !choices.takes(Doubt::Arguments) => columns,
        Some(Division::Possible(columns)) if choices.takes(Doubt::Arguments) => columns,
        _ => vec![cells.to_vec()],
    }
}

fn cut<'a>(cells: &[Cell<'a>], name: Option<&str>) -> Option<Division<'a>> {
    if let Some(columns) = tuples(cells) {
        return Some(Division::Likely(columns));
    }
    let (gap, rows) = lists::split(cells).filter(|_| !column::are_boards(cells))?;
    let Some(columns) = transposed(&rows) else { return text_and_value(cells) };
    let is_headed = name.is_some_and(|name| names(name) == columns.len());
    let is_whole =
        cells.iter().all(|cell| words::is_date(cell.text)) || literal::read(cells, &Choices::default()).is_some();
    if is_headed || !is_whole && are_arguments(&columns, gap) {
        return Some(Division::Likely(columns));
    }
    // In `9 / 3` and `6 by 2`, what never changes only stands between the arguments.
    let is_link = |column: &[Cell<'_>]| cells.len() > 1 && column.iter().map(|cell| cell.text).all_equal();
    let columns = columns.into_iter().filter(|cells| !is_link(cells) || literal::is_value(cells[0].text)).collect_vec();
    (1..=MOST_ARGUMENTS).contains(&columns.len()).then_some(Division::Possible(columns))
}

fn transposed<'a>(rows: &[Vec<Cell<'a>>]) -> Option<Columns<'a>> {
    let width = rows.iter().map(Vec::len).all_equal_value().ok()?;
    Some((0..width).map(|at| rows.iter().map(|row| row[at]).collect()).collect())
}

/// How many arguments a header names, as in `base, digits` or `n k`.
fn names(header: &str) -> usize {
    let words = scan::split(header, Gap::Space);
    let are_variables = words.iter().all(|word| word.len() < 3 || words::has(words::THING, &word.to_lowercase()));
    scan::split(header, COMMA).len().max(if are_variables { words.len() } else { 1 })
}

/// Whether cells that all fall into as many pieces hold several arguments, or one list or text.
fn are_arguments(columns: &Columns<'_>, gap: Gap) -> bool {
    let holding =
        |holds: fn(&str) -> bool| columns.iter().filter(|column| column.iter().all(|cell| holds(cell.text))).count();
    let (width, cases) = (columns.len(), columns[0].len());
    let values = holding(|text| literal::is_value(text) || words::is_empty(text));
    let enclosed = holding(scan::is_enclosed);
    if values == width {
        let is_rectangle = |case: usize| scan::is_matrix(columns.iter().map(|column| column[case].text));
        let is_matrix =
            gap == Gap::Line && enclosed + holding(literal::is_literal) == 0 && (0..cases).all(is_rectangle);
        let is_list = width > MOST_ARGUMENTS && (enclosed == 0 || enclosed == width);
        return !is_matrix && !is_list;
    }
    // Some are text without quotes, to which the gap may belong.
    let has_literal =
        holding(|text| scan::is_enclosed(text) && !text.starts_with('(') && literal::is_literal(text)) > 0;
    let has_value = values > 0 && cases > 1;
    let are_words = holding(|text| text.chars().all(char::is_alphanumeric)) == width;
    let is_word = |cell: &Cell<'_>| cell.text.starts_with(char::is_lowercase);
    let varies = |column: &[Cell<'_>]| column.iter().map(|cell| cell.text).unique().count() * 2 > cases;
    match gap {
        _ if width > MOST_ARGUMENTS => false,
        _ if has_literal && (gap != Gap::Space || width == 2) => true,
        Gap::Line => has_value && width == 2,
        // Many words that vary are an input of their own. `5 km` and `Ann Lee` are one text.
        Gap::Space => are_words && width == 2 && cases > 3 && columns[0].iter().all(is_word) && varies(&columns[0]),
        Gap::Sign(" / " | " and ") => false,
        Gap::Wide | Gap::Sign(" | ") if cases > 1 => true,
        _ => has_value || are_words && cases > 1 || cases > 2 && holding(|text| !text.contains(' ')) == width,
    }
}

/// `(1, "a")` or `f(1)` in every case is the arguments of a call.
fn tuples<'a>(cells: &[Cell<'a>]) -> Option<Columns<'a>> {
    let name = cells[0].text.trim().split('(').next().filter(|name| name.chars().all(char::is_alphabetic))?;
    let columns = in_brackets(cells, name)?;
    let are_calls = cells.iter().all(|cell| cell.text.trim()[name.len()..].starts_with('('));
    (are_calls && columns.iter().flatten().all(|item| literal::is_literal(item.text))).then_some(columns)
}

/// The items, if every cell is `name` and then as many of them in brackets. One item alone needs a name.
fn in_brackets<'a>(cells: &[Cell<'a>], name: &str) -> Option<Columns<'a>> {
    let inner = |cell: &Cell<'a>| scan::within_brackets(cell.text.trim().strip_prefix(name)?);
    let rows: Option<Vec<_>> = cells.iter().map(|cell| Some(cell.pieces(scan::split(inner(cell)?, COMMA)))).collect();
    transposed(&rows?).filter(|columns| columns.len() <= MOST_ARGUMENTS && (columns.len() > 1 || !name.is_empty()))
}

/// A text with commas, spaces or lines of its own, and a value before or after it in every case.
fn text_and_value<'a>(cells: &[Cell<'a>]) -> Option<Division<'a>> {
    let is_tall = cells.iter().any(|cell| cell.text.contains('\n'));
    let are_values = cells.iter().all(|cell| literal::is_value(cell.text));
    let gaps = if is_tall { &[Gap::Line][..] } else { &[COMMA, Gap::Wide, Gap::Space] };
    gaps.iter().cartesian_product([0, 1]).find_map(|(&gap, value_at)| {
        let halves = |cell: &Cell<'a>| {
            let text = cell.text.trim();
            let [first, .., last] = scan::split(text, gap)[..] else { return None };
            let (left, right) = text.split_at([first.len(), text.len() - last.len()][value_at]);
            let halves = match gap {
                Gap::Line if value_at == 0 => [left, right.split_once('\n')?.1],
                Gap::Line => [cell.text.trim_end().rsplit_once('\n')?.0, right],
                _ => [left, right].map(|half| half.trim().trim_matches(',').trim()),
            };
            let halves = halves.map(named::without_name);
            let fits = literal::is_literal(halves[value_at]) || is_tall && literal::is_value(halves[value_at]);
            fits.then(|| halves.map(|half| cell.with(half)).to_vec())
        };
        let columns = transposed(&cells.iter().map(halves).collect::<Option<Vec<_>>>()?)?;
        let is_marked = gap == COMMA || scan::is_enclosed(columns[value_at][0].text);
        let are_words = columns[1 - value_at].iter().all(|cell| cell.text.contains(char::is_alphabetic));
        match (is_marked && are_words && !is_tall, are_values && !is_tall) {
            // To cut the first item off a list would do some of an answer's work.
            (_, true) => None,
            (true, _) => Some(Division::Likely(columns)),
            _ => Some(Division::Possible(columns)).filter(|_| is_tall || are_words || is_marked),
        }
    })
}
