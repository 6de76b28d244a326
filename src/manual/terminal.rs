//! Lays a page out for a terminal. Pages keep to headings, paragraphs, lists with `-`, tables and fenced code.

use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use crate::report::{FAINT, STRONG, paint};

const WIDTH: usize = 80;
/// A table whose last column would start further right than this has its cells one under another.
const LAST_COLUMN_BY: usize = 44;

pub(super) fn lay_out(markdown: &str) -> String {
    let blocks = markdown.split("\n```").enumerate().flat_map(|(at, part)| {
        if at % 2 == 1 {
            return vec![part.lines().skip(1).map(|line| format!("    {line}").trim_end().to_owned()).join("\n")];
        }
        part.split("\n\n").map(str::trim).filter(|block| !block.is_empty()).map(block).collect()
    });
    blocks.format("\n\n").to_string() + "\n"
}

/// In the style of clap's own headings.
pub(super) fn heading(text: &str) -> String {
    paint(STRONG.underline(), text)
}

fn block(text: &str) -> String {
    match text.split_once(' ') {
        Some(("#", title)) => format!("{}\n{}", paint(STRONG, title), "=".repeat(title.width())),
        Some(("##", title)) => format!("{}\n{}", paint(STRONG, title), "-".repeat(title.width())),
        Some(("###", title)) => heading(&format!("{title}:")),
        Some(("-", items)) => items.split("\n- ").map(|item| wrap("  - ", item)).join("\n"),
        Some(("|", _)) => table(text),
        _ => wrap("", text),
    }
}

fn table(text: &str) -> String {
    let cells = |row: &str| row[1..].split_terminator(" |").map(|cell| cell.trim().replace("\\|", "|")).collect_vec();
    let rows = text.lines().filter(|row| !row.starts_with("| ---")).map(cells).collect_vec();
    let last = rows[0].len() - 1;
    let widest = |column: usize| rows.iter().map(|row| row[column].width()).max().unwrap_or_default();
    let widths = (0..last).map(widest).collect_vec();
    let last_starts = 2 + widths.iter().map(|width| width + 2).sum::<usize>();
    if last_starts > LAST_COLUMN_BY && last_starts + widest(last) > WIDTH {
        let cell = |(at, cell): (usize, &String)| wrap(if at == 0 { "  " } else { "      " }, cell);
        let stacked = |row: &Vec<String>| row.iter().enumerate().map(cell).join("\n");
        return format!("  {}\n{}", paint(FAINT, rows[0].join(" / ")), rows[1..].iter().map(stacked).join("\n"));
    }
    let aligned = |row: &Vec<String>| {
        let lead: String = row.iter().zip(&widths).map(|(cell, width)| format!("{cell:width$}  ")).collect();
        wrap(&format!("  {lead}"), &row[last])
    };
    let rules = (0..=last).map(|column| "-".repeat(rows[0][column].width())).collect_vec();
    [&rows[0], &rules].into_iter().chain(&rows[1..]).map(aligned).join("\n")
}

/// Fills lines with `text`, after `lead` on the first and as far in on the others.
fn wrap(lead: &str, text: &str) -> String {
    let room = WIDTH - lead.width();
    let mut lines = Vec::<String>::new();
    for word in words(text, room) {
        match lines.last_mut().filter(|line| line.width() + 1 + word.width() <= room) {
            Some(line) => *line += &format!(" {word}"),
            None => lines.push(word),
        }
    }
    format!("{lead}{}", lines.join(&format!("\n{}", " ".repeat(lead.width())))).trim_end().to_owned()
}

/// Code between backticks is one word if it fits in `room`, so that it can be copied.
fn words(text: &str, room: usize) -> impl Iterator<Item = String> {
    text.split_whitespace().map(String::from).coalesce(move |word, next| {
        let stays_joined = word.matches('`').count() % 2 == 1 && word.width() + 1 + next.width() <= room;
        if stays_joined { Ok(format!("{word} {next}")) } else { Err((word, next)) }
    })
}
