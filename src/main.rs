//! The `plus4` command.

fn main() -> std::process::ExitCode {
    plus4::run_cli()
}
