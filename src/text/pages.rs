//! The code pages of golfing languages. Each is a file in `pages/`: its 256 characters in order, with `␊` for a newline.

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct CodePage {
    pub(crate) name: &'static str,
    /// The languages that score in it, in lower case and without spaces.
    labels: &'static [&'static str],
    chart: &'static str,
}

static PAGES: [CodePage; 4] = [
    CodePage { name: "Jelly", labels: &["jelly", "thunno2"], chart: include_str!("pages/jelly.txt") },
    CodePage { name: "Vyxal", labels: &["vyxal", "vyxal2"], chart: include_str!("pages/vyxal.txt") },
    CodePage { name: "05AB1E", labels: &["05ab1e", "osabie"], chart: include_str!("pages/05ab1e.txt") },
    CodePage { name: "Husk", labels: &["husk"], chart: include_str!("pages/husk.txt") },
];

impl CodePage {
    /// The page of a language, by its name.
    pub(crate) fn of(language: &str) -> Option<&'static CodePage> {
        let label = language.to_lowercase().replace([' ', '-'], "");
        PAGES.iter().find(|page| page.labels.contains(&label.as_str()))
    }

    fn characters(&self) -> impl Iterator<Item = char> {
        self.chart.lines().flat_map(str::chars).map(|found| if found == '␊' { '\n' } else { found })
    }

    /// A page that has no newline takes one for its `¶`.
    pub(crate) fn byte(&self, character: char) -> Option<u8> {
        let place = |wanted: char| self.characters().position(|found| found == wanted);
        place(character).or_else(|| place('¶').filter(|_| character == '\n'))?.try_into().ok()
    }

    pub(super) fn text(&self, bytes: &[u8]) -> String {
        let characters: Vec<char> = self.characters().collect();
        bytes.iter().map(|&byte| characters[usize::from(byte)]).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_page_has_a_character_of_its_own_for_each_byte() {
        let bytes: Vec<u8> = (0..=255).collect();
        for page in &PAGES {
            assert_eq!(page.characters().count(), 256, "{}", page.name);
            assert_eq!(Vec::from_iter(page.text(&bytes).chars().filter_map(|found| page.byte(found))), bytes);
        }
        let byte = |language: &str, character: char| CodePage::of(language).unwrap().byte(character);
        assert_eq!([byte("Jelly", '\n'), byte("Husk", '\n'), byte("Thunno 2", 'é')], [Some(0x7f), Some(10), None]);
    }
}
