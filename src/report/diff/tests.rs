use super::*;

fn within(room: usize, form: &InputContent, input: Option<&[u8]>, expected: &[u8], actual: &[u8]) -> String {
    let texts = [expected.to_vec(), actual.to_vec()];
    let diff = Diff::new(&texts, form, room);
    anstream::adapter::strip_str(&(diff.show(input, ["expected", "actual"]) + &diff.summary())).to_string()
}

/// With no room to set anything side by side.
fn shown(expected: &[u8], actual: &[u8]) -> String {
    within(0, &InputContent::Board(crate::input::grid::Grid::of("a")), None, expected, actual)
}

#[test]
fn as_much_stands_side_by_side_as_fits() {
    let shown = |room| within(room, &InputContent::Text, Some(b"ab\n"), b"abc\n", b"ac\n");
    let first_lines = |room| Vec::from_iter(shown(room).lines().take(3)).join("\n");
    assert!(first_lines(54).starts_with(
        "      input (1 line) │ expected │ actual │ differences\n    1 ab             │ abc      │ ac     │ .^\n"
    ));
    assert!(first_lines(53).ends_with("│ abc      │ ac\n                     │          │  ^"));
    assert_eq!(first_lines(39), "  input (1 line)\n      1 ab\n      expected │ actual │ differences");
    assert!(first_lines(22).ends_with("  output (- expected, + actual)"));
}

#[test]
fn lines_that_were_added_or_lost_get_the_line_diff() {
    for actual in [&b"a\nc\nd\ne\n"[..], b"b\nc\nd\ne\nf\n"] {
        assert!(within(100, &InputContent::Text, None, b"a\nb\nc\nd\ne\n", actual).starts_with("  output (- expected"));
    }
}

#[test]
fn no_line_is_wider_than_its_room() {
    let row = ["日本語\x1b".repeat(3), "\n".to_owned()].concat();
    let (expected, actual) = (row.repeat(90), row.repeat(89) + "日x\n");
    for room in 50..130 {
        let shown =
            within(room, &InputContent::Text, Some(expected.as_bytes()), expected.as_bytes(), actual.as_bytes());
        assert!(shown.lines().all(|line| line.width() <= room) && shown.contains("日x"), "{shown}");
    }
}

#[test]
fn changed_cells_are_marked_and_invisible_ones_shown() {
    let expected = "  output (- expected, + actual)
      1 ab
  -   2 cd·
  +   2 \\x1bd
        ^^^^ ^
first difference at row 2, column 1";
    assert_eq!(shown(b"ab\ncd \n", b"ab\n\x1bd\n"), expected);
}

#[test]
fn a_blank_line_and_a_trailing_space_are_named() {
    assert!(shown(b"1\n", b"1\n\n").ends_with("row 2, column 1: a blank line follows the answer"));
    assert!(shown(b"1\n", b"1 \n").contains("row 1, column 2: only trailing spaces"));
}

#[test]
fn a_long_diff_is_folded_around_the_first_difference() {
    let expected = [&[b'.'; 299][..], b"\n"].concat().repeat(300);
    let mut actual = expected.clone();
    actual[200 * 300 + 250] = b'*';
    let shown = shown(&expected, &actual);
    assert!(shown.lines().count() == 11 && shown.lines().all(|line| line.chars().count() <= 110), "{shown}");
    assert!(shown.contains(".*.") && shown.contains("198 rows not shown") && shown.ends_with("row 201, column 251"));
    assert_eq!(self::shown(b"1\n", &b"y\n".repeat(9000)).lines().count(), 17);
}
