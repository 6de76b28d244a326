// One signature's share of a type check. The words in capitals are filled in. If the source has that
// signature, the only error is the move out of a `Vec`, whose message names every type that was left open.
const _: fn() = || {
    let _moved = (TYPED)(const {{
SOURCE
    }}).1[0];
};
