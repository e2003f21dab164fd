//! The `hyperplex` program.

fn main() -> std::process::ExitCode {
    hyperplex_cli::run(std::env::args_os()).into()
}
