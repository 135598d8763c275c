//! Feeds the fuzzer's bytes to the parser that the variable `PARSER` names.

#![no_main]

use std::sync::LazyLock;

use knight_files::fuzz;

static PARSER: LazyLock<fn(&[u8])> = LazyLock::new(|| match std::env::var("PARSER").as_deref() {
    Ok("number") => fuzz::number,
    Ok("range") => fuzz::range,
    Ok("template") => fuzz::template,
    Ok("results") => fuzz::results,
    Ok("arrays") => fuzz::arrays,
    Ok("baseline") => fuzz::baseline,
    _ => panic!("set PARSER to number, range, template, results, arrays or baseline"),
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| PARSER(bytes));
