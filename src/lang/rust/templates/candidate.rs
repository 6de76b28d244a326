// One signature's share of a type check. The words in capitals are filled in.
const _: fn() = || {
    let function: POINTER = const {{
SOURCE
    }};
    DEMAND;
};
