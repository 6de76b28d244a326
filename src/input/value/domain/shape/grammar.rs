//! Reading a description such as `list 1..20 of int -9..9`.

use std::str::FromStr;

use num_bigint::BigInt;
use num_traits::ToPrimitive;

use super::bounds::{CALL, MINUS, OPERATORS};
use super::{
    Alphabet, Bound, Bounds, MOST_ITEMS, MOST_LENGTH, Names, Numeral, Property, Regex, Shape, TextLayout, numeral,
};
use crate::input::value::{Value, json};

pub(crate) const MOST_NESTING: usize = 12;
const MOST_BYTES: usize = 100_000;
/// Numbers, names and brackets in one bound.
const MOST_TERMS: usize = 40;

const QUOTES: &[char] = &['"', '\''];
const NO_DOTS: &str = "a range is written with `..`";
const BACKWARDS: &str = "the range runs backwards";

type Read = fn(&mut Parser<'_>) -> Result<Shape, String>;

/// Each kind's names, an example, and what reads the rest of it.
const KINDS: [(&[&str], &str, Read); 18] = [
    (&["int", "integer"], "int 1..1000", |parser| parser.bounds().map(Shape::Int)),
    (&["float", "real", "double"], "float -5..5", |parser| parser.floats()),
    (&["bool", "boolean"], "bool", |_| Ok(Shape::Bool)),
    (&["string", "str", "text"], "string 0..30 of a-z", |parser| {
        if parser.eat("like") { parser.regex() } else { Ok(Shape::Text(parser.lengths()?, parser.alphabet()?)) }
    }),
    (&["char", "character"], "char of a-z", |parser| Ok(Shape::Text(Bounds::new(1, 1), parser.alphabet()?))),
    (&["list", "array"], "list 1..20 of int -9..9", |parser| Ok(Shape::List(parser.lengths()?, parser.item()?))),
    (&["matrix", "grid"], "matrix 1..9 1..9 of int 0..9", |parser| {
        Ok(Shape::Matrix(parser.lengths()?, parser.second_lengths()?, parser.item()?))
    }),
    (&["sorted"], "sorted list 1..20 of int -9..9", |parser| parser.with(Property::Ascending)),
    (&["descending"], "descending list 1..20 of int -9..9", |parser| parser.with(Property::Descending)),
    (&["distinct", "unique"], "distinct list 1..20 of int 1..99", |parser| parser.with(Property::Distinct)),
    (&["balanced"], "balanced string 0..20 of ()[]", |parser| parser.with(Property::Balanced)),
    (&["symmetric"], "symmetric matrix n=1..9 n of int 0..9", |parser| parser.with(Property::Symmetric)),
    (&["loopless"], "loopless matrix n=1..9 n of int 0..1", |parser| parser.with(Property::ZeroDiagonal)),
    (&["words"], "words 1..6 1..9 of a-z", |parser| parser.texts(TextLayout::Words)),
    (&["board"], "board 1..9 1..9 of \"#.\"", |parser| parser.texts(TextLayout::Board)),
    (&["rows"], "rows 1..9 1..9 of \"#.\"", |parser| parser.texts(TextLayout::Rows)),
    (&["tuple"], "tuple (int 1..9, bool)", |parser| parser.tuple()),
    (&["one"], "one of [\"left\",\"right\"]", |parser| parser.choices()),
];

impl FromStr for Shape {
    type Err = String;

    fn from_str(text: &str) -> Result<Shape, String> {
        if text.len() > MOST_BYTES {
            return Err("a description may have at most 100,000 bytes".into());
        }
        let mut parser = Parser { rest: text, example: "list 1..20 of int -9..9", depth: 0, tuples: 0, terms: 0 };
        let shape = parser.argument().map_err(|cause| format!("{cause}; an example is `{}`", parser.example))?;
        if shape.fewest_items() > MOST_ITEMS {
            return Err("even its smallest value has more than the 250,000 items that an input may have".into());
        }
        Ok(shape)
    }
}

struct Parser<'a> {
    rest: &'a str,
    /// Of the kind being read.
    example: &'static str,
    depth: usize,
    /// How many are open: in one, a comma or a bracket ends a bare set of characters.
    tuples: usize,
    /// Those of the bound being read.
    terms: usize,
}

impl<'a> Parser<'a> {
    fn eat(&mut self, token: &str) -> bool {
        self.rest.trim_start().strip_prefix(token).map(|rest| self.rest = rest).is_some()
    }

