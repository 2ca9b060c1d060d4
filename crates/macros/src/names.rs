//! Rust identifiers for a chart's names, which may be any text.

use std::collections::HashSet;

use proc_macro2::{Ident, Span, TokenStream};
use quote::quote;
use turnchart_chart::{ActionId, Chart, Declaration, EventId, GuardId, StateId};

use crate::children::ChildNames;
use crate::params::Params;

/// A chart, and an identifier for each thing in it.
pub(crate) struct Names<'a> {
    pub chart: &'a Chart,
    pub states: Vec<Ident>,
    pub events: Vec<Ident>,
    pub guards: Vec<Ident>,
    pub actions: Vec<Ident>,
    pub guard_params: Vec<Params>,
    pub action_params: Vec<Params>,
    pub delays: Vec<Ident>,
    /// Each payload's name in the chart, and its type's.
    pub payloads: Vec<(&'a str, Ident)>,
    pub children: Vec<ChildNames>,
}

/// Hands out identifiers that differ from each other.
#[derive(Default)]
pub(crate) struct Scope(HashSet<String>);

impl Scope {
    pub fn claim(&mut self, wanted: String) -> Ident {
        let mut name = if wanted.starts_with(unicode_ident::is_xid_start) {
            wanted
        } else {
            format!("X{wanted}")
        };
        if name == "gen" || syn::parse_str::<Ident>(&name).is_err() {
            name.push('_');
        }
        let mut numbered =
            std::iter::once(name.clone()).chain((2..).map(|number| format!("{name}{number}")));
        // The compiler's normal form of the name is the one that must be unique.
        let mut ident = Ident::new(&name, Span::call_site());
        while !self.0.insert(ident.to_string()) {
            ident = Ident::new(&numbered.next().unwrap_or_default(), Span::call_site());
        }
        ident
    }
}

/// `isReady`, `IS_READY` and `is ready` all have the words `is` and `ready`.
fn words(name: &str) -> Vec<String> {
    let mut words: Vec<String> = Vec::new();
    let mut previous = ' ';
    let is_part = |character: char| character != '_' && unicode_ident::is_xid_continue(character);
    for character in name.chars() {
        if is_part(character) {
            match words.last_mut() {
                Some(word)
                    if is_part(previous)
                        && (previous.is_uppercase() || !character.is_uppercase()) =>
                {
                    word.extend(character.to_lowercase());
                }
                _ => words.push(character.to_lowercase().collect()),
            }
        }
        previous = character;
    }
    words
}

pub(crate) fn snake_case(name: &str) -> String {
    words(name).join("_")
}

fn camel_case(name: &str) -> String {
    let capitalise = |word: &String| {
        let mut characters = word.chars();
        characters
            .next()
            .into_iter()
            .flat_map(char::to_uppercase)
            .chain(characters)
            .collect::<String>()
    };
    words(name).iter().map(capitalise).collect()
}

/// The uses with `params` share their declaration's method.
fn methods_of(list: &[Declaration], method: &mut impl FnMut(&str) -> Ident) -> Vec<Ident> {
    let mut known = std::collections::HashMap::new();
    list.iter()
        .map(|one| known.entry(&one.name).or_insert_with(|| method(&one.name)).clone())
        .collect()
}

/// A method of `Rules`: its declaration's number, that declaration, its name, and its `params`.
type Method<'n> = (u32, &'n Declaration, &'n Ident, TokenStream);

fn declared<'n>(
    list: &'n [Declaration],
    idents: &'n [Ident],
    params: &'n [Params],
) -> impl Iterator<Item = Method<'n>> {
    let all = (0..).zip(list).zip(idents).zip(params);
    let own = all.filter(|(((_, one), _), _)| !one.host && one.params.is_none());
    own.map(|(((id, one), ident), params)| (id, one, ident, params.parameters()))
}

fn params(list: &[Declaration], is_used: &dyn Fn(usize) -> bool) -> Vec<Params> {
    let is_bare = |own: &Declaration| {
        own.takes_params && list.iter().position(|one| one.name == own.name).is_some_and(is_used)
    };
    list.iter().map(|own| Params::new(list, own, is_bare(own))).collect()
}

