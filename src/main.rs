//! The `ttt-analyze` command.

fn main() -> std::process::ExitCode {
    ttt_analyze::run_cli()
}
