//! A board pasted as a JSON matrix or list of rows. Either kind of quote will do, as will bare
//! digits and trailing commas, which is why no JSON parser is used.

use crate::text::{Flaw, position};

pub(super) struct WrittenRow {
    /// The byte offset at which the row is written.
    pub(super) start: usize,
    pub(super) marks: Vec<u8>,
}

pub(super) fn rows(text: &[u8]) -> Result<Vec<WrittenRow>, Flaw> {
    let flaw = |at: usize, cause: &str| Flaw::new(position(text, at).0, format!("in the matrix, {cause}"));
    let source = str::from_utf8(text).map_err(|error| flaw(error.valid_up_to(), "a byte is not UTF-8"))?;
    let mut rows: Vec<WrittenRow> = Vec::new();
    let mut depth = 0;
    let mut closed = false;
    let mut characters = source.char_indices();
    while let Some((start, character)) = characters.next() {
        let item = match character {
            ',' | ';' => continue,
            _ if character.is_whitespace() => continue,
            _ if closed => return Err(flaw(start, "text follows the last `]`")),
            '[' if depth == 2 => return Err(flaw(start, "a list is inside a row")),
            '[' => {
                depth += 1;
                rows.extend((depth == 2).then(|| WrittenRow { start, marks: Vec::new() }));
                continue;
            }
            ']' if depth > 0 => {
                depth -= 1;
                closed = depth == 0;
                continue;
            }
            '"' | '\'' | '“' | '‘' => {
                let closers = if matches!(character, '"' | '“') { ['"', '”'] } else { ['\'', '’'] };
                let end = characters.find(|(_, found)| closers.contains(found) || *found == '\n');
                let end = end.filter(|(_, found)| *found != '\n');
                let (end, _) = end.ok_or_else(|| flaw(start, "a quote is never closed"))?;
                &text[start + character.len_utf8()..end]
            }
            _ if depth == 2 && character.is_ascii_digit() => {
                let digits = text[start..].iter().take(2).take_while(|byte| byte.is_ascii_digit());
                &text[start..start + digits.count()]
            }
            _ => return Err(flaw(start, &format!("{character:?} needs quotes around it"))),
        };
        match rows.last_mut() {
            Some(_) if depth == 2 && item.len() != 1 => return Err(flaw(start, "a cell is not one mark")),
            Some(row) if depth == 2 => row.marks.push(item[0]),
            _ => rows.push(WrittenRow { start, marks: item.to_vec() }),
        }
    }
    if closed { Ok(rows) } else { Err(flaw(text.trim_ascii_end().len(), "a `[` is never closed")) }
}
