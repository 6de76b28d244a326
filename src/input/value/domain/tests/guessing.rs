use itertools::Itertools;

use super::super::guess;
use super::{Value, arguments, first_inputs, ints, typed, values};

/// The guess from cases that are set apart by semicolons. It must read back, and admit them all.
fn guessed(cases: &str) -> Result<String, String> {
    let cases = cases.split(';').map(arguments).collect_vec();
    let shapes = guess(&cases.iter().map(Vec::as_slice).collect::<Vec<&[Value]>>())?;
    for (at, shape) in shapes.iter().enumerate() {
        assert_eq!(shape.to_string().parse().as_ref(), Ok(shape));
        cases.iter().for_each(|case| assert!(shape.admits(&case[at]), "{shape}: {}", case[at]));
    }
    Ok(shapes.iter().join("; "))
}

#[test]
fn a_guess_keeps_to_the_cases_and_reaches_past_their_sizes() {
    let mut wrong = Vec::new();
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
        ("[1,2]; [30,4]; [5,6]; [8,7]", "list 2 of int 1..60"),
        ("[1,2,5]; [3,4,9]; [2,7,8,9]; [1,1,30]", "sorted list 1..40 of int 1..60"),
        ("[1],[2]; [3,1],[1,40]; [1,2,3],[9,5,6]", "list k=1..40 of int 1..20; list k=1..40 of int 1..80"),
        (r#""hello"; "Golf!""#, r#"string 1..40 of "!A-Za-z""#),
        (r#""GATTACA"; "CCGGTTAACG"; """#, "string 0..40 of ACGT"),
        (r#""one two"; "six""#, "words 1..5 1..6 of a-z"),
        (r#""one  two"; "six""#, r#"string 1..40 of " a-z""#),
        (r##""#.\n.."; "#.#""##, r##"board 1..5 1..6 of "#.""##),
        (r##"["#.",".."]; ["#","#","."]"##, r##"rows 1..6 1..5 of "#.""##),
        ("[[1,2],[3,40]]; [[5,6,7]]", "matrix 1..5 1..6 of int 1..80"),
        ("[[1,0],[0,0]]; [[1,1],[0,1]]; [[0,0,1],[1,0,0],[0,0,0]]", "matrix n=1..6 n=1..6 of int 0..1"),
        ("[[1],[3,40]]; [[]]", "list 1..40 of list 0..5 of int 1..80"),
        (r#"[["x",1],["yz",30]]"#, "list 1..40 of tuple (string 1..5 of a-z, int 1..60)"),
        ("[1,[2]]; [null]", "list 1..40 of one of [1,[2],null]"),
    ] {
        let guess = guessed(cases).unwrap();
        if guess != expected {
            wrong.push(format!("{cases}: {guess}"));
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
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
    let domain = typed(&["list 1..40 of int 1..20"], &["[1,2,3]", "[7]"], "");
    let lengths = first_inputs(&domain).iter().map(|input| ints(&values(input)[0]).len()).collect_vec();
    assert!(lengths[..100].iter().all(|&length| length < 12));
    assert!(lengths[..400].iter().any(|&length| length > 12));
    assert!(lengths.contains(&40));
}
