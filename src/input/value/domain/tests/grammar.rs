use super::super::check;
use super::{Shape, Value, admits, arguments, shapes};

#[test]
fn spellings_read_as_meant_and_read_back() {
    for (written, meant) in [
        ("int 1..10^9", "int 1..1000000000"),
        ("Integer -2**31 .. 2**31-1", "int -2147483648..2147483647"),
        ("int 0..=2*1e5", "int 0..200000"),
        ("int 1_000 to 1<<70", "int 1000..1180591620717411303424"),
        ("int 0xff", "int 255"),
        ("int size = 1 to n - 1", "int size=1..n-1"),
        ("int -n^2..2**(n+1)-(a-b)*3/2", "int -n^2..2**(n+1)-(a-b)*3/2"),
        ("int max(a, 1)..days(y,m)", "int max(a,1)..days(y,m)"),
        ("matrix x x of int 0..1e3*x", "matrix x x of int 0..1000*x"),
        ("matrix 2x3 of bool", "matrix 2 3 of bool"),
        ("sorted unique list 2 of int 1..9", "distinct sorted list 2 of int 1..9"),
        (r"tuple(string like /[,)]\//,bool)", r"tuple (text like /[,)]\//, bool)"),
        ("float -5..5", "float -5..5"),
        ("float 1e-9...25e-1", "float 1e-9..2.5"),
        ("list 3 of bools", "list 3 of bool"),
        ("string 0..30 of a-zA-Z0-9", "string 0..30 of 0-9A-Za-z"),
        ("text 1..3 of [a-c_]", "string 1..3 of \"_a-c\""),
        ("string 1..3 of []()", "string 1..3 of \"()[]\""),
        ("string 1..3 of +-*/", "string 1..3 of \"*+\\-/\""),
        (r#"string 1 of 'a-z "\n\\-'"#, r#"string 1 of "\n \"\-\\a-z""#),
        ("string 1 of \" -~\"", "string 1 of ascii"),
        ("char of digits", "string 1 of 0-9"),
        ("string 2 of α-ω\\u{0}", "string 2 of \"\\u{0}α-ω\""),
        ("matrix 1..9 x 2 of list 0..2 of int 0..9", "matrix 1..9 2 of list 0..2 of int 0..9"),
        ("matrix x=1..9 x=1..9 of bool", "matrix x=1..9 x=1..9 of bool"),
        ("sorted list 1..5 of floats 0..1", "sorted list 1..5 of float 0..1"),
        ("list 2 of tuple(string 1 of ab,one of [\"]\", [1]])", "list 2 of tuple (string 1 of ab, one of [\"]\",[1]])"),
        ("board 1..3 1..4 of #.", "board 1..3 1..4 of \"#.\""),
    ] {
        let shape: Shape = written.parse().unwrap_or_else(|error| panic!("{written}: {error}"));
        assert_eq!(shape.to_string(), meant);
        assert_eq!(meant.parse(), Ok(shape));
    }
}

#[test]
fn a_mistake_gets_its_cause() {
    let whole = "expected a number, but found the end; an example is `int 1..1000`";
    assert_eq!("int".parse::<Shape>().unwrap_err(), whole);
    let deep = "list 1 of ".repeat(5000) + "bool";
    for (written, cause) in [
        ("", "expected int, float"),
        ("set 1..3 of bool", "but found `set`"),
        ("int 1-100", "written with `..`"),
        ("int 9..1", "runs backwards"),
        ("int 0..1.5", "a fraction"),
        ("int 1..9^999999999", "at most 10,000 digits"),
        ("int 1..1e99999999999", "at most 10,000 digits"),
        ("float 0..1e400", "below 1.8e308"),
        ("int 1..9, int 1..9", "one argument at a time"),
        ("list -1..3 of bool", "from 0 to 10^9"),
        ("list 1..3", "expected `of`"),
        ("matrix 1000 1000 of bool", "250,000 items"),
        ("string 1 of a-z A-Z", "quote a set"),
        ("string 1 of \"ab", "never closed"),
        ("string 1 of \"\"", "is empty"),
        ("string 1 of z-a", "runs backwards"),
        ("string 1 of +-/", "a range or three characters"),
        ("string 1 of \\d", "not an escape"),
        ("words 1..3 1..3 of \"a \"", "between the parts"),
        ("sorted string 1..3 of a-z", "only a list of numbers"),
        ("one of []", "nothing to choose"),
        (&deep, "at most 12 deep"),
        ("list of int 1..9", "expected a number, but found `of`"),
        ("float 0..n", "cannot have or use a name"),
        ("int 0..abs(n)", "can call min, max and days"),
        (&format!("int 0..{}", "(".repeat(5000)), "at most 40 terms"),
        ("symmetric matrix 1..9 1..9 of bool", "only a square"),
        ("text like a+", "between slashes"),
        ("text like /[a/", "unclosed character class"),
        (r"text like /a\b/", "only ^ and $"),
        ("text like /(a|b)*a(a|b){30}/", "too intricate"),
        ("text like /((a{999}){999}){999}/", "too intricate"),
    ] {
        let error = written.parse::<Shape>().unwrap_err();
        assert!(error.contains(cause), "{written}: {error}");
    }
}

#[test]
fn names_are_checked_across_the_arguments() {
    for (inputs, cause) in [
        (["int 0..n-1", "int n=1..9"], "in `int 0..n-1`, `n` names no earlier number"),
        (["list 1..9 of int a=1..9", "int 0..a"], "`a` names no earlier number"),
        (["list n=1..2 of bool", "list n=3..4 of bool"], "a value in common"),
        (["int n=1..9", "int 10..n"], "`10..n` is empty"),
        (["int n=0..9", "int 0..9/n"], "`9/n` has no value"),
    ] {
        let error = check(&shapes(&inputs)).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_shape_admits_its_values_and_no_others() {
    for (shape, legal, illegal) in [
        ("int 1..9", "1, 9", "0, 10, 1.0, \"1\""),
        ("float 0..1", "0, 0.5, 1.0", "1.5, true"),
        ("string 1..2 of aé", r#""a", "éé""#, r#""", "b", "aaa""#),
        ("matrix 0..2 1..2 of bool", "[], [[true],[false]]", "[[]], [[true],[true,true]], [true]"),
        ("matrix n=1..2 n=1..2 of int 0..1", "[[0]], [[0,1],[1,1]]", "[[0,1]]"),
        ("sorted list 0..3 of int 0..9", "[], [1,1,2]", "[2,1]"),
        ("words 1..2 1..2 of ab", r#""a", "a bb""#, r#""", "a  b", "a ""#),
        ("board 1..2 1..2 of ab", r#""ab\nba""#, r#""ab\nb", "ab\n""#),
        ("rows 1..2 1..2 of ab", r#"["ab","ba"]"#, r#"["ab","b"], "ab""#),
        ("list 2 of tuple (int a=0..9, int a..9)", "[[1,1],[0,5]]", "[[1,1],[5,0]]"),
        ("distinct list n=1..3 of int 0..n-1", "[0], [2,0,1]", "[1], [0,0]"),
        ("balanced string 0..4 of ()[]", r#""", "([])""#, r#""(", "([)]", ")(""#),
        ("tuple (bool, one of [null])", "[true,null]", "[true], [true,1]"),
    ] {
        let is_legal = |value: Value| admits(&shapes(&[shape]), &[value]);
        assert!(arguments(legal).into_iter().all(is_legal) && !arguments(illegal).into_iter().any(is_legal), "{shape}");
    }
}
