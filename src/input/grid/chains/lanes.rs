//! The densest chains: parallel lanes, joined at alternate ends.
//!
//! Straight lanes fill half of a board. Lanes two cells wide that run askew to the steps, such as
//! diagonal staircases, fill two thirds. The lanes only rank the cells; the walker keeps the chain sound.

use itertools::iproduct;

use super::walk;
use crate::input::dice::Dice;
use crate::input::grid::layout::Mirror;
use crate::input::grid::rules::Rules;
use crate::input::grid::{DIAGONAL, Grid, ORTHOGONAL, Offset, Point, Size};

#[derive(Clone, Copy, Debug)]
enum LaneDirection {
    Rows,
    Columns,
    Diagonals,
}

/// Where the two ends of the chain lie.
#[derive(Clone, Copy, Debug)]
enum Ends {
    /// At the first cell and near the last.
    Apart,
    /// Both near the first cell: the chain runs round the edge to the far corner and winds back. Each
    /// end then looks like the start of a group until word of the other has come all the way.
    Together,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Lanes {
    heading: LaneDirection,
    /// From one lane to the next, the gap of one cell included.
    period: usize,
    /// Where in two periods the first cell lies.
    phase: usize,
    ends: Ends,
    mirror: Mirror,
}

impl Lanes {
    /// The densest lanes for these steps, every way round.
    pub(crate) fn densest(reach: &[Offset]) -> Vec<Lanes> {
        let ways: &[(LaneDirection, usize)] = match reach {
            ORTHOGONAL => &[(LaneDirection::Diagonals, 3)],
            DIAGONAL => &[(LaneDirection::Rows, 3), (LaneDirection::Columns, 3)],
            _ => &[(LaneDirection::Diagonals, 2), (LaneDirection::Rows, 2)],
        };
        let all = iproduct!([1, 0, 5], ways, [Ends::Together, Ends::Apart], Mirror::ALL);
        all.map(|(phase, &(heading, period), ends, mirror)| Lanes { heading, period, phase, ends, mirror }).collect()
    }

    /// Those that are mirrored once, and so lean the other way.
    pub(crate) fn sideways(reach: &[Offset]) -> Vec<Lanes> {
        Lanes::densest(reach).into_iter().filter(|lanes| lanes.is_sideways()).collect()
    }

    fn is_sideways(self) -> bool {
        matches!(self.mirror, Mirror::LeftRight | Mirror::TopBottom)
    }

    /// As often as not the densest.
    pub(crate) fn any(reach: &[Offset], dice: &mut Dice) -> Lanes {
        let lanes = Lanes { phase: dice.below(8), ..dice.pick(&Lanes::densest(reach)) };
        if dice.one_in(2) {
            return lanes;
        }
        let heading = dice.pick(&[LaneDirection::Rows, LaneDirection::Columns, LaneDirection::Diagonals]);
        Lanes { heading, period: dice.between(2, 4), ..lanes }
    }

    pub(crate) fn chain(self, rules: &Rules, size: Size, ground: u8, (mark, reach): (u8, &[Offset])) -> Grid {
        // One mirror takes the start away from the first and last cells. With a row to itself, it is one again.
        let lead = usize::from(self.is_sideways() && size.rows > 2);
        let corner = Point { row: lead, column: 0 };
        let start = size.around(corner, reach).find(|at| at.row < lead).unwrap_or(corner);
        let mut draft = Grid::filled(size, ground);
        let room = Size { rows: size.rows - lead, ..size };
        for (at, _) in walk::by_rank(room, &|at| self.rank(room, at), reach) {
            draft[Point { row: at.row + lead, ..at }] = mark;
        }
        draft[start] = rules.fuse.unwrap_or(mark);
        self.mirror.of(&draft)
    }

    /// The walker takes the step of least rank: in the earliest lane, not into the gap, and onward.
    fn rank(self, size: Size, Point { row, column }: Point) -> walk::StepRank {
        let (rows_below, columns_beyond) = (size.rows - 1 - row, size.columns - 1 - column);
        let from_edge = match self.heading {
            LaneDirection::Rows => column,
            LaneDirection::Columns => row,
            LaneDirection::Diagonals => column.min(rows_below),
        };
        let (row, column) = match self.ends {
            Ends::Apart => (row, column),
            // A diagonal step needs a way out that is two cells wide.
            Ends::Together if from_edge < 2 => return (0, from_edge > 0, -((row + column) as isize)),
            Ends::Together => (rows_below, columns_beyond),
        };
        let (across, along) = match self.heading {
            LaneDirection::Rows => (row, column as isize),
            LaneDirection::Columns => (column, row as isize),
            LaneDirection::Diagonals => (row + column, column as isize - row as isize),
        };
        let (lane, within) = ((across + self.phase) / self.period, (across + self.phase) % self.period);
        (1 + lane, within == self.period - 1, if lane % 2 == 0 { along } else { -along })
    }
}
