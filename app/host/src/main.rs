//! `turnchart host` without the rest of that command, which takes much longer to build.

fn main() -> std::process::ExitCode {
    turnchart::cli::run(env!("CARGO_BIN_NAME"), turnchart_games::ALL)
}
