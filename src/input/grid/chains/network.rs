//! The marks of a board as a directed graph, and how something spreads through it.

use std::cmp::Ordering;

use super::flat::{Flat, around};
use crate::input::grid::{Grid, Offset, Trigger};

const HEADS: usize = 48;

/// An order in which a solution may pass over the board, changing it in place. A step that goes
/// with the order is taken in the same pass, and one against it waits for the next.
#[derive(Clone, Copy)]
pub(crate) enum Sweep {
    /// Not in place: every step takes a pass.
    Waves,
    Rows,
    RowsBackwards,
    Columns,
    ColumnsBackwards,
}

impl Sweep {
    pub(crate) fn goes_with(self, (down, right): Offset) -> bool {
        match self {
            Sweep::Waves => false,
            Sweep::Rows => (down, right) > (0, 0),
            Sweep::RowsBackwards => (down, right) < (0, 0),
            Sweep::Columns => (right, down) > (0, 0),
            Sweep::ColumnsBackwards => (right, down) < (0, 0),
        }
    }
}

/// Spreading begins at each mark not yet reached, in this order.
#[derive(Clone, Copy)]
pub(crate) enum SpreadOrder {
    /// In reading order, as when the least label wins.
    First,
    /// From the end, as when the greatest label wins.
    Last,
}

#[derive(Default)]
pub(crate) struct Spread {
    /// How many marks each start reached that no earlier one had.
    pub(crate) groups: Vec<usize>,
    /// The most passes that a start needed, and the most marks reached in one pass.
    pub(crate) passes: usize,
    pub(crate) widest: usize,
}

/// A strongly connected group: each of its marks leads to all the others.
#[derive(Clone, Default)]
pub(crate) struct Component {
    pub(crate) size: usize,
    /// The links that come from other components, and those that go to others.
    pub(crate) links_in: usize,
    pub(crate) links_out: usize,
    /// The longest chain of components that leads here.
    pub(crate) depth: usize,
}

pub(crate) struct Network<'a> {
    reach: &'a [Trigger],
    flat: Flat,
    /// For each place, its mark's index in `reach` plus one, or 0.
    kinds: Vec<u8>,
    /// The places that hold a mark, in reading order.
    places: Vec<usize>,
}

