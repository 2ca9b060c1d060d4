//! The `params` of a guard or an action, as arguments of its method.

use std::collections::BTreeMap;

use proc_macro2::TokenStream;
use quote::quote;
use serde_json::{Map, Value};
use turnchart_chart::Declaration;

use crate::names::{Scope, snake_case};

/// The type that all of an argument's values have.
#[derive(Clone, Copy, PartialEq)]
enum Type {
    Flag,
    Integer,
    Number,
    Text,
    /// Anything else, or a mixture: it is given as JSON.
    Json,
}

impl Type {
    fn of(value: &Value) -> Self {
        match value {
            Value::Bool(_) => Self::Flag,
            Value::Number(number) if number.is_i64() => Self::Integer,
            Value::Number(_) => Self::Number,
            Value::String(_) => Self::Text,
            _ => Self::Json,
        }
    }

    fn join(self, other: Self) -> Self {
        match (self, other) {
            _ if self == other => self,
            (Self::Integer | Self::Number, Self::Integer | Self::Number) => Self::Number,
            _ => Self::Json,
        }
    }
}

/// A method's arguments by key, each with its type and whether every use gives it.
pub(crate) struct Params(BTreeMap<String, (Type, bool)>);

fn fields(one: &Declaration) -> Map<String, Value> {
    one.params.as_deref().and_then(|json| serde_json::from_str(json).ok()).unwrap_or_default()
}

impl Params {
    /// For the method of `own`, which is one of `list`. `is_bare` tells whether a use has no `params`.
    pub fn new(list: &[Declaration], own: &Declaration, is_bare: bool) -> Self {
        let uses = list
            .iter()
            .filter(|one| own.takes_params && one.name == own.name && one.params.is_some());
        let uses: Vec<_> = uses.map(fields).collect();
        let mut arguments = BTreeMap::new();
        for (key, value) in uses.iter().flatten() {
            let is_sure = || !is_bare && uses.iter().all(|one| one.contains_key(key));
            let (kind, _) =
                arguments.entry(key.clone()).or_insert_with(|| (Type::of(value), is_sure()));
            *kind = kind.join(Type::of(value));
        }
        Self(arguments)
    }

    /// `level: i64,` and so on.
    pub fn parameters(&self) -> TokenStream {
        let mut scope = Scope::default();
        ["payload", "rng"].into_iter().for_each(|taken| drop(scope.claim(taken.to_owned())));
        let parameters = self.0.iter().map(|(key, &(kind, is_sure))| {
            let name = scope.claim(snake_case(key));
            let kind = match kind {
                Type::Flag => quote!(bool),
                Type::Integer => quote!(i64),
                Type::Number => quote!(f64),
                Type::Text | Type::Json => quote!(&'static str),
            };
            if is_sure {
                quote!(#name: #kind,)
            } else {
                quote!(#name: ::core::option::Option<#kind>,)
            }
        });
        parameters.collect()
    }

    /// What the use `own` passes. None if it lacks one that all others give, so that the chart never makes it.
    pub fn arguments(&self, own: &Declaration) -> Option<TokenStream> {
        let fields = fields(own);
        let arguments = self.0.iter().map(|(key, &(kind, is_sure))| {
            let Some(value) = fields.get(key) else { return (!is_sure).then(|| quote!(None,)) };
            let (flag, integer, number) = (value.as_bool(), value.as_i64(), value.as_f64());
            let text = value
                .as_str()
                .filter(|_| kind == Type::Text)
                .map_or(value.to_string(), str::to_owned);
            let literal = match kind {
                Type::Flag => quote!(#flag),
                Type::Integer => quote!(#integer),
                Type::Number => quote!(#number),
                Type::Text | Type::Json => quote!(#text),
            };
            Some(if is_sure { quote!(#literal,) } else { quote!(Some(#literal),) })
        });
        arguments.collect()
    }
}
