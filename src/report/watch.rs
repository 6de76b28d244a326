//! What `check --watch` says above and below a verdict.

use super::{STRONG, WARNING, escape, paint, verdict};
use crate::course::Hole;
use crate::judge::Outcome;
use crate::judge::round::Standing;
use crate::text::count;

/// The guesses at its cases and legal inputs are shown only if they are not the `last`.
pub(crate) fn heading(hole: &Hole, last: &mut String) -> String {
    let no_hunt = hole.no_watched_hunt();
    let mut out = verdict::heading(hole, no_hunt);
    if no_hunt.is_none() && hole.reference.is_none() {
        out.insert_str(out.len() - 1, "; each save is hunted against the last version that passed");
    }
    let mut guesses: String = hole.understood.iter().map(|line| escape::text(line) + "\n").collect();
    guesses.extend(verdict::guess(hole).filter(|_| no_hunt.is_none() && hole.needs_a_guess()));
    if std::mem::replace(last, guesses) == *last { out } else { out + last }
}

pub(crate) fn standing(Outcome { judge, solution, .. }: &Outcome<'_>, standing: Standing) -> String {
    let unit = judge.hole.rank_by();
    let score = unit.of(&solution.source);
    let change = |from: usize| format!("{:+}", score as i64 - from as i64);
    let mut line = format!("      {}", paint(STRONG, count(score, unit.noun())));
    line.extend(standing.last_pass.map(|last| format!(", {} since the last pass ({last})", change(last))));
    line.extend(standing.best_in_course.map(|(best, path)| {
        format!("; the best in the course is {best} ({}), so {}", escape::path(&path), change(best))
    }));
    line.extend(standing.shortest.map(|(shortest, kept)| match kept {
        Ok(path) => format!("\n      the shortest so far, {shortest}, is kept as {}", escape::path(&path)),
        Err(error) => format!("\n      {}: {}", paint(WARNING, "not kept"), escape::text(&format!("{error:#}"))),
    }));
    line + "\n"
}
