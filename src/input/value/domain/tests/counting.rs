use itertools::Itertools;

use super::*;

#[test]
fn few_inputs_are_each_drawn_once() {
    for (inputs, count) in [
        (&["int 1..20"][..], 20),
        (&["int a=1..10", "int a..10", "one of [1,1,2]"], 55 * 2),
        (&["int y=1999..2000", "int m=1..12", "int 1..days(y,m)"], 365 + 366),
        (&["distinct list n=0..5 of int 1..n"], 1 + 1 + 2 + 6 + 24 + 120),
        (&["sorted list 0..10 of int 0..3"], 1001),
        (&["balanced string 0..8 of ()"], 1 + 1 + 2 + 5 + 14),
        (&["rows 1..2 1..2 of ab"], 2 + 4 + 4 + 16),
        (&["list n=1..2 of bool", "string n=0..9 of abc"], 2 * 3 + 4 * 9),
        (&["symmetric loopless matrix 3 3 of int 0..1"], 8),
        (&[r"text like /([01]\d|2[0-3]):[0-5]\d|00:00|noon/"], 24 * 60 + 1),
    ] {
        let (domain, shapes) = (typed(inputs, &[], ""), shapes(inputs));
        assert_eq!(domain.count(), Some(count), "{inputs:?}");
        let drawn = (0..count).map(|number| domain.draw(7, number).unwrap()).collect_vec();
        assert!(drawn.iter().map(shown).all_unique() && drawn.iter().all(|input| admits(&shapes, values(input))));
    }
}

#[test]
fn the_most_telling_come_first() {
    let domain = typed(&["int 1..20000"], &[], "n==7777");
    let first = (0..200).map(|number| int(&values(&domain.draw(1, number).unwrap())[0])).collect_vec();
    assert!([1, 7777, 20_000].iter().all(|number| first.contains(number)));
}

#[test]
fn many_inputs_have_no_count() {
    for inputs in
        ["int 0..100000", "float 0..1", "list 0..40 of bool", "text like /a*/", "distinct list 0..10^9 of int 1..99"]
    {
        assert_eq!(typed(&[inputs], &[], "").count(), None, "{inputs}");
    }
}
