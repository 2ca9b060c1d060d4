//! Folds what is constant in an expression. All else is unknown, which only matters where it is used.

use std::collections::HashMap;
use std::rc::Rc;

use oxc_allocator::Allocator;
use oxc_ast::ast::{
    ArrayExpression, ArrayExpressionElement, BinaryOperator, ChainElement, Expression,
    IdentifierReference, LogicalOperator, MemberExpression, ObjectExpression, ObjectPropertyKind,
    PropertyKind, TSEnumDeclaration, UnaryOperator,
};
use oxc_span::GetSpan;
use turnchart_chart::Span;

use crate::calls;
use crate::modules::{Files, Opener, span};
use crate::value::{Kind, Object, Unknown, Value};

/// The most expressions and constants that are worked out inside each other.
const DEPTH: usize = 512;
/// The most entries that spreads may copy. Sixteen bytes of a joined string count as one.
const COPIES: usize = 1_000_000;

pub(crate) struct Folder<'a> {
    pub allocator: &'a Allocator,
    pub open: Opener<'a>,
    pub files: Files<'a>,
    pub symbols: HashMap<(usize, usize), Value<'a>>,
    pub exports: HashMap<(usize, String), Option<Value<'a>>>,
    pub calls: HashMap<Span, Value<'a>>,
    depth: usize,
    copies: usize,
}

impl<'a> Folder<'a> {
    pub fn new(allocator: &'a Allocator, open: Opener<'a>) -> Self {
        let (symbols, exports, calls) = Default::default();
        Self {
            allocator,
            open,
            files: Files::default(),
            symbols,
            exports,
            calls,
            depth: 0,
            copies: 0,
        }
    }

    pub fn deeper(&mut self, at: Span, job: impl FnOnce(&mut Self) -> Value<'a>) -> Value<'a> {
        if self.depth >= DEPTH {
            return Kind::fault("its constants are nested deeper than the limit of 512 levels")
                .at(at);
        }
        self.depth += 1;
        let value = job(self);
        self.depth -= 1;
        value
    }

    /// Fails if there is no room to copy this many entries.
    pub fn copy(&mut self, entries: usize) -> Result<(), Kind<'a>> {
        if self.copies + entries > COPIES {
            return Err(Kind::fault(
                "its spreads and strings are past the limit of 1,000,000 copied entries",
            ));
        }
        self.copies += entries;
        Ok(())
    }

