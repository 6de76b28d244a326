//! Refusing cases that no solution could all pass, where no reference says which is right.

use anyhow::{Result, bail};
use itertools::Itertools;

use super::{Actual, Coercion, Comparison};
use crate::course::{Case, Hole};

impl Comparison {
    /// A checker or a tolerance may take a result that no case lists.
    pub(in crate::judge) fn ensure_no_contradiction(&self, hole: &Hole) -> Result<()> {
        if hole.reference.is_some() || self.checker.is_some() || self.slack.tolerance.is_some() {
            return Ok(());
        }
        let by_input = hole.cases.iter().map(|case| (&case.input.text, &**case)).into_group_map();
        let clashing = by_input.values().filter(|alike| !self.can_pass(alike));
        let Some(alike) = clashing.min_by_key(|alike| (&alike[0].path, alike[0].line)) else { return Ok(()) };
        let at = Vec::from_iter(0..alike.len()).partition_point(|&at| self.can_pass(&alike[..=at]));
        let (earlier, case) = (&alike[..at], alike[at]);
        let others = match earlier.iter().find(|other| !self.can_pass(&[other, case])) {
            Some(other) => format!("{}, which has", other.place()),
            None => format!("{} and the cases between, which have", earlier[0].place()),
        };
        bail!("{}: it contradicts {others} the same input, so no solution could pass; mend one of them", case.place())
    }

    /// Whether one of the results that these cases list passes them all.
    fn can_pass(&self, alike: &[&Case]) -> bool {
        let passes_all = |result: Actual<'_>| {
            alike.iter().all(|case| self.accepts(&case.input, &case.expected, &result, Coercion::default()))
        };
        alike.iter().map(|case| &case.expected).all_equal()
            || alike.iter().flat_map(|case| Actual::all_of(&case.expected)).any(passes_all)
    }
}
