//! The `verify` binary, run as its users run it: from a POSIX shell.

#![cfg(unix)]

mod arrays;
mod baselines;
mod cases_and_map;
mod check;
mod diagnosis;
mod faults;
mod folder;
mod functions;
mod manual;
mod no_false_pass;
mod one_case;
mod reports;
mod run;
mod sample;
mod shell;
mod single_precision;
mod slack;
mod sweep;
