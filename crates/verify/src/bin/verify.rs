//! The `verify` command.

fn main() -> std::process::ExitCode {
    knight_verify::cli::main(std::env::args_os().collect()).into()
}
