//! The range of whole numbers that stands for an integer, a float, a character or a choice.

use std::ops::RangeInclusive;

use num_bigint::BigInt;
use num_traits::{One, Signed, ToPrimitive, Zero};

use crate::input::value::Value;
use crate::input::value::domain::shape::{Alphabet, Bounds, Names, Numeral, Scope, ten_to};

/// A float has this many decimal places, or more if an end of its range needs them.
const PLACES: u32 = 6;

pub(crate) enum ScaleUnit {
    Int,
    /// A count of so many decimal places. Short decimals survive being printed and read in any language.
    Float(u32, RangeInclusive<f64>),
    /// A position in the alphabet.
    Letter(Alphabet),
    Choice(Vec<Value>),
}

pub(crate) struct Scale {
    pub(crate) meaning: ScaleUnit,
    pub(crate) least: BigInt,
    pub(crate) most: BigInt,
    /// Only if they have or use a name. In one input they may leave less than `least` and `most` do.
    pub(crate) bounds: Option<Bounds>,
    /// The simplest number, towards which the others shrink.
    pub(crate) origin: BigInt,
    /// Steps, from the one that stands for 1 down to the finest. Only a float has several.
    pub(crate) grains: Vec<BigInt>,
    /// Numbers that the sources name, and their neighbours.
    pub(crate) constants: Vec<BigInt>,
    /// Every number worth a trial of its own.
    pub(crate) landmarks: Vec<BigInt>,
}

impl Scale {
    fn new(meaning: ScaleUnit, least: BigInt, most: BigInt) -> Scale {
        let origin = BigInt::ZERO.min(most.clone()).max(least.clone());
        let grains = vec![BigInt::one()];
        Scale { meaning, least, most, bounds: None, origin, grains, constants: Vec::new(), landmarks: Vec::new() }
    }

    pub(crate) fn of_ints([least, most]: [BigInt; 2], bounds: Option<Bounds>) -> Scale {
        Scale { bounds, ..Scale::new(ScaleUnit::Int, least, most) }
    }

    pub(crate) fn of_floats(range: &RangeInclusive<f64>) -> Scale {
        let ends = [range.start(), range.end()].map(|&end| Numeral::of_float(end).unwrap_or(Numeral::of(0)));
        let places = (ends[0].places.max(ends[1].places) + 2).max(PLACES);
        let unit = ten_to(places);
        let grains = [1, 2, 4, 10, 100, 1000].map(|parts| &unit / parts).into_iter().chain([BigInt::one()]).collect();
        let [least, most] = ends.map(|end| end.scaled(places));
        Scale { grains, ..Scale::new(ScaleUnit::Float(places, range.clone()), least, most) }
    }

    pub(crate) fn of_letters(alphabet: &Alphabet) -> Scale {
        let origin = ['a', 'A', '0', '.'].into_iter().find_map(|plain| alphabet.position(plain)).unwrap_or(0).into();
        let last = alphabet.letters().len() - 1;
        Scale { origin, ..Scale::new(ScaleUnit::Letter(alphabet.clone()), BigInt::ZERO, last.into()) }
    }

    pub(crate) fn of_choices(choices: &[Value]) -> Scale {
        Scale::new(ScaleUnit::Choice(choices.to_vec()), BigInt::ZERO, (choices.len() - 1).into())
    }

    pub(crate) fn unit(&self) -> &BigInt {
        &self.grains[0]
    }

    /// Whether arithmetic on its numbers means anything.
    pub(crate) fn is_numeric(&self) -> bool {
        matches!(self.meaning, ScaleUnit::Int | ScaleUnit::Float(..))
    }

    pub(crate) fn contains(&self, number: &BigInt) -> bool {
        (&self.least..=&self.most).contains(&number)
    }

    pub(crate) fn confine(&self, number: &mut BigInt) {
        if !self.contains(number) {
            *number = if *number < self.least { self.least.clone() } else { self.most.clone() };
        }
    }

