//! Text copied from a page, in which nothing marks where code starts or ends.

use itertools::Itertools;

use super::{BlockKind, PagePart, link};

pub(super) fn lines(text: &str) -> Vec<PagePart> {
    let block = |offset: &mut usize, line: &str| {
        let start = std::mem::replace(offset, *offset + line.len() + 1);
        let links = link::all_in(line).collect();
        Some(PagePart { kind: BlockKind::Line, text: line.to_owned(), links, offset: start, ..PagePart::default() })
    };
    text.split('\n').scan(0, block).collect()
}

/// Whether a line is words, in any human language, or else a label or a link.
pub(super) fn is_prose(line: &str) -> bool {
    let is_word = |word: &&str| {
        let letters = word.trim_matches(|found: char| "(),.:;!?¡¿\"«»“”".contains(found));
        let is_name = letters.len() > 3 && letters.starts_with('@');
        is_name || !letters.is_empty() && letters.chars().all(|found| found.is_alphabetic() || "'’-".contains(found))
    };
    let is_number = |word: &&str| word.trim_matches(['-', '−', '+', ',', '.', ':']).parse::<f64>().is_ok();
    let all = line.split_whitespace().filter(|word| !is_number(word)).collect_vec();
    let words = all.iter().copied().filter(is_word).count();
    let is_sentence = words >= 3 && words * 3 >= all.len() * 2 && !line.contains(['=', '{', '[', '$']);
    let mut letters = line.trim_end().chars();
    let is_capitalised = letters.next().is_some_and(char::is_uppercase)
        && letters.by_ref().take(3).filter(|found| found.is_lowercase()).count() == 3;
    let is_label = words == all.len() && is_capitalised;
    let ideographs = line.chars().filter(|found| ('\u{3040}'..='\u{9fff}').contains(found)).count();
    is_sentence || is_label || ideographs * 2 > line.chars().count() || line.starts_with("http")
}

/// The lines after a heading.
pub(super) struct Lines<'a> {
    lines: Vec<&'a str>,
    is_code: Vec<bool>,
    /// Where each line starts, and where one more would: in bytes, in characters, and without spaces at the ends.
    offsets: [Vec<usize>; 3],
}

impl<'a> Lines<'a> {
    pub(super) fn new(lines: Vec<&'a str>) -> Lines<'a> {
        let offsets = |measure: fn(&str) -> usize| {
            let ends = lines.iter().scan(0, |end, line| {
                *end += measure(line) + 1;
                Some(*end)
            });
            [0].into_iter().chain(ends).collect()
        };
        Lines {
            is_code: lines.iter().map(|line| !line.trim().is_empty() && !is_prose(line)).collect(),
            offsets: [offsets(str::len), offsets(|line| line.chars().count()), offsets(|line| line.trim_end().len())],
            lines,
        }
    }

    /// The first run of whole lines that has this length. Code may read like prose, if it directly follows the heading.
    pub(super) fn of_length(&self, length: usize) -> Option<String> {
        let is_code = |at: usize| self.is_code.get(at) == Some(&true);
        let starts = (0..self.lines.len()).filter(|&at| is_code(at) && (at == 0 || !is_code(at - 1)));
        // Prose may follow the first code with no blank line, and be too short to tell.
        let first = self.first_code();
        let is_whole = |start: usize, end: usize| is_code(end - 1) && (Some(start) == first || !is_code(end));
        let run_from = |start: usize| Some((start, self.end(start, length)?));
        let whole = starts.filter_map(run_from).find(|&(start, end)| is_whole(start, end));
        let (start, end) = whole.or_else(|| run_from(self.first_line()?))?;
        Some(self.lines[start..end].join("\n"))
    }

    /// The first paragraph of code, or as much of it as all but has this length.
    pub(super) fn first_paragraph(&self, length: Option<usize>) -> Option<String> {
        let start = self.first_code().or(self.first_line())?;
        let goes_on =
            |at: usize| self.lines.get(at).is_some_and(|line| self.is_code[at] || line.starts_with([' ', '\t']));
        let near = length.into_iter().flat_map(|length| [1, -1, 2, -2].map(|slip| length.saturating_add_signed(slip)));
        let end = near.filter_map(|length| self.end(start, length)).next().or((start + 1..).find(|&at| !goes_on(at)))?;
        Some(self.lines[start..end].join("\n").trim_end().to_owned())
    }

    fn first_code(&self) -> Option<usize> {
        self.is_code.iter().position(|&is_code| is_code)
    }

    fn first_line(&self) -> Option<usize> {
        self.lines.iter().position(|line| !line.trim().is_empty())
    }

    /// The line before which those from `start` have this length.
    fn end(&self, start: usize, length: usize) -> Option<usize> {
        self.offsets.iter().find_map(|offsets| offsets.binary_search(&length.saturating_add(offsets[start] + 1)).ok())
    }
}
