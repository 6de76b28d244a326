//! Shrinking a text of unknown form, as a generator prints it: by lines, words, numbers and characters.
//!
//! Nothing here knows what is legal, so the caller must reject what is not.

use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use anyhow::Result;
use itertools::Itertools;

use super::{Fails, Input, Trial};

/// Bytes looked at in all, so that a long text has an end. An offer counts for at least `OFFER` of them.
const MOST_WORK: usize = 200_000_000;
const OFFER: usize = 5000;
/// How many numbers at the start of a text may be counts of what follows.
const HEADER: usize = 3;

type Span = std::ops::Range<usize>;
/// What to put in place of each span. They are in order and do not overlap.
type Edits = Vec<(Span, String)>;

/// What is cut out as one. A piece of `Column` is the same word of every line that has as many as the last.
#[derive(Clone, Copy, PartialEq)]
enum Piece {
    Line,
    Column,
    Word,
    Character,
}

struct Shrinker<'a, 'f> {
    best: Vec<u8>,
    fails: &'a mut Fails<'f>,
    tried: HashSet<u64>,
    work_left: usize,
}

/// Offers ever smaller texts. The last one that fails is the result.
pub(crate) fn shrink(text: &[u8], fails: &mut Fails<'_>) -> Result<()> {
    let mut shrinker = Shrinker { best: text.to_vec(), fails, tried: HashSet::new(), work_left: MOST_WORK };
    loop {
        let before = shrinker.best.clone();
        [Piece::Line, Piece::Column, Piece::Word].into_iter().try_for_each(|piece| shrinker.cut(piece))?;
        shrinker.lower_numbers()?;
        if shrinker.best == before {
            shrinker.cut(Piece::Character)?;
            shrinker.lower_letters()?;
        }
        if shrinker.best == before {
            return Ok(());
        }
    }
}

/// The longest stretches of bytes that belong.
fn runs(text: &[u8], within: Span, belongs: impl Fn(u8) -> bool) -> Vec<Span> {
    let mut end = within.start;
    let chunks = text[within].chunk_by(|&one, &next| belongs(one) == belongs(next));
    let spans = chunks.map(|chunk| {
        end += chunk.len();
        end - chunk.len()..end
    });
    spans.filter(|span| belongs(text[span.start])).collect()
}

fn words(text: &[u8], within: Span) -> Vec<Span> {
    runs(text, within, |byte| !byte.is_ascii_whitespace() && !b",[]".contains(&byte))
}

/// Runs of digits that fit a machine word. A longer one is shortened as characters.
fn numbers(text: &[u8]) -> impl Iterator<Item = (Span, u64)> {
    let spans = runs(text, 0..text.len(), |byte| byte.is_ascii_digit());
    spans.into_iter().filter_map(|span| Some((span.clone(), str::from_utf8(&text[span]).ok()?.parse().ok()?)))
}

fn starts_to_spans(starts: impl Iterator<Item = usize>, end: usize) -> Vec<Span> {
    starts.chain([end]).tuple_windows().map(|(start, end)| start..end).collect()
}

fn lines(text: &[u8]) -> Vec<Span> {
    starts_to_spans((0..text.len()).filter(|&at| at == 0 || text[at - 1] == b'\n'), text.len())
}

impl Piece {
    /// Rows of pieces. A cut goes through all the rows at the same place.
    fn find(self, text: &[u8]) -> Vec<Vec<Span>> {
        match self {
            Piece::Line => vec![lines(text)],
            Piece::Word => vec![words(text, 0..text.len())],
            Piece::Character => vec![characters(text, 0..text.len())],
            Piece::Column => {
                let lines = lines(text);
                let is_one_word = lines.last().is_some_and(|last| words(text, last.clone()).len() == 1);
                let split = if is_one_word { characters } else { words };
                let rows = lines.into_iter().map(|line| split(text, line)).collect_vec();
                let width = rows.last().map(Vec::len);
                rows.into_iter().filter(|row| Some(row.len()) == width).collect()
            }
        }
    }

