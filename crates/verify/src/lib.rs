//! Judges floating-point knight probabilities against exact fractions.
#![allow(dead_code)]

mod base;
mod program;
mod solution;
mod table;
mod value;
