//! One module for each command: its options, and the calls that it makes.

pub(crate) mod cases;
pub(crate) mod check;
pub(crate) mod compare;
pub(crate) mod map;
pub(crate) mod one_case;
pub(crate) mod run;
pub(crate) mod solve;
pub(crate) mod sweep;
