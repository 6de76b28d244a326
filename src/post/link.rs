//! Links to Try It Online and Attempt This Online, each of which holds its whole program.

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use bstr::ByteSlice;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_with_limit};

use crate::text::{amount, pattern};

const CUT_OFF: &str = "the link is cut off or damaged; copy the whole of it again";
const ADDRESS: &str = r"(?:https?://)?(?:tio\.run/|[\w-]+\.tryitonline\.net/|(?:staging\.)?ato\.pxeger\.com/run)";

/// In a TIO link: what parts fields, what starts a named group of flags, and what starts the page's own settings.
const TIO_FIELD: u8 = 0xff;
const TIO_GROUP: u8 = 0xfe;
const TIO_SETTINGS: u8 = 0xf5;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Link {
    /// The site's own name for it.
    pub(super) language: String,
    pub(super) flags: Vec<String>,
    pub(super) code: Vec<u8>,
    /// Whether a header or a footer is run with the code.
    pub(super) has_harness: bool,
}

pub(super) fn all_in(text: &str) -> impl Iterator<Item = String> {
    let has_any = ["tio.run", "tryitonline", "pxeger"].iter().any(|site| text.contains(site));
    let address = pattern!(format!(r"{ADDRESS}[\w#@/+=&%?-]*"));
    address.find_iter(if has_any { text } else { "" }).map(|found| found.as_str().to_owned())
}

impl Link {
    /// Whether the address is that of a program on one of the two sites.
    pub(crate) fn is_one(address: &str) -> bool {
        pattern!(format!(r"^{ADDRESS}(?:\?|[^#]*#(?:code=|[\w-]*(?:#|%23))|nexus/[\w-]+#)")).is_match(address)
    }

    /// It unpacks to no more than `limit` bytes.
    pub(super) fn read(address: &str, limit: usize) -> Result<Link, String> {
        let address = pattern!("%([0-9A-Fa-f]{2})").replace_all(address, |found: &regex_lite::Captures<'_>| {
            u8::from_str_radix(&found[1], 16).map(char::from).unwrap_or_default().to_string()
        });
        let Some((site, state)) = address.rsplit_once('#').filter(|_| !address.contains("pxeger.com")) else {
            let found = pattern!(r"[?&][01]=([^&#]*)").captures(&address).ok_or(CUT_OFF)?;
            return Ok(attempt(&inflated(&found[1], limit)?).ok_or(CUT_OFF)?);
        };
        let named = pattern!(r"([\w-]+)\.tryitonline|(?:nexus/|#)([\w-]+)$").captures(site);
        let language = named.and_then(|found| found.get(1).or(found.get(2))).map(|name| name.as_str());
        if state.contains("code=") {
            return Ok(unpacked_tio(language.unwrap_or_default(), state).ok_or(CUT_OFF)?);
        }
        let start = language.map(|name| [name.as_bytes(), &[TIO_FIELD]].concat()).unwrap_or_default();
        Ok(tio(&[start, inflated(state, limit)?].concat()).ok_or(CUT_OFF)?)
    }
}

/// Each site has its own spelling of the last two digits.
fn from_base64(written: &str) -> Option<Vec<u8>> {
    STANDARD_NO_PAD.decode(written.trim_end_matches('=').replace(['@', '-'], "+").replace('_', "/")).ok()
}

fn inflated(written: &str, limit: usize) -> Result<Vec<u8>, String> {
    decompress_to_vec_with_limit(&from_base64(written).ok_or(CUT_OFF)?, limit).map_err(|error| match error.status {
        TINFLStatus::HasMoreOutput => {
            format!("the link unpacks to more than {}; --source-limit raises that", amount(limit as u64))
        }
        _ => CUT_OFF.to_owned(),
    })
}

fn words<'a>(fields: impl IntoIterator<Item = &'a [u8]>) -> Vec<String> {
    fields.into_iter().filter(|field| !field.is_empty()).map(|field| field.to_str_lossy().into_owned()).collect()
}

fn tio(state: &[u8]) -> Option<Link> {
    let mut groups = state.split_str(&[TIO_SETTINGS]).next()?.split(|&byte| byte == TIO_GROUP);
    let fields: Vec<&[u8]> = groups.next()?.split(|&byte| byte == TIO_FIELD).collect();
    let [language, header, code, footer, _input, arguments @ ..] = &fields[..] else { return None };
    let mut flags = words(groups.flat_map(|group| group.split(|&byte| byte == TIO_FIELD).skip(1)));
    // Before the site had a place for flags, they were among the arguments.
    if *language == b"perl" {
        flags.extend(words(arguments.iter().copied()));
    }
    let has_harness = !header.trim_ascii().is_empty() || !footer.trim_ascii().is_empty();
    Some(Link { language: language.to_str_lossy().to_lowercase(), flags, code: code.to_vec(), has_harness })
}

/// The site's first form, with each field in base64 under its name.
fn unpacked_tio(language: &str, state: &str) -> Option<Link> {
    let field = |name: &str| state.split('&').find_map(|field| field.strip_prefix(name)?.strip_prefix('='));
    let arguments: Vec<Vec<u8>> = field("args").unwrap_or_default().split('+').filter_map(from_base64).collect();
    let flags = words(arguments.iter().map(Vec::as_slice).filter(|_| language == "perl"));
    let has_harness = ["header", "footer"].into_iter().filter_map(field).any(|field| !field.is_empty());
    Some(Link { language: language.to_owned(), flags, code: from_base64(field("code")?)?, has_harness })
}

/// A MessagePack array of texts: 9 in the first form, 11 with options, and 12 with a runner script in their place.
fn attempt(mut packed: &[u8]) -> Option<Link> {
    let mut fields = Vec::new();
    for _ in 0..rmp::decode::read_array_len(&mut packed).ok().filter(|length| matches!(length, 9 | 11 | 12))? {
        let (field, rest) = match packed.split_first()? {
            (&marker, rest) if marker == rmp::Marker::Null.to_u8() => ("", rest),
            _ => rmp::decode::read_str_from_slice(packed).ok()?,
        };
        fields.push(field);
        packed = rest;
    }
    if fields.len() == 9 {
        fields.insert(1, "");
    }
    let [language, options, header, _, code, encoding, footer, ..] = fields[..] else { return None };
    let has_runner = fields.get(11).is_some_and(|encoding| !encoding.is_empty());
    let listed: Vec<serde_json::Value> = serde_json::from_str(options).unwrap_or_default();
    let listed = listed.iter().map(|option| option.as_str().map_or_else(|| option.to_string(), str::to_owned));
    // A runner that caddie has written says its flags in this line.
    let said =
        pattern!(r"(?m)^for option in (.*); do printf").captures(options).and_then(|line| shlex::split(&line[1]));
    Some(Link {
        language: language.to_owned(),
        flags: if has_runner { said.unwrap_or_default() } else { listed.collect() },
        code: if encoding == "base64" { from_base64(&code.replace(char::is_whitespace, ""))? } else { code.into() },
        has_harness: !header.trim().is_empty() || !footer.trim().is_empty(),
    })
}
