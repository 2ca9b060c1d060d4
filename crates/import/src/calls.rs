//! Calls. Those of XState's own functions are understood, and no other is followed for its value.

use std::rc::Rc;

use oxc_ast::ast::{CallExpression, FunctionBody, Statement};

use crate::fold::Folder;
use crate::modules::span;
use crate::value::{Kind, Machine, Object, Value};

/// The functions that are taken for XState's where a file does not say where they come from.
const XSTATES: &str = "createMachine Machine setup assign raise send sendTo sendParent cancel \
    spawnChild stopChild emit enqueueActions log not and or stateIn fromPromise fromCallback \
    createAction createStateConfig";
/// The methods that may give a machine.
const MAKERS: [&str; 5] = ["createMachine", "Machine", "provide", "withConfig", "withContext"];

pub(crate) fn is_xstates(name: &str) -> bool {
    XSTATES.split(' ').any(|own| own == name)
}

/// A function, with what it returns if it can only return at its end.
pub(crate) fn function<'a>(body: Option<&'a FunctionBody<'a>>) -> Kind<'a> {
    let is_plain = |statement: &Statement<'_>| {
        statement.is_declaration() || matches!(statement, Statement::ExpressionStatement(_))
    };
    Kind::Function(match body.and_then(|body| body.statements.split_last()) {
        Some((Statement::ReturnStatement(last), others)) if others.iter().all(is_plain) => {
            last.argument.as_ref()
        }
        _ => None,
    })
}

impl<'a> Folder<'a> {
    /// Whether a call is written like one that makes a machine. No file is opened to find out.
    pub fn looks_like_machine(&self, call: &CallExpression<'a>) -> bool {
        let mut callee = call.callee.get_inner_expression();
        if let oxc_ast::ast::Expression::SequenceExpression(all) = callee {
            callee = all.expressions.last().unwrap_or(callee);
        }
        let index = &self.files.indices[0];
        let name = match (callee.as_member_expression(), callee.get_identifier_reference()) {
            (Some(member), _) => member.static_property_name(),
            (_, Some(name)) => {
                match index.resolve(name).map(|symbol| &index.symbols[symbol].binding) {
                    Some(crate::scopes::Binding::Import(_, imported)) => *imported,
                    Some(crate::scopes::Binding::Value(_, keys)) if let Some(key) = keys.last() => {
                        Some(key.as_str())
                    }
                    _ => Some(name.name.as_str()),
                }
            }
            _ => None,
        };
        name.is_some_and(|name| MAKERS.contains(&name))
    }