    /// What goes when these pieces of a row do: words take the gap after them, or else the one before.
    fn extent(self, text: &[u8], row: &[Span], pieces: Span) -> Span {
        let own = row[pieces.start].start..row[pieces.end - 1].end;
        let is_gap = |gap: Span| {
            matches!(self, Piece::Word | Piece::Column) && text[gap].iter().all(|byte| b" ,\t".contains(byte))
        };
        match (row[..pieces.start].last(), row.get(pieces.end)) {
            (_, Some(next)) if is_gap(own.end..next.start) => own.start..next.start,
            (Some(last), _) if is_gap(last.end..own.start) => last.end..own.end,
            _ => own,
        }
    }
}

/// All but the newlines, and never a part of a UTF-8 character.
fn characters(text: &[u8], within: Span) -> Vec<Span> {
    let spans = starts_to_spans(within.clone().filter(|&at| text[at] & 0xc0 != 0x80), within.end);
    spans.into_iter().filter(|span| text[span.start] != b'\n').collect()
}

impl Shrinker<'_, '_> {
    /// Keeps the edited text if it is shorter, or as long and earlier in order, and still fails.
    fn offer(&mut self, edits: &[(Span, String)]) -> Result<bool> {
        if self.work_left == 0 {
            return Ok(false);
        }
        self.work_left = self.work_left.saturating_sub(self.best.len() + OFFER);
        let (mut text, mut done) = (Vec::with_capacity(self.best.len()), 0);
        for (span, put) in edits {
            text.extend([&self.best[done..span.start], put.as_bytes()].concat());
            done = span.end;
        }
        text.extend(&self.best[done..]);
        let hash = BuildHasherDefault::<DefaultHasher>::default().hash_one(&text);
        if (text.len(), &text) >= (self.best.len(), &self.best) || !self.tried.insert(hash) {
            return Ok(false);
        }
        let input = Input::text(text);
        match (self.fails)(&input)? {
            Trial::Fails => {
                self.best = input.text;
                return Ok(true);
            }
            Trial::Passes => {}
            Trial::Stop => self.work_left = 0,
        }
        Ok(false)
    }

    /// Long stretches first, from the far end back.
    fn cut(&mut self, piece: Piece) -> Result<()> {
        let mut rows = piece.find(&self.best);
        let width = |rows: &[Vec<Span>]| rows.first().map_or(0, Vec::len);
        let mut count = width(&rows);
        while count > 0 {
            let mut end = width(&rows);
            while end >= count && self.work_left > 0 {
                let cuts = rows.iter().map(|row| (piece.extent(&self.best, row, end - count..end), String::new()));
                let was_cut = self.offer_cuts(cuts.collect(), count)?;
                if was_cut {
                    rows = piece.find(&self.best);
                }
                end = (end - if was_cut || count > 2 { count } else { 1 }).min(width(&rows));
            }
            count = if count > 1 { count.div_ceil(2) } else { 0 };
        }
        Ok(())
    }

