//! The charts that a chart runs: a module for each, and the rules' way to make them.

use std::collections::BTreeMap;

use proc_macro2::{Ident, TokenStream};
use quote::quote;
use syn::Path;
use turnchart_chart::Chart;

use crate::names::{Names, Scope, doc_code, doc_text, snake_case};

/// The number of the chart that the macro is given.
pub(crate) const ROOT: usize = 0;

/// Each chart below the root, by its number, with its module's name.
pub(crate) struct Modules(BTreeMap<usize, (Ident, Chart)>);

impl Modules {
    pub fn new(root: &Chart) -> Self {
        let (mut modules, mut scope) = (BTreeMap::new(), Scope::default());
        let mut open = std::collections::VecDeque::from([root.clone()]);
        while let Some(parent) = open.pop_front() {
            for (src, number) in parent.child_sources() {
                if number != ROOT
                    && !modules.contains_key(&number)
                    && let Some(chart) = parent.child(src)
                {
                    open.push_back(chart.clone());
                    modules.insert(number, (scope.claim(snake_case(src)), chart));
                }
            }
        }
        Self(modules)
    }

    /// Each `src` of the chart with the number `from`, and the way from its module to that child's.
    pub fn paths(&self, chart: &Chart, from: usize) -> Vec<(String, TokenStream)> {
        let path = |number| match (from, self.0.get(&number)) {
            (ROOT, Some((name, _))) => quote!(actors::#name::),
            (ROOT, None) => quote!(),
            (_, Some((name, _))) => quote!(super::#name::),
            (_, None) => quote!(super::super::),
        };
        chart.child_sources().map(|(src, number)| (src.to_owned(), path(number))).collect()
    }

    pub fn generate(
        &self,
        items: impl Fn(&Chart, usize) -> syn::Result<TokenStream>,
    ) -> syn::Result<Option<TokenStream>> {
        let modules = self.0.iter().map(|(&number, (name, chart))| {
            let (doc, items) =
                (format!("The chart {}.", doc_text(chart.id())), items(chart, number)?);
            Ok(quote!(#[doc = #doc] pub mod #name { #items }))
        });
        let modules = modules.collect::<syn::Result<Vec<_>>>()?;
        Ok((!modules.is_empty()).then(|| {
            quote! {
                /// The charts that this one invokes or spawns, and those that they do.
                #[allow(non_snake_case)]
                pub mod actors { #(#modules)* }
            }
        }))
    }
}

/// A `src` that stands for a chart, and its items in `Rules`.
pub(crate) struct ChildNames {
    pub src: String,
    /// What comes before the name of an item in its module.
    pub module: TokenStream,
    pub rules: Ident,
    pub input: Ident,
    pub output: Ident,
}

pub(crate) fn rules(names: &Names<'_>, machine: &Path) -> TokenStream {
    let items = names.children.iter().map(|ChildNames { src, module, rules, input, output }| {
        let (name, code) = (doc_text(src), doc_code(names.chart.description(src)));
        let docs = [
            format!("The rules of the child {name}."),
            format!("The input: the rules that a new {name} starts with.{code}"),
            format!(
                "The output: sees the rules of a {name} that is done, before `on_done` is taken."
            ),
        ];
        let [type_doc, input_doc, output_doc] = docs;
        quote! {
            #[doc = #type_doc] type #rules: #module Rules + #machine::Context;
            #[doc = #input_doc] fn #input(&self) -> Self::#rules;
            #[doc = #output_doc] fn #output(&mut self, _child: &Self::#rules) {}
        }
    });
    items.collect()
}

/// The methods of `Numbered`, and then those of `Dispatch`, that make a child and take its output.
pub(crate) fn calls(names: &Names<'_>) -> [Option<TokenStream>; 2] {
    if names.children.is_empty() {
        return [None, None];
    }
    let inputs = names.children.iter().map(|ChildNames { src, module, input, .. }| {
        quote!(#src => Some(m::Child::new(#module Chart, <R as Rules>::#input(rules))),)
    });
    let outputs = names.children.iter().map(|ChildNames { src, output, .. }| {
        quote!(#src => if let Some(child) = child.downcast_ref() { <R as Rules>::#output(rules, child) },)
    });
    let (input, output) =
        (quote!(match src { #(#inputs)* _ => None }), quote!(match src { #(#outputs)* _ => {} }));
    let any = quote!(&dyn ::core::any::Any);
    [
        Some(quote! {
            fn spawn(rules: &R, src: &str, _: m::Interpreter) -> Option<m::Child> { #input }
            fn output(rules: &mut R, src: &str, child: #any) { #output }
        }),
        Some(quote! {
            fn child(&self, rules: &R, src: &str) -> Option<m::Child> { #input }
            fn child_done(&self, rules: &mut R, src: &str, child: #any) { #output }
        }),
    ]
}
