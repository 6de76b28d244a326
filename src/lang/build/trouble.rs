//! Telling a broken installation from a wrong answer, by whether a trivial right source fails too.

use std::sync::Arc;

use anyhow::Result;
use bstr::ByteSlice;

use super::Builder;
use crate::input::value::Value;
use crate::input::value::kind::Kind;
use crate::lang::drivers::protocol::{Call, Reply};
use crate::lang::settings::CodeSettings;
use crate::lang::table::{Attempts, Language};
use crate::lang::{Builds, Code, Demands, InputForm, Kinds, Refusal, Request};
use crate::text::source::{Encoding, Source};

/// Why nothing in this source's language can be judged here, if that is so.
pub(in crate::lang) fn with(language: &Language, code: &Code, builder: &Arc<Builder>) -> Result<Option<String>> {
    let Language { name, trivial, .. } = language;
    let sources = [(&trivial.program, InputForm::Nothing), (&trivial.function, InputForm::Values)];
    for (source, input) in sources.into_iter().filter(|(source, _)| !source.is_empty()) {
        let trivial = Code {
            path: format!("trivial.{}", code.extension).into(),
            source: Source::new(source.as_bytes(), Encoding::default()).map_err(|it| it.in_file("trivial"))?,
            settings: CodeSettings { language: Some(language.key.clone()), ..CodeSettings::default() },
            ..code.clone()
        };
        if let Some(how) = failure(&trivial, input, builder)? {
            let so = format!("{name} is not set up as caddie needs, or has too low a limit");
            return Ok(Some(format!("even `{source}` fails here, so {so}: {how}")));
        }
    }
    Ok(None)
}

fn failure(trivial: &Code, input: InputForm, builder: &Arc<Builder>) -> Result<Option<String>> {
    let kinds = Kinds { arguments: vec![vec![Kind::Int]], result: Kind::Int, ..Kinds::default() };
    let mut builds = Attempts::new(builder.clone(), trivial, Demands { input, kinds });
    let Some(build) = builds.next()? else {
        return Ok(Some(builds.refusal().as_ref().map_or("", Refusal::cause).to_owned()));
    };
    let one = [Value::Int(1.into())];
    let call = Call { groups: &[&one], ..Call::default() };
    let request = build.function.as_ref().map_or_else(Request::default, |function| function.request(&call));
    let ran = build.program.run(&request, builder.limits.allowance(0))?;
    let said = match Reply::read(&ran.stdout) {
        (_, Reply::Returned { result, .. }) if result == one[0] => return Ok(None),
        (printed, _) if printed.trim_ascii() == b"1" => return Ok(None),
        (_, Reply::Failed(error)) => error,
        (printed, _) => [printed, &ran.stderr].concat().to_str_lossy().trim().to_owned(),
    };
    Ok(Some(format!("it {}\n{said}", ran.end)))
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::lang::Languages;
    use crate::lang::table::BUILT_IN;
    use crate::sandbox::{Limits, Policy};

    /// A slip in one would leave every wrong answer in its language without a verdict.
    #[test]
    #[ignore = "tries each language that is installed"]
    fn the_trivial_sources_of_every_row_are_right() {
        let (time, memory) = (Duration::from_secs(60), 2 << 30);
        let limits = Limits { time, memory, output: None, compile_time: time, compile_memory: memory };
        let languages = Languages::open(limits, Policy::Wanted, |_| {}).unwrap();
        let empty = BUILT_IN.rows().map(|row| Code {
            path: "a".into(),
            extension: row.extension().unwrap_or(row.like.as_deref().unwrap_or_default()).to_owned(),
            language: Some(row.clone()),
            source: Source::new(b"", Encoding::default()).unwrap(),
            settings: CodeSettings::default(),
            base: ".".into(),
        });
        let installed = empty.filter(|code| languages.lacks(code).is_none());
        let troubles: Vec<_> = installed.map(|code| languages.trouble(&code).unwrap()).collect();
        assert!(troubles.len() > 5 && troubles.iter().all(Option::is_none), "{troubles:#?}");
    }
}
