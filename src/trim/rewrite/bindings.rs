//! Makes bindings and constants cheaper: inlined, reused, borrowed once, or sharing a `let`.

use super::code::{Level, Span, Tokens};
use super::edit::Edit;
use super::format::{names_in, respell};
use super::scope::{binding, captured, has_effect, keeps_value, uses, variables};

/// How many parts of a tuple, or later statements, are looked at. Each costs a scan of the block.
const LOOKAHEAD: usize = 16;

/// A `let`, `const` or `static` statement.
struct Statement {
    whole: Span,
    annotation: Span,
    /// One, or one for each part of `let(a,b)=(1,2)`.
    bindings: Vec<LetBinding>,
}

struct LetBinding {
    pattern: Span,
    value: Span,
}

impl Statement {
    fn read(code: &Tokens, at: usize) -> Option<Self> {
        if !matches!(code.at(at), "let" | "const" | "static") || !code.starts_statement(at) {
            return None;
        }
        let (colon, equals) = (code.until(at, &[":", "=", ";"]), code.until(at, &["=", ";"]));
        let end = code.until(at, &[";"]);
        let (pattern, value) = (at + 1..colon, equals + 1..end);
        let tuple = |span: &Span| code.at(span.start) == "(" && code.partner(span.start) + 1 == span.end;
        let (patterns, values) = (code.list(pattern.start), code.list(value.start));
        let parts = match tuple(&pattern) && tuple(&value) && patterns.len() == values.len() && colon == equals {
            true => patterns.into_iter().zip(values).collect(),
            false => vec![(pattern, value)],
        };
        (code.at(equals) == "=" && code.at(end) == ";").then(|| Self {
            whole: at..end + 1,
            annotation: colon + 1..equals,
            bindings: parts.into_iter().map(|(pattern, value)| LetBinding { pattern, value }).collect(),
        })
    }

    /// The statement with one binding gone.
    fn without(&self, code: &Tokens, binding: &LetBinding) -> Edit {
        let with_comma = |span: &Span| match code.at(span.end) {
            "," => span.start..span.end + 1,
            _ => span.start - 1..span.end,
        };
        match self.bindings.len() {
            1 => Edit::new(self.whole.clone(), &[]),
            _ => Edit::new(with_comma(&binding.pattern), &[]).and(with_comma(&binding.value), &[]),
        }
    }

    fn rest_of_block(&self, code: &Tokens) -> Span {
        self.whole.end..code.block(self.whole.start).end
    }
}

/// What `edit` makes of each plain name that the statement at `at` binds.
fn each_name(code: &Tokens, at: usize, edit: impl Fn(&Statement, &LetBinding, &str) -> Option<Edit>) -> Vec<Edit> {
    let Some(statement) = Statement::read(code, at) else { return Vec::new() };
    let edits = statement.bindings.iter().take(LOOKAHEAD).filter_map(|binding| {
        let name = binding.pattern.clone().find(|&at| code.at(at) != "mut")?;
        (name + 1 == binding.pattern.end).then(|| edit(&statement, binding, code.at(name)))?
    });
    edits.collect()
}

pub(super) fn inline(code: &Tokens, at: usize) -> Vec<Edit> {
    each_name(code, at, |statement, binding, name| {
        let (value, rest) = (binding.value.clone(), statement.rest_of_block(code));
        let mut places = uses(code, name, rest.clone());
        if code.at(at) != "let" {
            places.extend(uses(code, name, code.block(at).start..at));
        }
        let mut text = code.text(value.clone());
        if let Some(call) = text.strip_suffix(".collect()").filter(|_| !statement.annotation.is_empty()) {
            text = format!("{call}.collect::<{}>()", code.text(statement.annotation.clone()));
        }
        let growth = places.len() * text.len().saturating_sub(name.len());
        let sound = match places[..] {
            // A call may be there for its effect.
            [] => !code.words(value.clone()).any(|word| word == "("),
            [_, _, ..] if code.at(binding.pattern.start) == "mut" => false,
            // Many copies of a long value cannot pay, and would be costly even to write out.
            _ if growth > 2 * code.text(statement.whole.clone()).len() => false,
            // Otherwise it would move past other work, or into a branch or a loop.
            [first, ..] if has_effect(code, value.clone()) => {
                let is_barrier = |word: &str| matches!(word, ";" | "{" | "|" | "||" | "&&" | "while");
                places.len() == 1 && !code.words(rest.start..first).any(is_barrier)
            }
            [.., last] => keeps_value(code, value.clone(), rest.start..last),
        };
        let level = code.loosest(value);
        let edits = sound.then_some(places)?.into_iter().map(|at| substitute(code, at, name, &text, level));
        let edits: Option<Vec<_>> = edits.chain([Some(statement.without(code, binding))]).collect();
        edits.map(Edit::merge)
    })
}

/// Replaces one mention of `name`, unless it is in a format string that cannot take the value.
pub(super) fn substitute(code: &Tokens, at: usize, name: &str, value: &str, level: Level) -> Option<Edit> {
    if code.at(at) == name {
        Some(Edit::value(code, at..at + 1, value, level))
    } else if value.chars().all(char::is_alphabetic) {
        Some(Edit::new(at..at + 1, &[&respell(code, at, name, value)]))
    } else {
        let count = names_in(code, at).iter().filter(|&&other| other == name).count();
        let alone = count == 1 && code.at(at + 1) == ")";
        alone.then(|| Edit::new(at..at + 1, &[&respell(code, at, name, ""), ",", value]))
    }
}

