//! Guards, actions and events by number and as text: for the interpreter, and for notation.

use proc_macro2::TokenStream;
use quote::quote;
use turnchart_chart::{ActionId, Declaration, GuardId};

use crate::names::Names;

pub(crate) fn generate(names: &Names<'_>) -> TokenStream {
    let chart = names.chart;
    let event_type = names.event_type();
    let ids = names.event_ids().map(|event| {
        let (pattern, number) = (names.event(event), event.0);
        quote!(#pattern => m::EventId(#number),)
    });
    // A call with a payload has an arm for each event that carries one of its type.
    let arms = |index: usize, declaration: &Declaration, call: TokenStream| -> TokenStream {
        if declaration.payload.is_none() {
            return quote!((#index, _) => #call,);
        }
        let carriers =
            names.event_ids().filter(|&event| chart[event].payload == declaration.payload);
        let patterns = carriers.map(|event| names.event(event));
        quote!(#((#index, Some(&#patterns)) => #call,)*)
    };
    let guards = chart.guards().iter().enumerate().map(|(index, guard)| {
        let call = names.call_guard(GuardId::new(index), &quote!(rules));
        arms(index, guard, if guard.host { quote!(None) } else { quote!(Some(#call)) })
    });
    let actions = chart.actions().iter().enumerate().map(|(index, action)| {
        arms(index, action, names.call_action(ActionId::new(index), &quote!(rules), &quote!(rng)))
    });
    let delays = names
        .delays
        .iter()
        .enumerate()
        .map(|(index, name)| quote!(#index => <R as Rules>::#name(rules),));
    let notation = notation(names);
    let [children, _] = crate::children::calls(names);
    quote! {
        impl<R: Rules> m::Calls<R> for Chart {
            type Event = #event_type;
        }

        impl<R: Rules> g::Numbered<R, #event_type> for Chart {
            #[inline]
            fn event_id(event: &#event_type) -> m::EventId {
                match *event { #(#ids)* }
            }

            fn guard(rules: &R, index: usize, _: &str, event: Option<&#event_type>) -> Option<m::Verdict> {
                match (index, event) { #(#guards)* _ => Some(::core::result::Result::Err("the event has no payload")) }
            }

            fn action(rules: &mut R, index: usize, _: &str, event: Option<&#event_type>, rng: &mut m::Rng) {
                match (index, event) { #(#actions)* _ => {} }
            }

            fn delay(rules: &R, index: usize, _: &str) -> Option<u32> {
                match index { #(#delays)* _ => None }
            }

            #children
        }

        #notation
    }
}

fn notation(names: &Names<'_>) -> TokenStream {
    let parameters = names.event_parameters();
    let (mut writes, mut reads, mut explanations) = (Vec::new(), Vec::new(), Vec::new());
    for id in names.event_ids() {
        let (event, number) = (names.event(id), id.0);
        if let Some(payload) = names.payload(&names.chart[id]) {
            writes.push(quote!(#event => ::core::fmt::Display::fmt(payload, f),));
            reads.push(
                quote!(#number => <#payload as g::Payload>::read(text).ok().map(|payload| #event),),
            );
            explanations.push(quote!(#number => <#payload as g::Payload>::read(text).err().map(|error| ::std::string::ToString::to_string(&error)),));
        } else {
            let token = names.chart[id].name.to_ascii_lowercase().replace(char::is_whitespace, "_");
            writes.push(quote!(#event => f.pad(#token),));
            reads.push(quote!(#number => text.eq_ignore_ascii_case(#token).then_some(#event),));
        }
    }
    let writes =
        if writes.is_empty() { quote!(match *self {}) } else { quote!(match self { #(#writes)* }) };
    quote! {
        impl<#(#parameters: ::core::fmt::Display),*> ::core::fmt::Display for Event<#(#parameters),*> {
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result { #writes }
        }

        impl<#(#parameters),*> m::Notation for Event<#(#parameters),*>
        where
            #(#parameters: g::Payload,)*
        {
            fn read(kind: m::EventId, text: &str) -> Option<Self> {
                match kind.0 { #(#reads)* _ => None }
            }

            fn explain(kind: m::EventId, text: &str) -> Option<::std::string::String> {
                match kind.0 { #(#explanations)* _ => None }
            }
        }
    }
}
