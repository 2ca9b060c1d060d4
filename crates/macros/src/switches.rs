//! `Rules` for `Switches`: guards that are switched by name, and actions that are only noted.

use proc_macro2::TokenStream;
use quote::quote;
use turnchart_chart::Declaration;

use crate::names::Names;

pub(crate) fn generate(names: &Names<'_>) -> TokenStream {
    let payload = |declaration: &Declaration| declaration.payload.as_ref().map(|_| quote!(_: (),));
    let types = names.payloads.iter().map(|(_, ident)| ident);
    let guards = names.guard_methods().map(|(id, guard, ident, params)| {
        let (name, payload) = (&guard.name, payload(guard));
        quote!(fn #ident(&self, #payload #params) -> m::Verdict { m::Behaviour::guard(self, m::GuardId(#id), #name) })
    });
    let actions = names.action_methods().map(|(_, action, ident, params)| {
        let (name, payload) = (&action.name, payload(action));
        let rng = action.random.then(|| quote!(_: &mut m::Rng));
        quote!(fn #ident(&mut self, #payload #params #rng) { m::Switches::note(self, #name) })
    });
    let children = names.children.iter().map(|child| {
        let (rules, input) = (&child.rules, &child.input);
        quote!(type #rules = Self; fn #input(&self) -> Self { m::Switches::for_child(self) })
    });
    quote!(impl Rules for m::Switches { #(type #types = ();)* #(#guards)* #(#actions)* #(#children)* })
}