    fn take_until(&mut self, ends: impl Fn(char) -> bool) -> &'a str {
        let rest = self.rest.trim_start();
        let taken;
        (taken, self.rest) = rest.split_at(rest.find(ends).unwrap_or(rest.len()));
        taken
    }

    /// The letters that come next, if any do.
    fn word(&mut self) -> &'a str {
        self.take_until(|letter| !letter.is_ascii_alphabetic())
    }

    fn eat_word(&mut self, word: &str) -> bool {
        Parser { ..*self }.word() == word && self.eat(word)
    }

    fn next_shown(&self) -> String {
        match self.rest.split_whitespace().next() {
            Some(word) => format!("`{}`", word.chars().take(30).collect::<String>().escape_debug()),
            None => "the end".into(),
        }
    }

    fn expected(&self, what: &str) -> String {
        format!("expected {what}, but found {}", self.next_shown())
    }

    fn expect(&mut self, token: &str) -> Result<(), String> {
        if self.eat(token) { Ok(()) } else { Err(self.expected(&format!("`{token}`"))) }
    }

    fn argument(&mut self) -> Result<Shape, String> {
        let shape = self.shape()?;
        let advice = "describe one argument at a time, and quote a set that has a space";
        if self.rest.trim().is_empty() {
            Ok(shape)
        } else {
            Err(format!("{} is left over: {advice}", self.next_shown()))
        }
    }

    fn shape(&mut self) -> Result<Shape, String> {
        let unknown = self.expected("int, float, bool, string, list, matrix, words, board, rows, tuple or one of");
        let word = self.word().to_ascii_lowercase();
        let is_meant = |name: &&str| word == *name || word.strip_suffix('s') == Some(name);
        let &(_, example, read) = KINDS.iter().find(|(names, ..)| names.iter().any(is_meant)).ok_or(unknown)?;
        (self.example, self.depth) = (example, self.depth + 1);
        if self.depth > MOST_NESTING {
            return Err(format!("descriptions may nest at most {MOST_NESTING} deep"));
        }
        let shape = read(self)?;
        self.depth -= 1;
        Ok(shape)
    }

    fn item(&mut self) -> Result<Box<Shape>, String> {
        self.expect("of")?;
        self.shape().map(Box::new)
    }

    /// Moves past a numeral, as `read` takes it.
    fn numeral(&mut self, read: fn(&str) -> numeral::ParsedNumeral<'_>) -> Result<Numeral, String> {
        let numeral;
        (numeral, self.rest) = read(self.rest.trim_start())?.ok_or_else(|| self.expected("a number"))?;
        Ok(numeral)
    }

    /// One end, or two with dots between.
    fn range<T: Clone>(&mut self, end: fn(&mut Self) -> Result<T, String>) -> Result<(T, T), String> {
        let least = end(self)?;
        if self.rest.starts_with('-') {
            return Err(NO_DOTS.into());
        }
        let has_end = ["..=", "...", "..", "…"].iter().any(|dots| self.eat(dots)) || self.eat_word("to");
        Ok((least.clone(), if has_end { end(self)? } else { least }))
    }

    fn floats(&mut self) -> Result<Shape, String> {
        let (least, most) = self.range(|parser| match parser.word() {
            "" => parser.numeral(numeral::read)?.float(),
            _ => Err("a float cannot have or use a name, as integers and lengths can".into()),
        })?;
        if least > most { Err(BACKWARDS.into()) } else { Ok(Shape::Float(least..=most)) }
    }

    fn bounds(&mut self) -> Result<Bounds, String> {
        let start = self.rest;
        let name = Some(self.word().to_owned()).filter(|name| !name.is_empty() && self.eat("="));
        self.rest = if name.is_some() { self.rest } else { start };
        let (least, most) = self.range(Parser::bound)?;
        let is_backwards = least.number().zip(most.number()).is_some_and(|(least, most)| least > most);
        if is_backwards { Err(BACKWARDS.into()) } else { Ok(Bounds { name, least, most }) }
    }

    fn bound(&mut self) -> Result<Bound, String> {
        if let Some((numeral, rest)) = numeral::read(self.rest.trim_start())?
            && !rest.trim_start().starts_with(['+', '-', '*', '/', '^'])
        {
            self.rest = rest;
            return numeral.whole().map(Bound::Number);
        }
        self.terms = 0;
        let formula = self.formula(0)?;
        let is_mistaken =
            matches!(formula, Bound::Formula(sign, _) if sign == MINUS) && formula.value(&Names::default()).is_some();
        if is_mistaken { Err(NO_DOTS.into()) } else { Ok(formula) }
    }

    /// As far as its signs bind tighter than this.
    fn formula(&mut self, level: u8) -> Result<Bound, String> {
        let mut formula = self.term()?;
        while let Some(sign) =
            OPERATORS.into_iter().find(|sign| sign.1 < CALL && self.rest.trim_start().starts_with(sign.0))
            && sign.1 > level
            && self.eat(sign.0)
        {
            formula = sign.of(formula, self.formula(sign.1)?);
        }
        Ok(formula)
    }

    fn term(&mut self) -> Result<Bound, String> {
        self.terms += 1;
        let (expected, word) = (self.expected("a number"), self.word());
        let inside =
            |parser: &mut Self, end: &str| parser.formula(0).and_then(|inner| parser.expect(end).map(|()| inner));
        match word {
            _ if self.terms > MOST_TERMS => Err(format!("a bound may have at most {MOST_TERMS} terms")),
            "" if self.eat("-") => Ok(MINUS.of(Bound::Number(0.into()), self.formula(MINUS.1)?)),
            "" if self.eat("(") => inside(self, ")"),
            "" => self.numeral(numeral::literal)?.whole().map(Bound::Number),
            "of" | "to" => Err(expected),
            _ if self.rest.starts_with('(') && self.eat("(") => {
                let call =
                    OPERATORS.into_iter().find(|call| call.0 == word).ok_or("a bound can call min, max and days")?;
                Ok(call.of(inside(self, ",")?, inside(self, ")")?))
            }
            name => Ok(Bound::Name(name.to_owned())),
        }
    }

    fn lengths(&mut self) -> Result<Bounds, String> {
        let bounds = self.bounds()?;
        let is_length = |number: &BigInt| number.to_usize().is_some_and(|length| length <= MOST_LENGTH);
        let are_lengths = [&bounds.least, &bounds.most].into_iter().filter_map(Bound::number).all(is_length);
        if are_lengths { Ok(bounds) } else { Err("a length must be from 0 to 10^9".into()) }
    }

    /// An `x` before it may be a sign or a name.
    fn second_lengths(&mut self) -> Result<Bounds, String> {
        let start = self.rest;
        if (self.eat_word("x") || self.eat_word("by") || self.eat("×") || self.eat(","))
            && !self.rest.starts_with('-')
            && let Ok(lengths) = self.lengths()
        {
            return Ok(lengths);
        }
        self.rest = start;
        self.lengths()
    }

    fn regex(&mut self) -> Result<Shape, String> {
        self.example = r"text like /\d\d:[0-5]\d/";
        let source = self.quoted(&['/']).ok_or("the expression goes between slashes, and one inside it is \\/")?;
        Regex::new(source).map(|regex| Shape::Like(regex.into()))
    }

    /// What stands between one of these quotes and the next like it that has no backslash.
    fn quoted(&mut self, quotes: &[char]) -> Option<&'a str> {
        let rest = self.rest.trim_start();
        let (inside, mut is_escaped) = (rest.strip_prefix(quotes)?, false);
        let length = inside.find(|letter| {
            let closes = !is_escaped && rest.starts_with(letter);
            is_escaped = !is_escaped && letter == '\\';
            closes
        })?;
        self.rest = &inside[length + 1..];
        Some(&inside[..length])
    }

    fn alphabet(&mut self) -> Result<Alphabet, String> {
        self.expect("of")?;
        if self.rest.trim_start().starts_with(QUOTES) {
            return Alphabet::from_set(self.quoted(QUOTES).ok_or("the quote is never closed")?);
        }
        let is_in_tuple = self.tuples > 0;
        Alphabet::from_word(self.take_until(|next| next.is_whitespace() || (is_in_tuple && ",)".contains(next))))
    }

    fn texts(&mut self, layout: TextLayout) -> Result<Shape, String> {
        let (count, lengths, alphabet) = (self.lengths()?, self.second_lengths()?, self.alphabet()?);
        match layout.separator() {
            Some(_) if lengths.least == Bound::Number(0.into()) => {
                Err("a word or a line has at least one character".into())
            }
            Some(separator) if alphabet.position(separator).is_some() => {
                Err(format!("{separator:?} stands between the parts, so it cannot be in the set"))
            }
            _ => Ok(Shape::Texts(layout, count, lengths, alphabet)),
        }
    }

    fn with(&mut self, property: Property) -> Result<Shape, String> {
        let (example, shape) = (self.example, self.shape()?);
        self.example = example;
        shape.with(property).map_err(|cause| format!("{cause}: use `legal` for anything else"))
    }

    fn tuple(&mut self) -> Result<Shape, String> {
        let example = self.example;
        self.expect("(")?;
        self.tuples += 1;
        let mut parts = vec![self.shape()?];
        while self.eat(",") {
            parts.push(self.shape()?);
        }
        (self.example, self.tuples) = (example, self.tuples - 1);
        self.expect(")").map(|()| Shape::Tuple(parts))
    }

    fn choices(&mut self) -> Result<Shape, String> {
        self.expect("of")?;
        let choices;
        (choices, self.rest) = json::first(self.rest).map_err(|_| self.expected("a JSON list"))?;
        match choices {
            Value::List(choices) if !choices.is_empty() => Ok(Shape::OneOf(choices)),
            _ => Err("there is nothing to choose from".into()),
        }
    }
}