/// A binding's name where its value is next spelled out again.
pub(super) fn reuse(code: &Tokens, at: usize) -> Vec<Edit> {
    each_name(code, at, |statement, LetBinding { pattern, value }, name| {
        let rest = statement.rest_of_block(code);
        let level = code.loosest(value.clone());
        let mut places = rest.clone().map(|at| at..at + value.len());
        let place = places
            .find(|place| code.words(place.clone()).eq(code.words(value.clone())) && code.fits(place.clone(), level))?;
        let sound = pattern.len() == 1
            && !has_effect(code, value.clone())
            && keeps_value(code, value.clone(), rest.start..place.start)
            && !captured(code, pattern.clone(), rest.start, place.start);
        sound.then(|| Edit::new(place, &[name]))
    })
}

/// `|a|{let mut b=a;…}` as `|mut b|{…}`.
pub(super) fn parameter(code: &Tokens, at: usize) -> Vec<Edit> {
    each_name(code, at, |statement, copy, name| {
        let (parameter, body) = (binding(code, copy.value.clone())?, code.parent(at)?);
        let is_only_copied = uses(code, code.at(parameter), code.inside(body)) == [copy.value.start];
        let is_free = (code.parent(parameter)?..at).all(|at| at == parameter || code.at(at) != name);
        let is_own = code.partner(code.parent(parameter)?) + 1 == body && statement.annotation.is_empty();
        let edit = statement.without(code, copy).and(parameter..parameter + 1, &[&code.text(copy.pattern.clone())]);
        (is_only_copied && is_free && is_own).then_some(edit)
    })
}

/// `let mut v=e;f(&mut v)` as `let v=&mut e;f(v)`.
pub(super) fn borrow(code: &Tokens, at: usize) -> Vec<Edit> {
    each_name(code, at, |statement, LetBinding { pattern, value }, name| {
        let rest = (pattern.len() == 2).then(|| statement.rest_of_block(code))?;
        let loans = uses(code, name, rest).into_iter().filter_map(|at| {
            let start = at - 1 - usize::from(code.before(at) == "mut");
            let lent = code.at(start) == "&" && code.level(start) == Some(Level::Prefix);
            (lent && code.level(at + 1) != Some(Level::Postfix)).then(|| Edit::new(start..at, &[]))
        });
        let edit = Edit::merge(loans).and(pattern.clone(), &[name]);
        Some(edit.and(value.start..value.start, &["&mut"]))
    })
}

/// The source with `let(mut a,mut b)=(…)` as `let(mut a,b)=&mut(…)`. Up to edition 2021 a `mut` there takes a copy.
pub(super) fn borrow_tuple(code: &Tokens, at: usize) -> Option<String> {
    let statement = Statement::read(code, at).filter(|statement| statement.bindings.len() > 1)?;
    let rest = statement.rest_of_block(code);
    let cheapest = |LetBinding { pattern, .. }: &LetBinding| {
        let name = code.at(pattern.end - 1);
        let is_bare = |&at: &usize| code.at(at) == name && code.level(at + 1) != Some(Level::Postfix);
        let stars = Vec::from_iter(uses(code, name, rest.clone()).into_iter().filter(is_bare));
        match stars.len() < "mut ".len() && code.words(rest.clone()).all(|word| word != "move") {
            true => Edit::merge(stars.iter().map(|&at| Edit::new(at..at, &["*"]))).and(pattern.clone(), &[name]),
            false => Edit::new(pattern.clone(), &["mut", name]),
        }
    };
    let open = statement.bindings[0].value.start - 1;
    let edit = Edit::merge(statement.bindings.iter().map(cheapest)).and(open..open, &["&mut"]);
    (edit.saving(code) > 0).then(|| code.with(&[edit]))
}

/// `let a=1;let b=2;` as `let(a,b)=(1,2);`. A constant value may come from further down.
pub(super) fn share(code: &Tokens, at: usize) -> Option<Edit> {
    let plain = |at| Statement::read(code, at).filter(|next| code.at(at) == "let" && next.annotation.is_empty());
    let first = plain(at)?;
    let independent = |next: &Statement| {
        let (earlier, own) = (at..next.whole.start, next.whole.clone());
        let mentioned = |pattern: &Span, span: &Span| {
            let names = variables(code, pattern.clone());
            let mut words = span.clone().flat_map(|at| names_in(code, at).into_iter().chain([code.at(at)]));
            words.any(|word| names.contains(word))
        };
        let constant = |binding: &LetBinding| variables(code, binding.value.clone()).is_empty();
        match earlier.end == first.whole.end {
            true => first.bindings.iter().all(|binding| !mentioned(&binding.pattern, &own)),
            false => next.bindings.iter().all(|binding| constant(binding) && !mentioned(&binding.pattern, &earlier)),
        }
    };
    let next = code.onward(first.whole.end).filter_map(plain).take(LOOKAHEAD).find(independent)?;
    let list = |part: fn(&LetBinding) -> &Span| {
        let both = first.bindings.iter().chain(&next.bindings);
        both.map(|binding| code.text(part(binding).clone())).collect::<Vec<_>>().join(",")
    };
    let shared = format!("let({})=({});", list(|binding| &binding.pattern), list(|binding| &binding.value));
    Some(Edit::new(first.whole.clone(), &[&shared]).and(next.whole.clone(), &[]))
}
