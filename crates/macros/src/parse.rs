//! The macro's arguments, and the chart that they name.

use std::borrow::Cow;
use std::path::PathBuf;

use syn::parse::{Parse, ParseStream};
use syn::{Ident, LitBool, LitStr, Path, Token};
use turnchart_chart::formats::{Format, export};
use turnchart_chart::{Chart, Report};

mod keyword {
    syn::custom_keyword!(switches);
    syn::custom_keyword!(machine);
    syn::custom_keyword!(assume);
}

pub(crate) struct Input {
    file: LitStr,
    /// Which of the machines in a file of source code is meant.
    name: Option<LitStr>,
    /// The path of the machine crate.
    pub machine: Path,
    /// Whether `Switches` is to implement the rules.
    pub switches: bool,
    /// The guards that rules may leave out, and what each then answers.
    pub assumed: Vec<(Ident, bool)>,
    /// The folder of the crate that is being compiled.
    pub root: PathBuf,
}

impl Parse for Input {
    fn parse(input: ParseStream<'_>) -> syn::Result<Self> {
        let file = input.parse()?;
        let mut machine = syn::parse_quote!(::turnchart::machine);
        let (mut switches, mut name, mut assumed) = (false, None, Vec::new());
        while input.parse::<Option<Token![,]>>()?.is_some() && !input.is_empty() {
            if input.parse::<Option<Token![crate]>>()?.is_some() {
                input.parse::<Token![=]>()?;
                machine = input.parse()?;
            } else if input.parse::<Option<keyword::switches>>()?.is_some() {
                switches = true;
            } else if input.parse::<Option<keyword::machine>>()?.is_some() {
                input.parse::<Token![=]>()?;
                name = Some(input.parse()?);
            } else if input.parse::<Option<keyword::assume>>()?.is_some() {
                let list;
                syn::parenthesized!(list in input);
                assumed.extend(list.parse_terminated(assumption, Token![,])?);
            } else {
                return Err(input.error(
                    r#"expected `switches`, `crate = path`, `machine = "name"` or `assume(guard = false)`"#,
                ));
            }
        }
        Ok(Self {
            file,
            name,
            machine,
            switches,
            assumed,
            root: std::env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default().into(),
        })
    }
}

fn assumption(input: ParseStream<'_>) -> syn::Result<(Ident, bool)> {
    let guard = input.parse()?;
    input.parse::<Token![=]>()?;
    Ok((guard, input.parse::<LitBool>()?.value))
}

impl Input {
    pub fn load(&self) -> syn::Result<Chart> {
        let path = self.root.join(self.file.value());
        #[cfg(feature = "import")]
        let chart = turnchart_import::load(path, self.name.as_ref().map(LitStr::value).as_deref());
        #[cfg(not(feature = "import"))]
        let chart = match &self.name {
            Some(name) => {
                return Err(syn::Error::new(name.span(), "`machine` needs the `import` feature"));
            }
            None => Chart::load(path),
        };
        chart.map_err(|report| self.errors(&report))
    }

    /// `chart`, with sources from which a program can read it again without the source reader.
    pub fn readable<'c>(&self, chart: &'c Chart, is_root: bool) -> syn::Result<Cow<'c, Chart>> {
        let main = &chart.sources()[0];
        let reads_again = || Chart::parse_with(&main.name, &main.text, chart.sources()).is_ok();
        if is_root && (!cfg!(feature = "import") || reads_again()) {
            return Ok(Cow::Borrowed(chart));
        }
        let again = Chart::parse("chart.ron", &export(chart, Format::Ron).text);
        again.map(Cow::Owned).map_err(|report| self.errors(&report))
    }

    /// Each mistake in the chart becomes a compile error of its own, worded as `turnchart check` words it.
    fn errors(&self, report: &Report) -> syn::Error {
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
    }
}