    pub fn fold(&mut self, file: usize, expression: &'a Expression<'a>) -> Value<'a> {
        let expression = expression.get_inner_expression();
        let at = span(file, expression.span());
        Value { span: at, ..self.deeper(at, |folder| folder.expression(file, expression, at)) }
    }

    fn expression(&mut self, file: usize, expression: &'a Expression<'a>, at: Span) -> Value<'a> {
        let kind = match expression {
            Expression::BooleanLiteral(literal) => Kind::Boolean(literal.value),
            Expression::NullLiteral(_) => Kind::Null,
            Expression::NumericLiteral(literal) => Kind::Number(literal.value),
            Expression::StringLiteral(literal) => Kind::String(literal.value.as_str().into()),
            Expression::TemplateLiteral(template) => {
                let mut parts = Vec::new();
                for (index, quasi) in template.quasis.iter().enumerate() {
                    parts.push(
                        Kind::String(quasi.value.cooked.as_deref().unwrap_or_default().into())
                            .at(at),
                    );
                    parts.extend(template.expressions.get(index).map(|part| self.fold(file, part)));
                }
                self.join(&parts)
            }
            Expression::Identifier(name) => return self.identifier(file, name, at),
            Expression::ArrayExpression(array) => {
                self.array(file, array).unwrap_or_else(|fault| fault)
            }
            Expression::ObjectExpression(object) => {
                self.object(file, object).unwrap_or_else(|fault| fault)
            }
            Expression::ArrowFunctionExpression(arrow) => match arrow.get_expression() {
                Some(result) => Kind::Function(Some(result)),
                None => calls::function(arrow.get_function_body()),
            },
            Expression::FunctionExpression(function) => calls::function(function.body.as_deref()),
            Expression::CallExpression(call) => return self.call(file, call),
            Expression::ChainExpression(chain) => {
                match (&chain.expression, chain.expression.as_member_expression()) {
                    (_, Some(member)) => return self.access(file, member, at),
                    (ChainElement::CallExpression(call), _) => return self.call(file, call),
                    _ => Kind::unknown("it is worked out when the program runs"),
                }
            }
            Expression::SequenceExpression(all) if let Some(last) = all.expressions.last() => {
                return self.fold(file, last);
            }
            Expression::AssignmentExpression(own) if own.operator.is_assign() => {
                return self.fold(file, &own.right);
            }
            Expression::ConditionalExpression(choice) => match self.fold(file, &choice.test) {
                test if let Some(holds) = test.truth() => {
                    return self
                        .fold(file, if holds { &choice.consequent } else { &choice.alternate });
                }
                test => test.obscured(),
            },
            Expression::LogicalExpression(both) => {
                let left = self.fold(file, &both.left);
                match (left.truth(), both.operator) {
                    (None, _) => left.obscured(),
                    (Some(false), LogicalOperator::And) | (Some(true), LogicalOperator::Or) => {
                        return left;
                    }
                    (_, LogicalOperator::Coalesce) if !left.is_nothing() => return left,
                    _ => return self.fold(file, &both.right),
                }
            }
            Expression::UnaryExpression(unary) => {
                match (unary.operator, self.fold(file, &unary.argument)) {
                    (UnaryOperator::Void, _) => Kind::Undefined,
                    (UnaryOperator::UnaryNegation, Value { kind: Kind::Number(number), .. }) => {
                        Kind::Number(-number)
                    }
                    (UnaryOperator::UnaryPlus, Value { kind: number @ Kind::Number(_), .. }) => {
                        number
                    }
                    (UnaryOperator::LogicalNot, value) if let Some(holds) = value.truth() => {
                        Kind::Boolean(!holds)
                    }
                    (_, value) => value.obscured(),
                }
            }
            Expression::BinaryExpression(both) => {
                let operands = [self.fold(file, &both.left), self.fold(file, &both.right)];
                self.binary(both.operator, &operands)
            }
            other if let Some(member) = other.as_member_expression() => {
                return self.access(file, member, at);
            }
            _ => Kind::unknown("it is worked out when the program runs"),
        };
        kind.at(at)
    }

    fn identifier(
        &mut self,
        file: usize,
        identifier: &IdentifierReference<'a>,
        at: Span,
    ) -> Value<'a> {
        let name = identifier.name.as_str();
        let value = match (self.files.indices[file].resolve(identifier), name) {
            (Some(symbol), _) => self.symbol(file, symbol),
            (None, "undefined") => Kind::Undefined.at(at),
            (None, "XState") => Kind::Library("".into()).at(at),
            // A pasted snippet has no imports.
            (None, _) if calls::is_xstates(name) => Kind::Library(name.into()).at(at),
            (None, _) => {
                let (why, path) =
                    (format!("`{name}` is not defined in this file"), Some(vec![name.to_owned()]));
                Kind::Unknown(Rc::new(Unknown { why, path, is_fault: false })).at(at)
            }
        };
        Value { name: Some(name.into()), ..value }
    }

    fn binary(&mut self, operator: BinaryOperator, operands: &[Value<'a>; 2]) -> Kind<'a> {
        let is_equal = match (&operands[0].kind, &operands[1].kind) {
            (&Kind::Number(a), &Kind::Number(b)) => match operator {
                BinaryOperator::Addition => return Kind::Number(a + b),
                BinaryOperator::Subtraction => return Kind::Number(a - b),
                BinaryOperator::Multiplication => return Kind::Number(a * b),
                BinaryOperator::Division => return Kind::Number(a / b),
                BinaryOperator::Remainder => return Kind::Number(a % b),
                BinaryOperator::Exponential => return Kind::Number(a.powf(b)),
                _ => Some(a == b),
            },
            (Kind::String(_), _) | (_, Kind::String(_)) if operator == BinaryOperator::Addition => {
                return self.join(operands);
            }
            (Kind::String(a), Kind::String(b)) => Some(a == b),
            _ => None,
        };
        match (operator, is_equal) {
            (BinaryOperator::StrictEquality | BinaryOperator::Equality, Some(is_equal)) => {
                Kind::Boolean(is_equal)
            }
            (BinaryOperator::StrictInequality | BinaryOperator::Inequality, Some(is_equal)) => {
                Kind::Boolean(!is_equal)
            }
            _ => operands[usize::from(operands[0].truth().is_some())].obscured(),
        }
    }

    /// The parts as one string. With names from a missing import among them, it is such a name too.
    fn join(&mut self, parts: &[Value<'a>]) -> Kind<'a> {
        let (mut joined, mut missing) = (String::new(), None);
        for part in parts {
            let text = match (&part.kind, part.text()) {
                (_, Some(text)) => text,
                (Kind::Unknown(own), _) if let Some(path) = &own.path => {
                    missing = Some(own.why.clone());
                    path.join("_").into()
                }
                _ => return part.obscured(),
            };
            if let Err(fault) = self.copy(text.len() / 16) {
                return fault;
            }
            joined += &text;
        }
        match missing {
            Some(why) => {
                Kind::Unknown(Rc::new(Unknown { why, path: Some(vec![joined]), is_fault: false }))
            }
            None => Kind::String(joined.into()),
        }
    }

    fn array(&mut self, file: usize, array: &'a ArrayExpression<'a>) -> Result<Kind<'a>, Kind<'a>> {
        let mut items = Vec::new();
        for element in &array.elements {
            if let ArrayExpressionElement::SpreadElement(spread) = element {
                // What cannot be spread stays as one item, and is unknown like any other.
                let value = self.fold(file, &spread.argument);
                self.copy(value.items().len())?;
                items.extend_from_slice(value.items());
            }
            items.extend(element.as_expression().map(|item| self.fold(file, item)));
        }
        Ok(Kind::Array(items.into()))
    }

    fn object(
        &mut self,
        file: usize,
        written: &'a ObjectExpression<'a>,
    ) -> Result<Kind<'a>, Kind<'a>> {
        let mut object = Object::default();
        for property in &written.properties {
            match property {
                ObjectPropertyKind::SpreadProperty(spread) => {
                    let value = self.fold(file, &spread.argument);
                    self.spread(&mut object, value)?;
                }
                ObjectPropertyKind::ObjectProperty(property) => {
                    let key = match property.key.as_expression() {
                        Some(key) => self.fold(file, key),
                        None => Kind::String(property.key.name().unwrap_or_default().into())
                            .at(span(file, property.key.span())),
                    };
                    let mut value = self.fold(file, &property.value);
                    if property.method {
                        value.origin = span(file, property.span);
                    } else if property.kind != PropertyKind::Init {
                        value.kind = Kind::unknown("it is a getter");
                    }
                    object.insert(key, Some(value));
                }
            }
        }
        Ok(Kind::Object(Rc::new(object)))
    }

    pub fn spread(&mut self, object: &mut Object<'a>, value: Value<'a>) -> Result<(), Kind<'a>> {
        match &value.kind {
            Kind::Object(other) => {
                self.copy(other.entries().len())?;
                other
                    .entries()
                    .for_each(|entry| object.insert(entry.key.clone(), entry.value.clone()));
            }
            Kind::Undefined | Kind::Null | Kind::Boolean(_) | Kind::Number(_) => {}
            Kind::Unknown(own) if own.is_fault => return Err(value.kind),
            &Kind::Module(file) => {
                let index = Rc::clone(&self.files.indices[file]);
                self.copy(index.exports.len())?;
                for export in &index.exports {
                    object.insert(
                        Kind::String(export.name.into()).at(value.span),
                        Some(self.bound(file, export)),
                    );
                }
            }
            _ => object.insert(Value { kind: value.obscured(), ..value }, None),
        }
        Ok(())
    }

    pub fn enumeration(&mut self, file: usize, written: &'a TSEnumDeclaration<'a>) -> Kind<'a> {
        let (mut object, mut next) = (Object::default(), Kind::Number(0.0));
        for member in &written.body.members {
            let at = span(file, member.span);
            let value =
                member.initializer.as_ref().map_or(next.at(at), |value| self.fold(file, value));
            next = if let Kind::Number(number) = value.kind {
                Kind::Number(number + 1.0)
            } else {
                value.obscured()
            };
            object
                .insert(Kind::String(member.id.static_name().as_str().into()).at(at), Some(value));
        }
        Kind::Object(Rc::new(object))
    }

    fn access(&mut self, file: usize, member: &'a MemberExpression<'a>, at: Span) -> Value<'a> {
        let object = self.fold(file, member.object());
        let key = match member {
            MemberExpression::ComputedMemberExpression(computed) => {
                self.fold(file, &computed.expression)
            }
            _ => Kind::String(member.static_property_name().unwrap_or_default().into()).at(at),
        };
        key.text().map_or_else(|| key.obscured().at(at), |key| self.member(&object, &key, at))
    }

    pub fn member(&mut self, object: &Value<'a>, key: &str, at: Span) -> Value<'a> {
        let value = match &object.kind {
            Kind::Object(own) if own.may_hide(key) => {
                Kind::unknown("a spread that is not known may set it").at(at)
            }
            Kind::Object(own) => own.get(key).cloned().unwrap_or(Kind::Undefined.at(at)),
            Kind::Array(items)
                if let Some(item) = key.parse().ok().and_then(|index: usize| items.get(index))
                    && items.iter().all(|item| item.truth().is_some()) =>
            {
                item.clone()
            }
            &Kind::Module(file) if let Some(export) = self.export(file, key) => export,
            Kind::Library(_) => Kind::Library(key.into()).at(at),
            Kind::Setup(_) if calls::is_xstates(key) => Kind::Library(key.into()).at(at),
            Kind::Machine(machine) if key == "config" => machine.config.clone(),
            Kind::Machine(machine)
                if key == "id"
                    && let Some(id) = machine.config.field("id") =>
            {
                id.clone()
            }
            Kind::Unknown(own) if let Some(path) = &own.path => {
                let path = Some([path, &[key.to_owned()][..]].concat());
                Kind::Unknown(Rc::new(Unknown { why: own.why.clone(), path, is_fault: false }))
                    .at(at)
            }
            _ => object.obscured().at(at),
        };
        Value { name: Some(key.into()), ..value }
    }
}
