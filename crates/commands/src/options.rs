//! `--option K=V`.

use turnchart_game::Setup;

/// The argument `--option K=V`, to flatten into a subcommand's own.
#[derive(clap::Args, Clone, Debug, Default)]
#[command(about = None, long_about = None)]
pub struct OptionArgs {
    /// One of the game's options; give it once for each
    #[arg(long = "option", value_name = "K=V", value_parser = key_and_value)]
    options: Vec<(String, String)>,
}

impl OptionArgs {
    /// A set-up with these options.
    pub fn setup(&self) -> Setup {
        self.options.iter().fold(Setup::default(), |setup, (key, value)| setup.option(key, value))
    }
}

pub(crate) fn key_and_value(text: &str) -> Result<(String, String), String> {
    match text.split_once('=') {
        Some((key, value)) if !key.trim().is_empty() => {
            Ok((key.trim().to_ascii_lowercase(), value.trim().to_owned()))
        }
        _ => Err(format!("`{text:.60}` is not of the form NAME=VALUE")),
    }
}
