//! Making a draft as small as it can be while it still fails: first fewer items, then simpler numbers.

mod items;
mod numbers;

use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use anyhow::Result;
use num_bigint::BigInt;

use super::draft::Draft;
use super::draw::{Aim, Drawer};
use super::mould::{Fit, Mould};
use super::tiny::Tiny;
use crate::input::dice::Dice;
use crate::input::{Fails, Trial};

/// Items looked at in all, so that a large input has an end. An offer counts for at least `OFFER` of them.
const MOST_WORK: usize = 60_000_000;
const OFFER: usize = 1000;

/// How soon a pass gives up on one size of edit.
#[derive(Clone, Copy)]
enum Care {
    Rough,
    Thorough,
}

/// Less is smaller. The last makes `[0,0,1]` smaller than `[1,0,0]`.
#[derive(Default, PartialEq, Eq, PartialOrd, Ord)]
struct Weight {
    size: usize,
    fineness: usize,
    total: BigInt,
    ranks: Vec<BigInt>,
}

struct Shrinker<'a, 'f> {
    mould: &'a Mould,
    fails: &'a mut Fails<'f, Draft>,
    best: Draft,
    weight: Weight,
    tried: HashSet<u64>,
    work_left: usize,
}

/// The last draft that `fails` accepts is the smallest. `effort` is how many fresh drafts may pass in a row.
pub(super) fn shrink(
    mould: &Mould,
    tiny: &Tiny,
    draft: Draft,
    effort: usize,
    fails: &mut Fails<'_, Draft>,
) -> Result<()> {
    let weight = weigh(mould, &draft);
    let mut shrinker = Shrinker { mould, fails, best: draft, weight, tried: HashSet::new(), work_left: MOST_WORK };
    shrinker.cut_items(Care::Rough)?;
    shrinker.clear_numbers(Care::Rough)?;
    for draft in (0..effort as u64 / 2).map_while(|index| tiny.nth(mould, index)) {
        if shrinker.offer_fitted(draft, Fit::Shapes)? {
            break;
        }
    }
    let mut dice = Dice::new(0, 0);
    loop {
        shrinker.edit()?;
        if !shrinker.draw_smaller(effort, &mut dice)? {
            return Ok(());
        }
    }
}

fn weigh(mould: &Mould, draft: &Draft) -> Weight {
    let mut weight = Weight::default();
    mould.visit(draft, &mut |mould, part| {
        weight.size += 1;
        if let (Some(scale), Some(number)) = (mould.scale(), part.number()) {
            weight.fineness += scale.fineness(number);
            weight.ranks.push(scale.rank(number));
        }
    });
    Weight { total: weight.ranks.iter().sum(), ..weight }
}

impl Shrinker<'_, '_> {
    fn is_spent(&self) -> bool {
        self.work_left == 0
    }

    /// Tries a change to the best draft, as it is and then with the cases' habits, which `legal` may demand.
    fn offer(&mut self, change: impl FnOnce(&mut Draft)) -> Result<bool> {
        if self.is_spent() {
            return Ok(false);
        }
        let mut draft = self.best.clone();
        change(&mut draft);
        Ok(self.offer_fitted(draft.clone(), Fit::Shapes)? || self.offer_fitted(draft, Fit::Habits)?)
    }

    /// Keeps the draft if it is smaller and still fails.
    fn offer_fitted(&mut self, draft: Draft, fit: Fit) -> Result<bool> {
        if self.is_spent() {
            return Ok(false);
        }
        self.work_left = self.work_left.saturating_sub(self.weight.size + OFFER / 2);
        let Some(draft) = self.mould.fit(draft, fit) else { return Ok(false) };
        let weight = weigh(self.mould, &draft);
        if weight >= self.weight || !self.tried.insert(BuildHasherDefault::<DefaultHasher>::default().hash_one(&draft))
        {
            return Ok(false);
        }
        match (self.fails)(&draft)? {
            Trial::Fails => {
                (self.best, self.weight) = (draft, weight);
                return Ok(true);
            }
            Trial::Passes => {}
            Trial::Stop => self.work_left = 0,
        }
        Ok(false)
    }

    fn edit(&mut self) -> Result<()> {
        loop {
            let before = self.best.clone();
            self.cut_items(Care::Thorough)?;
            self.clear_numbers(Care::Thorough)?;
            self.lower_numbers()?;
            if self.best == before {
                self.rearrange_items()?;
                self.trade_numbers()?;
            }
            if self.best == before {
                return Ok(());
            }
        }
    }

    /// Edits cannot cross from one cause of failure to a smaller one, but a fresh draft can.
    fn draw_smaller(&mut self, effort: usize, dice: &mut Dice) -> Result<bool> {
        for _ in 0..effort {
            if self.is_spent() {
                break;
            }
            let room = dice.between(1, self.weight.ranks.len().min(200));
            let fit = dice.pick(&[Fit::Shapes, Fit::Habits]);
            if self.offer_fitted(Drawer::new(Aim::Any, dice).arguments(self.mould, room, None), fit)? {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

impl Care {
    /// How many edits of one size may be refused.
    fn patience(self) -> usize {
        match self {
            Care::Rough => 3,
            Care::Thorough => usize::MAX,
        }
    }
}

/// `length`, half of it, and so on down to 2 and 1.
fn halves(length: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(length), |&count| (count > 1).then_some(count.div_ceil(2))).filter(|&count| count > 0)
}
