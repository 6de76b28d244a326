//! Marking a schema with what deserves a trial: range ends, powers, the sources' constants, and the cases' properties.

use itertools::{Itertools, chain};
use num_bigint::BigInt;
use num_traits::{Signed, ToPrimitive};

use super::{Constants, Draft, Scale, ScaleUnit, Schema, Series, bracket_pairs, convert, has};
use crate::input::value::domain::draw::special;
use crate::input::value::domain::shape::{MOST_ITEMS, Numeral, Property, ten_to};

/// Past this many items only a few lengths are landmarks, since each costs as much as thousands of small inputs.
pub(crate) const LONG: usize = 1100;
const LONGEST: usize = 100_000;
const _: () = assert!(2 * LONGEST < MOST_ITEMS, "two of the longest lists make one input");

pub(crate) fn mark(schema: &mut Schema, cases: &[&Draft], constants: &Constants) {
    match schema {
        Schema::Number(scale) => mark_scale(scale, constants),
        Schema::Series(series) => {
            mark(&mut series.item, &cases.iter().flat_map(|case| case.items()).collect_vec(), constants);
            series.properties = properties(series, cases);
            series.landmarks = lengths(series, constants);
            series.phrases = constants.texts.iter().filter_map(|text| convert::letters(series, text)).collect();
        }
        Schema::Tuple(parts) => {
            for (at, part) in parts.iter_mut().enumerate() {
                mark(part, &cases.iter().filter_map(|case| case.items().get(at)).collect_vec(), constants);
            }
        }
    }
}

fn mark_scale(scale: &mut Scale, constants: &Constants) {
    let steps = [scale.unit(), &scale.grains[scale.grains.len() - 1]];
    let around = |number: BigInt| steps.map(|step| [number.clone(), &number + step, &number - step]).concat();
    let signed = |number: BigInt| [-&number, number].into_iter().rev();
    let legal = |numbers: &mut dyn Iterator<Item = BigInt>| {
        numbers.filter(|number| scale.contains(number)).unique().collect_vec()
    };
    let letters = constants.texts.iter().filter(|text| text.len() <= 12).flat_map(|text| text.chars());
    let named = chain(
        constants.numbers.iter().filter_map(|numeral| scale.of_numeral(numeral)),
        letters.filter_map(|letter| scale.of_letter(letter)),
    );
    let named = legal(&mut named.flat_map(around).flat_map(signed));
    let ends = [&scale.most, &scale.least, &scale.origin].map(BigInt::clone).into_iter().flat_map(around);
    let others: Vec<BigInt> = match &scale.meaning {
        ScaleUnit::Letter(_) => "azAZ09 \n".chars().filter_map(|end| scale.of_letter(end)).flat_map(around).collect(),
        ScaleUnit::Choice(_) => Vec::new(),
        ScaleUnit::Int | ScaleUnit::Float(..) => {
            let bits = scale.most.bits().max(scale.least.bits()).min(130) as u32;
            let powers = (1..=bits).flat_map(|power| [BigInt::from(2).pow(power), ten_to(power)]);
            let powers = powers.filter(|power| power.bits() <= bits.into()).sorted();
            // A search for divisors or for a root runs longest on the last of these in the range.
            let top = (&scale.most / scale.unit()).abs();
            let hardest = [special::prime_up_to(&top), special::prime_up_to(&top.sqrt()).pow(2), top.sqrt().pow(2)];
            chain(hardest, powers).map(|number| number * scale.unit()).flat_map(around).flat_map(signed).collect()
        }
    };
    scale.landmarks = legal(&mut chain!(ends, named.iter().cloned(), others));
    scale.constants = named;
}

fn lengths(series: &Series, constants: &Constants) -> Vec<usize> {
    let named = constants.numbers.iter().filter_map(|numeral| Numeral::whole(numeral).ok()?.to_usize());
    let (short, long): (Vec<usize>, Vec<usize>) =
        named.filter(|&length| length < LONGEST).partition(|&length| length < LONG);
    let short = chain!(short, (1..=10).map(|power| 1 << power), [10, 100, 1000]);
    let long = chain(long.into_iter().take(3), [4096, 65_536]).map(|length| length + 1);
    let (least, most) = (series.least, series.confine(LONGEST));
    let lengths = chain!(short.flat_map(|length| length.saturating_sub(1)..=length + 2), long, [least, most]);
    let lengths = lengths.chain((most < LONG).then(|| most.saturating_sub(1)));
    lengths.filter(|length| (least..=most).contains(length)).sorted().dedup().collect()
}

fn properties(series: &Series, cases: &[&Draft]) -> Vec<Property> {
    let scale = series.item.scale();
    let applies = |property: &Property| match property {
        Property::Distinct | Property::Ascending | Property::Descending => true,
        Property::Permutation | Property::PermutationFromOne => scale.is_some(),
        Property::Balanced => scale.is_some_and(|scale| !bracket_pairs(scale).is_empty()),
        Property::Symmetric | Property::ZeroDiagonal => series.item.depth() == 1,
    };
    let holds = |property: &Property| cases.iter().all(|case| has(*property, case.items(), scale));
    if cases.iter().all(|case| case.items().len() < 2) {
        return Vec::new();
    }
    let all = chain(Property::WORDS.map(|word| word.0), [Property::Permutation, Property::PermutationFromOne]);
    let mut properties: Vec<Property> = all.filter(applies).filter(holds).sorted().collect();
    let renumbers = |property: &Property| matches!(property, Property::Permutation | Property::PermutationFromOne);
    if properties.contains(&Property::Ascending) {
        // Together they would leave nothing but `[1,2,3]`.
        properties.retain(|property| !renumbers(property));
    } else if properties.iter().any(renumbers) {
        // Dropping repeats first would only make the permutations short.
        properties.retain(|&property| property != Property::Distinct);
    }
    properties
}
