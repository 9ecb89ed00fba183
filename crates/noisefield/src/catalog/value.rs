//! A number or a vector, as the nodes of its components.

use crate::error::{Error, Result, Span};
use crate::graph::{Id, padded};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Value {
    ids: [Id; 4],
    len: u8,
    /// Whether it comes from `rgb`, `ramp` or a colour in quotes.
    pub is_color: bool,
}

impl From<Id> for Value {
    fn from(id: Id) -> Self {
        Self::new(&[id])
    }
}

impl Value {
    /// From one to four components.
    pub(crate) fn new(components: &[Id]) -> Self {
        Self { ids: padded(components), len: components.len() as u8, is_color: false }
    }

    pub(crate) fn components(&self) -> &[Id] {
        &self.ids[..self.len.into()]
    }

    /// Only red, green and blue, with or without alpha, can be a colour.
    pub(crate) fn colored(self, is_color: bool) -> Self {
        Self { is_color: is_color && self.len >= 3, ..self }
    }

    pub(crate) fn try_map(mut self, mut f: impl FnMut(Id) -> Result<Id>) -> Result<Self> {
        for id in &mut self.ids[..self.len.into()] {
            *id = f(*id)?;
        }
        Ok(self)
    }

    /// `f` of each component in turn. A number goes with every component of a vector.
    pub(crate) fn zip<const N: usize>(
        values: [Self; N],
        span: Span,
        mut f: impl FnMut([Id; N]) -> Id,
    ) -> Result<Self> {
        let len = values.iter().fold(1, |len, value| value.len.max(len));
        if let Some(other) = values.iter().find(|value| value.len != 1 && value.len != len) {
            return Err(Error::recipe(
                span,
                format!("a vector of {} cannot go with a vector of {len}", other.len),
            )
            .with_help("pick components with `.xy` or `.xyz`, or add some with `vec(v, 1)`"));
        }
        let mut result =
            Self { ids: padded(&[]), len, is_color: values.iter().any(|value| value.is_color) };
        for (index, id) in result.ids[..len.into()].iter_mut().enumerate() {
            *id = f(values.map(|value| value.ids[index % usize::from(value.len)]));
        }
        Ok(result)
    }
}