    /// Tries the cuts alone, and then with an earlier number lowered to match, in case it counts what was cut.
    fn offer_cuts(&mut self, cuts: Edits, count: usize) -> Result<bool> {
        if self.offer(&cuts)? {
            return Ok(true);
        }
        let before = &self.best[..cuts[0].0.start];
        let line_start = before.iter().rposition(|&byte| byte == b'\n').map_or(0, |newline| newline + 1);
        let earlier = numbers(before).filter(|(span, _)| !self.best[span.end].is_ascii_digit()).collect_vec();
        let this_line = earlier.partition_point(|(span, _)| span.start < line_start);
        let places = (0..HEADER).chain([this_line.saturating_sub(1), this_line]).unique();
        for (span, number) in places.filter_map(|place| earlier.get(place)) {
            if let Some(fewer) = number.checked_sub(count as u64)
                && self.offer(&[&[(span.clone(), fewer.to_string())], &cuts[..]].concat())?
            {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn lower_numbers(&mut self) -> Result<()> {
        let repeated = numbers(&self.best).map(|(_, number)| number).duplicates().collect_vec();
        for number in repeated {
            let places = numbers(&self.best).positions(|(_, other)| other == number).collect_vec();
            self.lower(&places)?;
        }
        (0..numbers(&self.best).count()).try_for_each(|place| self.lower(&[place]))
    }

    /// Lowers equal numbers as one: to 0 or 1, or else by a binary search. Then it drops a minus sign.
    fn lower(&mut self, places: &[usize]) -> Result<()> {
        let found = |text: &[u8]| {
            let all = numbers(text).collect_vec();
            places.iter().filter_map(|&place| all.get(place).cloned()).collect_vec()
        };
        if self.work_left == 0 {
            return Ok(());
        }
        self.work_left = self.work_left.saturating_sub(self.best.len());
        let mut spans = found(&self.best);
        let Some(&(_, mut high)) = spans.first() else { return Ok(()) };
        let mut low = 0;
        while low < high {
            let lower = if low < 2 { low } else { low.midpoint(high) };
            if self.offer(&spans.iter().map(|(span, _)| (span.clone(), lower.to_string())).collect_vec())? {
                (high, spans) = (lower, found(&self.best));
            } else {
                low = lower + 1;
            }
        }
        let signs = spans.iter().filter_map(|(span, _)| span.start.checked_sub(1)).filter(|&at| self.best[at] == b'-');
        self.offer(&signs.map(|at| (at..at + 1, String::new())).collect_vec()).map(drop)
    }

    /// Turns each letter into the first or second of its case: everywhere at once, then in each place.
    fn lower_letters(&mut self) -> Result<()> {
        let everywhere = (b'A'..=b'z').map(|letter| self.best.iter().positions(|&byte| byte == letter).collect_vec());
        let groups = everywhere.collect_vec().into_iter().chain((0..self.best.len()).map(|at| vec![at]));
        for places in groups {
            let firsts = match places.first().map(|&at| self.best[at]) {
                Some(b'b'..=b'z') => ["a", "b"],
                Some(b'B'..=b'Z') => ["A", "B"],
                _ => continue,
            };
            for first in firsts {
                self.offer(&places.iter().map(|&at| (at..at + 1, first.to_owned())).collect_vec())?;
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shrunk(text: &str, fails: impl Fn(&str) -> Option<bool>) -> String {
        let mut last = text.to_owned();
        shrink(text.as_bytes(), &mut |input| {
            let text = str::from_utf8(&input.text)?;
            if fails(text) != Some(true) {
                return Ok(Trial::Passes);
            }
            last = text.to_owned();
            Ok(Trial::Fails)
        })
        .unwrap();
        last
    }

    fn row(line: &str) -> Option<Vec<i64>> {
        line.split(' ').map(|word| word.parse().ok()).collect()
    }

    #[test]
    fn a_count_falls_with_what_it_counts() {
        let text = format!("32\n{}\n", (0..32).map(|at| at * 37 % 101 - 50).join(" "));
        let fails = |text: &str| {
            let (count, items) = text.strip_suffix('\n')?.split_once('\n')?;
            let items = row(items).filter(|items| count == items.len().to_string())?;
            Some(items.iter().skip(12).sum::<i64>() != 0)
        };
        assert_eq!(shrunk(&text, fails), "13\n0 0 0 0 0 0 0 0 0 0 0 0 1\n");
    }

    #[test]
    fn a_table_loses_rows_and_columns() {
        let fails = |text: &str| {
            let rows: Vec<Vec<i64>> = text.lines().map(row).collect::<Option<_>>()?;
            let (header, rows) = rows.split_first()?;
            let is_legal = rows.iter().all(|row| *header == [rows.len() as i64, row.len() as i64]);
            Some(is_legal && rows.concat().iter().any(|&item| item > 70))
        };
        assert_eq!(shrunk("3 4\n1 2 3 4\n5 6 99 8\n9 10 11 12\n", fails), "1 1\n71\n");
    }

    #[test]
    fn words_lose_letters_and_characters_stay_whole() {
        let fails = |text: &str| Some(text.split_whitespace().any(|word| word.contains('é') && word.len() > 4));
        assert_eq!(shrunk("one two\nthe résumés here\nend\n", fails), "aéaa\n");
    }

    #[test]
    fn nothing_is_offered_after_a_stop() {
        let mut offers = 0;
        shrink(b"1 2 3\n4 5 6\n", &mut |_| {
            offers += 1;
            Ok(Trial::Stop)
        })
        .unwrap();
        assert_eq!(offers, 1);
    }
}
