//! The graphs that break a solution, and that pairs drawn by chance almost never make.

use itertools::{Itertools, iproduct};

use crate::input::dice::Dice;

/// A path, a star, a tree, a cycle or the like, on the vertices from 0. Its edges come in any order, and run either way.
pub(super) fn edges(vertices: usize, dice: &mut Dice) -> Vec<[usize; 2]> {
    let (form, handle) = (dice.below(10), dice.below(vertices));
    let mut parent = |child: usize| match form {
        0 => 0,
        1 => (child - 1) / 2,
        2 | 3 => dice.below(child),
        // A broom.
        4 => (child - 1).min(handle),
        _ => child - 1,
    };
    let mut edges = (1..vertices).map(|child| [parent(child), child]).collect_vec();
    match dice.below(12) {
        0..=2 if vertices > 2 => edges.push([vertices - 1, dice.pick(&[0, 0, handle.min(vertices - 3)])]),
        3 | 4 if vertices > 1 => _ = edges.remove(dice.below(vertices - 1)),
        5 if vertices <= 12 => {
            let odds = dice.pick(&[2, 3, usize::MAX]);
            let pairs = iproduct!(0..vertices, 0..vertices).filter(|(from, to)| from < to);
            edges = pairs.filter(|_| !dice.one_in(odds)).map_into().collect();
        }
        _ => {}
    }
    let mut labels = (0..vertices).collect_vec();
    reorder(&mut labels, dice);
    reorder(&mut edges, dice);
    let way = dice.below(6);
    let mut turned = |[from, to]: [usize; 2]| {
        let is_turned = [false, false, true, from > to, from > to, dice.one_in(2)][way];
        if is_turned { [to, from] } else { [from, to] }
    };
    edges.into_iter().map(|edge| turned(edge.map(|end| labels[end]))).collect()
}

fn reorder<T>(items: &mut [T], dice: &mut Dice) {
    match dice.below(3) {
        0 => items.reverse(),
        1 => dice.shuffle(items),
        _ => {}
    }
}
