//! The chart's numbers and names, as constants.

use std::path::Path;

use proc_macro2::{Literal, TokenStream};
use quote::{format_ident, quote};
use turnchart_chart::backend::{Action, Edge, Message, Node, Operation, Signature, Tables, Text};
use turnchart_chart::{Address, Chart, Kind, Outline, StateId, Trigger};

use crate::names::Names;
use crate::parse::Input;

pub(crate) fn state_id(state: StateId) -> TokenStream {
    let number = Literal::u16_unsuffixed(state.0);
    quote!(m::StateId(#number))
}

pub(crate) fn generate(names: &Names<'_>, input: &Input) -> TokenStream {
    let chart = names.chart;
    let tables = Tables::new(chart);
    let (width, cells, is_plain) = (tables.width, tables.cells, tables.is_plain());
    let nodes = tables.nodes.iter().map(node);
    let edges = tables.edges.iter().map(edge);
    let targets = tables.targets.iter().copied().map(state_id);
    let outline = outline(&Outline::from(chart));
    let mut families: Vec<_> = (0u32..).zip(chart.families()).collect();
    families.sort_by_key(|(_, family)| std::cmp::Reverse(family.prefix.len()));
    let families = families
        .into_iter()
        .map(|(id, turnchart_chart::Family { prefix, .. })| quote!((#id, #prefix)));
    let shortcuts = shortcuts(chart, &tables);
    let kinds = &names.events;
    let sources = chart.sources().iter().map(|source| {
        let name = Path::new(&source.name)
            .strip_prefix(&input.root)
            .map_or(source.name.clone(), |name| name.display().to_string());
        let text = &source.text;
        quote!((#name, #text))
    });
    quote! {
        static OUTLINE: m::Outline = #outline;

        impl m::Program for Chart {
            #[inline] fn outline(&self) -> &m::Outline { &OUTLINE }
            fn trigger_named(&self, name: &str) -> m::Trigger {
                let family = [#(#families),*].into_iter().find(|&(_, prefix): &(u32, &str)| {
                    name.strip_prefix(prefix).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
                });
                let wildcard = family.map_or(m::Trigger::Any, |(id, _)| m::Trigger::Family(g::FamilyId(id)));
                OUTLINE.event(name).map_or(wildcard, m::Trigger::Event)
            }
        }

        impl g::Layout for Chart {
            type Cells = [m::StateId; #cells];

            #shortcuts
            #[inline] fn empty_cells(&self) -> Self::Cells { [m::StateId::NONE; #cells] }
            #[inline] fn width(&self) -> usize { #width }
            #[inline] fn is_plain(&self) -> bool { #is_plain }
            #[inline] fn nodes(&self) -> &[g::Node] { const { &[#(#nodes),*] } }
            #[inline] fn edges(&self) -> &[g::Edge] { const { &[#(#edges),*] } }
            #[inline] fn targets(&self) -> &[m::StateId] { const { &[#(#targets),*] } }
        }

        impl m::Compiled for Chart {
            type Kind = Kind;

            const KINDS: &'static [Kind] = &[#(Kind::#kinds),*];
            const SOURCES: &'static [(&'static str, &'static str)] = &[#(#sources),*];
        }

        impl ::core::convert::From<State> for m::StateId {
            #[inline] fn from(state: State) -> Self { Self(state as u16) }
        }
    }
}

/// What lets the optimiser turn a step of a small chart into the code that one would write by hand.
fn shortcuts(chart: &Chart, tables: &Tables) -> TokenStream {
    /// Past this many transitions the copies of a step would cost more than they save.
    const MOST: usize = 128;
    let on_states = chart.states().iter().flat_map(|state| state.entry.iter().chain(&state.exit));
    let mut actions = on_states.chain(chart.transitions().iter().flat_map(|one| &one.actions));
    let queues = actions.any(|action| matches!(action, Action::Raise(_)))
        || chart.builtins().iter().any(|(_, operation)| matches!(operation, Operation::Post(_)))
        || chart.states().iter().any(|state| state.kind == Kind::Final);
    let queues = quote!(const QUEUES: bool = #queues;);
    if !tables.is_plain() || tables.edges.len() > MOST {
        return queues;
    }
    let arms = (0u32..).zip(chart.transitions()).map(|(id, transition)| {
        let is_always = transition.trigger == Trigger::Always;
        quote!((#is_always, #id) => take(m::TransitionId(#id)),)
    });
    let eventless =
        (0u16..).zip(&tables.nodes).filter(|(_, node)| node.eventless && node.kind.is_leaf());
    let eventless = eventless.map(|(id, _)| id);
    quote! {
        #queues

        g::for_speed! {
            #[inline(always)]
            fn specialise<T>(transition: m::TransitionId, is_always: bool, take: impl FnOnce(m::TransitionId) -> T) -> T {
                match (is_always, transition.0) { #(#arms)* _ => ::core::unreachable!() }
            }
        }

        #[inline(always)]
        fn is_eventless(&self, leaf: m::StateId) -> bool {
            match leaf.0 { #(#eventless => true,)* _ => false }
        }
    }
}

fn node(node: &Node) -> TokenStream {
    let Node {
        level,
        floor,
        entry_level,
        exit_level,
        wait_level,
        eventless,
        slots: (first, end_slot),
        record,
        events,
        ..
    } = *node;
    let kind = format_ident!("{}", format!("{:?}", node.kind));
    let [parent, end, initial] = [node.parent, node.end, node.initial].map(state_id);
    quote!(g::Node {
        kind: g::Kind::#kind, level: #level, floor: #floor, entry_level: #entry_level, exit_level: #exit_level,
        wait_level: #wait_level, eventless: #eventless, parent: #parent, end: #end, initial: #initial,
        slots: (#first, #end_slot), record: #record, events: #events,
    })
}

fn edge(edge: &Edge) -> TokenStream {
    let Edge {
        reenter,
        wildcard,
        inert,
        exits,
        cancels,
        recalls,
        floor,
        targets: (first, end),
        ..
    } = *edge;
    let [source, domain, leaf] = [edge.source, edge.domain, edge.leaf].map(state_id);
    quote!(g::Edge {
        source: #source, reenter: #reenter, wildcard: #wildcard, inert: #inert, recalls: #recalls,
        exits: #exits, cancels: #cancels, domain: #domain, floor: #floor, leaf: #leaf, targets: (#first, #end),
    })
}

fn text(text: &Text) -> TokenStream {
    quote!(Borrowed(#text))
}

fn optional(value: Option<TokenStream>) -> TokenStream {
    value.map_or(quote!(None), |value| quote!(Some(#value)))
}

fn list<T>(items: &[T], item: impl Fn(&T) -> TokenStream) -> TokenStream {
    let items = items.iter().map(item);
    quote!(Borrowed(&[#(#items),*]))
}

fn outline(outline: &Outline) -> TokenStream {
    let signature = |signature: &Signature| {
        let (name, payload) =
            (text(&signature.name), optional(signature.payload.as_ref().map(text)));
        let params = optional(signature.params.as_ref().map(text));
        quote!(g::Signature { name: #name, payload: #payload, params: #params })
    };
    let states = list(&outline.states, |state| {
        let (name, description, tags) =
            (text(&state.name), text(&state.description), list(&state.tags, text));
        let parent = optional(state.parent.map(state_id));
        let meta = text(&state.meta);
        quote!(g::StateOutline { name: #name, parent: #parent, description: #description, tags: #tags, meta: #meta })
    });
    let transitions = list(&outline.transitions, |transition| {
        let (source, target) =
            (state_id(transition.source), optional(transition.target.map(state_id)));
        let label = text(&transition.label);
        quote!(g::TransitionOutline { source: #source, target: #target, label: #label })
    });
    let waits = list(&outline.waits, |wait| {
        let (state, label, src) =
            (state_id(wait.state), text(&wait.label), optional(wait.src.as_ref().map(text)));
        let (has_id, action) = (wait.has_id, optional(wait.action.as_ref().map(text)));
        let message =
            optional(wait.message.map(|message| message.0).map(|id| quote!(m::MessageId(#id))));
        quote!(g::WaitOutline { state: #state, label: #label, src: #src, has_id: #has_id, action: #action, message: #message })
    });
    let messages = list(&outline.messages, |Message { to, event }| {
        let to = match to {
            Address::Child(id) => quote!(Child(Borrowed(#id))),
            Address::Itself => quote!(Itself),
            Address::Parent => quote!(Parent),
            _ => quote!(Outside),
        };
        quote!(g::Message { to: m::Address::#to, event: Borrowed(#event) })
    });
    let detached = list(&outline.detached, |&turnchart_chart::WaitId(id)| quote!(m::WaitId(#id)));
    let [events, guards, actions] =
        [&outline.events, &outline.guards, &outline.actions].map(|all| list(all, signature));
    let (delays, has_chance) = (list(&outline.delays, text), outline.has_chance);
    quote!(g::outline(g::Lists {
        states: #states, transitions: #transitions, events: #events, guards: #guards, actions: #actions,
        delays: #delays, waits: #waits, messages: #messages, detached: #detached, has_chance: #has_chance,
    }))
}
