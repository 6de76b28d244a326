//! The wording of a verdict.

use std::path::Path;

use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use super::failure::failed;
use super::{BAD, FAINT, GOOD, STRONG, WARNING, escape, paint};
use crate::course::settings::{HoleSettings, RankBy};
use crate::course::{Hole, Inputs, Solution};
use crate::input::value::domain::Shape;
use crate::input::value::span::ValueLimits;
use crate::judge::{Judgement, NoVerdict, Origin, Outcome, Plan, Suspicion, Verdict};
use crate::lang::{Diagnostic, Note, Refusal};
use crate::puzzles::Zero;
use crate::text::{count, lines};

const MOST_ERRORS: usize = 5;

/// `no_hunt` says why there will be none.
pub(crate) fn heading(hole: &Hole, no_hunt: Option<&str>) -> String {
    let judged = hole.cases.iter().filter(|case| hole.covers(&case.input)).count();
    let mut line = format!("{}: {}", paint(STRONG, escape::text(&hole.name)), count(judged, "case"));
    // A built-in hole keeps such cases on purpose, to test its reference.
    if judged < hole.cases.len() && (hole.puzzle().is_none() || hole.pasted.is_some()) {
        line += &format!(", and {} left out as larger or smaller than the hole allows", hole.cases.len() - judged);
    }
    line.extend(no_hunt.map(|why| format!("; no hunt, as {why}")));
    line + "\n"
}

/// The guess at a hole's legal inputs, as keys and as flags.
pub(crate) fn guess(hole: &Hole) -> Option<String> {
    let (keys, flags) = if let Some(HoleSettings { marks, rows, columns, .. }) = hole.guessed_boards() {
        let marks = String::from_utf8(marks?).ok()?;
        let [rows, columns] = [rows?, columns?].map(|sides| format!("{}..{}", sides.start(), sides.end()));
        let keys = format!("marks = {}\n  rows = \"{rows}\"\n  columns = \"{columns}\"", toml::Value::from(&*marks));
        (keys, format!(" --marks={} --rows {rows} --columns {columns}", escape::word(marks)))
    } else {
        let shapes = hole.shapes().ok()?.iter().map(Shape::to_string).collect_vec();
        let flags = shapes.iter().map(|shape| format!(" --inputs {}", escape::word(shape))).collect();
        (format!("inputs = {}", escape::text(&toml::Value::from(shapes).to_string())), flags)
    };
    let widens = if let Inputs::Values = hole.inputs { ", which widens in a long hunt" } else { "" };
    let advice = "to correct that, edit this line for hole.toml, or these flags";
    Some(format!("the legal inputs are a guess{widens}; {advice}:\n  {keys}\n {flags}\n"))
}

pub(crate) fn not_judged(solution: &Solution, why: &NoVerdict) -> String {
    format!("{} was not judged: {why}", solution.path.display())
}

pub(crate) fn ignored(path: &Path, why: impl std::fmt::Display) -> String {
    format!("{}  {}: {}\n", paint(WARNING, "ignored"), escape::path(path), escape::text(&why.to_string()))
}

pub(super) fn label(verdict: Verdict) -> String {
    let style = match verdict {
        Verdict::Pass => GOOD,
        Verdict::Suspect => WARNING,
        _ => BAD,
    };
    paint(style, verdict.name())
}

