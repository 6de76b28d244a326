//! Drawing a fresh draft. Its parts often agree in length, style and pattern, as puzzles and their faults ask.

mod arrangement;
mod graph;
pub(super) mod mutate;
mod schedule;
pub(super) mod special;
mod style;
pub(super) mod tiny;

use itertools::Itertools;
use num_traits::ToPrimitive;

use super::schema::{Draft, LONG, Scale, Schema, Series};
use super::shape::{MOST_ITEMS, MOST_NESTING, Names, Regex};
use crate::input::dice::Dice;
use arrangement::{Arrangement, echo};
pub(crate) use schedule::{Stream, aims, turn};
pub(crate) use style::{DrawStyle, Drawn};

/// How lengths are chosen.
#[derive(Clone, Copy)]
pub(crate) enum Aim {
    Any,
    /// As long as there is room for.
    Full,
    /// This landmark, for the series that lie so deep, or for all.
    Landmark(usize, Option<usize>),
}

/// Which series are equally long.
#[derive(Clone, Copy, PartialEq)]
enum EqualLengths {
    None,
    /// Those that lie equally deep: lists of one length, matrices of one size.
    ByDepth,
    /// So matrices are square.
    All,
}

pub(crate) struct Drawer<'d> {
    dice: &'d mut Dice,
    aim: Aim,
    agreement: EqualLengths,
    /// The length agreed on at each depth. A matrix is two deep.
    agreed: [Option<usize>; 2 * MOST_NESTING],
    /// That of the argument being drawn.
    style: DrawStyle,
    names: Names<'d>,
    drawn: Drawn,
    /// Fixed lengths can multiply past any room.
    items_left: usize,
}

/// How many numbers an input has room for. The chance of more than `n` falls as 1/n, so each size costs the same.
pub(crate) fn room_for(dice: &mut Dice) -> usize {
    const ODDS: usize = 1 << 20;
    (6 * ODDS / dice.between(1, ODDS)).min(MOST_ITEMS / 4)
}

