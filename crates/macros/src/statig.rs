//! The statig machine: a handler, an entry action and an exit action for each state.
//!
//! Leaves are statig's states, and the states above them its superstates. Handlers only choose a
//! transition; the machine crate then has statig exit and enter, with the actions in between.

use proc_macro2::{Ident, Literal, TokenStream};
use quote::{format_ident, quote};
use turnchart_chart::backend::Guard;
use turnchart_chart::{EventId, Kind, StateId, TransitionId, Trigger, WaitId};

use crate::actions::{act, entry, exit};
use crate::names::Names;
use crate::tables::state_id;

fn variant(state: StateId) -> Ident {
    format_ident!("S{}", state.0)
}

pub(crate) fn generate(names: &Names<'_>) -> TokenStream {
    let chart = names.chart;
    let real = chart.state_ids().filter(|&state| !chart[state].kind.is_history());
    let (leaves, branches): (Vec<StateId>, Vec<StateId>) =
        real.partition(|&state| chart[state].kind.is_leaf());
    let first = leaves.first().copied().map(variant);
    let numbers: Vec<Literal> = leaves.iter().map(|leaf| Literal::u16_unsuffixed(leaf.0)).collect();
    let variants = leaves.iter().copied().map(variant);
    let leaf_level = level(names, &quote!(Leaf), &quote!(State), &leaves);
    let branch_level = level(names, &quote!(Branch), &quote!(Superstate), &branches);
    let climbs = climbs(names, &leaves);
    let event_type = names.event_type();
    let acts = (0..chart.transitions().len()).map(|index| act(names, TransitionId::new(index)));
    let [_, children] = crate::children::calls(names);
    quote! {
        #leaf_level
        #branch_level

        impl g::Statig for Chart {
            type Leaf = Leaf;
            type Branch = Branch;

            const FIRST: Leaf = Leaf::#first;
        }

        #[inline(always)]
        fn leaf(id: m::StateId) -> Leaf {
            match id.0 { #(#numbers => Leaf::#variants,)* _ => Leaf::#first }
        }

        impl<R: Rules> m::Runs<R> for Chart {
            type Event = #event_type;
        }

        impl<R: Rules> g::Dispatch<R, #event_type> for Chart {
            #[inline]
            fn trigger(&self, event: &#event_type) -> m::Trigger {
                m::Trigger::Event(<Self as g::Numbered<R, _>>::event_id(event))
            }

            #[inline(always)]
            fn offer<H: m::Host<R>>(&self, id: m::StateId, signal: &g::Signal<#event_type>, selection: &mut g::Selection<'_, Self, R, H>) {
                #climbs
                g::StateExt::handle(&mut leaf(id), selection, signal, &mut ());
            }

            #[inline]
            fn exit<H: m::Host<R>>(&self, id: m::StateId, levels: usize, step: &mut g::Step<'_, Self, R, H>) {
                g::StateExt::exit(&mut leaf(id), step, &mut (), levels);
            }

            g::for_speed! {
                inline fn act<H: m::Host<R>>(&self, transition: m::TransitionId, signal: &g::Signal<#event_type>, step: &mut g::Step<'_, Self, R, H>) {
                    match transition.0 { #(#acts)* _ => {} }
                }
            }

            #[inline]
            fn enter<H: m::Host<R>>(&self, id: m::StateId, levels: usize, step: &mut g::Step<'_, Self, R, H>) {
                g::StateExt::enter(&mut leaf(id), step, &mut (), levels);
            }

            #children
        }
    }
}

/// statig's climb from each leaf, written out. Its own is recursive, so the optimiser cannot inline
/// it, nor drop the handlers that the signal at hand would never reach.
fn climbs(names: &Names<'_>, leaves: &[StateId]) -> Option<TokenStream> {
    /// Past this many leaves the copies would cost more than they save.
    const MOST: usize = 64;
    (leaves.len() <= MOST).then(|| {
        let dispatch = climb_from_any(names, leaves);
        quote!(g::for_speed! { #dispatch })
    })
}

/// Finds the leaf by halving. One `match` would be a jump table, which is slower than comparisons.
fn climb_from_any(names: &Names<'_>, leaves: &[StateId]) -> TokenStream {
    if leaves.len() > 3 {
        let (low, high) = leaves.split_at(leaves.len() / 2);
        let (middle, low, high) =
            (high[0].0, climb_from_any(names, low), climb_from_any(names, high));
        return quote!(if id.0 < #middle { #low } else { #high });
    }
    let arms = leaves.iter().map(|&leaf| {
        let (number, own) = (leaf.0, variant(leaf));
        let above = names.chart.lineage(leaf).skip(1).map(variant);
        quote! {
            #number => {
                let _ = matches!(g::State::call_handler(&mut Leaf::#own, selection, signal, &mut ()), g::Outcome::Super)
                    #(&& matches!(g::Superstate::call_handler(&mut Branch::#above, selection, signal, &mut ()), g::Outcome::Super))*;
                return;
            }
        }
    });
    quote!(match id.0 { #(#arms)* _ => return })
}

/// The enum of the leaves or of the branches, with statig's trait for it in both halves of a step.
fn level(
    names: &Names<'_>,
    name: &TokenStream,
    statig: &TokenStream,
    states: &[StateId],
) -> TokenStream {
    let chart = names.chart;
    let variants: Vec<Ident> = states.iter().copied().map(variant).collect();
    let numbers = states.iter().map(|state| Literal::u16_unsuffixed(state.0));
    let parents = states.iter().map(|&state| match chart[state].parent.map(variant) {
        Some(parent) => quote!(Some(Branch::#parent)),
        None => quote!(None),
    });
    let superstate = quote! {
        #[inline]
        fn superstate(&mut self) -> Option<Branch> {
            match *self { #(Self::#variants => #parents,)* }
        }
    };
    let handlers = states.iter().map(|&state| handler(names, state));
    let entries = states.iter().map(|&state| entry(names, state));
    let exits = states.iter().map(|&state| exit(names, state));
    let event_type = names.event_type();
    quote! {
        #[derive(Clone, Copy)]
        pub enum #name { #(#variants = #numbers,)* }

        impl<'a, R: Rules, H: m::Host<R>> g::#statig<g::Selection<'a, Chart, R, H>> for #name {
            g::for_speed! {
                inline fn call_handler(
                    &mut self,
                    selection: &mut g::Selection<'a, Chart, R, H>,
                    signal: &g::Signal<#event_type>,
                    _: &mut (),
                ) -> g::Outcome<Leaf> {
                    match *self { #(Self::#variants => { #handlers })* }
                }
            }

            #superstate
        }

        impl<'a, R: Rules, H: m::Host<R>> g::#statig<g::Step<'a, Chart, R, H>> for #name {
            fn call_handler(&mut self, _: &mut g::Step<'a, Chart, R, H>, _: &(), _: &mut ()) -> g::Outcome<Leaf> {
                g::Outcome::Handled
            }

            #[inline]
            fn call_entry_action(&mut self, step: &mut g::Step<'a, Chart, R, H>, _: &mut ()) {
                step.trace(m::Trace::Enter(m::StateId(*self as u16)));
                match *self { #(Self::#variants => { #entries })* }
            }

            #[inline]
            fn call_exit_action(&mut self, step: &mut g::Step<'a, Chart, R, H>, _: &mut ()) {
                step.trace(m::Trace::Exit(m::StateId(*self as u16)));
                match *self { #(Self::#variants => { #exits })* }
            }

            #superstate
        }
    }
}

fn handler(names: &Names<'_>, id: StateId) -> TokenStream {
    let chart = names.chart;
    let state = state_id(id);
    let gate = (chart[id].kind == Kind::Parallel).then(
        || quote!(if selection.belongs_to_regions(#state, signal) { return g::Outcome::Handled; }),
    );
    let attempts = chart[id].transitions.iter().map(|&transition| {
        let number = transition.0;
        let matches = matches(names, chart[transition].trigger);
        let choose = quote!(return selection.choose(m::TransitionId(#number)););
        match &chart[transition].guard {
            None => quote!(if #matches { #choose }),
            Some(guard) => {
                let condition = condition(names, guard, transition);
                quote!(if #matches { if #condition { #choose } selection.blocked(m::TransitionId(#number)); })
            }
        }
    });
    // `always` is offered after every step, so its climb ends where no ancestor has one.
    let mut above = chart.lineage(id).skip(1).flat_map(|ancestor| &chart[ancestor].transitions);
    let stop =
        (!above.any(|&transition| chart[transition].trigger == Trigger::Always)).then(|| {
            quote!(if signal.is_always() {
                return g::Outcome::Handled;
            })
        });
    quote!(#gate #(#attempts)* #stop g::Outcome::Super)
}

/// A test of `signal` that binds `payload` where the trigger has one.
fn matches(names: &Names<'_>, trigger: Trigger) -> TokenStream {
    let chart = names.chart;
    // The ends of states and waits that are also heard as an event of these.
    let aliases = |is_meant: &dyn Fn(Trigger) -> bool| -> Vec<TokenStream> {
        let meant = chart.aliases().iter().filter(|&&(_, alias)| is_meant(alias));
        meant.map(|&(end, _)| bare(end)).collect()
    };
    match trigger {
        Trigger::Event(event) => {
            let (pattern, aliases) = (names.event(event), aliases(&|alias| alias == trigger));
            let raised = chart[event].payload.is_none().then(|| bare(trigger)).into_iter();
            quote!(let g::Signal::Event(#pattern) #(| #raised)* #(| #aliases)* = *signal)
        }
        Trigger::Family(family) => {
            let members =
                names.event_ids().filter(|&event| chart[family].holds(&chart[event].name));
            let (events, numbers): (Vec<&Ident>, Vec<u32>) =
                members.map(|event| (&names.events[event.index()], event.0)).unzip();
            let inner = (0u32..)
                .zip(chart.families())
                .filter(|(_, inner)| chart[family].holds(&inner.prefix));
            let inner = inner.map(|(number, _)| number);
            let aliases = aliases(&|alias| match alias {
                Trigger::Event(event) => chart[family].holds(&chart[event].name),
                Trigger::Family(inner) => chart[family].holds(&chart[inner].prefix),
                _ => false,
            });
            quote! {
                let #(| g::Signal::Event(Event::#events { .. }) | g::Signal::Bare(m::Trigger::Event(m::EventId(#numbers))))*
                    #(| g::Signal::Bare(m::Trigger::Family(g::FamilyId(#inner))))* #(| #aliases)* = *signal
            }
        }
        Trigger::Any => quote!(!signal.is_always()),
        _ => {
            let pattern = bare(trigger);
            quote!(let #pattern = *signal)
        }
    }
}

/// The pattern for a trigger that comes without a payload.
fn bare(trigger: Trigger) -> TokenStream {
    let trigger = match trigger {
        Trigger::Always => quote!(Always),
        Trigger::Event(EventId(event)) => quote!(Event(m::EventId(#event))),
        Trigger::Done(StateId(state)) => quote!(Done(m::StateId(#state))),
        Trigger::Finished(WaitId(wait)) => quote!(Finished(m::WaitId(#wait))),
        Trigger::Failed(WaitId(wait)) => quote!(Failed(m::WaitId(#wait))),
        _ => {
            return quote!(::core::compile_error!(
                "this `chart!` is older than the chart's reader"
            ));
        }
    };
    quote!(g::Signal::Bare(m::Trigger::#trigger))
}

fn condition(names: &Names<'_>, guard: &Guard, transition: TransitionId) -> TokenStream {
    let parts = |parts: &[Guard]| {
        parts.iter().map(|part| condition(names, part, transition)).collect::<Vec<_>>()
    };
    match guard {
        &Guard::Named(id) => {
            let (transition, number, name) = (transition.0, id.0, &names.chart[id].name);
            let ids = quote!(m::TransitionId(#transition), m::GuardId(#number));
            let call = names.call_guard(id, &quote!(selection.rules));
            if names.chart[id].host {
                quote!(selection.host_guard(#ids, #name))
            } else {
                quote!(selection.guard(#ids, #call))
            }
        }
        &Guard::In(state) => {
            let state = state_id(state);
            quote!(selection.is_in(#state))
        }
        Guard::Not(part) => {
            let part = condition(names, part, transition);
            quote!(!#part)
        }
        Guard::And(all) => {
            let all = parts(all);
            quote!((#(#all)&&*))
        }
        Guard::Or(any) => {
            let any = parts(any);
            quote!((#(#any)||*))
        }
    }
}
