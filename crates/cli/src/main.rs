//! The `gridwise` command.

fn main() -> std::process::ExitCode {
    gridwise_cli::run(std::env::args_os()).into()
}