    pub(crate) fn ends(&self, names: &Names<'_>) -> Option<[BigInt; 2]> {
        let outer = [self.least.clone(), self.most.clone()];
        if let Some(bounds) = &self.bounds { bounds.ends(names, outer) } else { Some(outer) }
    }

    /// Brings a number into what these names allow. Its own name then stands for it.
    pub(crate) fn settle<'a>(&'a self, number: &mut BigInt, names: &mut Names<'a>) -> Option<()> {
        self.confine(number);
        let Some(bounds) = &self.bounds else { return Some(()) };
        let [least, most] = self.ends(names)?;
        // The ends go to the ends. The others wrap round, as they would otherwise pile up there.
        if *number == self.most {
            *number = most;
        } else if *number < least || *number > most {
            *number = (&*number - &self.least) % (most - &least + 1) + least;
        }
        names.set(bounds, number.clone(), Scope::Item);
        Some(())
    }

    /// Less is simpler: 0, 1, -1, 2, -2, counted from the origin.
    pub(crate) fn rank(&self, number: &BigInt) -> BigInt {
        (number - &self.origin).abs() * 2 - u32::from(*number > self.origin)
    }

    /// The place in `grains` of the coarsest step that reaches it.
    pub(crate) fn fineness(&self, number: &BigInt) -> usize {
        let coarser = &self.grains[..self.grains.len() - 1];
        coarser.iter().take_while(|&grain| !(number % grain).is_zero()).count()
    }

    /// The step between tiny numbers: one, or a half.
    pub(crate) fn stride(&self) -> &BigInt {
        self.grains.get(1).unwrap_or(self.unit())
    }

    /// The tiny number after this one.
    pub(crate) fn after(&self, number: &BigInt) -> Option<BigInt> {
        let (mirrored, stride) = (&self.origin * 2 - number, self.stride());
        let choices =
            if *number > self.origin { [mirrored, number + stride] } else { [mirrored + stride, number - stride] };
        choices.into_iter().find(|choice| self.contains(choice))
    }

    pub(crate) fn of_numeral(&self, numeral: &Numeral) -> Option<BigInt> {
        match &self.meaning {
            ScaleUnit::Int => numeral.whole().ok(),
            ScaleUnit::Float(places, _) => Some(numeral.scaled(*places)),
            ScaleUnit::Letter(_) => self.of_letter(char::from_u32(numeral.whole().ok()?.to_u32()?)?),
            ScaleUnit::Choice(_) => None,
        }
    }

    pub(crate) fn of_letter(&self, letter: char) -> Option<BigInt> {
        let ScaleUnit::Letter(alphabet) = &self.meaning else { return None };
        alphabet.position(letter).map(BigInt::from)
    }

    pub(crate) fn letter(&self, number: &BigInt) -> Option<char> {
        let ScaleUnit::Letter(alphabet) = &self.meaning else { return None };
        alphabet.letters().get(number.to_usize()?).copied()
    }

    pub(crate) fn of_value(&self, value: &Value) -> Option<BigInt> {
        match (&self.meaning, value) {
            (ScaleUnit::Int, Value::Int(number)) => Some(number.clone()),
            (ScaleUnit::Float(..), _) => self.of_numeral(&Numeral::of_float(value.as_float()?)?),
            (ScaleUnit::Choice(choices), _) => choices.iter().position(|choice| choice == value).map(BigInt::from),
            _ => None,
        }
    }

    pub(crate) fn value(&self, number: &BigInt) -> Option<Value> {
        match &self.meaning {
            ScaleUnit::Int => Some(Value::Int(number.clone())),
            ScaleUnit::Float(places, range) => {
                let float: f64 = format!("{number}e-{places}").parse().ok()?;
                Some(Value::Float(float.clamp(*range.start(), *range.end())))
            }
            ScaleUnit::Letter(_) => self.letter(number).map(Value::text),
            ScaleUnit::Choice(choices) => choices.get(number.to_usize()?).cloned(),
        }
    }
}
