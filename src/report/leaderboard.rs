//! The leaderboard, as a table with bars or as Markdown.

use std::path::Path;

use anstream::adapter::strip_str;
use unicode_width::UnicodeWidthStr;

use super::{FAINT, STRONG, escape, paint, verdict};
use crate::judge::Outcome;
use crate::judge::rank::Line;

const BAR: usize = 16;
const HEADINGS: [&str; 7] = ["rank", "solution", "verdict", "bytes", "chars", "behind", "notes"];
/// Whether each of those is set to the right.
const IS_NUMBER: [bool; 7] = [true, false, false, true, true, true, false];

/// One hole's rows as plain text, each with its byte count.
fn rows(hole: &[Line<'_>]) -> Vec<([String; 7], usize)> {
    let shares = |folder: &&Path| hole.iter().all(|line| line.outcome.solution.path.starts_with(folder));
    let folder = hole[0].outcome.solution.path.ancestors().skip(1).find(shares).unwrap_or(Path::new(""));
    let row = |line: &Line<'_>| {
        let Outcome { solution, judgement, .. } = line.outcome;
        let is_tie = hole.iter().filter(|other| other.rank == line.rank).count() > 1;
        let settings = &solution.settings;
        let mut notes = verdict::notes(solution, judgement);
        notes.extend(settings.build.iter().map(|build| format!("build: {build}")));
        notes.extend(settings.command.iter().map(|command| format!("command: {command}")));
        notes.extend(settings.author.iter().map(|author| format!("by {author}")));
        notes.extend(settings.source.clone());
        let cells = [
            line.rank.map_or("-".to_owned(), |rank| format!("{}{rank}", if is_tie { "=" } else { "" })),
            solution.path.strip_prefix(folder).unwrap_or(&solution.path).to_string_lossy().into_owned(),
            judgement.verdict().name().to_owned(),
            line.bytes().to_string(),
            solution.source.chars.to_string(),
            line.rank.map_or(String::new(), |_| format!("+{}", line.bytes() - hole[0].bytes())),
            notes.join(", "),
        ];
        (cells, line.bytes())
    };
    let published = hole[0].outcome.judge.hole.settings.unverified.iter().flatten().map(|score| {
        let cells = [
            "",
            &score.language,
            "unverified",
            &score.bytes.to_string(),
            "",
            "",
            score.note.as_deref().unwrap_or_default(),
        ];
        (cells.map(str::to_owned), score.bytes)
    });
    hole.iter().map(row).chain(published).collect()
}

pub(crate) fn table(lines: &[Line<'_>]) -> String {
    let tables: Vec<String> = lines.chunk_by(Line::is_beside).map(one_table).collect();
    tables.join("\n")
}

fn one_table(hole: &[Line<'_>]) -> String {
    let mut rows = rows(hole);
    rows.insert(0, (HEADINGS.map(str::to_owned), 0));
    rows.iter_mut().flat_map(|(cells, _)| cells).for_each(|cell| *cell = escape::text(cell));
    let longest = rows.iter().map(|&(_, bytes)| bytes).max().unwrap_or(0).max(1);
    let widths: [usize; 7] =
        std::array::from_fn(|column| rows.iter().map(|(cells, _)| cells[column].width()).max().unwrap_or(0));
    let mut out = paint(STRONG, escape::text(&hole[0].outcome.judge.hole.name)) + "\n";
    for (number, (mut cells, bytes)) in rows.into_iter().enumerate() {
        let line = number.checked_sub(1).and_then(|number| hole.get(number));
        if let Some(line) = line {
            cells[2] = verdict::label(line.outcome.judgement.verdict());
        }
        let mut row = String::new();
        for column in 0..6 {
            let gap = " ".repeat(widths[column] - strip_str(&cells[column]).to_string().width());
            row += &if IS_NUMBER[column] {
                format!("  {gap}{}", cells[column])
            } else {
                format!("  {}{gap}", cells[column])
            };
        }
        let bar = if line.is_some_and(|line| line.rank.is_some()) { "█" } else { "░" }
            .repeat((bytes * BAR).div_ceil(longest));
        let row = format!("{row}  {bar:BAR$}  {}", cells[6]);
        out += &if line.is_some() { row.trim_end().to_owned() } else { paint(FAINT, row.trim_end()) };
        out.push('\n');
    }
    out
}

pub(crate) fn markdown(lines: &[Line<'_>]) -> String {
    let row = |cells: [String; 7]| format!("| {} |\n", cells.join(" | "));
    let one = |hole: &[Line<'_>]| {
        let mut out = format!("### {}\n\n", escape::markdown(&hole[0].outcome.judge.hole.name));
        out += &row(HEADINGS.map(str::to_owned));
        out += &row(IS_NUMBER.map(|is_number| if is_number { "---:" } else { "---" }.to_owned()));
        out.extend(rows(hole).into_iter().map(|(cells, _)| row(cells.map(|cell| escape::markdown(&cell)))));
        out
    };
    lines.chunk_by(Line::is_beside).map(one).collect::<Vec<String>>().join("\n")
}
