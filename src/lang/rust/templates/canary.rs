// Ends a type check. If this mistake goes unreported, rustc stopped before it judged every candidate.
const _: fn(String) = |moved| {
    drop((moved, moved));
};
