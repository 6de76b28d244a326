// One signature's share of a `main`. The words in capitals are filled in.
//
// The source sits in a `const` block, so none of it runs outside the function. It can name nothing here: `function` is
// not yet in scope, and the library's name is a hash of the source. This must compile under every edition.
{
    let function = (TYPED)(const {{
SOURCE
    }}).0;
    {
        extern crate LIBRARY as driver;
        let entry = driver::Entry {
            number: NUMBER,
            name: "NAME",
            signature: "SIGNATURE",
            least: LEAST,
            most: MOST,
            bytes_are_text: WANTS_TEXT,
            bools_are_bits: WANTS_BITS,
            may_keep_loans: MAY_KEEP,
            has_state: HAS_STATE,
            may_print: MAY_PRINT,
            lines: LINES,
            line_count: LINE_COUNT,
        };
        entry.serve(driver::call!(function GROUPS));
    }
}
