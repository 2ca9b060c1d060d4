//! The items that a user sees: `Rules`, `Event`, `Kind`, `State` and `Chart`.

use proc_macro2::TokenStream;
use quote::quote;
use syn::Path;
use turnchart_chart::Declaration;

use crate::names::{Names, doc_text};

pub(crate) fn generate(names: &Names<'_>, machine: &Path) -> TokenStream {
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
    let rules = rules(names, machine);
    let allow = quote!(#[allow(dead_code, non_camel_case_types, non_snake_case, clippy::all)]);
    quote! {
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
    }
}

fn rules(names: &Names<'_>, machine: &Path) -> TokenStream {
    let chart = names.chart;
    let parameter = |declaration: &Declaration| {
        names.payload(declaration).map(|payload| quote!(payload: Self::#payload,))
    };
    let types = names.payloads.iter().map(|(name, ident)| {
        let doc = format!("The payload {}.", doc_text(name));
        quote!(#[doc = #doc] type #ident: ::core::marker::Copy;)
    });
    let guards = chart.guards().iter().zip(&names.guards).filter(|(guard, _)| !guard.host).map(
        |(guard, ident)| {
            let (doc, payload) = (
                format!("The guard {}: yes, or why not.", doc_text(&guard.name)),
                parameter(guard),
            );
            quote!(#[doc = #doc] fn #ident(&self, #payload) -> #machine::Verdict;)
        },
    );
    let actions = chart.actions().iter().zip(&names.actions).map(|(action, ident)| {
        let (doc, payload) = (format!("The action {}.", doc_text(&action.name)), parameter(action));
        let rng = action.random.then(|| quote!(rng: &mut #machine::Rng));
        quote!(#[doc = #doc] fn #ident(&mut self, #payload #rng);)
    });
    let delays = chart.delays().iter().zip(&names.delays).map(|(delay, ident)| {
        let doc = format!("The delay {} in milliseconds, where it is not to be the chart's.", doc_text(&delay.name));
        quote!(#[doc = #doc] fn #ident(&self) -> ::core::option::Option<u32> { ::core::option::Option::None })
    });
    quote!(#(#types)* #(#guards)* #(#actions)* #(#delays)*)
}