impl<'a> Network<'a> {
    /// Each mark that `reach` names is linked to those of them that it reaches.
    pub(crate) fn new(board: &Grid, reach: &'a [Trigger]) -> Network<'a> {
        let mut kind_of = [0; 256];
        for (kind, &(mark, _)) in (1..).zip(reach) {
            kind_of[usize::from(mark)] = kind;
        }
        let flat = Flat(board.size());
        let kinds = flat.lay_out(0, |row, kinds| {
            kinds.iter_mut().zip(board.row(row)).for_each(|(kind, &mark)| *kind = kind_of[usize::from(mark)]);
        });
        let places = (0..kinds.len()).filter(|&place| kinds[place] != 0).collect();
        Network { reach, flat, kinds, places }
    }

    /// For each kind, the steps that it takes and that `wanted` accepts.
    fn steps(&self, wanted: impl Fn(Offset) -> bool) -> Vec<Vec<isize>> {
        let jumps = |offsets: &[Offset]| {
            offsets.iter().filter(|&&offset| wanted(offset)).map(|&offset| self.flat.jump(offset)).collect()
        };
        [Vec::new()].into_iter().chain(self.reach.iter().map(|(_, offsets)| jumps(offsets))).collect()
    }

    /// The places that these steps lead to, marked or not.
    fn onward(&self, from: usize, steps: &[Vec<isize>]) -> impl Iterator<Item = usize> {
        around(from, &steps[usize::from(self.kinds[from])])
    }

    fn marked(&self) -> Vec<bool> {
        self.kinds.iter().map(|&kind| kind != 0).collect()
    }

    pub(crate) fn spread(&self, start: SpreadOrder, sweep: Sweep) -> Spread {
        match start {
            SpreadOrder::First => self.spread_from(self.places.chunks(1), sweep, |_, _| ()),
            SpreadOrder::Last => self.spread_from(self.places.rchunks(1), sweep, |_, _| ()),
        }
    }

    /// From every `fuse` at once. Also gives the last pass in which a mark acts, and the last in which one
    /// reaches something new. A mark with no reach is only acted on.
    pub(crate) fn burn(&self, fuse: u8, sweep: Sweep) -> (Spread, [usize; 2]) {
        let is_fuse = |&place: &usize| self.reach[usize::from(self.kinds[place]) - 1].0 == fuse;
        let fuses: Vec<usize> = self.places.iter().copied().filter(is_fuse).collect();
        let (steps, mut is_new) = (self.steps(|_| true), self.marked());
        let [mut acts, mut shows] = [0; 2];
        let spread = self.spread_from([fuses.as_slice()].into_iter(), sweep, |place, pass| {
            is_new[place] = false;
            for to in self.onward(place, &steps) {
                acts = pass;
                shows = if std::mem::take(&mut is_new[to]) { pass } else { shows };
            }
        });
        (spread, [acts, shows])
    }

    fn spread_from<'s>(
        &self,
        starts: impl Iterator<Item = &'s [usize]>,
        sweep: Sweep,
        mut visit: impl FnMut(usize, usize),
    ) -> Spread {
        let (with, against) = (self.steps(|step| sweep.goes_with(step)), self.steps(|step| !sweep.goes_with(step)));
        let mut is_left = self.marked();
        let mut spread = Spread::default();
        let (mut now, mut next) = (Vec::new(), Vec::new());
        for start in starts {
            now.extend(start.iter().filter(|&&place| is_left[place]));
            let (mut size, mut passes) = (0, 0);
            while !now.is_empty() {
                let before = size;
                while let Some(place) = now.pop() {
                    if std::mem::take(&mut is_left[place]) {
                        size += 1;
                        visit(place, passes + 1);
                        self.onward(place, &with).filter(|&to| is_left[to]).for_each(|to| now.push(to));
                        self.onward(place, &against).filter(|&to| is_left[to]).for_each(|to| next.push(to));
                    }
                }
                passes += usize::from(size > before);
                spread.widest = spread.widest.max(size - before);
                std::mem::swap(&mut now, &mut next);
            }
            spread.passes = spread.passes.max(passes);
            spread.groups.extend((size > 0).then_some(size));
        }
        spread
    }

