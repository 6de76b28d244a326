//! Writing a post, and its link to Attempt This Online.

use base64::Engine;
use base64::engine::general_purpose::{STANDARD, URL_SAFE_NO_PAD};
use itertools::Itertools;

/// How a post says its code page, which follows.
pub(crate) const COUNTED_IN: &str = "counted in the code page";

/// All that the site's page holds.
pub(crate) struct AtoPage<'a> {
    pub(crate) language: &'a str,
    pub(crate) options: &'a [String],
    /// A script that takes the place of the options, and of the site's own way to run the code.
    pub(crate) runner: Option<&'a str>,
    pub(crate) header: &'a str,
    pub(crate) code: &'a [u8],
    pub(crate) footer: &'a str,
    pub(crate) arguments: &'a [String],
    pub(crate) input: &'a [u8],
}

impl AtoPage<'_> {
    pub(crate) fn address(&self) -> String {
        let encoded = |bytes: &[u8]| match str::from_utf8(bytes) {
            Ok(text) => (text.to_owned(), "utf-8"),
            Err(_) => (STANDARD.encode(bytes), "base64"),
        };
        let listed =
            |words: &[String]| if words.is_empty() { String::new() } else { serde_json::json!(words).to_string() };
        let ((code, code_encoding), (input, input_encoding)) = (encoded(self.code), encoded(self.input));
        let (options, arguments) = (listed(self.options), listed(self.arguments));
        let start = [self.language, self.runner.unwrap_or(&options), self.header, "utf-8", &code, code_encoding];
        let end = [self.footer, "utf-8", &arguments, &input, input_encoding];
        let fields = start.into_iter().chain(end).chain(self.runner.map(|_| "utf-8")).collect_vec();
        let mut packed = vec![rmp::Marker::FixArray(fields.len() as u8).to_u8()];
        fields.iter().try_for_each(|field| rmp::encode::write_str(&mut packed, field)).expect("a Vec takes any bytes");
        let deflated = miniz_oxide::deflate::compress_to_vec(&packed, 9);
        format!("https://ato.pxeger.com/run?1={}", URL_SAFE_NO_PAD.encode(deflated))
    }
}

/// As a block of Markdown. A fence serves, unless the code has blank edges or what a page would not keep.
pub(crate) fn code_block(code: &str, highlight: &str) -> String {
    let is_hidden = |letter: char| letter.is_ascii_control() && letter != '\n';
    if !code.is_empty() && code.trim() == code && !code.contains(is_hidden) && !code.contains(" \n") {
        let longest = code.split(|letter| letter != '`').map(str::len).max().unwrap_or(0);
        return format!("{fence}{highlight}\n{code}\n{fence}", fence = "`".repeat(longest.max(2) + 1));
    }
    let entity = |it: char| if is_hidden(it) || "<>&".contains(it) { format!("&#{};", it as u32) } else { it.into() };
    format!("<pre><code>{}</code></pre>", (code.chars().map(entity).join("") + "\n").replace(" \n", "&#32;\n"))
}