/// All that there is to say of one solution. `flags` are those that a repeat needs, quoted.
pub(crate) fn outcome(outcome: &Outcome<'_>, flags: &[String]) -> String {
    let Outcome { judge, solution, judgement } = outcome;
    let unit = judge.hole.rank_by();
    let other = if unit == RankBy::Bytes { RankBy::Chars } else { RankBy::Bytes };
    let [score, besides] = [unit, other].map(|unit| count(unit.of(&solution.source), unit.noun()));
    let mut out = format!("{}  {}  {score}", label(judgement.verdict()), escape::path(&solution.path));
    out.extend((solution.source.chars != solution.source.bytes).then(|| format!(" ({besides})")));
    out.extend(notes(solution, judgement).iter().map(|note| format!(", {}", escape::text(note))));
    out.push('\n');
    if let Some(tests) = judge.hole.pasted.as_ref().filter(|_| judgement.other_reading.is_some()) {
        out += &format!("      with the tests read as {} (--reading {})\n", escape::text(&tests.summary), tests.number);
    }
    if let Some(refusal) = &judgement.refusal {
        out += &refused(solution, refusal);
    } else if let Some(finding) = &judgement.finding {
        out += &failed(judge, judgement, finding);
    } else {
        out += &format!("      {}\n", paint(FAINT, tried(&judge.hole, judgement)));
        if judgement.hunt.is_some() && judge.hole.is_reference(solution) {
            out += &format!("      {}: it was hunted against itself\n", paint(WARNING, "it is the reference"));
        }
        let advice = "the hunt tried few inputs, or no large ones; run `caddie hunt` for longer before you trust it";
        out.extend(thinness(outcome).map(|_| format!("      {}: {advice}\n", paint(WARNING, "thin pass"))));
        return out;
    }
    // Neither a vote nor an earlier version can be had again from one answer.
    match judgement.finding.as_ref().and_then(|finding| finding.suspicion.as_ref()) {
        Some(Suspicion::Outvoted(_) | Suspicion::Changed) => out,
        _ => out + &repeat(outcome, flags),
    }
}

/// What was given or detected, where it is not the usual.
pub(super) fn noted(Solution { settings, post, .. }: &Solution, judgement: &Judgement) -> Vec<Note> {
    let (mut notes, words) = (judgement.notes.clone(), |words: &str| Note::Words(words.to_owned()));
    match judgement.pinned.zero {
        Some(Zero::Digit) => notes.push(words("zero is 0")),
        Some(Zero::Space) => notes.push(words("zero is a space")),
        _ => {}
    }
    notes.extend(settings.flags.as_ref().map(|flags| Note::GivenFlags(flags.to_string())));
    notes.extend(settings.encoding.map(|encoding| Note::CodePage(encoding.name())));
    notes.extend((settings.final_newline == Some(false)).then(|| words("no final newline in its input")));
    notes.extend(post.as_ref().and_then(|post| post.count.note.as_deref()).map(words));
    notes
}

pub(super) fn notes(solution: &Solution, judgement: &Judgement) -> Vec<String> {
    noted(solution, judgement).iter().map(Note::to_string).collect()
}

/// Says so if a pass rests on few inputs, or on no large ones.
pub(super) fn thinness(Outcome { judge, judgement, .. }: &Outcome<'_>) -> Option<String> {
    let stats = judgement.hunt.as_ref().filter(|stats| stats.is_thin() && judgement.verdict() == Verdict::Pass)?;
    let noun = judge.hole.inputs.words().0;
    let large =
        if stats.backed_off_to.is_some() || stats.left_large_boards { ", too slow for the largest" } else { "" };
    Some(format!("thin pass: {} hunted{large}", count(stats.distinct.unwrap_or(stats.boards), noun)))
}

/// What a pass rests on.
pub(crate) fn tried(hole: &Hole, judgement: &Judgement) -> String {
    let mut cases = count(judgement.cases_run, "case");
    if judgement.cases_not_run > 0 {
        cases += &format!(" (too slow for {})", count(judgement.cases_not_run, "very large one"));
    }
    let Some(hunt) = &judgement.hunt else { return format!("{cases}, no hunt") };
    let (noun, boards, (largest, size)) = (hole.inputs.words().0, hunt.boards, hunt.largest);
    if hunt.is_complete {
        return format!("{cases} and all {}", count(boards, &format!("legal {noun}")));
    }
    let unit = if size.is_some() { "cell" } else { "character" };
    let range = match (size, &hunt.spans[..]) {
        _ if boards == 0 => String::new(),
        (Some(size), _) => format!(" up to {} ({}×{})", count(largest, unit), size.rows, size.columns),
        (_, []) => format!(" of up to {}", count(largest, unit)),
        (_, [only]) => only.to_string(),
        (_, several) => {
            let ranged = several.iter().map(ValueLimits::to_string).zip(1..).filter(|(span, _)| !span.is_empty());
            let mut named =
                ranged.map(|(span, number)| format!("argument {number}: {}", span.trim_start_matches(" of").trim()));
            Some(named.join("; ")).filter(|all| !all.is_empty()).map(|all| format!(" ({all})")).unwrap_or_default()
        }
    };
    let mut line = format!("{cases} and {}{range}, seed {}", count(boards, noun), hunt.seed);
    let few = hunt.distinct.filter(|&few| few < boards - boards / 4);
    line.extend(few.map(|few| format!("; {} among them", count(few, &format!("different {noun}")))));
    line.extend(hunt.short_of.map(|wanted| format!("; time ran out before the planned {}", count(wanted, noun))));
    line.extend(hunt.backed_off_to.map(|cells| match hole.inputs {
        Inputs::Values => "; slow on large inputs, so the hunt backed off to smaller ones".to_owned(),
        _ => format!("; slow on large {noun}s, so the hunt backed off to {}", count(cells, unit)),
    }));
    line.extend(hunt.is_guess.then_some("; the legal inputs are a guess"));
    line + if hunt.was_interrupted { "; interrupted" } else { "" }
}

