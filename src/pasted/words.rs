//! The words with which challenges name things. All are in lower case.

use std::collections::HashSet;
use std::sync::OnceLock;

use itertools::Itertools;

static INPUT: Words = Words::new(
    "input inputs in i inp stdin given arg args argument arguments parameters params \
    entrada entrée entree eingabe ingresso invoer wejście ввод вход входные 输入 輸入 入力 입력",
);
static OUTPUT: Words = Words::new(
    "output outputs out o stdout result results res expected expect expected answers ans return \
    returns solution saída saida salida resultado sortie résultat ausgabe ergebnis uscita uitvoer wyjście вывод \
    выход выходные 输出 輸出 出力 출력",
);
static NOTE: Words = Words::new(
    "explanation explanations explained comment comments note notes reason reasoning why because \
    since remark remarks description details working workings calculation derivation visualization visualisation \
    hint explicação explicación explication erklärung 解释",
);
static TITLE: Words = Words::new(
    "test tests testcase testcases case cases example examples sample samples exemplo ejemplo \
    exemple beispiel",
);
/// These may stand beside another word without changing what it names.
static FILLER: Words = Words::new(
    "the a an your my of for as is are be to all some more these this following should must will \
    would give gives value values data correct desired possible valid program function format s first second \
    de данные",
);
/// What an input is often called in a header, though a case could hold the word too.
static THING: Words = Words::new("n string str word text sentence list array number integer name phrase matrix");
static STEP: Words =
    Words::new("step steps binary bin factors factorization factorisation divisors intermediate sorted");
static BEFORE: Words = Words::new("before from original plain plaintext singular unsorted");
static AFTER: Words = Words::new("after to encoded cipher ciphertext plural sorted");
const MONTHS: &str = "january february march april may june july august september october november december";
static TRUTHY: Words =
    Words::new("truthy true valid yes truthful truey accept accepted pass passing match matches matching good");
static FALSY: Words = Words::new("falsy falsey falsely false invalid no reject rejected fail failing bad");
static NEGATION: Words = Words::new("not non t");
static EMPTY: Words = Words::new("empty nothing blank none no ε");
static EMPTY_THING: Words = Words::new("an the string str line text input output list array is");
/// An answer need not give these, so they are no results.
static NO_RESULT: Words = Words::new(
    "undefined error errors exception crash anything whatever any invalid impossible \
    unspecified nan inf infinity infinite ∞ n/a ? ?? ??? - none nothing empty",
);

/// What a label or a column's header names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Meaning {
    Input,
    Output,
    Note,
    Title,
}

/// Words with spaces between them, indexed on first use.
struct Words {
    list: &'static str,
    index: OnceLock<HashSet<&'static str>>,
}

impl Words {
    const fn new(list: &'static str) -> Words {
        Words { list, index: OnceLock::new() }
    }

    fn has(&self, word: &str) -> bool {
        self.index.get_or_init(|| self.list.split(' ').collect()).contains(word)
    }
}

/// The runs of letters, in lower case. Long texts name nothing, so their start is enough.
pub(super) fn of(text: &str) -> Vec<String> {
    text.split(|found: char| !found.is_alphabetic())
        .filter(|word| !word.is_empty())
        .take(20)
        .map(str::to_lowercase)
        .collect()
}

fn meaning_of_word(word: &str) -> Option<Meaning> {
    let lists =
        [(&OUTPUT, Meaning::Output), (&INPUT, Meaning::Input), (&NOTE, Meaning::Note), (&TITLE, Meaning::Title)];
    lists.into_iter().find(|(list, _)| list.has(word)).map(|(_, meaning)| meaning)
}

/// The meaning of a name that has known words only, such as `Sample Input 2`, perhaps with a remark in brackets.
pub(super) fn meaning(name: &str) -> Option<Meaning> {
    let words = of(name.split_once('(').map(|(name, _)| name).filter(|name| !of(name).is_empty()).unwrap_or(name));
    let is_known = |word: &String| meaning_of_word(word).is_some() || FILLER.has(word) || THING.has(word);
    let meanings =
        words.iter().all(is_known).then(|| words.iter().filter_map(|word| meaning_of_word(word)).collect_vec())?;
    if meanings.contains(&Meaning::Input) && meanings.contains(&Meaning::Output) {
        return None;
    }
    [Meaning::Note, Meaning::Output, Meaning::Input, Meaning::Title]
        .into_iter()
        .find(|meaning| meanings.contains(meaning))
}

/// Whether one of the words has this meaning. The shortest names are too common in prose to count.
pub(super) fn mentions(text: &str, meaning: Meaning) -> bool {
    of(text).iter().any(|word| word.len() > 3 && meaning_of_word(word) == Some(meaning))
}

