//! What runs on a transition, on entry and on exit.

use proc_macro2::TokenStream;
use quote::quote;
use turnchart_chart::backend::{Action, Operation, WaitFor};
use turnchart_chart::{EventId, MessageId, StateId, TransitionId, Trigger, WaitId};

use crate::names::Names;

fn run(names: &Names<'_>, actions: &[Action]) -> TokenStream {
    let statements = actions.iter().map(|&action| match action {
        Action::Raise(EventId(event)) => quote!(step.raise(m::EventId(#event));),
        Action::Builtin(builtin) => match &names.chart[builtin].1 {
            Operation::Post(EventId(event)) => quote!(step.post(m::EventId(#event));),
            Operation::Send(MessageId(message)) => {
                quote!(step.effect(m::Effect::Send(m::MessageId(#message)));)
            }
            &Operation::Start(wait) => start(names, wait),
            Operation::Withdraw(waits) => {
                let waits = waits.iter().map(|wait| wait.0);
                quote!(#(step.effect(m::Effect::Withdraw(m::WaitId(#waits)));)*)
            }
        },
        Action::Run(action) => {
            let number = action.0;
            let call = names.call_action(
                action,
                &quote!(step.rules),
                &quote!(m::Host::<R>::rng(step.host)),
            );
            quote!(step.action(m::ActionId(#number)); #call;)
        }
    });
    statements.collect()
}

pub(crate) fn act(names: &Names<'_>, id: TransitionId) -> Option<TokenStream> {
    let transition = Some(&names.chart[id]).filter(|transition| !transition.actions.is_empty())?;
    let (number, actions) = (id.0, run(names, &transition.actions));
    Some(match transition.trigger {
        Trigger::Event(event) if names.chart[event].payload.is_some() => {
            let pattern = names.event(event);
            quote!(#number => if let g::Signal::Event(#pattern) = *signal { #actions },)
        }
        _ => quote!(#number => { #actions }),
    })
}

fn start(names: &Names<'_>, wait: WaitId) -> TokenStream {
    let (chart, number) = (names.chart, wait.0);
    let effect = match chart[wait].what {
        WaitFor::Ms(ms) => quote!(StartTimer(m::WaitId(#number), #ms)),
        WaitFor::Delay(delay) => {
            let (name, ms) = (&names.delays[delay.index()], chart[delay].ms);
            quote!(StartTimer(m::WaitId(#number), <R as Rules>::#name(step.rules).unwrap_or(#ms)))
        }
        WaitFor::Invoke { .. } => quote!(Invoke(m::WaitId(#number))),
    };
    quote!(step.effect(m::Effect::#effect);)
}

pub(crate) fn entry(names: &Names<'_>, state: StateId) -> TokenStream {
    let actions = run(names, &names.chart[state].entry);
    let starts = names.chart[state].waits.iter().map(|&wait| start(names, wait));
    quote!(#actions #(#starts)*)
}

pub(crate) fn exit(names: &Names<'_>, state: StateId) -> TokenStream {
    let actions = run(names, &names.chart[state].exit);
    let waits = names.chart[state].waits.iter().map(|wait| wait.0);
    quote!(#actions #(step.effect(m::Effect::Cancel(m::WaitId(#waits)));)*)
}