fn refused(solution: &Solution, refusal: &Refusal) -> String {
    let mut out = String::new();
    for error in refusal.diagnostics.iter().take(MOST_ERRORS) {
        let message = error.line(&solution.path);
        let mut message = message.lines().take(20).map(|line| format!("  {}\n", escape::clipped(line, 400)));
        out.extend(message.next());
        out.extend(excerpt(solution, error));
        out.extend(message);
    }
    let more = refusal.diagnostics.len().saturating_sub(MOST_ERRORS);
    out + &if more > 0 { format!("  and {}\n", count(more, "more error")) } else { String::new() }
}

/// The code around an error, with a mark under it. Golf is one long line, so only a stretch shows.
fn excerpt(solution: &Solution, error: &Diagnostic) -> Option<String> {
    let (line, column) = error.at?;
    let start = column.saturating_sub(40);
    let cells: Vec<String> = escape::cells(lines(&solution.source.code).nth(line - 1)?).skip(start).take(80).collect();
    let indent: usize = cells.iter().take(column - 1 - start).map(|cell| cell.width()).sum();
    Some(format!("      {}\n      {:indent$}{}\n", cells.concat(), "", paint(BAD, "^")))
}

/// The command that shows the same failure again.
fn repeat(Outcome { judge, solution, judgement }: &Outcome<'_>, flags: &[String]) -> String {
    let is_like_a_flag = solution.path.to_string_lossy().starts_with('-') && solution.path != Path::new("-");
    let path = escape::word(Path::new(if is_like_a_flag { "." } else { "" }).join(&solution.path));
    let hole = judge.hole.folder.as_ref().map(|_| format!(" --hole {}", escape::word(&judge.hole.name)));
    let question = judge.hole.thread.as_ref().and_then(|thread| thread.question_file.as_ref());
    let hole = hole.or(question.map(|file| format!(" --cases {}", escape::word(file))));
    let target = format!("{path}{}{}", hole.unwrap_or_default(), with_settled(flags, &judge.hole.settled));
    let seed = judgement.hunt.as_ref().map_or(Plan::SEED, |stats| stats.seed);
    let command = match judgement.finding.as_ref().map(|finding| (&finding.origin, &finding.shrunk_from)) {
        Some((Origin::Hunt(number), _)) => format!("hunt {target} --seed {seed} --boards {number}"),
        Some((Origin::Earlier, _) | (_, Some(_))) => format!("hunt {target}"),
        _ => format!("check {target}"),
    };
    format!("  repeat: {}\n", paint(STRONG, format_args!("caddie {command}")))
}

/// The flags that were given and those that a thread settled, each after a space. A later one overrules its namesakes.
fn with_settled(given: &[String], settled: &[String]) -> String {
    let mut flags = Vec::from_iter(given);
    for later in settled {
        flags.retain(|flag| flag.split(' ').next() != later.split(' ').next());
        flags.push(later);
    }
    flags.iter().map(|flag| format!(" {flag}")).collect()
}
