//! The texts that a regular expression matches, as an automaton that can turn any text into one of them.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use itertools::Itertools;
use regex_syntax::ParserBuilder;
use regex_syntax::hir::{Class, Hir, HirKind, Look};

use super::Alphabet;

/// Letters and links looked at while the automaton is built, which can be exponential in the expression.
const MOST_WORK: usize = 2_000_000;

#[derive(Debug, PartialEq)]
pub(crate) struct Regex {
    pub(super) source: String,
    /// A letter is its position here.
    pub(crate) alphabet: Alphabet,
    /// In bytes. None if there is no end to them.
    pub(crate) longest: Option<usize>,
    states: Vec<RegexState>,
}

#[derive(Debug, PartialEq)]
struct RegexState {
    /// Each letter that may come next, and the state that it leads to.
    steps: Vec<(usize, usize)>,
    /// The fewest letters that complete a match.
    to_go: usize,
}

/// Indices of places. The first place is the end of a match.
type Next = BTreeSet<usize>;

/// The places of an expression where a letter is read: which letters, and which places may follow.
struct Places {
    all: Vec<(Vec<char>, Next)>,
    work_left: usize,
}

impl Places {
    fn spend(&mut self, work: usize) -> Result<(), String> {
        self.work_left =
            self.work_left.checked_sub(work + 1).ok_or("the expression is too intricate: use smaller counts")?;
        Ok(())
    }

    fn add(&mut self, letters: Vec<char>, next: Next) -> Result<Next, String> {
        self.spend(letters.len() + next.len())?;
        self.all.push((letters, next));
        Ok([self.all.len() - 1].into())
    }

    /// Adds those of an expression that comes before `next`, and returns the ones that it may start at.
    fn of(&mut self, hir: &Hir, next: Next) -> Result<Next, String> {
        self.spend(next.len())?;
        match hir.kind() {
            HirKind::Empty | HirKind::Look(Look::Start | Look::End) => Ok(next),
            HirKind::Look(_) => Err("of the anchors, only ^ and $ can be used".into()),
            HirKind::Literal(text) => {
                String::from_utf8_lossy(&text.0).chars().try_rfold(next, |next, letter| self.add(vec![letter], next))
            }
            HirKind::Class(class) => self.add(letters(class).ok_or("a class has no printable character")?, next),
            HirKind::Capture(group) => self.of(&group.sub, next),
            HirKind::Concat(parts) => parts.iter().try_rfold(next, |next, part| self.of(part, next)),
            HirKind::Alternation(parts) => parts.iter().map(|part| self.of(part, next.clone())).flatten_ok().collect(),
            HirKind::Repetition(repeat) => {
                let optional = match repeat.max {
                    Some(max) => (repeat.min..max)
                        .try_fold(next.clone(), |more, _| self.of(&repeat.sub, more).map(|first| &first | &next))?,
                    None => &self.looped(&repeat.sub, &next)? | &next,
                };
                (0..repeat.min).try_fold(optional, |next, _| self.of(&repeat.sub, next))
            }
        }
    }

    /// A place without letters stands for the way back, until it is known where that leads.
    fn looped(&mut self, hir: &Hir, next: &Next) -> Result<Next, String> {
        let (start, back) = (self.all.len(), self.add(Vec::new(), Next::new())?);
        let first = self.of(hir, &back | next)?;
        self.spend((self.all.len() - start) * first.len())?;
        self.all[start..].iter_mut().filter(|place| place.1.contains(&start)).for_each(|place| place.1.extend(&first));
        Ok(first)
    }
}

/// `.` and `[^x]` stand for printable ASCII, and `\s` for a space, a tab or a newline.
fn letters(class: &Class) -> Option<Vec<char>> {
    let (ranges, last): (Vec<_>, _) = match class {
        Class::Unicode(class) => (class.iter().map(|range| range.start()..=range.end()).collect(), char::MAX),
        Class::Bytes(class) => {
            (class.iter().map(|range| range.start().into()..=range.end().into()).collect(), '\u{ff}')
        }
    };
    let letters = match *ranges.last()?.end() == last {
        true => (' '..='~').filter(|letter| ranges.iter().any(|range| range.contains(letter))).collect_vec(),
        false => ranges.into_iter().flatten().filter(|letter| !('\u{b}'..='\r').contains(letter)).collect(),
    };
    (!letters.is_empty()).then_some(letters)
}

