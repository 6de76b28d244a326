//! The smallest drafts, in order: each is an earlier one with one more item, or with one number a step further out.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use num_bigint::BigInt;
use num_traits::ToPrimitive;

use super::draft::Draft;
use super::mould::{Fit, Mould};

const MOST: usize = 1500;
/// Items copied in all, which ends the list early when even tiny drafts are large.
const MOST_WORK: usize = 400_000;

pub(super) struct Tiny(Vec<Draft>);

impl Tiny {
    pub(super) fn new(mould: &Mould) -> Tiny {
        let simplest = mould.fit(mould.blank(), Fit::Shapes);
        let mut waiting: BinaryHeap<_> =
            simplest.into_iter().map(|draft| Reverse((cost(mould, &draft), 0, draft))).collect();
        let (mut drafts, mut seen, mut work) = (Vec::new(), HashSet::new(), 0);
        while drafts.len() < MOST
            && let Some(Reverse((_, _, draft))) = waiting.pop()
        {
            let size = draft.size();
            for place in 0..size.min(MOST_WORK.saturating_sub(work) / size) {
                work += size;
                let next = grown(mould, &draft, place).and_then(|next| mould.fit(next, Fit::Shapes));
                if let Some(next) = next.filter(|next| seen.insert(next.clone())) {
                    waiting.push(Reverse((cost(mould, &next), seen.len(), next)));
                }
            }
            drafts.push(draft);
        }
        Tiny(drafts)
    }

    pub(super) fn nth(&self, mould: &Mould, index: u64) -> Option<Draft> {
        self.0.get(usize::try_from(index).ok()?).cloned().or_else(|| counted_on(mould, index))
    }
}

/// A lone number needs no list: the hunt counts on for as long as it lasts.
fn counted_on(mould: &Mould, index: u64) -> Option<Draft> {
    let Mould::Tuple(parts) = mould else { return None };
    let [Mould::Number(scale)] = &parts[..] else { return None };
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
fn cost(mould: &Mould, draft: &Draft) -> (u64, u64) {
    let (mut bits, mut ranks) = (0, 0);
    mould.visit(draft, &mut |mould, part| {
        bits += 1;
        if let (Some(scale), Some(number)) = (mould.scale(), part.number()) {
            let steps = (number - &scale.origin) / scale.stride();
            bits += steps.bits();
            ranks += (scale.rank(number) / scale.stride()).to_u64().unwrap_or(0);
        }
    });
    (bits, ranks)
}

/// The draft with its part at `place`, in reading order, one step larger.
fn grown(mould: &Mould, draft: &Draft, place: usize) -> Option<Draft> {
    fn find<'a>(mould: &'a Mould, draft: &'a mut Draft, left: &mut usize) -> Option<(&'a Mould, &'a mut Draft)> {
        let Some(fewer) = left.checked_sub(1) else { return Some((mould, draft)) };
        *left = fewer;
        let Draft::Many(items) = draft else { return None };
        items.iter_mut().zip(mould.parts()).find_map(|(item, part)| find(part, item, left))
    }
    let mut grown = draft.clone();
    match find(mould, &mut grown, &mut { place })? {
        (Mould::Number(scale), Draft::Number(number)) => *number = scale.after(number)?,
        (Mould::Series(series), Draft::Many(items)) if items.len() < series.lengths.most => {
            items.push(series.item.blank())
        }
        _ => return None,
    }
    Some(grown)
}
