//! The bytes of a solution that are compiled, and the one place that counts them.

use std::ops::RangeInclusive;
use std::str::FromStr;

use super::pages::CodePage;
use super::{Flaw, decode, position, without_final_newline};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Source {
    /// As it was saved, to be shown and edited.
    pub(crate) code: Vec<u8>,
    /// The same in its encoding: the bytes that are counted, and run.
    pub(crate) counted: Vec<u8>,
    pub(crate) bytes: usize,
    pub(crate) chars: usize,
}

impl Source {
    /// Drops a byte-order mark and one final line ending, and takes CRLF as LF.
    pub(crate) fn new(saved: &[u8], encoding: Encoding) -> Result<Source, Flaw> {
        Source::exact(without_final_newline(&decode(saved)?).to_vec(), encoding)
    }

    /// Code that no editor has saved, so that every byte is its own.
    pub(crate) fn exact(code: Vec<u8>, encoding: Encoding) -> Result<Source, Flaw> {
        let (counted, chars) = match str::from_utf8(&code) {
            Ok(text) if encoding == Encoding::Utf8 => (code.clone(), text.chars().count()),
            Ok(text) => {
                let byte = |(at, character): (usize, char)| {
                    let cause = || format!("{character:?} is not in the code page {}", encoding.name());
                    encoding.byte(character).ok_or_else(|| Flaw::new(position(&code, at).0, cause()))
                };
                (text.char_indices().map(byte).collect::<Result<_, _>>()?, text.chars().count())
            }
            // Not UTF-8, so the file is saved in its code page already.
            Err(_) => (code.clone(), code.len()),
        };
        Ok(Source { code, bytes: counted.len(), counted, chars })
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Encoding {
    #[default]
    Utf8,
    Ascii,
    /// An ISO page that the web's labels take for this Windows one, which has letters in place of its `CONTROLS`.
    Within(&'static str, &'static encoding_rs::Encoding),
    Other(&'static encoding_rs::Encoding),
    Golfing(&'static CodePage),
}

const CONTROLS: RangeInclusive<u8> = 0x80..=0x9f;

/// Names that the web's labels lack.
const ALIASES: [(&str, &str); 8] = [
    ("latin7", "iso-8859-13"),
    ("latin8", "iso-8859-14"),
    ("latin9", "iso-8859-15"),
    ("latin0", "iso-8859-15"),
    ("latin10", "iso-8859-16"),
    ("macroman", "macintosh"),
    ("mac-roman", "macintosh"),
    ("cp874", "windows-874"),
];

impl Encoding {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Encoding::Utf8 => "UTF-8",
            Encoding::Ascii => "ASCII",
            Encoding::Within(name, _) => name,
            Encoding::Other(page) => page.name(),
            Encoding::Golfing(page) => page.name,
        }
    }

    /// Code as text, for rustc, which reads only UTF-8. The error is the offset of a stray byte.
    pub(crate) fn text(self, code: &[u8]) -> Result<String, usize> {
        match (str::from_utf8(code), self) {
            (Ok(text), _) => Ok(text.to_owned()),
            (_, Encoding::Within(_, page)) => {
                let wider = page.decode_without_bom_handling(code).0;
                let control = |(&byte, letter)| if CONTROLS.contains(&byte) { char::from(byte) } else { letter };
                Ok(code.iter().zip(wider.chars()).map(control).collect())
            }
            (_, Encoding::Other(page)) => Ok(page.decode_without_bom_handling(code).0.into_owned()),
            (_, Encoding::Golfing(page)) => Ok(page.text(code)),
            (Err(error), _) => Err(error.valid_up_to()),
        }
    }

    /// Its text, or else a character for each byte.
    pub(crate) fn shown(self, code: &[u8]) -> String {
        self.text(code).unwrap_or_else(|_| code.iter().copied().map(char::from).collect())
    }

    /// The one byte that stands for a character, if there is one.
    pub(crate) fn byte(self, character: char) -> Option<u8> {
        let low = u8::try_from(character).ok();
        match self {
            Encoding::Utf8 | Encoding::Ascii => low.filter(u8::is_ascii),
            Encoding::Within(_, page) => low
                .filter(|byte| CONTROLS.contains(byte))
                .or_else(|| Encoding::Other(page).byte(character).filter(|byte| !CONTROLS.contains(byte))),
            Encoding::Other(page) => match page.encode(character.encode_utf8(&mut [0; 4])) {
                (bytes, _, false) => bytes.first().copied(),
                _ => None,
            },
            Encoding::Golfing(page) => page.byte(character),
        }
    }
}

impl FromStr for Encoding {
    type Err = String;

    fn from_str(name: &str) -> Result<Encoding, String> {
        let label = name.trim().to_lowercase().replace([' ', '_'], "-").replace("latin-", "latin").replace("cp-", "cp");
        let label = ALIASES.iter().find(|(alias, _)| *alias == label).map_or(&label[..], |(_, label)| label);
        let page = encoding_rs::Encoding::for_label(label.as_bytes());
        let within = |name, page: &'static encoding_rs::Encoding| {
            let is_asked_for = label.ends_with(page.name().trim_start_matches("windows-"));
            Ok(if is_asked_for { Encoding::Other(page) } else { Encoding::Within(name, page) })
        };
        match page.map(|page| (page.name(), page)) {
            Some(("UTF-8", _)) => Ok(Encoding::Utf8),
            Some(_) if label.contains("ascii") => Ok(Encoding::Ascii),
            Some(("windows-1252", page)) => within("ISO-8859-1", page),
            Some(("windows-1254", page)) => within("ISO-8859-9", page),
            Some(("windows-874", page)) => within("ISO-8859-11", page),
            Some((_, page)) if page.is_single_byte() => Ok(Encoding::Other(page)),
            _ => CodePage::of(name).map(Encoding::Golfing).ok_or_else(|| {
                let known = "ISO-8859-N, windows-125N, KOI8-R, cp866, macintosh, Jelly, Vyxal, 05AB1E, Husk";
                format!("`{name}` is not UTF-8 or a known one-byte code page ({known})")
            }),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn how_a_file_is_saved_does_not_change_its_count() {
        let utf16: Vec<u8> = "\u{feff}é\r\nb\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
        for saved in ["é\nb".as_bytes(), "é\nb\n".as_bytes(), "\u{feff}é\r\nb\r\n".as_bytes(), &utf16] {
            let clean = Source { code: "é\nb".into(), counted: "é\nb".into(), bytes: 4, chars: 3 };
            assert_eq!(Source::new(saved, Encoding::Utf8), Ok(clean));
        }
        assert_eq!(Source::new(b"a\r\n\n", Encoding::Utf8).unwrap().bytes, 2);
    }

    #[test]
    fn a_code_page_scores_a_byte_a_character_and_refuses_others() {
        let score = |code: &[u8], page: &str| Source::new(code, page.parse().unwrap()).map(|source| source.bytes);
        assert_eq!(score("é¶".as_bytes(), "ISO 8859-1"), Ok(2));
        assert_eq!(score(b"\xe9\xb6", "latin-1"), Ok(2));
        assert_eq!(score("€".as_bytes(), "windows-1252"), Ok(1));
        let refusal = Flaw::new(2, "'€' is not in the code page ISO-8859-1");
        assert_eq!(score("\n€".as_bytes(), "latin1"), Err(refusal));
        assert!("shift_jis".parse::<Encoding>().is_err());
    }

    #[test]
    fn each_page_gives_its_own_bytes_and_an_iso_page_is_no_windows_page() {
        let counted = |code: &str, page: &str| Some(Source::new(code.as_bytes(), page.parse().unwrap()).ok()?.counted);
        for (code, page, name, bytes) in [
            ("é\u{80}", "latin1", "ISO-8859-1", Some(&b"\xe9\x80"[..])),
            ("ğ\u{80}", "ISO-8859-9", "ISO-8859-9", Some(b"\xf0\x80")),
            ("€", "latin5", "ISO-8859-9", None),
            ("€", "cp1254", "windows-1254", Some(b"\x80")),
            ("ก", "iso8859-11", "ISO-8859-11", Some(b"\xa1")),
            ("…", "ISO-8859-11", "ISO-8859-11", None),
            ("€", "latin9", "ISO-8859-15", Some(b"\xa4")),
            ("¡\nṢ", "jelly", "Jelly", Some(b"\x00\x7f\xb7")),
            ("é", "Husk", "Husk", None),
            ("ș", "Latin-10", "ISO-8859-16", Some(b"\xba")),
        ] {
            assert_eq!((page.parse::<Encoding>().unwrap().name(), counted(code, page).as_deref()), (name, bytes));
        }
        assert_eq!("latin5".parse::<Encoding>().unwrap().text(b"\xf0\x80").as_deref(), Ok("ğ\u{80}"));
    }
}