impl Regex {
    pub(crate) fn new(source: &str) -> Result<Regex, String> {
        // As ASCII if it can be, so that `\d` has ten digits.
        let parse = |unicode: bool| {
            ParserBuilder::new().unicode(unicode).utf8(false).build().parse(source).map_err(|error| error.to_string())
        };
        let hir = parse(false).or_else(|_| parse(true)).map_err(|error| {
            format!("the regular expression is faulty: {}", error.rsplit("error: ").next().unwrap_or_default())
        })?;
        let mut places = Places { all: vec![Default::default()], work_left: MOST_WORK };
        let mut sets = vec![places.of(&hir, [0].into())?];
        let alphabet =
            Alphabet::new(places.all.iter().flat_map(|place| place.0.clone())).ok_or("the expression is empty")?;
        let (mut numbers, mut states) = (HashMap::from([(sets[0].clone(), 0)]), Vec::new());
        while let Some(set) = sets.get(states.len()).cloned() {
            let mut onward = BTreeMap::<usize, Next>::new();
            for &place in &set {
                places.spend(places.all[place].0.len() * places.all[place].1.len())?;
                let (letters, next) = &places.all[place];
                for letter in letters.iter().filter_map(|&letter| alphabet.position(letter)) {
                    onward.entry(letter).or_default().extend(next);
                }
            }
            let mut number = |set: Next| {
                *numbers.entry(set).or_insert_with_key(|set| {
                    sets.push(set.clone());
                    sets.len() - 1
                })
            };
            let steps = onward.into_iter().map(|(letter, set)| (letter, number(set))).collect();
            states.push(RegexState { steps, to_go: if set.contains(&0) { 0 } else { MOST_WORK } });
        }
        let shorten = |states: &mut [RegexState], at: usize| {
            let to_go = states[at].steps.iter().map(|step| states[step.1].to_go + 1).fold(states[at].to_go, usize::min);
            std::mem::replace(&mut states[at].to_go, to_go) > to_go
        };
        while (0..states.len()).rev().filter(|&at| shorten(&mut states, at)).count() > 0 {}
        Ok(Regex { source: source.to_owned(), alphabet, longest: hir.properties().maximum_len(), states })
    }

    /// How many more letters a match needs after these. None if none starts so.
    pub(crate) fn to_go(&self, letters: impl IntoIterator<Item = Option<usize>>) -> Option<usize> {
        let step = |state: usize, letter| {
            self.states[state].steps.iter().find(|step| Some(step.0) == letter).map(|step| step.1)
        };
        letters.into_iter().try_fold(0, step).map(|state| self.states[state].to_go)
    }

    pub(crate) fn matches(&self, text: &str) -> bool {
        self.to_go(text.chars().map(|letter| self.alphabet.position(letter))) == Some(0)
    }

    /// A match of about this length. `pick` is given each place, and the steps that may be taken there.
    pub(crate) fn spell(
        &self,
        length: usize,
        mut pick: impl FnMut(usize, &[(usize, usize)]) -> (usize, usize),
    ) -> Vec<usize> {
        let (mut state, mut text) = (&self.states[0], Vec::with_capacity(length));
        while let Some(fewest) = state.steps.iter().map(|step| self.states[step.1].to_go).min()
            && (text.len() < length || state.to_go > 0)
        {
            let left = length.saturating_sub(text.len() + 1).max(fewest);
            let open = state.steps.iter().copied().filter(|step| self.states[step.1].to_go <= left).collect_vec();
            let (letter, next) = pick(text.len(), &open);
            state = &self.states[next];
            text.push(letter);
        }
        text
    }
}
