//! A thread settles what one answer may not: the reading of the tests, the rules, and which cases are mistaken.

use std::cell::LazyCell;
use std::cmp::Reverse;
use std::collections::HashSet;
use std::sync::Arc;

use itertools::Itertools;

use super::{Event, Outcome};
use crate::course::{Case, TestsReading};
use crate::judge::rules::Rule;
use crate::judge::{Judge, NoVerdict, Origin, Verdict};

/// One answer cannot vouch for a guess that excuses it. Two can, if they are one in so many.
const VOUCHERS: usize = 2;
const ONE_IN: usize = 10;

/// A change that the answers ask for.
pub(super) struct Settlement<'a> {
    pub(super) judge: &'a Judge,
    pub(super) said: String,
    /// Whether an answer that passed before still does, in the same reading.
    pub(super) keeps_passes: bool,
}

impl<'a> Settlement<'a> {
    /// What was found before it, unless the answer must be judged again.
    pub(super) fn carry_over(&self, before: &Judge, mut event: Event<'a>) -> Option<Event<'a>> {
        match &mut event {
            Event::Judged(outcome) if outcome.judgement.passes_the_cases() && self.keeps_passes => {
                if std::ptr::eq(outcome.judge, before) {
                    outcome.judge = self.judge;
                }
                Some(event)
            }
            // A timeout is paid for once.
            Event::Judged(it) if it.judgement.verdict() == Verdict::Timeout && self.keeps_passes => Some(event),
            Event::Judged(_) | Event::Unjudged(..) => None,
            _ => Some(event),
        }
    }
}

pub(super) fn outcomes<'e, 'a>(events: &'e [Event<'a>]) -> impl Iterator<Item = &'e Outcome<'a>> + Clone {
    events.iter().filter_map(Event::outcome)
}

/// A solution of one's own that is judged beside them vouches for nothing.
fn posts<'e, 'a>(events: &'e [Event<'a>]) -> impl Iterator<Item = &'e Outcome<'a>> + Clone {
    outcomes(events).filter(|outcome| outcome.solution.is_in_thread())
}

/// The next change, if there is one.
pub(super) fn settle<'a>(judge: &'a Judge, events: &[Event<'a>]) -> Option<Settlement<'a>> {
    let quorum = VOUCHERS.max(posts(events).count() / ONE_IN);
    reading(judge, events, quorum).or_else(|| rule(judge, events, quorum)).or_else(|| dispute(judge, events))
}

fn reading<'a>(judge: &'a Judge, events: &[Event<'a>], quorum: usize) -> Option<Settlement<'a>> {
    let passes = |judge: &Judge| {
        posts(events).filter(|it| std::ptr::eq(it.judge, judge) && it.judgement.passes_the_cases()).count()
    };
    let vouched = judge.others.iter().filter_map(|other| {
        let tests = other.hole.pasted.as_ref()?;
        let needs_it = |event: &&Event<'_>| match event {
            Event::Unjudged(post, NoVerdict::LooserReading(it)) => post.is_in_thread() && it.number == tests.number,
            _ => false,
        };
        let count = passes(other) + events.iter().filter(needs_it).count();
        // What passes a reading passes a looser one too.
        (count >= quorum && (tests.is_looser || count > passes(judge))).then_some((other, tests, count))
    });
    let (other, TestsReading { summary, number, .. }, count) = vouched.min_by_key(|&(.., count)| Reverse(count))?;
    let flag = format!("--reading {number}");
    let said = format!("{count} answers take the tests as {summary}, so that holds for all: {flag}");
    Some(Settlement { judge: judge.succeeded_by(other.hole.clone(), Some(flag)), said, keeps_passes: false })
}

fn rule<'a>(judge: &'a Judge, events: &[Event<'a>], quorum: usize) -> Option<Settlement<'a>> {
    let wanted = posts(events).filter_map(|outcome| outcome.judgement.would_pass_with).collect_vec();
    let vouchers = |rule: Rule| wanted.iter().filter(|other| rule.covers(**other)).count();
    // A rule is no looser than two answers need.
    let need = |rule: Rule| wanted.iter().filter(|other| other.covers(rule)).count();
    let rule = wanted.iter().copied().filter(|&rule| vouchers(rule) >= quorum);
    let rule = rule.max_by_key(|&rule| if need(rule) >= VOUCHERS { vouchers(rule) } else { 0 })?;
    let said = format!("{} answers pass only with this rule, so it holds for all: {rule}", vouchers(rule));
    // Under these, a reading also says which results are its yes and its no.
    let keeps_passes = !matches!(rule, Rule::Compare(how) if how.is_by_truth());
    let judge = judge.succeeded_by(rule.applied_to(&judge.hole)?, Some(rule.to_string()));
    Some(Settlement { judge, said, keeps_passes })
}

/// A case that most of the answers that are right or nearly so fail in the same way.
fn dispute<'a>(judge: &'a Judge, events: &[Event<'a>]) -> Option<Settlement<'a>> {
    // A reference has borne its cases out, and one that was added to a saved hole may be there to catch them all.
    let is_open = |case: &&Arc<Case>| judge.hole.thread.is_some() || case.is_imported();
    let open = judge.hole.cases.iter().filter(is_open).filter(|_| judge.hole.reference.is_none());
    let open = LazyCell::new(|| HashSet::<String>::from_iter(open.map(|case| case.place())));
    let near = posts(events).map(|outcome| &outcome.judgement).filter(|it| it.cases_run > 2 * it.cases_failed.len());
    let failures = near.clone().filter(|it| it.verdict() == Verdict::Wrong).filter_map(|judgement| {
        let finding = judgement.finding.as_ref().filter(|finding| finding.failure.is_repeatable())?;
        let Origin::Case(place) = &finding.origin else { return None };
        // Each language has its own words for yes and no.
        let is_by_truth = judge.prepare(1).is_ok_and(|prepared| prepared.terms.comparison.is_by_truth());
        Some((place, finding.failure.actual.trim_ascii().iter().copied().filter(|_| !is_by_truth).collect_vec()))
    });
    let failures = failures.filter(|(place, _)| open.contains(*place));
    let ((place, actual), count) =
        failures.counts().into_iter().max_by_key(|(failure, count)| (*count, failure.clone()))?;
    let voters = near.count();
    if count < VOUCHERS || count * 2 <= voters {
        return None;
    }
    let mut hole = judge.hole.clone();
    hole.cases.retain(|case| case.place() != *place);
    let actual: String = String::from_utf8_lossy(&actual).chars().take(60).collect();
    let given = if actual.is_empty() { "the same other result" } else { &actual };
    let said = format!("{place} is disputed, and left out: {count} of {voters} answers give {given}");
    Some(Settlement { judge: judge.succeeded_by(hole, None), said, keeps_passes: true })
}
