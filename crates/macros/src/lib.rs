//! `chart!`: compiles a chart to a typed statig machine.
//!
//! ```
//! mod lamp {
//!     turnchart_macros::chart!("tests/charts/lamp.ron", crate = turnchart_machine);
//! }
//! use turnchart_machine::{Actor, Verdict, require};
//!
//! struct Battery(u32);
//!
//! impl lamp::Rules for Battery {
//!     fn charged(&self) -> Verdict {
//!         require(self.0 > 0, "the battery is flat")
//!     }
//!     fn drain(&mut self) {
//!         self.0 -= 1;
//!     }
//! }
//!
//! let mut lamp = Actor::start(lamp::Chart, Battery(1))?;
//! lamp.send(lamp::Event::Press)?;
//! assert!(lamp.machine().is_in(lamp::State::On));
//! # Ok::<(), turnchart_machine::Endless>(())
//! ```

mod actions;
mod calls;
mod children;
mod interface;
mod names;
mod params;
mod parse;
mod statig;
mod switches;
mod tables;

use proc_macro::TokenStream;
use quote::quote;

/// Compiles the chart at a path, which starts at the crate's `Cargo.toml`, into the current module:
///
/// | Item | What it is |
/// |---|---|
/// | `Rules` | A trait with a method for each guard and action, and a type for each payload |
/// | `Event`, `Kind` | The events, with and without their payloads |
/// | `State` | The states, named by their paths |
/// | `Chart` | The chart as a value, to start a machine or an actor with |
/// | `actors` | A module with these items for each chart that it invokes or spawns |
///
/// A mistake in the chart is a compile error. `crate = path` names the machine crate, where that
/// is not `turnchart::machine`. `switches` implements `Rules` for `Switches`, with `()` for each
/// payload, so that the chart can be simulated before it has rules. `assume(is_late = false)` gives
/// a guard a default answer, so that a chart can gain one without breaking other crates' rules.
/// With the `import` feature the file may be XState source code, and `machine = "name"` picks one
/// of its machines.
#[proc_macro]
pub fn chart(input: TokenStream) -> TokenStream {
    expand(input.into()).unwrap_or_else(syn::Error::into_compile_error).into()
}

fn expand(input: proc_macro2::TokenStream) -> syn::Result<proc_macro2::TokenStream> {
    let input: parse::Input = syn::parse2(input)?;
    let chart = input.load()?;
    // Naming each file makes Cargo rebuild when one changes.
    let files = chart.sources().iter().map(|source| &source.name);
    let files = files.filter(|name| std::path::Path::new(name).is_file());
    let modules = children::Modules::new(&chart);
    let root = module(&chart, &modules, children::ROOT, &input)?;
    let others = modules.generate(|chart, number| module(chart, &modules, number, &input))?;
    Ok(quote! {
        #(const _: &[u8] = ::core::include_bytes!(#files);)*
        #root
        #others
    })
}

/// The items for the chart that has this `number` in its system.
fn module(
    written: &turnchart_chart::Chart,
    modules: &children::Modules,
    number: usize,
    input: &parse::Input,
) -> syn::Result<proc_macro2::TokenStream> {
    let chart = input.readable(written, number == children::ROOT)?;
    let names = names::Names::new(&chart, modules.paths(written, number));
    let machine = &input.machine;
    let assumed = if number == children::ROOT { &input.assumed[..] } else { &[] };
    let interface = interface::generate(&names, machine, assumed)?;
    let tables = tables::generate(&names, input);
    let calls = calls::generate(&names);
    let statig = statig::generate(&names);
    let switches = input.switches.then(|| switches::generate(&names));
    Ok(quote! {
        #interface

        #[allow(unused, unreachable_patterns, irrefutable_let_patterns, clippy::all, clippy::pedantic)]
        const _: () = {
            use #machine as m;
            use m::generated as g;
            use ::core::option::Option::{self, None, Some};
            use ::std::borrow::Cow::Borrowed;

            #tables
            #calls
            #statig
            #switches
        };
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_chart_and_the_files_that_it_includes_trigger_a_rebuild() {
        let code = expand(quote!("../../charts/quarto.ron")).unwrap().to_string();
        let watched: Vec<_> =
            code.split("include_bytes").skip(1).filter_map(|rest| rest.split('"').nth(1)).collect();
        assert!(
            matches!(watched[..], [main, turn] if main.ends_with("quarto.ron") && turn.ends_with("turn.ron")),
            "{watched:?}"
        );
    }
}