    /// Each call is worked out once, so that a machine is one thing however it is reached.
    pub fn call(&mut self, file: usize, call: &'a CallExpression<'a>) -> Value<'a> {
        let at = span(file, call.span);
        if let Some(known) = self.calls.get(&at) {
            return known.clone();
        }
        self.calls.insert(at, Kind::fault("it is defined in terms of itself").at(at));
        let value = self.apply(file, call);
        self.calls.insert(at, value.clone());
        value
    }

    /// What a function returns, whatever it is given.
    pub fn result(&mut self, function: &Value<'a>) -> Option<Value<'a>> {
        let Kind::Function(Some(result)) = function.kind else { return None };
        Some(self.fold(function.origin.file, result))
    }

    fn arguments(&mut self, file: usize, call: &'a CallExpression<'a>) -> Vec<Value<'a>> {
        let spread = || Kind::unknown("it is spread into the call").at(span(file, call.span));
        call.arguments
            .iter()
            .map(|one| one.as_expression().map_or_else(spread, |one| self.fold(file, one)))
            .collect()
    }

    fn apply(&mut self, file: usize, call: &'a CallExpression<'a>) -> Value<'a> {
        let at = span(file, call.span);
        if let Some(specifier) = call.common_js_require() {
            return match self.import(file, specifier.value.as_str(), None, "", at) {
                // `module.exports = …` is the whole module.
                Value { kind: Kind::Module(other), .. }
                    if let Some(all) = self.export(other, "default") =>
                {
                    all
                }
                module => module,
            };
        }
        let callee = call.callee.get_inner_expression();
        if let Some(member) = callee.as_member_expression() {
            let (object, method) =
                (self.fold(file, member.object()), member.static_property_name());
            if let Some(value) = self.method(file, call, &object, method.unwrap_or_default()) {
                return value;
            }
        }
        let callee = self.fold(file, callee);
        let Kind::Library(name) = &callee.kind else {
            // A factory's parameters are unknown, so no machine that is read from it depends on them.
            let made = self
                .result(&callee)
                .filter(|made| matches!(made.kind, Kind::Machine(_) | Kind::Setup(_)));
            let why = match &callee.kind {
                Kind::Unknown(own) if own.path.is_some() => {
                    format!("it is made by a call; {}", own.why)
                }
                _ => "it is made by a call".to_owned(),
            };
            let name = callee.name.filter(|name| &**name != "assign");
            return made.unwrap_or(Value { name, ..Kind::unknown(why).at(at) });
        };
        let arguments = self.arguments(file, call);
        match (&**name, arguments.first()) {
            ("createMachine" | "Machine", _) => machine(&[], &arguments, &**name == "Machine", at),
            ("setup", _) => Kind::Setup(arguments.into()).at(at),
            ("createStateConfig" | "createAction", Some(first)) => first.clone(),
            ("fromPromise" | "fromCallback" | "fromObservable", Some(first)) => Value {
                name: first.name.clone(),
                ..Kind::Call(Rc::clone(name), arguments.into()).at(at)
            },
            _ => Kind::Call(Rc::clone(name), arguments.into()).at(at),
        }
    }

    fn method(
        &mut self,
        file: usize,
        call: &'a CallExpression<'a>,
        object: &Value<'a>,
        method: &str,
    ) -> Option<Value<'a>> {
        let at = span(file, call.span);
        let is_object = object.name.as_deref() == Some("Object");
        let kind = match (&object.kind, method) {
            (Kind::Setup(own), "createMachine") => {
                return Some(machine(own, &self.arguments(file, call), false, at));
            }
            (Kind::Setup(own), "extend") => {
                Kind::Setup([own, &self.arguments(file, call)[..]].concat().into())
            }
            (Kind::Machine(own), "provide" | "withConfig" | "withContext") => {
                let more =
                    if method == "withContext" { Vec::new() } else { self.arguments(file, call) };
                let implementations = [&own.implementations, &more[..]].concat().into();
                let is_old = own.is_old || method != "provide";
                let machine = Machine { config: own.config.clone(), implementations, is_old };
                return Some(Value {
                    name: object.name.clone(),
                    ..Kind::Machine(Rc::new(machine)).at(at)
                });
            }
            // A `setup` in a file that is missing, or version 4's `createModel`.
            (Kind::Unknown(_) | Kind::Call(..), "createMachine") => {
                return Some(machine(&[], &self.arguments(file, call), false, at));
            }
            (Kind::Unknown(_), "createStateConfig" | "createAction") => {
                return self.arguments(file, call).into_iter().next();
            }
            (_, "freeze" | "seal") if is_object => {
                return self.arguments(file, call).into_iter().next();
            }
            (_, "assign") if is_object => {
                let mut all = Object::default();
                let spread = self
                    .arguments(file, call)
                    .into_iter()
                    .try_for_each(|one| self.spread(&mut all, one));
                spread.map_or_else(|fault| fault, |()| Kind::Object(Rc::new(all)))
            }
            _ => return None,
        };
        Some(kind.at(at))
    }
}

fn machine<'a>(
    setup: &[Value<'a>],
    arguments: &[Value<'a>],
    is_old: bool,
    at: turnchart_chart::Span,
) -> Value<'a> {
    let config = arguments.first().cloned().unwrap_or(Kind::Undefined.at(at));
    let implementations = setup.iter().chain(arguments.get(1)).cloned().collect();
    Kind::Machine(Rc::new(Machine { config, implementations, is_old })).at(at)
}
