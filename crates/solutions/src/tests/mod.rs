//! Solutions on real toolchains.

mod conformance;
mod exact_values;
mod failures;
mod shapes;
mod support;
