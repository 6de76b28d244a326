//! What is taken for the expected value, and what is not.

use super::*;

fn differs(how: Compare, habits: Habits, expected: &str, actual: &Actual<'_>) -> Option<Spot> {
    let comparison = Comparison { slack: Slack { how, tolerance: None }, ..Comparison::default() };
    let expected = Expected::Values(vec![Value::parse(expected).unwrap()]);
    let (input, coercion) = (Input::values(Vec::new()), Coercion { habits, ..Coercion::default() });
    match comparison.difference(&input, &expected, actual, coercion, &Sides::Truthy).unwrap()? {
        Difference::Values(_, spot) => Some(spot),
        Difference::Rows { .. } => panic!("values have no rows"),
    }
}

fn returned(json: &str) -> Actual<'static> {
    Actual::Value(Value::parse(json).unwrap(), Truth::Unknown)
}

#[test]
fn a_returned_value_may_change_its_form_but_lose_nothing() {
    for (expected, right, wrong) in [
        ("2", &["2.0", "\"2\""][..], &["2.5", "[2]", "\" 2\"", "\"02\"", "null"][..]),
        ("1", &[], &["true"]),
        ("9007199254740993", &["\"9007199254740993\""], &["9007199254740992.0"]),
        (
            "\"ab\"",
            &[r#"["a","b"]"#, r#"["a","","b"]"#, r#"["ab"]"#, r#""ab\n""#],
            &[r#""ab\n\n""#, "[97,98]", r#"["b","a"]"#],
        ),
        ("\"abc\"", &[], &[r#"["ab","c"]"#]),
        ("\"012\"", &["[0,1,2]"], &["12"]),
        (r#""a\nb""#, &[r#"["a","b"]"#, r#"[["a"],["b"]]"#, r#""a\nb\n""#], &["\"ab\""]),
        ("[1,23]", &[r#""1 23 ""#], &[r#""123""#]),
        (r#"{"1":2,"a":3}"#, &[r#"[["a",3],[1,2]]"#], &[r#"[["a",3],[1,2],[1,2]]"#, r#"[["a",3],[1,2,0]]"#]),
        (r#"{"a":1,"b":2}"#, &[r#"["b",2,"a",1]"#], &[r#"["a",1,"b"]"#, r#"["a","b",1,2]"#]),
        (r#"[["a",1]]"#, &[], &[r#"{"a":1}"#]),
        ("[]", &["\"\""], &["null", "0", "[[]]", "false"]),
        ("[[1],[2,3]]", &[r#"[[1.0],["2",3]]"#], &["[1,2,3]", "[[1,2],[3]]", "[1,[2,3]]"]),
    ] {
        let is_right =
            |actual: &&str| differs(Compare::Exact, Habits::default(), expected, &returned(actual)).is_none();
        assert!(right.iter().all(is_right) && !wrong.iter().any(is_right), "{expected}");
    }
    let equates = Habits { booleans_are_numbers: true, ..Habits::default() };
    let found = [("1", "true"), ("false", "0"), ("true", "2")]
        .map(|(expected, actual)| differs(Compare::Exact, equates, expected, &returned(actual)).is_none());
    assert_eq!(found, [true, true, false]);
}

#[test]
fn a_printed_list_may_have_brackets_spaces_or_lines() {
    for (expected, right, wrong) in [
        ("[1,23]", &["[1, 23]\n", "1 23 ", "1\n23\n", "1,23"][..], &["123", "1 2 3", "12 3", ""][..]),
        ("[[1,2],[3]]", &["1 2\n3\n", "[1,2]\n[3]", "[[1,2],[3]]"], &["1 2 3", "1\n2\n3"]),
        (r#"["a b","007"]"#, &["a b\n007\n"], &["a b 007", "a b\n7"]),
        (r#"["a","b"]"#, &["[a, b]", "\"a\"\n\"b\"\n", "Array\n(\n [0] => a\n [1] => b\n)\n"], &["[a]", "f(a b)"]),
        ("[[1,0],[0,1]]", &["2×2 Matrix{Int64}:\n 1  0\n 0  1\n", "{1 0} {0 1}"], &["2×2\n1 0\n0 1"]),
        (r#"{"a":1,"b":2}"#, &["{b=2, a=1}", "a 1\nb 2\n"], &["a 1", "a 2\nb 1"]),
        (r#"["()","(())"]"#, &["()\n(())\n", "() (())"], &["()"]),
        (r#"["ab","c"]"#, &["['a', 'b']\n['c']\n"], &["['a']\n['b']\n['c']\n"]),
        (r#"[["a",1],["b",2]]"#, &["a 1\nb 2\n", "('a', 1)\n('b', 2)\n", "a,1 b,2"], &["a 1 b 2"]),
        ("5", &["int(5)\n"], &["int(6)", "Some5"]),
        ("[]", &["", "\n", "[]", "Int64[]", "{}"], &["0", "Int64"]),
        ("\" a\"", &[" a\n", "\" a\"\n"], &["a", " a \n", " a\n\n"]),
    ] {
        let is_right = |actual: &&str| {
            differs(Compare::Exact, Habits::default(), expected, &Actual::Printed(actual.as_bytes())).is_none()
        };
        assert!(right.iter().all(is_right) && !wrong.iter().any(is_right), "{expected}");
    }
}

#[test]
fn the_first_difference_that_counts_is_found() {
    let spot = |how, expected, actual| {
        differs(how, Habits::default(), expected, &returned(actual)).map(|spot| (spot.offsets, spot.path, spot.why))
    };
    assert_eq!(
        spot(Compare::Exact, "[[1],[20,3]]", "[[1.0],[20,4]]"),
        Some(([9, 9], "[1][1]".into(), "expected 3, but it is 4".into()))
    );
    assert_eq!(
        spot(Compare::Exact, "[1,2]", "[1]"),
        Some(([3, 2], "[1]".into(), "expected 2 items, but there are 1".into()))
    );
    assert_eq!(spot(Compare::Unordered, "[[1,2],[3]]", "[[3],[1,2]]"), None);
    assert!(spot(Compare::Unordered, "[[1,2]]", "[[2,1]]").is_some());
    assert_eq!(spot(Compare::Unordered, "[[10,1],[2,3]]", r#"{"2":3,"10":1}"#), None);
    assert!(spot(Compare::Unordered, "[[10,1],[2,3]]", r#"{"2":1,"10":3}"#).is_some());
    assert_eq!(
        spot(Compare::Unordered, "[1,1,2]", "[2,2,1]"),
        Some(([3, 3], String::new(), "in any order, 1 is missing, and 2 should not be there".into()))
    );
}
