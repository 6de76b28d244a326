//! What the search for extreme boards needs: where it starts, its steps, and what it measures.

mod measure;
mod mutate;
mod starts;

pub(super) use measure::measure;
pub(super) use mutate::{MOST_SEARCHED, mutate};
pub(super) use starts::SearchStarts;
