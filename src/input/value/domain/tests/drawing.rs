use std::collections::HashSet;

use itertools::{Itertools, iproduct};

use super::super::shape::MOST_NESTING;
use super::*;
use crate::input::dice::Dice;
use crate::input::{Expected, Tried};

const ODD_INPUTS: [&[&str]; 22] = [
    &["int -10^30..-5", "int 7", "bool"],
    &["float 0.1..0.3", "float -1e300..1e-300", "float 2.5"],
    &["string 0..9 of ()[]", "string 3 of ascii"],
    &["list 0 of bool", "list 0..3 of list 0..3 of list 0..2 of int -1..1"],
    &["matrix 0..5 0..5 of int 3..900", "int 0..4"],
    &["matrix n=0..6 n=2..9 of float -1..1"],
    &["list 1..3 of matrix 1..3 2..4 of string 0..2 of α-ω"],
    &["sorted list 2..40 of int -99..99", "sorted list 0..4 of float 0..9"],
    &["words 0..4 1..5 of a-z", "board 1..4 1..4 of #.", "rows 0..3 0..3 of ab"],
    &["list 1..5 of tuple (one of [1,\"a\",[2]], string 1..2 of xy, int 0..9)"],
    &["tuple (list k=0..9 of bool, string k=3..20 of a-c)"],
    &["int n=1..40", "distinct list 0..n*(n-1)/2 of tuple (int a=0..n-2, int a+1..n-1)", "int 0..n-1"],
    &["int n=0..300", "list n of int -n..n", "int k=1..n", "list min(k,3)..k of bool"],
    &["distinct list n=0..30 of int 1..n", "distinct descending list 3..9 of float 0..1"],
    &["int y=1890..2110", "int m=1..12", "int 1..days(y,m)"],
    &["int n=1..30", "symmetric loopless matrix n n of int 0..1", "int 5..2^n"],
    &["balanced string n=1..30 of ()[]x", "words 1..n 0*n..3 of ab", "distinct string n/2 of a-z"],
    &["distinct list 4..9 of distinct list 2 of int 1..3", "list 0..3 of list n=1..4 of bool", "int 0..n"],
    &[r"text like /([01]\d|2[0-3]):[0-5]\d( [ap]m)?/", r"list 0..3 of text like /(abc)*|[^a-z]+@.{2}/"],
    &["text like /[α-ω]{2,4}(x?y*)*/"],
    &["matrix h=0..5 w=1..5 of int 0..h*w", "tuple (int 0..h-1, int 0..w-1)"],
    &[],
];

#[test]
#[ignore = "slow"]
fn nothing_illegal_is_drawn_mutated_or_offered() {
    for inputs in ODD_INPUTS {
        let (domain, shapes) =
            (typed(inputs, &["[[1,2],[3,4000]], 9", "\"(\", \"a\""], "x%12>'ab'*1e3"), shapes(inputs));
        let check = |input: &Input| assert!(admits(&shapes, values(input)), "{inputs:?}: {}", shown(input));
        let (mut dice, mut child) = (Dice::new(0, 0), domain.draw(2, 1).unwrap());
        let measures = domain.measure(&child, Some(&Expected::Text(b"12\n".to_vec()))).len();
        for number in (0..1000).chain(1_000_000..1_000_500) {
            let input = domain.draw(2, number).unwrap();
            assert_eq!(input.text, domain.draw(2, number).unwrap().text);
            child = domain.mutate(&child, &input, &mut dice).unwrap_or(child);
            [&input, &child].into_iter().for_each(check);
            assert_eq!(domain.measure(&input, None).len(), measures);
        }
        let mut offers = 0;
        let mut fails = |input: &Input| {
            check(input);
            offers += 1;
            Ok(match offers {
                501.. => Tried::Stop,
                _ if offers % 40 == 0 => Tried::Fails,
                _ => Tried::Passes,
            })
        };
        domain.shrink(&child, 40, &mut fails).unwrap();
        assert!(offers <= 501);
    }
}

#[test]
fn lengths_of_one_name_are_equal_across_arguments() {
    for input in first_inputs(&typed(&["list n=0..9 of bool", "string n=2..30 of ab"], &[], "")) {
        assert_eq!(values(&input)[0].items().unwrap().len(), values(&input)[1].as_text().unwrap().len());
    }
    let error = typed(&["distinct list 3 of bool"], &[], "").draw(1, 0).err().unwrap();
    assert!(error.to_string().contains("enough items to choose from"));
}

#[test]
fn the_deepest_description_can_be_drawn() {
    let deepest = "matrix 1 1 of ".repeat(MOST_NESTING - 1) + "board 1 1..9 of a-z";
    assert!(typed(&[&deepest], &[], "").draw(1, 1).is_ok());
}

#[test]
fn check_tries_the_small_numbers_the_powers_and_the_constants() {
    let inputs = first_inputs(&typed(&["int 1..10^18"], &[], "n%86400or 7**9"));
    let drawn: HashSet<i128> = inputs.iter().map(|input| int(&values(input)[0])).collect();
    let powers = (1..60).map(|power| 1 << power).chain((1..18).map(|power| 10_i128.pow(power)));
    let around = powers.chain([86400, 40_353_607, 999_999_937_i128.pow(2)]).flat_map(|number| number - 1..=number + 1);
    for number in (1..=1000).chain(around).chain([10_i128.pow(18)]) {
        assert!(drawn.contains(&number), "{number}");
    }
}

