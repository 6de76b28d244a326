//! Shrinking a text of unknown form, as a generator prints it: by lines, words, numbers and characters.
//!
//! Nothing here knows what is legal, so the caller must reject what is not.

use std::iter::repeat;

use anyhow::Result;
use itertools::{Itertools, chain};

use super::{Drafts, Persistence, equals_then_each};
use crate::input::{Fails, Input};

/// How many numbers at the start of a text may be counts of what follows.
const HEADER: usize = 3;

type Stretch = std::ops::Range<usize>;
type TextShrinker<'a> = super::Shrinker<'a, Texts>;

/// What is cut out as one. A piece of `Column` is the same word of every line that has as many as the last.
#[derive(Clone, Copy, PartialEq)]
enum Piece {
    Line,
    Column,
    Word,
    Character,
}

struct Texts;

impl Drafts for Texts {
    type Draft = Vec<u8>;
    type Weight = (usize, Vec<u8>);

    fn draft(&self, input: &Input) -> Option<Vec<u8>> {
        Some(input.text.clone())
    }

    fn input(&self, text: &Vec<u8>) -> Option<Input> {
        Some(Input::text(text.clone()))
    }

    fn weigh(&self, text: &Vec<u8>) -> Self::Weight {
        (text.len(), text.clone())
    }
}

/// Offers ever smaller texts. The last one that fails is the result.
pub(crate) fn shrink(text: &[u8], fails: &mut Fails<'_>) -> Result<()> {
    let by_words = |shrinker: &mut TextShrinker<'_>| {
        [Piece::Line, Piece::Column, Piece::Word].into_iter().for_each(|piece| cut(shrinker, piece));
        lower_numbers(shrinker);
    };
    let by_letters = |shrinker: &mut TextShrinker<'_>| {
        cut(shrinker, Piece::Character);
        lower_letters(shrinker);
    };
    let passes = |shrinker: &mut TextShrinker<'_>| while shrinker.gains(by_words) || shrinker.gains(by_letters) {};
    Texts.shrink_by(&Input::text(text.to_vec()), fails, passes)
}

/// The longest stretches of bytes that belong.
fn runs(text: &[u8], within: Stretch, belongs: impl Fn(u8) -> bool) -> Vec<Stretch> {
    let mut end = within.start;
    let chunks = text[within].chunk_by(|&one, &next| belongs(one) == belongs(next));
    let spans = chunks.map(|chunk| {
        end += chunk.len();
        end - chunk.len()..end
    });
    spans.filter(|span| belongs(text[span.start])).collect()
}

fn words(text: &[u8], within: Stretch) -> Vec<Stretch> {
    runs(text, within, |byte| !byte.is_ascii_whitespace() && !b",[]".contains(&byte))
}

/// Runs of digits that fit a machine word. A longer one is shortened as characters.
fn numbers(text: &[u8]) -> impl Iterator<Item = (Stretch, u64)> {
    let spans = runs(text, 0..text.len(), |byte| byte.is_ascii_digit());
    spans.into_iter().filter_map(|span| Some((span.clone(), str::from_utf8(&text[span]).ok()?.parse().ok()?)))
}

fn starts_to_spans(starts: impl Iterator<Item = usize>, end: usize) -> Vec<Stretch> {
    starts.chain([end]).tuple_windows().map(|(start, end)| start..end).collect()
}

fn lines(text: &[u8]) -> Vec<Stretch> {
    starts_to_spans((0..text.len()).filter(|&at| at == 0 || text[at - 1] == b'\n'), text.len())
}

