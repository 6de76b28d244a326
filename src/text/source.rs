//! The bytes of a solution that are compiled, and the one place that counts them.

use std::str::FromStr;

use super::{Flaw, decode, position, without_final_newline};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Source {
    pub(crate) code: Vec<u8>,
    pub(crate) bytes: usize,
    pub(crate) chars: usize,
}

impl Source {
    /// Drops a byte-order mark and one final line ending, and takes CRLF as LF.
    pub(crate) fn new(saved: &[u8], encoding: Encoding) -> Result<Source, Flaw> {
        let code = without_final_newline(&decode(saved)?).to_vec();
        let (bytes, chars) = match str::from_utf8(&code) {
            Ok(text) if encoding == Encoding::Utf8 => (text.len(), text.chars().count()),
            Ok(text) => {
                if let Some((at, outside)) = text.char_indices().find(|&(_, found)| !encoding.holds(found)) {
                    let cause = format!("{outside:?} is not in the code page {}", encoding.name());
                    return Err(Flaw::new(position(&code, at).0, cause));
                }
                (text.chars().count(), text.chars().count())
            }
            // Not UTF-8, so the file is saved in its code page already.
            Err(_) => (code.len(), code.len()),
        };
        Ok(Source { code, bytes, chars })
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Encoding {
    #[default]
    Utf8,
    Ascii,
    Latin1,
    Other(&'static encoding_rs::Encoding),
}

impl Encoding {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Encoding::Utf8 => "UTF-8",
            Encoding::Ascii => "ASCII",
            Encoding::Latin1 => "ISO-8859-1",
            Encoding::Other(page) => page.name(),
        }
    }

    /// Code as text, for rustc, which reads only UTF-8. The error is the offset of a stray byte.
    pub(crate) fn text(self, code: &[u8]) -> Result<String, usize> {
        match (str::from_utf8(code), self) {
            (Ok(text), _) => Ok(text.to_owned()),
            (_, Encoding::Latin1) => Ok(code.iter().copied().map(char::from).collect()),
            (_, Encoding::Other(page)) => Ok(page.decode_without_bom_handling(code).0.into_owned()),
            (Err(error), _) => Err(error.valid_up_to()),
        }
    }

    fn holds(self, character: char) -> bool {
        match self {
            Encoding::Utf8 => true,
            Encoding::Ascii => character.is_ascii(),
            Encoding::Latin1 => u8::try_from(character).is_ok(),
            Encoding::Other(page) => !page.encode(character.encode_utf8(&mut [0; 4])).2,
        }
    }
}

impl FromStr for Encoding {
    type Err = String;

    fn from_str(name: &str) -> Result<Encoding, String> {
        let label = name.trim().to_lowercase().replace([' ', '_'], "-").replace("latin-", "latin");
        match encoding_rs::Encoding::for_label(label.as_bytes()) {
            Some(page) if page == encoding_rs::UTF_8 => Ok(Encoding::Utf8),
            // The web's labels make these two names of windows-1252, which holds more.
            Some(_) if label.contains("ascii") => Ok(Encoding::Ascii),
            Some(page) if page == encoding_rs::WINDOWS_1252 && !label.contains("1252") => Ok(Encoding::Latin1),
            Some(page) if page.is_single_byte() => Ok(Encoding::Other(page)),
            _ => Err(format!(
                "`{name}` is not UTF-8 or a known one-byte code page (ISO-8859-N, windows-125N, KOI8-R, cp866, macintosh)"
            )),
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
            let clean = Source { code: "é\nb".into(), bytes: 4, chars: 3 };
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
}
