//! The user's manual: a Markdown page a topic, built into the command. Notes for maintainers do not belong in it.

mod terminal;

pub(crate) struct ManualPage {
    pub(crate) topic: &'static str,
    markdown: &'static str,
}

macro_rules! pages {
    ($($topic:ident)*) => {
        &[$(ManualPage { topic: stringify!($topic), markdown: include_str!(concat!(stringify!($topic), ".md")) }),*]
    };
}

/// The pages by job, in the order of reading. A test fails if a file here is left out.
const PARTS: &[(&str, &[ManualPage])] = &[
    ("Judging an answer", pages!(start commands pasting posts threads verdicts calling comparing)),
    ("Golfing", pages!(shaving hunt inputs scoring settings trim formula posting)),
    ("Languages", pages!(languages functions rust drivers harnesses)),
    ("Setting a challenge", pages!(walkthrough holes cases testing)),
    ("Running caddie", pages!(json limits changelog)),
];

pub(crate) fn pages() -> impl Iterator<Item = &'static ManualPage> {
    PARTS.iter().flat_map(|(_, pages)| *pages)
}

/// Each topic with its title.
pub(crate) fn contents() -> String {
    let mut contents = String::from("The manual, which `caddie help TOPIC` prints:\n");
    for (part, pages) in PARTS {
        contents += &format!("\n{}\n", terminal::heading(&format!("{part}:")));
        contents.extend(pages.iter().map(|page| format!("  {:<12} {}\n", page.topic, page.title())));
    }
    contents
}

impl ManualPage {
    fn title(&self) -> &'static str {
        self.markdown.lines().next().unwrap_or_default().trim_start_matches("# ")
    }

    /// How often the page has `word`, in either case.
    pub(crate) fn mentions(&self, word: &str) -> usize {
        let words = self.markdown.split(|sign: char| !sign.is_alphanumeric() && sign != '-');
        words.filter(|found| found.trim_matches('-').eq_ignore_ascii_case(word)).count()
    }

    pub(crate) fn for_terminal(&self) -> String {
        terminal::lay_out(self.markdown)
    }
}
