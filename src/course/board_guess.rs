//! Guessing a hole's `marks`, `rows` and `columns` from cases that look like boards.

use std::cmp::Reverse;
use std::ops::RangeInclusive;

use itertools::Itertools;

use super::settings::{HoleSettings, LONGEST_SIDE};
use crate::text::{lines, without_final_newline};

/// So many boards that share a side, or are all square, are taken to be so by rule.
const TELLING: usize = 3;
/// Room for what the cases are too small to show.
const LEAST_ROOM: usize = 12;

/// None unless any rectangle of their marks may well be legal.
pub(super) fn guess(inputs: &[&[u8]]) -> Option<HoleSettings> {
    let boards = inputs.iter().map(|input| lines(without_final_newline(input)).collect_vec()).collect_vec();
    let size = |rows: &Vec<&[u8]>| Some([rows.len(), rows.iter().map(|row| row.len()).all_equal_value().ok()?]);
    let sizes: Vec<[usize; 2]> = boards.iter().map(size).collect::<Option<_>>()?;
    let counts = boards.iter().flatten().copied().flatten().copied().counts();
    let marks = counts.keys().copied().sorted_by_key(|mark| (Reverse(counts[mark]), *mark)).collect_vec();

    let is_printable = marks.iter().all(|mark| matches!(mark, b' '..=b'~'));
    let is_of_numbers = marks.contains(&b' ') && marks.iter().any(u8::is_ascii_digit);
    // Such as a start or a goal, which a random board would have many of.
    let is_unique = |mark: &u8| inputs.iter().all(|input| input.iter().filter(|&cell| cell == mark).count() == 1);
    let are_boards = sizes.iter().flatten().all(|side| (1..=LONGEST_SIDE).contains(side))
        && sizes.iter().any(|&[rows, columns]| rows > 1 && columns > 1);
    if !are_boards || !is_printable || is_of_numbers || marks.iter().any(is_unique) {
        return None;
    }

    let are_square = sizes.iter().all(|[rows, columns]| rows == columns);
    let sides = |axis: usize| -> RangeInclusive<usize> {
        let longest = sizes.iter().map(|size| size[axis]).max().unwrap_or(1);
        if sizes.len() >= TELLING && (are_square || sizes.iter().all(|size| size[axis] == longest)) {
            longest..=longest
        } else {
            1..=(longest * 3 / 2).clamp(LEAST_ROOM, LONGEST_SIDE)
        }
    };
    Some(HoleSettings { marks: Some(marks), rows: Some(sides(0)), columns: Some(sides(1)), ..HoleSettings::default() })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn guessed(inputs: &[&str]) -> Option<String> {
        let HoleSettings { marks, rows, columns, .. } =
            guess(&inputs.iter().map(|text| text.as_bytes()).collect_vec())?;
        Some(format!("{} {:?} {:?}", String::from_utf8(marks?).unwrap(), rows?, columns?))
    }

    #[test]
    fn the_commonest_mark_is_the_blank_and_a_shared_side_is_kept() {
        assert_eq!(guessed(&["#..\n.#.\n", ".\n"]).unwrap(), ".# 1..=12 1..=12");
        assert_eq!(guessed(&["aa\nbb\n", "a\na\n", "aaaaaaaaaa\nbbbbbbbbba\n"]).unwrap(), "ab 2..=2 1..=15");
        assert_eq!(guessed(&["a\n", "aa\naa\n", "aaa\naaa\naaa\n"]).unwrap(), "a 3..=3 3..=3");
    }

    #[test]
    fn other_texts_give_no_guess() {
        for inputs in
            [&["aa\na\n"][..], &["aa\n", "bb\n"], &["1 1\n2 2\n"], &["S.\n..\n", ".S\n"], &["aa\naa\n", ""], &[]]
        {
            assert_eq!(guessed(inputs), None, "{inputs:?}");
        }
    }
}
