use itertools::Itertools;

use super::super::guess;
use super::*;
use crate::input::shrink::last_to_fail;

/// The guess from cases that are set apart by semicolons. It must read back, and admit them all.
fn guessed(cases: &str) -> Result<String, String> {
    let cases = cases.split(';').map(arguments).collect_vec();
    let shapes = guess(&cases.iter().map(Vec::as_slice).collect::<Vec<&[Value]>>())?;
    shapes.iter().for_each(|shape| assert_eq!(shape.to_string().parse().as_ref(), Ok(shape)));
    cases.iter().for_each(|case| assert!(admits(&shapes, case), "{}: {case:?}", shapes.iter().join("; ")));
    Ok(shapes.iter().join("; "))
}

#[test]
fn a_guess_keeps_to_the_cases_and_reaches_past_their_sizes() {
    for (cases, expected) in [
        ("5; 8; 20", "int 1..30"),
        ("0; 1000", "int 0..2000"),
        ("2; 3; 4; 10; 97", "int 2..100"),
        ("-3; 2000000000", "int -2147483647..2147483647"),
        ("0.5; 0.25", "float 0.25..1"),
        ("-2; 3.5", "float -7..7"),
        ("[1,2,3], true; [7], false", "list 1..40 of int 1..20; bool"),
        ("[]; [0,-40]", "list 0..40 of int -80..80"),
        ("[0,1,1]; [1,0]", "list 1..40 of int 0..1"),
        ("[1,2]; [30,4]; [5,5]; [8,7]", "list 2 of int 1..60"),
        ("[1,2,5]; [3,4,9]; [2,7,8,9]; [1,1,30]", "sorted list 1..40 of int 1..60"),
        ("[1],[2]; [3,1],[1,40]; [1,2,3],[9,5,6]", "list n=1..40 of int 1..20; list n of int 1..80"),
        (r#""hello"; "Golf!""#, r#"string 1..40 of "!A-Za-z""#),
        (r#""GATTACA"; "CCGGTTAACG"; """#, "string 0..40 of ACGT"),
        (r#""one two"; "six""#, "words 1..5 1..6 of a-z"),
        (r#""one  two"; "six""#, r#"string 1..40 of " a-z""#),
        (r##""#.\n.."; "#.#""##, r##"board 1..5 1..6 of "#.""##),
        (r##"["#.",".."]; ["#","#","."]"##, r##"rows 1..6 1..5 of "#.""##),
        ("[[1,2],[3,40]]; [[5,6,7]]", "matrix 1..5 1..6 of int 1..80"),
        ("[[1,0],[0,0]]; [[1,1],[0,1]]; [[0,0,1],[1,0,0],[0,0,0]]", "matrix n=1..6 n of int 0..1"),
        ("[[1],[3,40]]; [[]]", "list 1..40 of list 0..5 of int 1..80"),
        (r#"[["x",1],["yz",30]]"#, "list 1..40 of tuple (string 1..5 of a-z, int 1..60)"),
        ("[1,[2]]; [null]", "list 1..40 of one of [1,[2],null]"),
        ("[1,2,3,4], 1; [5,6,7], 2; [9], 0; [1,2,3,4,5], 3", "list n=1..40 of int 1..20; int 0..n-1"),
        (r#"2, "ab"; 0, "c"; 3, "golf""#, "int n=0..12; string max(n,1)..40 of a-z"),
        ("[[1,2],[3,4]], 1; [], 0; [[5,5,6]], 2; [[7],[7]], 0", "matrix 0..5 1..6 of int 1..20; int 0..12"),
        ("1, 10; 7, 7; 20, 45; 3, 4", "int n=1..30; int n..67"),
        ("100, 2; 255, 16; 10, 3; 9, 9", "int n=1..255; int 1..min(n,24)"),
        ("[[1,3],[2,6]]; [[8,10],[4,4],[1,3]]", "list 1..40 of sorted list 2 of int 1..20"),
        ("[3,1,2]; [10,20]; [7,2,9,4]", "distinct list 1..40 of int 1..40"),
        ("[0]; [1,0]; [2,0,1]; [3,0,2,1]", "distinct list n=1..40 of int 0..n-1"),
        (
            "2, [[0,1]]; 3, [[2,1]]; 4, [[2,3],[0,1]]; 5, [[4,0],[1,0]]",
            "int n=1..12; list 1..40 of distinct list 2 of int 0..n-1",
        ),
        ("[2020,1]; [1999,12]; [2000,2]; [1900,2]", "tuple (int n=1..4040, int 1..min(n-1,12))"),
        ("2020, 2, 29; 1999, 7, 4", "int y=1800..2200; int m=1..12; int 1..days(y,m)"),
        ("14, 3, 1999; 1, 9, 2024", "int 1..28; int 1..12; int 1800..2200"),
        (r#""()"; "(())()"; "([])"; """#, r#"balanced string 0..40 of "()[]""#),
        (
            "[[0,1],[1,0]]; [[0,1,0],[1,0,1],[0,1,0]]; [[0,0,1],[0,0,1],[1,1,0]]",
            "symmetric loopless matrix n=1..6 n of int 0..1",
        ),
        (r#""01:00"; "23:59"; "12:30""#, r"text like /(0\d|1\d|2[0-3]):(0\d|[1-5]\d)/"),
        (r#""9:05 am"; "12:30 pm"; "1:00 am"; "7:15 pm""#, r"text like /([1-9]|1[0-2]):(0\d|[1-5]\d) (am|pm)/"),
        (
            r#""14/03/1999"; "01/12/2024"; "31/01/2000""#,
            r"text like /(0[1-9]|1\d|2[0-8])\/(0[1-9]|1[0-2])\/(19|20)\d\d|31\/01\/2000/",
        ),
        (r##""#ff00aa"; "#123456"; "#0a0b0c""##, r"text like /\#[a-f0-9]{6}/"),
    ] {
        assert_eq!(guessed(cases).unwrap(), expected, "{cases}");
    }
}

#[test]
fn some_cases_allow_no_guess() {
    assert!(guess(&[]).unwrap_err().contains("no cases"));
    assert!(guessed("").unwrap_err().contains("no arguments"));
    assert!(guessed("1; 1,2").unwrap_err().contains("differ"));
    assert!(guessed(r#"{"a":1}; 2"#).unwrap_err().contains("not of one kind"));
}

#[test]
fn under_a_guess_sizes_rise_slowly() {
    let domain = Typed::guessed(vec![arguments("[1,2,3]"), arguments("[7]")], &[]).unwrap();
    let lengths = first_inputs(&domain).iter().map(|input| ints(&values(input)[0]).len()).collect_vec();
    assert!(lengths[..100].iter().all(|&length| length < 12));
    assert!(lengths[..400].iter().any(|&length| length > 12));
    assert!(lengths.contains(&40));
}

#[test]
fn a_guess_widens_as_the_hunt_goes_on_and_shrinks_what_it_finds_there() {
    let domain = Typed::guessed(["1", "27", "100"].map(arguments).to_vec(), &[]).unwrap();
    let drawn = (0..8000).map(|number| domain.draw(1, number).unwrap()).collect_vec();
    let numbers = drawn.iter().map(|input| int(&values(input)[0])).collect_vec();
    assert_eq!(numbers[..2000].iter().max(), Some(&100));
    assert_eq!((numbers.iter().unique().count(), domain.count()), (400, None));
    let fails = |input: &Input| int(&values(input)[0]) > 242;
    let start = drawn.iter().rfind(|input| fails(input)).unwrap();
    assert_eq!(last_to_fail(fails, |offer| domain.shrink(start, 40, offer)), "243");
}

#[test]
fn bits_and_bytes_stay_as_they_are() {
    let domain = Typed::guessed(["[0,1,1], 200", "[1,0], 255"].map(arguments).to_vec(), &[]).unwrap();
    for input in (100_000..100_500).map(|number| domain.draw(1, number).unwrap()) {
        assert!(admits(&shapes(&["list 1..999 of int 0..1", "int 1..255"]), values(&input)), "{}", shown(&input));
    }
}
