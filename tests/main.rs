//! The `verify` binary, run as its users run it: from a POSIX shell.

#![cfg(unix)]

mod advice;
mod arrays;
mod baselines;
mod board_plot;
mod candidates;
mod cases_and_map;
mod check;
mod compare;
mod compiler_flags;
mod damaged_baselines;
mod diagnosis;
mod failing_arrays;
mod faults;
mod figures;
mod first_report;
mod float_mode;
mod folder;
mod functions;
mod gate;
mod gate_review;
mod grid;
mod loops;
mod manual;
mod no_false_pass;
mod one_case;
mod one_sample;
mod outputs;
mod reports;
mod routes;
mod run;
mod sample;
mod second_questions;
mod shell;
mod single_precision;
mod slack;
mod sweep;
mod toolchains;
mod unreadable_cells;