    /// The most passes before a mark hears of one that comes before it, in the order of `start`. Until
    /// then it counts as the head of a group. Only the first few that may be heads are followed.
    pub(crate) fn longest_reign(&self, start: SpreadOrder, sweep: Sweep) -> usize {
        // The search runs from the mark, and so against the way that the news travels.
        let goes_with = |(down, right): Offset| sweep.goes_with((-down, -right));
        let (with, against) = (self.steps(goes_with), self.steps(|step| !goes_with(step)));
        let mut heads = self.places.clone();
        let wins = if matches!(start, SpreadOrder::Last) { Ordering::Greater } else { Ordering::Less };
        if wins.is_gt() {
            heads.reverse();
        }
        let mut seen_from = vec![0; self.kinds.len()];
        let (mut longest, mut effort) = (0, 3 * heads.len());
        let (mut now, mut next) = (Vec::new(), Vec::new());
        'heads: for head in heads.into_iter().skip(1).take(HEADS) {
            let mut passes = 0;
            now.clear();
            next.clear();
            now.push(head);
            while !now.is_empty() && effort > 0 {
                while let Some(place) = now.pop() {
                    if place.cmp(&head) == wins {
                        longest = longest.max(passes);
                        continue 'heads;
                    }
                    if std::mem::replace(&mut seen_from[place], head) != head {
                        effort = effort.saturating_sub(1);
                        now.extend(self.onward(place, &with).filter(|&to| self.kinds[to] != 0));
                        next.extend(self.onward(place, &against).filter(|&to| self.kinds[to] != 0));
                    }
                }
                passes += 1;
                std::mem::swap(&mut now, &mut next);
            }
        }
        longest
    }

    /// The marks that reach no earlier one: each gets a new label in a single scan.
    pub(crate) fn peaks(&self) -> usize {
        let back = self.steps(|step| !Sweep::Rows.goes_with(step));
        self.places.iter().filter(|&&place| self.onward(place, &back).all(|to| self.kinds[to] == 0)).count()
    }

    /// Whether the marks line up more along rows and falling diagonals than along columns and rising ones.
    pub(crate) fn leans_forward(&self) -> bool {
        let pairs = |offset: Offset| {
            let jump = self.flat.jump(offset);
            self.places.iter().filter(|place| self.kinds[place.wrapping_add_signed(jump)] != 0).count()
        };
        pairs((0, 2)) + pairs((1, 1)) > pairs((2, 0)) + pairs((1, -1))
    }

    /// Whether marks of different reach are present, so that a link may work one way only.
    pub(crate) fn is_mixed(&self) -> bool {
        self.places.windows(2).any(|pair| self.kinds[pair[0]] != self.kinds[pair[1]])
    }

    /// By Kosaraju's method, upstream first. Every reach is symmetric, which gives the links backwards.
    pub(crate) fn components(&self) -> Vec<Component> {
        let steps = self.steps(|_| true);
        let mut components: Vec<Component> = Vec::new();
        let mut component_of = vec![usize::MAX; self.kinds.len()];
        let mut waiting = Vec::new();
        for start in self.finishing_order(&steps).into_iter().rev() {
            if component_of[start] != usize::MAX {
                continue;
            }
            let (number, mut component) = (components.len(), Component::default());
            component_of[start] = number;
            waiting.push(start);
            while let Some(place) = waiting.pop() {
                component.size += 1;
                for (kind, steps) in steps.iter().enumerate() {
                    for from in around(place, steps).filter(|&from| usize::from(self.kinds[from]) == kind) {
                        if let Some(upstream) = components.get_mut(component_of[from]) {
                            upstream.links_out += 1;
                            component.links_in += 1;
                            component.depth = component.depth.max(upstream.depth + 1);
                        } else if std::mem::replace(&mut component_of[from], number) != number {
                            waiting.push(from);
                        }
                    }
                }
            }
            components.push(component);
        }
        components
    }

    /// The places, in the order in which a depth-first search is done with them.
    fn finishing_order(&self, steps: &[Vec<isize>]) -> Vec<usize> {
        let mut is_left = self.marked();
        let (mut order, mut path) = (Vec::with_capacity(self.places.len()), Vec::new());
        for &start in &self.places {
            path.extend(std::mem::take(&mut is_left[start]).then_some(start));
            while let Some(&place) = path.last() {
                match self.onward(place, steps).find(|&to| is_left[to]) {
                    Some(to) => {
                        is_left[to] = false;
                        path.push(to);
                    }
                    None => order.extend(path.pop()),
                }
            }
        }
        order
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::grid::chains::uphill;
    use crate::input::grid::{DIAGONAL, NEAR, ORTHOGONAL, Size};

    const BOMBS: &[(u8, &[Offset])] = &[(b'+', ORTHOGONAL), (b'x', DIAGONAL)];

    #[test]
    fn only_steps_against_the_order_take_a_sweep() {
        let hairpin = Network::new(&Grid::of("+0+ +0+ +++"), BOMBS);
        assert_eq!(hairpin.spread(SpreadOrder::First, Sweep::Waves).passes, 7);
        assert_eq!(hairpin.spread(SpreadOrder::First, Sweep::Rows).passes, 3);
        assert_eq!(hairpin.longest_reign(SpreadOrder::First, Sweep::Waves), 6);
        assert_eq!(hairpin.longest_reign(SpreadOrder::First, Sweep::Rows), 2);
        assert_eq!(hairpin.peaks(), 2);
    }

    #[test]
    fn components_come_upstream_first() {
        let components = Network::new(&Grid::of("x++x"), BOMBS).components();
        let facts = |of: Component| (of.size, of.links_in, of.links_out, of.depth);
        let facts: Vec<_> = components.into_iter().map(facts).collect();
        assert_eq!(facts, [(2, 0, 2, 0), (1, 1, 0, 1), (1, 1, 0, 1)]);
    }

    #[test]
    fn a_chain_on_nine_by_nine_can_take_thirty_one_sweeps() {
        let board = uphill::chain(Size { rows: 9, columns: 9 }, b'X', (b'@', NEAR), b'!');
        let network = Network::new(&board, &[(b'@', NEAR), (b'!', NEAR), (b'X', &[])]);
        assert_eq!(network.burn(b'!', Sweep::Rows).1, [31, 30]);
    }
}