impl<'a> Names<'a> {
    /// `children` has each `src` that stands for a chart, and the way to that chart's module.
    pub fn new(chart: &'a Chart, children: Vec<(String, TokenStream)>) -> Self {
        let (mut states, mut events, mut methods) =
            (Scope::default(), Scope::default(), Scope::default());
        // The payloads are type parameters beside these.
        let mut types = Scope(
            ["Event", "Kind", "Notation", "Option", "Some", "None", "Borrowed"]
                .map(String::from)
                .into(),
        );
        let mut method = |name: &str| methods.claim(snake_case(name));
        let mut payloads: Vec<(&str, Ident)> = Vec::new();
        let declarations = chart.events().iter().chain(chart.guards()).chain(chart.actions());
        for payload in declarations.filter_map(|declaration| declaration.payload.as_deref()) {
            if payloads.iter().all(|(known, _)| *known != payload) {
                payloads.push((payload, types.claim(camel_case(payload))));
            }
        }
        let path =
            |state| if state == StateId::ROOT { "Root".to_owned() } else { chart.path(state) };
        Self {
            chart,
            states: chart.state_ids().map(|state| states.claim(camel_case(&path(state)))).collect(),
            events: chart
                .events()
                .iter()
                .map(|event| events.claim(camel_case(&event.name)))
                .collect(),
            guards: methods_of(chart.guards(), &mut method),
            actions: methods_of(chart.actions(), &mut method),
            guard_params: params(chart.guards(), &|index| chart.asks(GuardId::new(index))),
            action_params: params(chart.actions(), &|index| chart.runs(ActionId::new(index))),
            delays: chart.delays().iter().map(|delay| method(&delay.name)).collect(),
            payloads,
            children: (children.into_iter())
                .map(|(src, module)| ChildNames {
                    rules: types.claim(camel_case(&src)),
                    input: method(&src),
                    output: method(&format!("{src} done")),
                    src,
                    module,
                })
                .collect(),
        }
    }

    pub fn guard_methods(&self) -> impl Iterator<Item = Method<'_>> {
        declared(self.chart.guards(), &self.guards, &self.guard_params)
    }

    pub fn action_methods(&self) -> impl Iterator<Item = Method<'_>> {
        declared(self.chart.actions(), &self.actions, &self.action_params)
    }

    pub fn payload(&self, declaration: &Declaration) -> Option<&Ident> {
        let payload = declaration.payload.as_deref()?;
        self.payloads.iter().find(|(name, _)| *name == payload).map(|(_, ident)| ident)
    }

    /// The type parameters of `Event`: the payloads that events carry.
    pub fn event_parameters(&self) -> Vec<&Ident> {
        let is_carried = |name: &str| {
            self.chart.events().iter().any(|event| event.payload.as_deref() == Some(name))
        };
        self.payloads.iter().filter(|(name, _)| is_carried(name)).map(|(_, ident)| ident).collect()
    }

    /// `Event` for the rules `R`.
    pub fn event_type(&self) -> TokenStream {
        let parameters = self.event_parameters();
        quote!(Event<#(<R as Rules>::#parameters),*>)
    }

    pub fn event_ids(&self) -> impl Iterator<Item = EventId> + use<> {
        (0..self.events.len()).map(EventId::new)
    }

    /// The event as a pattern that binds `payload`, or an expression that uses it.
    pub fn event(&self, event: EventId) -> TokenStream {
        let name = &self.events[event.index()];
        let payload = self.chart[event].payload.as_ref().map(|_| quote!((payload)));
        quote!(Event::#name #payload)
    }

    /// Calls a guard on `rules`, with `payload` if it takes one.
    pub fn call_guard(&self, guard: GuardId, rules: &TokenStream) -> TokenStream {
        let name = &self.guards[guard.index()];
        let payload = self.chart[guard].payload.as_ref().map(|_| quote!(payload,));
        match self.guard_params[guard.index()].arguments(&self.chart[guard]) {
            Some(params) => quote!(<R as Rules>::#name(#rules, #payload #params)),
            None => quote!(::core::result::Result::Err("it needs its params")),
        }
    }

    /// Calls an action on `rules`, with `payload` and `rng` if it takes them.
    pub fn call_action(
        &self,
        action: ActionId,
        rules: &TokenStream,
        rng: &TokenStream,
    ) -> TokenStream {
        let name = &self.actions[action.index()];
        let payload = self.chart[action].payload.as_ref().map(|_| quote!(payload,));
        let rng = self.chart[action].random.then_some(rng);
        let params = self.action_params[action.index()].arguments(&self.chart[action]);
        params
            .map_or(quote!(()), |params| quote!(<R as Rules>::#name(#rules, #payload #params #rng)))
    }
}

/// Text for a doc comment that Markdown and rustdoc take for nothing but text.
pub(crate) fn doc_text(text: &str) -> String {
    let escape = |character: char| match character {
        _ if character.is_ascii_punctuation() => format!("\\{character}"),
        _ if character.is_alphanumeric() => character.to_string(),
        _ => " ".to_owned(),
    };
    text.chars().map(escape).collect()
}

/// A description as the end of a doc comment: a block that rustdoc shows as it is, and never runs.
pub(crate) fn doc_code(text: &str) -> String {
    if text.is_empty() {
        return String::new();
    }
    let longest = text.split(|character| character != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(3.max(longest + 1));
    let is_unseen = |one: char| {
        (one.is_control() && one != '\n')
            || matches!(one, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
    };
    format!("\n\n{fence}js\n{}\n{fence}", text.replace(is_unseen, " "))
}
