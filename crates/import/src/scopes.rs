//! One pass over a file: what each name is bound to, what it exports, and where it may make a machine.

use std::cell::Cell;
use std::collections::{HashMap, HashSet};

use oxc_ast::AstKind;
use oxc_ast::ast::{
    BindingPattern, CallExpression, Declaration, Expression, Function, IdentifierReference,
    ImportDeclaration, ImportDeclarationSpecifier, TSEnumDeclaration, TSType, UnaryOperator,
};
use oxc_ast_visit::Visit;
use oxc_span::{GetSpan, Span};
use oxc_syntax::scope::{ScopeFlags, ScopeId};

/// The methods that change an array in place.
const CHANGERS: [&str; 7] = ["push", "unshift", "splice", "pop", "shift", "sort", "reverse"];

/// What a name or an export stands for.
#[derive(Clone)]
pub(crate) enum Binding<'a> {
    /// A value, or by destructuring the field at the end of these keys.
    Value(&'a Expression<'a>, Vec<String>),
    Enum(&'a TSEnumDeclaration<'a>),
    Function(&'a Function<'a>),
    /// An export of another module, or without a name that whole module.
    Import(&'a str, Option<&'a str>),
    /// A name at the top of this file.
    Local(&'a str),
    /// A parameter, a class, or a variable that starts without a value.
    Opaque,
}

pub(crate) struct Symbol<'a> {
    pub name: &'a str,
    pub binding: Binding<'a>,
    pub span: Span,
    /// Where it, or something inside it, is assigned to.
    pub changed: Option<Span>,
}

