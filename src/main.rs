//! The `caddie` command.

fn main() -> std::process::ExitCode {
    caddie::main()
}
