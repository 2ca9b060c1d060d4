//! The items that a user sees: `Rules`, `Event`, `Kind`, `State` and `Chart`.

use proc_macro2::TokenStream;
use quote::quote;
use syn::{Ident, Path};
use turnchart_chart::Declaration;

use crate::names::{Names, doc_code, doc_text};

pub(crate) fn generate(
    names: &Names<'_>,
    machine: &Path,
    assumed: &[(Ident, bool)],
) -> syn::Result<TokenStream> {
    let is_guard = |name: &Ident| names.guard_methods().any(|(_, _, ident, _)| ident == name);
    if let Some((name, _)) = assumed.iter().find(|(name, _)| !is_guard(name)) {
        return Err(syn::Error::new(name.span(), format!("the chart has no guard `{name}`")));
    }
    let chart = names.chart;
    let parameters = names.event_parameters();
    let events = &names.events;
    let event_docs: Vec<String> = chart
        .events()
        .iter()
        .map(|event| format!("The event {}.", doc_text(&event.name)))
        .collect();
    let payloads =
        chart.events().iter().map(|event| names.payload(event).map(|payload| quote!((#payload))));
    let states = &names.states;
    let state_docs = chart.state_ids().map(|state| {
        format!(
            "The state {}. {}",
            doc_text(&chart.path(state)),
            doc_text(&chart[state].description)
        )
    });
    let rules = rules(names, machine, assumed);
    let allow = quote!(#[allow(dead_code, non_camel_case_types, non_snake_case, clippy::all)]);
    Ok(quote! {
        /// The chart as a value, to start a machine or an actor with.
        #[derive(Clone, Copy, Debug, Default)]
        pub struct Chart;

        /// The chart's states, named by their paths.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #allow
        pub enum State { #(#[doc = #state_docs] #states,)* }

        /// The chart's events, with their payloads.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #allow
        pub enum Event<#(#parameters),*> { #(#[doc = #event_docs] #events #payloads,)* }

        /// The chart's events, without their payloads.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #allow
        pub enum Kind { #(#[doc = #event_docs] #events,)* }

        /// What the names in the chart mean.
        #allow
        pub trait Rules { #rules }
    })
}

fn rules(names: &Names<'_>, machine: &Path, assumed: &[(Ident, bool)]) -> TokenStream {
    let chart = names.chart;
    let parameter = |declaration: &Declaration| {
        names.payload(declaration).map(|payload| quote!(payload: Self::#payload,))
    };
    let code = |name: &str| doc_code(chart.description(name));
    let types = names.payloads.iter().map(|(name, ident)| {
        let doc = format!("The payload {}.", doc_text(name));
        quote!(#[doc = #doc] type #ident: ::core::marker::Copy;)
    });
    let guards = names.guard_methods().map(|(_, guard, ident, params)| {
        let (name, payload) = (&guard.name, parameter(guard));
        let doc = format!("The guard {}: yes, or why not.{}", doc_text(name), code(name));
        let head = quote!(#[doc = #doc] fn #ident(&self, #payload #params) -> #machine::Verdict);
        match assumed.iter().find(|(own, _)| own == ident) {
            Some((_, holds)) => {
                quote!(#[allow(unused_variables)] #head { #machine::require(#holds, #name) })
            }
            None => quote!(#head;),
        }
    });
    let actions = names.action_methods().map(|(_, action, ident, params)| {
        let (name, payload) = (&action.name, parameter(action));
        let doc = format!("The action {}.{}", doc_text(name), code(name));
        let rng = action.random.then(|| quote!(rng: &mut #machine::Rng));
        quote!(#[doc = #doc] fn #ident(&mut self, #payload #params #rng);)
    });
    let delays = chart.delays().iter().zip(&names.delays).map(|(delay, ident)| {
        let doc = format!("The delay {} in milliseconds, where it is not to be the chart's.{}", doc_text(&delay.name), code(&delay.name));
        quote!(#[doc = #doc] fn #ident(&self) -> ::core::option::Option<u32> { ::core::option::Option::None })
    });
    let children = crate::children::rules(names, machine);
    quote!(#(#types)* #(#guards)* #(#actions)* #(#delays)* #children)
}