#[derive(Default)]
pub(crate) struct Index<'a> {
    pub symbols: Vec<Symbol<'a>>,
    /// Each with the name that it is exported by, and the span of the whole export.
    pub exports: Vec<Symbol<'a>>,
    /// The modules of `export * from`.
    pub stars: Vec<&'a str>,
    /// Every call, the inner before the outer, with the name of the variable or function it is in.
    pub calls: Vec<(&'a CallExpression<'a>, Option<&'a str>)>,
    pub strings: HashSet<&'a str>,
    /// Each scope's parent, and its symbols by name.
    scopes: Vec<(Option<usize>, HashMap<&'a str, usize>)>,
    current: Option<usize>,
    /// The scope of each use of a name, by where that starts.
    uses: HashMap<u32, usize>,
    changes: Vec<&'a IdentifierReference<'a>>,
    owners: Vec<Option<&'a str>>,
}

impl<'a> Index<'a> {
    /// Call it when the whole file has been visited.
    pub fn finish(mut self) -> Self {
        for change in std::mem::take(&mut self.changes) {
            if let Some(symbol) = self.resolve(change) {
                self.symbols[symbol].changed.get_or_insert(change.span);
            }
        }
        self
    }

    pub fn resolve(&self, name: &IdentifierReference<'_>) -> Option<usize> {
        let scopes = std::iter::successors(self.uses.get(&name.span.start).copied(), |&scope| {
            self.scopes[scope].0
        });
        scopes.filter_map(|scope| self.scopes[scope].1.get(name.name.as_str())).copied().next()
    }

    pub fn at_top(&self, name: &str) -> Option<usize> {
        self.scopes.first()?.1.get(name).copied()
    }

    fn declare(&mut self, name: &'a str, span: Span, binding: Binding<'a>) {
        let Some(scope) = self.current else { return };
        let symbol = *self.scopes[scope].1.entry(name).or_insert(self.symbols.len());
        match (self.symbols.get_mut(symbol), &binding) {
            (None, _) => self.symbols.push(Symbol { name, binding, span, changed: None }),
            (Some(_), Binding::Opaque) => {}
            (Some(old @ Symbol { binding: Binding::Value(..), .. }), _) => old.changed = Some(span),
            // A type and a value may share a name.
            (Some(old), _) => (old.binding, old.span) = (binding, span),
        }
    }

    fn destructure(
        &mut self,
        pattern: &'a BindingPattern<'a>,
        value: &'a Expression<'a>,
        keys: &[String],
    ) {
        match pattern {
            BindingPattern::BindingIdentifier(id) => {
                self.declare(id.name.as_str(), id.span, Binding::Value(value, keys.to_vec()));
            }
            BindingPattern::ObjectPattern(object) => {
                for property in &object.properties {
                    if let Some(key) = property.key.static_name() {
                        self.destructure(
                            &property.value,
                            value,
                            &[keys, &[key.into_owned()]].concat(),
                        );
                    }
                }
            }
            BindingPattern::ArrayPattern(array) => {
                for (index, item) in array.elements.iter().enumerate() {
                    if let Some(item) = item {
                        self.destructure(item, value, &[keys, &[index.to_string()]].concat());
                    }
                }
            }
            BindingPattern::AssignmentPattern(_) => {}
        }
    }

    fn import(&mut self, import: &'a ImportDeclaration<'a>) {
        for specifier in import.specifiers.iter().flatten() {
            let name = match specifier {
                ImportDeclarationSpecifier::ImportSpecifier(one) => {
                    Some(one.imported.name().as_str())
                }
                ImportDeclarationSpecifier::ImportDefaultSpecifier(_) => Some("default"),
                ImportDeclarationSpecifier::ImportNamespaceSpecifier(_) => None,
            };
            let (local, binding) =
                (specifier.local(), Binding::Import(import.source.value.as_str(), name));
            self.declare(local.name.as_str(), local.span, binding);
        }
    }

    fn export(&mut self, name: &'a str, span: Span, binding: Binding<'a>) {
        self.exports.push(Symbol { name, binding, span, changed: None });
    }

    /// Notes that something in `target` is changed.
    fn change(&mut self, mut target: &'a Expression<'a>) {
        while let Some(member) = target.get_inner_expression().as_member_expression() {
            target = member.object();
        }
        self.changes.extend(target.get_identifier_reference());
    }

    fn note_exports(&mut self, kind: AstKind<'a>) {
        match kind {
            AstKind::ExportDeclaration(export) => {
                let names = match &export.declaration {
                    Declaration::VariableDeclaration(all) => all
                        .declarations
                        .iter()
                        .flat_map(|one| one.id.get_binding_identifiers())
                        .collect(),
                    other => Vec::from_iter(other.id()),
                };
                for name in names.into_iter().map(|id| id.name.as_str()) {
                    self.export(name, export.span, Binding::Local(name));
                }
            }
            AstKind::ExportNamedDeclaration(export) => {
                for one in &export.specifiers {
                    self.export(
                        one.exported.name().as_str(),
                        one.span,
                        Binding::Local(one.local.name().as_str()),
                    );
                }
            }
            AstKind::ExportFromDeclaration(export) => {
                for one in &export.specifiers {
                    let binding = Binding::Import(
                        export.source.value.as_str(),
                        Some(one.local.name().as_str()),
                    );
                    self.export(one.exported.name().as_str(), one.span, binding);
                }
            }
            AstKind::ExportAllDeclaration(export) => {
                match (&export.exported, export.source.value.as_str()) {
                    (Some(name), source) => self.export(
                        name.name().as_str(),
                        export.span,
                        Binding::Import(source, None),
                    ),
                    (None, source) => self.stars.push(source),
                }
            }
            AstKind::ExportDefaultDeclaration(export) => {
                let value = export.declaration.as_expression();
                self.export(
                    "default",
                    export.span,
                    value.map_or(Binding::Opaque, |value| Binding::Value(value, Vec::new())),
                );
            }
            AstKind::AssignmentExpression(assignment) => {
                let Some(member) = assignment.left.as_member_expression() else { return };
                let (object, name) = (member.object(), member.static_property_name());
                let name = match name {
                    Some("exports") if object.is_specific_id("module") => "default",
                    Some(name)
                        if object.is_specific_id("exports")
                            || object.is_specific_member_access("module", "exports") =>
                    {
                        name
                    }
                    _ => return,
                };
                self.export(name, assignment.span, Binding::Value(&assignment.right, Vec::new()));
            }
            _ => {}
        }
    }

    fn note_changes(&mut self, kind: AstKind<'a>) {
        let target = match kind {
            AstKind::AssignmentExpression(assignment) => {
                assignment.left.as_simple_assignment_target()
            }
            AstKind::UpdateExpression(update) => Some(&update.argument),
            AstKind::UnaryExpression(unary) if unary.operator == UnaryOperator::Delete => {
                return self.change(&unary.argument);
            }
            AstKind::CallExpression(call) => {
                let Some(member) = call.callee.as_member_expression() else { return };
                let first = call.arguments.first().and_then(|first| first.as_expression());
                return match (member.static_property_name(), first) {
                    (Some(name), _) if CHANGERS.contains(&name) => self.change(member.object()),
                    (Some("assign"), Some(first)) if member.object().is_specific_id("Object") => {
                        self.change(first)
                    }
                    _ => {}
                };
            }
            _ => None,
        };
        match target {
            Some(oxc_ast::ast::SimpleAssignmentTarget::AssignmentTargetIdentifier(name)) => {
                self.changes.push(name)
            }
            Some(other) => {
                let inner = other
                    .as_member_expression()
                    .map(|member| member.object())
                    .or(other.get_expression());
                inner.into_iter().for_each(|inner| self.change(inner));
            }
            None => {}
        }
    }
}

impl<'a> Visit<'a> for Index<'a> {
    fn enter_scope(&mut self, _: ScopeFlags, _: &Cell<Option<ScopeId>>) {
        self.scopes.push((self.current, HashMap::new()));
        self.current = Some(self.scopes.len() - 1);
    }

    fn leave_scope(&mut self) {
        self.current = self.current.and_then(|scope| self.scopes[scope].0);
    }

    fn enter_node(&mut self, kind: AstKind<'a>) {
        self.note_exports(kind);
        self.note_changes(kind);
        match kind {
            AstKind::IdentifierReference(name) => {
                self.uses.extend(self.current.map(|scope| (name.span.start, scope)))
            }
            AstKind::BindingIdentifier(id) => {
                self.declare(id.name.as_str(), id.span, Binding::Opaque)
            }
            AstKind::StringLiteral(string) => self.strings.extend([string.value.as_str()]),
            AstKind::ImportDeclaration(import) => self.import(import),
            AstKind::TSEnumDeclaration(own) => {
                self.declare(own.id.name.as_str(), own.span, Binding::Enum(own))
            }
            AstKind::VariableDeclarator(variable) => {
                variable.init.iter().for_each(|value| self.destructure(&variable.id, value, &[]));
                self.owners.push(variable.id.get_identifier_name().map(|name| name.as_str()));
            }
            AstKind::Function(function) => {
                let name = function.id.as_ref().map(|id| id.name.as_str());
                if let (Some(name), true) = (name, function.is_declaration()) {
                    self.declare(name, function.span(), Binding::Function(function));
                }
                self.owners.push(name);
            }
            _ => {}
        }
    }

    fn leave_node(&mut self, kind: AstKind<'a>) {
        match kind {
            AstKind::VariableDeclarator(_) | AstKind::Function(_) => {
                self.owners.truncate(self.owners.len().saturating_sub(1))
            }
            AstKind::CallExpression(call) => {
                self.calls.push((call, self.owners.iter().rev().find_map(|&name| name)))
            }
            _ => {}
        }
    }

    /// Types hold no values.
    fn visit_ts_type(&mut self, _: &TSType<'a>) {}
}
