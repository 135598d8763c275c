//! Solutions on real toolchains.

mod conformance;
mod failures;
mod shapes;
mod support;
