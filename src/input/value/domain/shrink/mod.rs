//! Making a draft as small as it can be while it still fails: first fewer items, then simpler numbers.

mod items;
mod numbers;

use num_bigint::BigInt;

use super::draw::{Aim, Drawer};
use super::schema::{Constraint, Draft, Schema, convert, fit};
use super::typed::Typed;
use crate::input::Input;
use crate::input::dice::Dice;
use crate::input::shrink::{Drafts, Persistence};

type ValueShrinker<'a> = crate::input::shrink::Shrinker<'a, Typed>;

/// The last field makes `[0,0,1]` smaller than `[1,0,0]`.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Weight {
    size: usize,
    fineness: usize,
    total: BigInt,
    ranks: Vec<BigInt>,
}

impl Drafts for Typed {
    type Draft = Draft;
    type Weight = Weight;

    fn draft(&self, input: &Input) -> Option<Draft> {
        convert::drafts(&self.schema, input.arguments()?)
    }

    fn input(&self, draft: &Draft) -> Option<Input> {
        convert::values(&self.schema, draft).map(Input::values)
    }

    fn weigh(&self, draft: &Draft) -> Weight {
        let numbers = self.schema.numbers(draft);
        let fineness = numbers.iter().map(|(scale, number)| scale.fineness(number)).sum();
        let ranks: Vec<BigInt> = numbers.iter().map(|(scale, number)| scale.rank(number)).collect();
        Weight { size: draft.size(), fineness, total: ranks.iter().sum(), ranks }
    }
}

/// `effort` is how many fresh drafts may pass in a row.
pub(super) fn passes(shrinker: &mut ValueShrinker<'_>, effort: usize) {
    let (typed, dice) = (shrinker.drafts, &mut Dice::new(0, 0));
    items::cut(shrinker, Persistence::Rough);
    numbers::clear(shrinker, Persistence::Rough);
    (0..effort as u64 / 2).any(|index| shrinker.offer(|_| typed.tiny(index)));
    while shrinker.gains(edit) || shrinker.gains(edit_pairs) || (0..effort).any(|_| offer_fresh(shrinker, dice)) {}
}

fn edit(shrinker: &mut ValueShrinker<'_>) {
    items::cut(shrinker, Persistence::Thorough);
    numbers::clear(shrinker, Persistence::Thorough);
    numbers::lower(shrinker);
}

fn edit_pairs(shrinker: &mut ValueShrinker<'_>) {
    items::drop_vertices(shrinker);
    items::rearrange(shrinker);
    numbers::trade(shrinker);
}

/// Edits cannot cross from one cause of failure to a smaller one, but a fresh draft can.
fn offer_fresh(shrinker: &mut ValueShrinker<'_>, dice: &mut Dice) -> bool {
    let (schema, room) = (&shrinker.drafts.schema, dice.between(1, shrinker.weight.ranks.len().min(200)));
    let constraint = dice.pick(&[Constraint::Shapes, Constraint::Cases]);
    shrinker.offer(|_| fit(schema, Drawer::new(Aim::Any, dice).arguments(schema, room, None), constraint))
}

/// Tries a change to the best draft, as it is and then with the cases' properties, which `legal` may demand.
fn offer(shrinker: &mut ValueShrinker<'_>, change: impl Fn(&Schema, &mut Draft)) -> bool {
    let schema = &shrinker.drafts.schema;
    let changed = |best: &Draft, constraint| {
        let mut draft = best.clone();
        change(schema, &mut draft);
        fit(schema, draft, constraint)
    };
    shrinker.offer(|best| changed(best, Constraint::Shapes)) || shrinker.offer(|best| changed(best, Constraint::Cases))
}