impl Piece {
    /// Rows of pieces. A cut goes through all the rows at the same place.
    fn find(self, text: &[u8]) -> Vec<Vec<Stretch>> {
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
    fn extent(self, text: &[u8], row: &[Stretch], pieces: Stretch) -> Stretch {
        let own = row[pieces.start].start..row[pieces.end - 1].end;
        let is_gap = |gap: Stretch| {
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
fn characters(text: &[u8], within: Stretch) -> Vec<Stretch> {
    let spans = starts_to_spans(within.clone().filter(|&at| text[at] & 0xc0 != 0x80), within.end);
    spans.into_iter().filter(|span| text[span.start] != b'\n').collect()
}

/// Puts a text in place of each span. They are in order and do not overlap.
fn offer<'t>(shrinker: &mut TextShrinker<'_>, edits: impl IntoIterator<Item = (Stretch, &'t str)>) -> bool {
    shrinker.offer(|best| {
        let (mut text, mut done) = (Vec::with_capacity(best.len()), 0);
        for (span, put) in edits {
            text.extend([&best[done..span.start], put.as_bytes()].concat());
            done = span.end;
        }
        Some([&text, &best[done..]].concat())
    })
}

/// Tries each cut alone, and then with an earlier number lowered to match, in case it counts what was cut.
fn cut(shrinker: &mut TextShrinker<'_>, piece: Piece) {
    let width = |shrinker: &TextShrinker<'_>| piece.find(&shrinker.best).first().map_or(0, Vec::len);
    shrinker.cut(Persistence::Thorough, width, |shrinker, pieces| {
        let text = &shrinker.best;
        let cuts = piece.find(text).iter().map(|row| (piece.extent(text, row, pieces.clone()), "")).collect_vec();
        let counts = counts(text, cuts[0].0.start).into_iter();
        let mut fewer = counts.filter_map(|(span, count)| Some((span, count.checked_sub(pieces.len() as u64)?)));
        offer(shrinker, cuts.clone())
            || fewer.any(|(span, count)| offer(shrinker, chain([(span, &*count.to_string())], cuts.clone())))
    });
}

/// The numbers that may count what starts here: the first few, and those on either side of its line's start.
fn counts(text: &[u8], start: usize) -> Vec<(Stretch, u64)> {
    let line_start = text[..start].iter().rposition(|&byte| byte == b'\n').map_or(0, |newline| newline + 1);
    let earlier = numbers(&text[..start]).filter(|(span, _)| !text[span.end].is_ascii_digit()).collect_vec();
    let this_line = earlier.partition_point(|(span, _)| span.start < line_start);
    let places = (0..HEADER).chain([this_line.saturating_sub(1), this_line]).unique();
    places.filter_map(|place| earlier.get(place).cloned()).collect()
}

/// Lowers equal numbers as one, and then each alone. After that they lose their minus signs.
fn lower_numbers(shrinker: &mut TextShrinker<'_>) {
    let values = numbers(&shrinker.best).map(|(_, number)| number).collect_vec();
    for places in equals_then_each(&values) {
        if shrinker.is_spent() {
            return;
        }
        let wanted = |(number, at): (_, usize)| places.binary_search(&at).is_ok().then_some(number);
        let found = |text: &[u8]| numbers(text).zip(0..).filter_map(wanted).collect_vec();
        let Some(&(_, most)) = found(&shrinker.best).first() else { continue };
        shrinker.slide(most.into(), |shrinker, steps| {
            let (spans, numbers): (Vec<Stretch>, Vec<u64>) = found(&shrinker.best).into_iter().unzip();
            offer(shrinker, spans.into_iter().zip(repeat(&*(numbers[0] - steps).to_string())))
        });
        let before = found(&shrinker.best).into_iter().filter_map(|(span, _)| span.start.checked_sub(1));
        let signs = before.filter(|&at| shrinker.best[at] == b'-').map(|at| (at..at + 1, "")).collect_vec();
        offer(shrinker, signs);
    }
}

/// Turns each letter into the first or second of its case: everywhere at once, then in each place.
fn lower_letters(shrinker: &mut TextShrinker<'_>) {
    for places in equals_then_each(&shrinker.best) {
        let firsts = match shrinker.best[places[0]] {
            b'b'..=b'z' => ["a", "b"],
            b'B'..=b'Z' => ["A", "B"],
            _ => continue,
        };
        for first in firsts {
            offer(shrinker, places.iter().map(|&at| (at..at + 1, first)));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::Tried;
    use crate::input::shrink::last_to_fail;

    fn shrunk(text: &str, fails: impl Fn(&str) -> Option<bool>) -> String {
        let fails = |input: &Input| fails(str::from_utf8(&input.text).unwrap()) == Some(true);
        last_to_fail(fails, |offer| shrink(text.as_bytes(), offer))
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
            Ok(Tried::Stop)
        })
        .unwrap();
        assert_eq!(offers, 1);
    }
}
