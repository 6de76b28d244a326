//! Where a hole's hunted inputs come from.

use anyhow::{Context, Result};

use super::generator::Generator;
use crate::course::{Hole, Inputs};
use crate::input::Domain;
use crate::input::grid::Boards;
use crate::input::value::domain::Typed;
use crate::judge::Judge;
use crate::lang::build::cache::CacheKey;

/// The constants in `source` are worth trying as values.
pub(in crate::judge) fn of<'a>(judge: &'a Judge, source: &[u8]) -> Result<Box<dyn Domain + 'a>> {
    let Judge { hole, languages, .. } = judge;
    Ok(match (&hole.inputs, &hole.generator) {
        (Inputs::Boards(rules), _) => Box::new(Boards::new(rules)),
        (_, Some(generator)) => Box::new(Generator::new(generator, hole, languages)?),
        (Inputs::Values, _) => {
            let cases = hole.cases.iter().filter_map(|case| case.input.arguments()).map(<[_]>::to_vec).collect();
            let sources = Vec::from_iter(hole.programs().map(|program| &program.source.code[..]).chain([source]));
            let typed = match hole.shapes()? {
                _ if hole.needs_a_guess() => Typed::guessed(cases, &sources),
                shapes => Typed::new(shapes, cases, &sources),
            };
            Box::new(typed.map_err(anyhow::Error::msg)?)
        }
        (Inputs::Text, _) => {
            let rules = hole.guessed_boards().and_then(|guess| guess.rules());
            Box::new(Boards::new(&rules.with_context(|| format!("{} cannot be hunted", hole.name))?))
        }
    })
}

/// Changes when the inputs that are drawn do, or their answers. Values depend on the cases and the source,
/// and a vote on its sources.
pub(in crate::judge) fn identity(hole: &Hole, source: &[u8]) -> String {
    match hole.inputs {
        Inputs::Values => CacheKey::new(&hole.stamp()).with(source).hex(),
        _ if hole.reference.is_none() => CacheKey::new(&hole.identity()).with(source).hex(),
        _ => hole.identity(),
    }
}