#[test]
fn a_long_hunt_counts_through_a_lone_number() {
    let domain = typed(&["int -1000..4000"], &[], "");
    let drawn: HashSet<i128> = (0..20_020).map(|number| int(&values(&domain.draw(1, number).unwrap())[0])).collect();
    assert_eq!(drawn.len(), 5001);
}

#[test]
fn check_tries_the_tiny_lists_the_lengths_and_the_patterns() {
    let inputs = first_inputs(&typed(&["list 0..5000 of int -99..99"], &[], "l[:347]"));
    let lists = inputs.iter().map(|input| ints(&values(input)[0])).collect_vec();
    assert_eq!(lists[0], []);
    for tiny in iproduct!(-1..=1, -1..=1, -1..=1) {
        assert!(lists.contains(&vec![tiny.0, tiny.1, tiny.2]), "{tiny:?}");
    }
    for length in [255, 256, 257, 347, 348, 1001, 5000] {
        assert!(lists.iter().any(|list| list.len() == length), "{length}");
    }
    let varied = lists.iter().filter(|list| list.len() > 9 && list.iter().unique().count() > 3).collect_vec();
    assert!(varied.iter().any(|list| list.is_sorted()));
    assert!(varied.iter().any(|list| list.iter().eq(list.iter().rev())));
    assert!(lists.iter().filter(|list| list.len() <= 12).count() > 2800);
    assert!(lists[..12].iter().map(Vec::len).unique().count() >= 8);
}

#[test]
fn check_tries_equal_arguments_and_the_sources_texts() {
    let inputs = first_inputs(&typed(&["string 0..30 of a-z"; 2], &[], "s=='golf'"));
    assert!(inputs.iter().map(values).any(|pair| pair[0] == pair[1] && pair[0].to_string().len() > 12));
    assert!(inputs.iter().any(|input| values(input)[0] == Value::text("golf")));
}

#[test]
fn a_narrow_legal_function_gets_its_share_of_large_inputs() {
    let share = |inputs: &[&str], cases: &[&str], is_legal: fn(&[Value]) -> bool| {
        let drawn = first_inputs(&typed(inputs, cases, ""));
        let large = drawn.iter().filter(|input| input.text.len() > 14).collect_vec();
        let legal = large.iter().filter(|input| is_legal(values(input))).count();
        assert!(legal >= 100 && legal * 12 >= large.len(), "{inputs:?}: {legal} of {}", large.len());
    };
    let list = "list 1..30 of int 1..99";
    share(&[list], &[], |input| ints(&input[0]).is_sorted());
    share(&[list], &[], |input| ints(&input[0]).iter().all_unique());
    share(&[list], &["[2,3,1]"], |input| {
        ints(&input[0]).into_iter().sorted().zip(1..).all(|(item, rank)| item == rank)
    });
    share(&[list, list], &[], |input| ints(&input[0]).len() == ints(&input[1]).len());
    share(&[list, "int 0..1000"], &[], |input| int(&input[1]) < ints(&input[0]).len() as i128);
    share(&["matrix 1..9 1..9 of int 0..9"], &[], |input| is_square(&input[0]));
    share(&["string 0..40 of ()[]"], &[], |input| is_balanced(&input[0]));
}

#[test]
fn what_is_drawn_like_an_expression_matches_it() {
    for pattern in [r"\d{1,3}(,\d{3})*(\.\d\d)?", r"^(?i:[a-c]+)\s\w?$", "(a|ab)(c|bcd)*|", r"[^\/]\/.?"] {
        let matcher = regex_lite::Regex::new(&format!("^({pattern})$")).unwrap();
        let inputs = first_inputs(&typed(&[&format!("text like /{pattern}/")], &[], ""));
        let texts: HashSet<&str> = inputs.iter().filter_map(|input| values(input)[0].as_text()).collect();
        assert!(texts.len() > 300, "{pattern}: {}", texts.len());
        texts.iter().for_each(|text| assert!(matcher.is_match(text), "{pattern}: {text:?}"));
    }
}

#[test]
fn pairs_make_paths_stars_and_cycles_whether_or_not_a_name_bounds_them() {
    for edges in ["list 0..60 of tuple (int 0..39, int 0..39)", "matrix 0..60 2 of int 0..n-1"] {
        let domain = typed(&["int n=1..40", edges], &[], "");
        let drawn: HashSet<Vec<u8>> =
            (0..60_000).step_by(8).map(|number| domain.draw(1, number + 5).unwrap().text).collect();
        let is_drawn = |edges: fn(usize) -> Vec<[usize; 2]>| {
            let written = |count| format!("{count}, {}", format!("{:?}", edges(count)).replace(' ', ""));
            (5..12).any(|count| drawn.contains(written(count).as_bytes()))
        };
        assert!(is_drawn(|count| (1..count).map(|to| [to - 1, to]).collect()));
        assert!(is_drawn(|count| (1..count).rev().map(|to| [to - 1, to]).collect()));
        assert!(is_drawn(|count| (1..count).map(|to| [0, to]).collect()));
        assert!(is_drawn(|count| (0..count).map(|from| [from, (from + 1) % count]).collect()));
    }
}
