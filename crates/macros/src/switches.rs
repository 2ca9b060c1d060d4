//! `Rules` for `Switches`: guards that are switched by name, and actions that are only noted.

use proc_macro2::TokenStream;
use quote::quote;
use turnchart_chart::Declaration;

use crate::names::Names;

pub(crate) fn generate(names: &Names<'_>) -> TokenStream {
    let chart = names.chart;
    let payload = |declaration: &Declaration| declaration.payload.as_ref().map(|_| quote!(_: (),));
    let types = names.payloads.iter().map(|(_, ident)| ident);
    let guards = (0u32..).zip(chart.guards()).zip(&names.guards).map(|((id, guard), ident)| {
        let (name, payload) = (&guard.name, payload(guard));
        (!guard.host).then(|| quote! {
            fn #ident(&self, #payload) -> m::Verdict { m::Behaviour::guard(self, m::GuardId(#id), #name) }
        })
    });
    let actions = chart.actions().iter().zip(&names.actions).map(|(action, ident)| {
        let (name, payload) = (&action.name, payload(action));
        let rng = action.random.then(|| quote!(_: &mut m::Rng));
        quote!(fn #ident(&mut self, #payload #rng) { self.actions.push(#name.into()) })
    });
    quote!(impl Rules for m::Switches { #(type #types = ();)* #(#guards)* #(#actions)* })
}
