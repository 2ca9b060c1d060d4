//! The macro's arguments, and the chart that they name.

use std::path::PathBuf;

use syn::parse::{Parse, ParseStream};
use syn::{LitStr, Path, Token};
use turnchart_chart::Chart;

mod keyword {
    syn::custom_keyword!(switches);
}

pub(crate) struct Input {
    file: LitStr,
    /// The path of the machine crate.
    pub machine: Path,
    /// Whether `Switches` is to implement the rules.
    pub switches: bool,
    /// The folder of the crate that is being compiled.
    pub root: PathBuf,
}

impl Parse for Input {
    fn parse(input: ParseStream<'_>) -> syn::Result<Self> {
        let file = input.parse()?;
        let mut machine = syn::parse_quote!(::turnchart::machine);
        let mut switches = false;
        while input.parse::<Option<Token![,]>>()?.is_some() && !input.is_empty() {
            if input.parse::<Option<Token![crate]>>()?.is_some() {
                input.parse::<Token![=]>()?;
                machine = input.parse()?;
            } else if input.parse::<Option<keyword::switches>>()?.is_some() {
                switches = true;
            } else {
                return Err(input.error("expected `switches` or `crate = path`"));
            }
        }
        Ok(Self {
            file,
            machine,
            switches,
            root: std::env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default().into(),
        })
    }
}

impl Input {
    /// Each mistake in the chart becomes a compile error of its own, worded as `turnchart check` words it.
    pub fn load(&self) -> syn::Result<Chart> {
        Chart::load(self.root.join(self.file.value())).map_err(|report| {
            // As in the compiler's own messages, a file goes by its path in the crate.
            let root = format!("{}{}", self.root.display(), std::path::MAIN_SEPARATOR);
            let text = report.to_string().replace(&root, "");
            let errors = text.split("\n\n").filter_map(|message| message.strip_prefix("error: "));
            let errors = errors.map(|message| syn::Error::new(self.file.span(), message));
            let all = errors.reduce(|mut all, next| {
                all.combine(next);
                all
            });
            all.unwrap_or_else(|| syn::Error::new(self.file.span(), &text))
        })
    }
}
