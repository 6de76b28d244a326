//! The smallest drafts, in order: each is an earlier one with one more item, or with one number a step further out.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use num_bigint::BigInt;
use num_traits::ToPrimitive;

use super::{Aim, Drawer};
use crate::input::dice::Dice;
use crate::input::value::domain::schema::{Constraint, Draft, Schema, fit};

/// So many are listed, which is enough for the share that they have of a quick hunt.
const MOST: usize = 1500;
/// Items copied in all, which ends the list early when even tiny drafts are large.
const MOST_WORK: usize = 400_000;

pub(crate) fn drafts(schema: &Schema) -> Vec<Draft> {
    let legal = |draft: Draft| fit(schema, draft, Constraint::Shapes);
    // Where names or properties rule out the blank one, the smallest of some drawn ones stands in.
    let drawn =
        |number| Drawer::new(Aim::Any, &mut Dice::new(0, number)).arguments(schema, 1 + number as usize / 8, None);
    let others = (0..500).map(drawn).filter_map(legal).take(40);
    let simplest = legal(schema.blank()).or_else(|| others.min_by_key(|draft| cost(schema, draft)));
    let mut waiting = BinaryHeap::from_iter(simplest.map(|draft| Reverse((cost(schema, &draft), 0, draft))));
    let (mut drafts, mut seen, mut work) = (Vec::new(), HashSet::new(), 0);
    while drafts.len() < MOST
        && let Some(Reverse((_, _, draft))) = waiting.pop()
    {
        let size = draft.size();
        for place in 0..size.min(MOST_WORK.saturating_sub(work) / size) {
            work += size;
            if let Some(next) = grown(schema, &draft, place).and_then(legal).filter(|next| seen.insert(next.clone())) {
                waiting.push(Reverse((cost(schema, &next), seen.len(), next)));
            }
        }
        drafts.push(draft);
    }
    drafts
}

/// A lone number needs no list: the hunt counts on for as long as it lasts.
pub(crate) fn counted_on(schema: &Schema, index: u64) -> Option<Draft> {
    let Schema::Tuple(parts) = schema else { return None };
    let [Schema::Number(scale)] = &parts[..] else { return None };
    let at = |steps: BigInt| Some(&scale.origin + steps * scale.stride()).filter(|number| scale.contains(number));
    let steps = |end: &BigInt| (end - &scale.origin) / scale.stride();
    let (above, below) = (steps(&scale.most), -steps(&scale.least));
    let (both, index) = (above.clone().min(below.clone()), BigInt::from(index));
    let number = match (index <= &both * 2, index.bit(0)) {
        (true, true) => at((index + 1) / 2),
        (true, false) => at(-index / 2),
        _ if above > below => at(index - both),
        _ => at(both - index),
    };
    Some(Draft::Many(vec![Draft::Number(number?)]))
}

/// An item costs as much as a bit of a number, so `"z"` comes at about the time of `"abab"`. Ties go by the numbers.
fn cost(schema: &Schema, draft: &Draft) -> (u64, u64) {
    let (mut bits, mut ranks) = (draft.size() as u64, 0);
    for (scale, number) in schema.numbers(draft) {
        bits += ((number - &scale.origin) / scale.stride()).bits();
        ranks += (scale.rank(number) / scale.stride()).to_u64().unwrap_or(0);
    }
    (bits, ranks)
}

/// The draft with its part at `place`, in reading order, one step larger if it can be.
fn grown(schema: &Schema, draft: &Draft, place: usize) -> Option<Draft> {
    let (mut grown, mut places) = (draft.clone(), 0..);
    schema.visit_mut(&mut grown, &mut |schema, part| match (places.next() == Some(place), schema, part) {
        (true, Schema::Number(scale), Draft::Number(number)) if let Some(next) = scale.after(number) => *number = next,
        (true, Schema::Series(series), Draft::Many(items)) if items.len() < series.most => {
            items.push(series.item.blank())
        }
        _ => {}
    });
    (grown != *draft).then_some(grown)
}
