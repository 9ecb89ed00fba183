//! The params that an export lets its caller set.

use super::names::Names;
use super::syntax::Syntax;
use crate::Param;
use crate::trace::code::Type;
use crate::trace::record::Form;

/// A member of the export's struct of params: a float, or a vector.
#[derive(Clone)]
pub(super) struct Member<'a> {
    pub name: String,
    pub parts: &'a [Param],
    /// The place of the first among the field's params.
    pub first: usize,
}

/// Those that do not shape the code. A host gets every component as a float of its own.
pub(super) fn live<'a>(params: &'a [Param], syntax: Syntax<'_>, form: Form) -> Vec<Member<'a>> {
    let (mut names, mut next) = (Names::new(syntax), 0);
    let belong =
        |a: &Param, b: &Param| form != Form::Hosted && a.declared_name() == b.declared_name();
    let members = params.chunk_by(belong).map(|parts| {
        next += parts.len();
        Member { name: names.after(parts[0].declared_name()), parts, first: next - parts.len() }
    });
    members.filter(|member| member.parts.iter().all(|part| !part.shapes_code)).collect()
}

impl Member<'_> {
    pub(super) fn ty(&self) -> Type {
        Type::of_results(self.parts.len())
    }

    /// Its components' values, between commas.
    pub(super) fn numbers(&self, number: impl Fn(f32) -> String) -> String {
        Vec::from_iter(self.parts.iter().map(|part| number(finite(part.value)))).join(", ")
    }

    /// Its value, as a constant.
    pub(super) fn value(&self, syntax: Syntax<'_>, number: impl Fn(f32) -> String) -> String {
        match (self.ty(), self.numbers(number)) {
            (Type::Float, number) => number,
            (vector, numbers) => format!("{}({numbers})", syntax.type_name(vector)),
        }
    }
}

/// A param's value, or an end of its range, as a float of any language.
pub(super) fn finite(value: f64) -> f32 {
    (value as f32).clamp(f32::MIN, f32::MAX)
}
