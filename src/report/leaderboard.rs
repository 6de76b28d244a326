//! The leaderboard, as a table with bars or as Markdown.

use std::path::Path;

use anstream::adapter::strip_str;
use bstr::ByteSlice;
use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use super::{FAINT, STRONG, escape, markdown, paint, verdict};
use crate::course::settings::Unverified;
use crate::input::grid::Grid;
use crate::judge::rank::Line;
use crate::judge::{Origin, Outcome};

const BAR: usize = 16;
const COLUMNS: usize = 8;
const HEADINGS: [&str; COLUMNS] = ["rank", "solution", "language", "verdict", "bytes", "chars", "behind", "notes"];
/// Whether each of those is set to the right.
const IS_NUMBER: [bool; COLUMNS] = [true, false, false, false, true, true, true, false];
const VERDICT: usize = 3;
const NOTES: usize = 7;

/// One line of the leaderboard. All is plain text.
#[derive(Default)]
struct Placing {
    cells: [String; COLUMNS],
    /// It ends the notes.
    link: Option<String>,
    bytes: usize,
}

impl Placing {
    fn escaped(&self, text: fn(&str) -> String, link: fn(&str) -> String) -> [String; COLUMNS] {
        let mut cells = self.cells.each_ref().map(|cell| text(cell));
        let notes = Some(cells[NOTES].clone()).filter(|notes| !notes.is_empty());
        cells[NOTES] = notes.into_iter().chain(self.link.as_deref().map(link)).join(", ");
        cells
    }
}

/// In a few words.
fn why_it_failed(Outcome { judgement, .. }: &Outcome<'_>) -> Option<String> {
    if let Some(refusal) = &judgement.refusal {
        return Some(escape::clipped(
            refusal.diagnostics.first()?.message.lines().find(|line| !line.ends_with("failed:"))?.as_bytes(),
            60,
        ));
    }
    let finding = judgement.finding.as_ref()?;
    let (failure, case) = (&finding.failure, judgement.cases_failed.first());
    let brief = |text: &[u8]| escape::clipped(&text.trim_ascii_end().replace("\n", "/"), 24);
    let place = match (failure.input.grid().map(Grid::size), case) {
        (_, Some(case)) if failure.input.arguments().is_none() && matches!(finding.origin, Origin::Case(_)) => {
            case.clone()
        }
        (Some(size), _) if size.cells() > 16 => format!("a {}×{} board", size.rows, size.columns),
        _ => brief(&failure.given),
    };
    let is_short = |text: &[u8]| !text.trim_ascii().is_empty() && !text.trim_ascii_end().contains(&b'\n');
    Some(match &failure.difference {
        _ if !failure.earlier.is_empty() => format!("not reusable: fails on {place} after an earlier call"),
        Some(_) if is_short(&failure.expected) && is_short(&failure.actual) => {
            format!("gives {} for {} on {place}", brief(&failure.actual), brief(&failure.expected))
        }
        _ => format!("fails on {place}"),
    })
}

fn judged(line: &Line<'_>, hole: &[Line<'_>], folder: &Path) -> Placing {
    let Outcome { solution, judgement, .. } = line.outcome;
    let is_tie = hole.iter().filter(|other| other.rank == line.rank).count() > 1;
    let (settings, language) = (&solution.settings, line.outcome.language());
    let has_rivals = hole.iter().any(|other| other.outcome.language() != language);
    let mut notes = Vec::from_iter(why_it_failed(line.outcome));
    notes.extend(verdict::thinness(line.outcome));
    notes.extend((line.is_best_in_language && has_rivals).then(|| format!("best in {language}")));
    notes.extend(verdict::notes(solution, judgement));
    notes.extend(settings.build.iter().map(|build| format!("build: {build}")));
    notes.extend(settings.command.iter().map(|command| format!("command: {command}")));
    notes.extend(settings.author.iter().map(|author| format!("by {author}")));
    let cells = [
        line.rank.map_or("-".to_owned(), |rank| format!("{}{rank}", if is_tie { "=" } else { "" })),
        solution.path.strip_prefix(folder).unwrap_or(&solution.path).to_string_lossy().into_owned(),
        language,
        judgement.verdict().name().to_owned(),
        line.bytes().to_string(),
        solution.source.chars.to_string(),
        line.rank.map_or(String::new(), |_| format!("+{}", line.bytes() - hole[0].bytes())),
        notes.join(", "),
    ];
    Placing { cells, link: settings.source.clone(), bytes: line.bytes() }
}

