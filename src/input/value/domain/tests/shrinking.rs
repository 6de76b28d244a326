use itertools::Itertools;

use super::*;
use crate::input::shrink::last_to_fail;

/// Shrinks each of the first few large inputs that fail, and expects one result of them all.
#[track_caller]
fn assert_shrinks(inputs: &[&str], cases: &[&str], fails: impl Fn(&[Value]) -> bool, smallest: &str) {
    let domain = typed(inputs, cases, "");
    let drawn = (10_000..200_000).map(|number| domain.draw(3, number).unwrap());
    let starts =
        drawn.filter(|input| input.text.len() > smallest.len() + 3 && fails(values(input))).take(5).collect_vec();
    assert_eq!(starts.len(), 5);
    for start in starts {
        let last = last_to_fail(|input| fails(values(input)), |fails| domain.shrink(&start, 40, fails));
        assert_eq!(last, smallest, "from {}", shown(&start));
    }
}

const LIST: &str = "list 0..60 of int -1000..1000";

#[test]
fn a_sum_of_twelve_ends_at_twelve_zeros_and_a_one() {
    let fails = |input: &[Value]| ints(&input[0]).iter().skip(12).sum::<i128>() != 0;
    assert_shrinks(&[LIST], &[], fails, "[0,0,0,0,0,0,0,0,0,0,0,0,1]");
}

#[test]
fn numbers_end_at_the_bound() {
    assert_shrinks(&["int 1..10^30"], &[], |input| int(&input[0]) > 1 << 53, "9007199254740993");
    assert_shrinks(&[LIST], &[], |input| ints(&input[0]).iter().sum::<i128>() > 1500, "[501,1000]");
    let is_over = |input: &[Value]| input[0].to_string().parse::<f64>().unwrap() > 41.3;
    assert_shrinks(&["float -1000..1000"], &[], is_over, "42.0");
}

#[test]
fn related_numbers_fall_together() {
    let has_twins = |input: &[Value]| ints(&input[0]).iter().duplicates().any(|&twin| twin > 99);
    assert_shrinks(&[LIST], &[], has_twins, "[100,100]");
    let are_neighbours = |input: &[Value]| int(&input[0]) > 500 && int(&input[1]) == int(&input[0]) + 1;
    assert_shrinks(&["int 0..10^9"; 2], &[], are_neighbours, "501, 502");
}

#[test]
fn texts_and_rectangles_shrink() {
    let has_run = |input: &[Value]| input[0].as_text().unwrap().as_bytes().chunk_by(u8::eq).any(|run| run.len() > 9);
    assert_shrinks(&["string 0..99 of ascii"], &[], has_run, "\"aaaaaaaaaa\"");
    let is_wide = |input: &[Value]| input[0].items().unwrap().iter().skip(1).any(|row| ints(row).get(3) > Some(&4));
    assert_shrinks(&["matrix 1..9 1..9 of int 0..9"], &[], is_wide, "[[0,0,0,0],[0,0,0,5]]");
}

#[test]
fn shrinking_gets_on_under_a_narrow_legal_function() {
    let rises = |input: &[Value]| ints(&input[0]).len() > 7 && ints(&input[0]).is_sorted_by(|one, next| one < next);
    assert_shrinks(&["list 1..40 of int 0..1000"], &[], rises, "[0,1,2,3,4,5,6,7]");
    let is_permutation = |list: &[i128]| list.iter().sorted().zip(1..).all(|(&item, rank)| item == rank);
    let starts_high = |input: &[Value]| is_permutation(&ints(&input[0])) && ints(&input[0])[0] > 5;
    assert_shrinks(&["list 1..40 of int 1..40"], &["[2,3,1]"], starts_high, "[6,1,2,3,4,5]");
    let is_large = |input: &[Value]| is_square(&input[0]) && input[0].items().unwrap().len() > 2;
    assert_shrinks(&["matrix 1..9 1..9 of int 0..9"], &[], is_large, "[[0,0,0],[0,0,0],[0,0,0]]");
    let is_deep = |input: &[Value]| is_balanced(&input[0]) && input[0].as_text().unwrap().contains("(((((");
    assert_shrinks(&["string 0..60 of ()[]"], &["\"[]()\""], is_deep, "\"((((()))))\"");
    let indexes = |input: &[Value]| ints(&input[0]).get(int(&input[1]) as usize) > Some(&50);
    assert_shrinks(&[LIST, "int 0..60"], &[], indexes, "[51], 0");
    let match_late = |input: &[Value]| ints(&input[0]).len() == ints(&input[1]).len() && ints(&input[1]).len() > 4;
    assert_shrinks(&[LIST, LIST], &[], match_late, "[0,0,0,0,0], [0,0,0,0,0]");
}

#[test]
#[ignore = "slow"]
fn names_and_expressions_hold_while_shrinking() {
    let is_high = |input: &[Value]| ints(&input[1]).iter().any(|&item| item > 50) && int(&input[2]) > 2;
    assert_shrinks(&["int n=1..99", "list n of int 0..99", "int 0..n-1"], &[], is_high, "4, [0,0,0,51], 3");
    let is_late = |input: &[Value]| input[0].as_text().unwrap().split(',').any(|time| time > "19:30");
    assert_shrinks(&[r"text like /([01]\d|2[0-3]):[0-5]\d(,([01]\d|2[0-3]):[0-5]\d)*/"], &[], is_late, "\"20:00\"");
    let has_hub = |input: &[Value]| {
        input[1].items().unwrap().iter().map(|edge| ints(edge)[0]).counts().values().any(|&edges| edges > 3)
    };
    let graph = ["int n=1..40", "distinct list 0..60 of tuple (int a=0..n-2, int a+1..n-1)"];
    assert_shrinks(&graph, &[], has_hub, "5, [[0,1],[0,2],[0,3],[0,4]]");
}
