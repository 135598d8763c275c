//! The `verify` command.

fn main() -> std::process::ExitCode {
    knight_verify::command_line()
}