fn unverified(Unverified { language, bytes, author, source, note }: &Unverified) -> Placing {
    let notes = note.iter().cloned().chain(author.iter().map(|author| format!("by {author}"))).join(", ");
    let cells = ["", "", language, "unverified", &bytes.to_string(), "", "", &notes].map(str::to_owned);
    Placing { cells, link: source.clone(), bytes: *bytes }
}

fn rows(hole: &[Line<'_>]) -> Vec<Placing> {
    let shares = |folder: &&Path| hole.iter().all(|line| line.outcome.solution.path.starts_with(folder));
    let folder = hole[0].outcome.solution.path.ancestors().skip(1).find(shares).unwrap_or(Path::new(""));
    let listed = hole[0].outcome.judge.hole.settings.unverified.iter().flatten().sorted_by_key(|score| score.bytes);
    hole.iter().map(|line| judged(line, hole, folder)).chain(listed.map(unverified)).collect()
}

pub(crate) fn table(lines: &[Line<'_>]) -> String {
    let tables: Vec<String> = lines.chunk_by(Line::is_beside).map(one_table).collect();
    tables.join("\n")
}

fn one_table(hole: &[Line<'_>]) -> String {
    let escaped = rows(hole).into_iter().map(|row| (row.escaped(escape::text, escape::text), row.bytes));
    let rows: Vec<_> = [(HEADINGS.map(str::to_owned), 0)].into_iter().chain(escaped).collect();
    let longest = rows.iter().map(|&(_, bytes)| bytes).max().unwrap_or(0).max(1);
    let widths: [usize; COLUMNS] =
        std::array::from_fn(|column| rows.iter().map(|(cells, _)| cells[column].width()).max().unwrap_or(0));
    let mut out = paint(STRONG, escape::text(&hole[0].outcome.judge.hole.name)) + "\n";
    for (number, (mut cells, bytes)) in rows.into_iter().enumerate() {
        let line = number.checked_sub(1).and_then(|number| hole.get(number));
        if let Some(line) = line {
            cells[VERDICT] = verdict::label(line.outcome.judgement.verdict());
        }
        let mut row = String::new();
        for column in 0..NOTES {
            let gap = " ".repeat(widths[column] - strip_str(&cells[column]).to_string().width());
            row += &if IS_NUMBER[column] {
                format!("  {gap}{}", cells[column])
            } else {
                format!("  {}{gap}", cells[column])
            };
        }
        let bar = if line.is_some_and(|line| line.rank.is_some()) { "█" } else { "░" }
            .repeat((bytes * BAR).div_ceil(longest));
        let row = format!("{row}  {bar:BAR$}  {}", cells[NOTES]);
        out += &if line.is_some() { row.trim_end().to_owned() } else { paint(FAINT, row.trim_end()) };
        out.push('\n');
    }
    out
}

pub(crate) fn markdown(lines: &[Line<'_>]) -> String {
    let row = |cells: [String; COLUMNS]| format!("| {} |\n", cells.join(" | "));
    let one = |hole: &[Line<'_>]| {
        let mut out = format!("### {}\n\n", markdown::text(&hole[0].outcome.judge.hole.name));
        out += &row(HEADINGS.map(str::to_owned));
        out += &row(IS_NUMBER.map(|is_number| if is_number { "---:" } else { "---" }.to_owned()));
        out.extend(rows(hole).into_iter().map(|found| row(found.escaped(markdown::text, markdown::link))));
        out
    };
    lines.chunk_by(Line::is_beside).map(one).collect::<Vec<String>>().join("\n")
}
