//! How the values of options are read.

use std::time::Duration;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use knight_board::parse_whole;

use crate::methods::Method;

fn described(method: Method) -> PossibleValue {
    PossibleValue::new(method.name()).help(match method {
        Method::Fast => "Folded and vectorised, and free of underflow",
        Method::Table => "Forward, keeping every layer",
        Method::Rolling => "Forward, keeping two layers",
        Method::Memo => "Top-down, with a cache",
    })
}

fn named(name: String) -> Vec<Method> {
    Method::ALL.into_iter().filter(|method| name == "all" || name == method.name()).collect()
}

pub(crate) fn method() -> impl TypedValueParser<Value = Method> {
    PossibleValuesParser::new(Method::ALL.map(described)).map(|name| named(name)[0])
}

/// One method, or `all`.
pub(crate) fn methods() -> impl TypedValueParser<Value = Vec<Method>> {
    let all = PossibleValue::new("all").help("All four, side by side");
    PossibleValuesParser::new(Method::ALL.map(described).into_iter().chain([all])).map(named)
}

pub(crate) fn between(text: &str, least: u64, most: u64) -> Result<u64, String> {
    let number = parse_whole(text).map_err(|error| error.to_string())?;
    (least..=most)
        .contains(&number)
        .then_some(number)
        .ok_or_else(|| format!("use a number from {least} to {most}"))
}

pub(crate) fn positive(text: &str) -> Result<u64, String> {
    Some(parse_whole(text).map_err(|error| error.to_string())?)
        .filter(|&number| number > 0)
        .ok_or("use at least 1".to_owned())
}

pub(crate) fn seed(text: &str) -> Result<u64, knight_board::Error> {
    text.parse().or_else(|_| parse_whole(text))
}

pub(crate) fn seconds(text: &str) -> Result<Duration, String> {
    let seconds = text.parse().ok().filter(|seconds| (1e-3..=1e6).contains(seconds));
    seconds
        .map(Duration::from_secs_f64)
        .ok_or("use a number of seconds from 0.001 to 1e6".to_owned())
}

/// `4GiB`, `500MB`, `2G` or a number of bytes. Only a unit like `MB` counts in thousands.
pub(crate) fn bytes(text: &str) -> Result<f64, String> {
    let (lower, config) = (text.to_ascii_lowercase(), parse_size::Config::new());
    let config = if lower.ends_with('b') { config.with_decimal() } else { config.with_binary() };
    let size = config.parse_size(lower).ok().filter(|&size| size > 0);
    size.map(|size| size as f64).ok_or("write a size like 4GiB or 500MB".to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_have_binary_and_decimal_units() {
        assert_eq!(
            ["4GiB", "1.5 kb", "2M", "1e6", "1_000B"].map(bytes),
            [4294967296.0, 1500.0, 2097152.0, 1e6, 1e3].map(Ok)
        );
        assert!(
            ["", "GiB", "0", "-1G", "4 gigs", "inf", "1e999"]
                .iter()
                .all(|text| bytes(text).is_err())
        );
    }
}