pub(super) fn starts_with(text: &str, meaning: Meaning) -> bool {
    of(text).first().is_some_and(|word| meaning_of_word(word) == Some(meaning))
}

pub(super) fn is_thing(name: &str) -> bool {
    THING.has(&name.trim().to_lowercase())
}

/// Whether a column of this name, beside an input, may show a step on the way to the result.
pub(super) fn is_step(name: &str) -> bool {
    of(name).iter().any(|word| STEP.has(word))
}

/// Whether a text has numbers and the name of a month.
pub(super) fn is_date(text: &str) -> bool {
    let is_month = |word: &String| word.len() > 2 && MONTHS.split(' ').any(|month| month.starts_with(word));
    !text.contains(['"', '[']) && text.contains(|found: char| found.is_ascii_digit()) && of(text).iter().any(is_month)
}

pub(super) fn are_before_and_after(one: &str, other: &str) -> bool {
    matches!((&of(one)[..], &of(other)[..]), ([one], [other]) if BEFORE.has(one) && AFTER.has(other))
}

fn polarity(word: &str) -> Option<bool> {
    TRUTHY.has(word).then_some(true).or(FALSY.has(word).then_some(false))
}

fn is_plain(word: &str) -> bool {
    (word.starts_with("tru") || word.starts_with("fals")) && polarity(word).is_some()
}

/// Whether a heading says true or false outright, and not by a word such as `valid`.
pub(super) fn has_plain_truth(heading: &str) -> bool {
    of(heading).iter().any(|word| is_plain(word))
}

/// The truth that a heading stands for. In `Valid inputs that give false`, the plainest word decides.
pub(super) fn truth(heading: &str) -> Option<bool> {
    let words = of(heading);
    let has_plain = has_plain_truth(heading);
    let truths = words.iter().enumerate().filter(|(_, word)| is_plain(word) || !has_plain).filter_map(|(at, word)| {
        let is_negated = words[at.saturating_sub(2)..at].iter().any(|before| NEGATION.has(before));
        polarity(word).map(|truth| truth != is_negated)
    });
    truths.dedup().exactly_one().ok()
}

/// Whether a heading has a truth and no word that is not known, as `Truthy test cases` has.
pub(super) fn names_only_a_truth(heading: &str) -> bool {
    let is_known = |word: &String| {
        [&TRUTHY, &FALSY, &FILLER, &NEGATION].iter().any(|list| list.has(word)) || meaning_of_word(word).is_some()
    };
    of(heading).iter().all(is_known) && truth(heading).is_some()
}

/// Whether a text has a word for a truth that only a challenge would use.
pub(super) fn has_jargon(text: &str) -> bool {
    of(text).iter().any(|word| matches!(word.as_str(), "truthy" | "falsy" | "falsey"))
}

/// Whether one heading denies the other, as `Not prime` and `Unbalanced` do.
pub(super) fn denies(denial: &str, claim: &str) -> bool {
    let letters = |text: &str| of(text).into_iter().filter(|word| !FILLER.has(word)).collect::<String>();
    let (denial, claim) = (letters(denial), letters(claim));
    let stem = |word: &'_ str| word.trim_end_matches('s').to_owned();
    let denied = |prefix: &&str| denial.strip_prefix(*prefix).is_some_and(|rest| stem(rest) == stem(&claim));
    !claim.is_empty() && ["not", "non", "un", "in", "im", "il", "ir", "dis"].iter().any(denied)
}

/// Whether a cell stands for nothing, as `<empty>` and `empty string` do.
pub(super) fn is_empty(cell: &str) -> bool {
    let cell = cell.trim();
    let inner = cell
        .strip_prefix(['<', '(', '[', '{', '*', '_'])
        .and_then(|rest| rest.strip_suffix(['>', ')', ']', '}', '*', '_']));
    let name = inner.unwrap_or(cell);
    if name.len() > 30 || !name.chars().all(|found| found.is_alphabetic() || " _-".contains(found)) {
        return false;
    }
    let words = of(name);
    let is_placeholder = match &words[..] {
        [] => return cell.is_empty(),
        [only] => only == "ε" || inner.is_some() && only != "no" && (only != "none" || cell.starts_with(['<', '('])),
        _ => inner.is_some() || words.iter().any(|word| word == "empty" || word == "output"),
    };
    is_placeholder
        && words.iter().any(|word| EMPTY.has(word))
        && words.iter().all(|word| EMPTY.has(word) || EMPTY_THING.has(word))
}

pub(super) fn is_no_result(cell: &str) -> bool {
    let cell = cell.trim_matches(['(', ')', '<', '>', '*', ' ']).to_lowercase();
    NO_RESULT.has(cell.trim_start_matches(['+', '-'])) || cell.split(' ').any(|word| NO_RESULT.has(word))
}
