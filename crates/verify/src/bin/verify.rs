//! The `verify` command.

fn main() -> std::process::ExitCode {
    // The shells of Windows leave patterns such as `*.csv` to the program, so `wild` expands them there.
    knight_verify::cli::main(wild::args_os().collect()).into()
}