impl<'d> Drawer<'d> {
    pub(crate) fn new(aim: Aim, dice: &'d mut Dice) -> Drawer<'d> {
        let agreement = dice.pick(&[EqualLengths::None, EqualLengths::None, EqualLengths::ByDepth, EqualLengths::All]);
        let agreement = if let Aim::Landmark(..) = aim { EqualLengths::None } else { agreement };
        let (agreed, names, drawn) = Default::default();
        Drawer { dice, aim, agreement, agreed, style: DrawStyle::Mixed, names, drawn, items_left: MOST_ITEMS }
    }

    /// A whole input. `focus` is the style of one argument, chosen by chance.
    pub(crate) fn arguments(mut self, schema: &'d Schema, room: usize, focus: Option<DrawStyle>) -> Draft {
        let mut order: Vec<(usize, &'d Schema)> = schema.parts().enumerate().collect();
        let mut arguments = vec![Draft::Many(Vec::new()); order.len()];
        self.dice.shuffle(&mut order);
        // Lists come before lone numbers, so that a number can be an index or an item.
        let rest = order.get_mut(usize::from(focus.is_some())..).unwrap_or_default();
        rest.sort_by_key(|(_, part)| part.scale().is_some());
        let focused = order.first().map(|first| first.0);
        if schema.has_formula() {
            order.sort_by_key(|(at, _)| *at);
        }
        let (mut style, mut arrangement) = (None, None);
        for (turn, &(at, part)) in order.iter().enumerate() {
            let before = order[..turn].last().filter(|(_, before)| part.depth() > 0 && before.depth() == part.depth());
            if let Some(&(before, _)) = before.filter(|_| self.dice.one_in(5)) {
                arguments[at] = Draft::Many(echo(arguments[before].items(), self.dice));
                continue;
            }
            if turn > 0 && self.dice.one_in(2) {
                (style, arrangement) = (None, None);
            }
            style = focus.filter(|_| focused == Some(at)).or(style);
            let fresh = if part.scale().is_some() { DrawStyle::for_argument } else { DrawStyle::for_items };
            self.style = *style.get_or_insert_with(|| fresh(self.dice));
            arguments[at] = self.draft(part, room * (2 * part.depth()).saturating_sub(1).max(1), 0, None);
            if let (Schema::Series(series), Draft::Many(items)) = (part, &mut arguments[at]) {
                arrangement = arrangement.or_else(|| Arrangement::any(series, self.dice));
                arrangement.into_iter().for_each(|arrangement| arrangement.arrange(items, series, self.dice));
            }
        }
        if let Some((at, series)) = schema.edges().filter(|_| self.dice.one_in(3)) {
            let vertices = self.dice.between(1, room + 6).min(series.most + 1);
            arguments[at] = self.graph(series, vertices, schema, &mut arguments);
        }
        Draft::Many(arguments)
    }

    /// Its edges. One lone number is made the count of its vertices, since `legal` may ask that and no name say so.
    fn graph(&mut self, series: &'d Series, vertices: usize, schema: &Schema, arguments: &mut [Draft]) -> Draft {
        let scales = series.item.parts().take(2).filter_map(Schema::scale);
        let first = scales.map(|scale| scale.origin.clone()).min().unwrap_or_default();
        let edges = graph::edges(vertices, self.dice);
        self.style = DrawStyle::for_items(self.dice);
        let numeric = schema.parts().zip(arguments).filter(|(part, _)| part.scale().is_some_and(Scale::is_numeric));
        let lone = numeric.filter_map(|(_, argument)| argument.number_mut()).collect_vec();
        let counting = self.dice.below(2 * lone.len()).saturating_sub(lone.len());
        for (at, number) in lone.into_iter().enumerate() {
            match self.dice.below(5) {
                _ if at == counting => *number = vertices.into(),
                0 => *number = edges.len().into(),
                1 | 2 => *number = &first + self.dice.pick(&[0, vertices - 1]),
                _ => {}
            }
        }
        let edge = |ends: [usize; 2]| {
            let weight = series.item.parts().nth(2).map(|part| self.draft(part, 1, 1, None));
            Draft::Many(ends.map(|end| Draft::Number(&first + end)).into_iter().chain(weight).collect())
        };
        Draft::Many(edges.into_iter().map(edge).collect())
    }

    /// A part of an input, to put into another.
    pub(crate) fn part(mut self, schema: &'d Schema, room: usize) -> Draft {
        self.style = DrawStyle::for_items(self.dice);
        self.draft(schema, room, 0, None)
    }

    fn draft(&mut self, schema: &'d Schema, room: usize, depth: usize, length: Option<usize>) -> Draft {
        self.items_left = self.items_left.saturating_sub(1);
        match schema {
            Schema::Number(scale) => {
                // A number with a name is often a size.
                let is_size = depth == 0 && scale.bounds.as_ref().is_some_and(|bounds| bounds.name.is_some());
                let style = if is_size && self.dice.one_in(2) { DrawStyle::Small(room) } else { self.style };
                let mut number = style.draw(scale, &self.drawn, self.dice);
                scale.settle(&mut number, &mut self.names);
                self.drawn.numbers.push(number.clone());
                Draft::Number(number)
            }
            Schema::Series(series) => {
                let length = length.unwrap_or_else(|| self.length(series, room, depth));
                Draft::Many(self.items(series, length, room / length.max(1), depth + 1))
            }
            Schema::Tuple(parts) => Draft::Many(parts.iter().map(|part| self.draft(part, room, depth, None)).collect()),
        }
    }

    fn items(&mut self, series: &'d Series, length: usize, room: usize, depth: usize) -> Vec<Draft> {
        if let Some(regex) = series.regex.as_ref().filter(|_| !self.dice.one_in(3)) {
            return matching(regex, length, self.dice);
        }
        let inner = series.item.series();
        let width = inner.filter(|row| row.is_row).map(|row| self.length(row, room, depth));
        let arrangement = inner.filter(|_| self.dice.one_in(2)).and_then(|inner| Arrangement::any(inner, self.dice));
        let mut items = Vec::with_capacity(length.min(self.items_left));
        while items.len() < length && self.items_left > 0 {
            let (before, mut item) = (self.names.count(), self.draft(&series.item, room, depth, width));
            self.names.end_item_since(before);
            if let (Some(arrangement), Some(inner), Draft::Many(inside)) = (arrangement, inner, &mut item) {
                arrangement.arrange(inside, inner, self.dice);
            }
            items.push(item);
        }
        items
    }

    fn length(&mut self, series: &'d Series, room: usize, depth: usize) -> usize {
        let slot = if self.agreement == EqualLengths::All { 0 } else { depth };
        let agreed = self.agreed[slot].filter(|_| self.agreement != EqualLengths::None);
        let wanted = agreed.unwrap_or_else(|| self.free_length(series, room, depth));
        let length = series.settle(wanted, &mut self.names).unwrap_or(series.least);
        // A number has asked for far more than there is room for. `fit` refuses what is left undrawn.
        let may_be_long = matches!(self.aim, Aim::Landmark(..)) && depth == 0 && !series.is_rectangle();
        if series.is_forced_past(4 * room + 16, length) && !may_be_long {
            self.items_left = 0;
        }
        self.agreed[slot].get_or_insert(length);
        self.drawn.lengths.push(length);
        length
    }

    fn free_length(&mut self, series: &'d Series, room: usize, depth: usize) -> usize {
        // A list of lists leaves room for its items, unless it is a thin one.
        let is_thin = self.agreement != EqualLengths::All && series.bounds.is_none() && self.dice.one_in(6);
        let share = match &*series.item {
            Schema::Series(inner) if inner.most <= 3 => room / inner.most.max(1),
            item if item.depth() == 0 || is_thin => room,
            _ => room.isqrt(),
        };
        let (least, most) = (series.least, series.confine(share.max(1)));
        let dice = &mut *self.dice;
        match self.aim {
            Aim::Landmark(index, aimed) if aimed.is_none_or(|aimed| aimed == depth) => {
                let landmark = series.landmarks.get(index).or(series.landmarks.last()).copied().unwrap_or(least);
                // Nested lengths multiply.
                let is_nested = aimed.is_none() && depth + series.item.depth() > 0;
                if is_nested { landmark.min(LONG.isqrt() * 3) } else { landmark }
            }
            Aim::Landmark(..) => dice.between(1, 3),
            Aim::Full => most,
            Aim::Any => match dice.below(8) {
                0 => most,
                1 => {
                    let near = series.landmarks.partition_point(|&length| length <= most);
                    dice.choose(&series.landmarks[near / 2..near]).copied().unwrap_or(most)
                }
                2 if let Some(number) = dice.choose(&self.drawn.numbers).and_then(ToPrimitive::to_usize) => {
                    number.min(most)
                }
                2 | 3 => dice.between(least, most),
                _ => dice.between(least.max(most / 3).max(1), most),
            },
        }
    }
}

/// Each branch is as likely as another, however few its letters, and the ends of a class are the likeliest of them.
fn matching(regex: &Regex, length: usize, dice: &mut Dice) -> Vec<Draft> {
    let odds = dice.pick(&[1, 2, 8]);
    let text = regex.spell(length, |_, steps| {
        let branch = dice.pick(&steps.chunk_by(|one, next| one.1 == next.1).collect_vec());
        if dice.one_in(odds) { dice.pick(&[branch[0], branch[branch.len() - 1]]) } else { dice.pick(branch) }
    });
    text.into_iter().map_into().map(Draft::Number).collect()
}
