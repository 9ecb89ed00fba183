//! Checks the numbers in declarations: a param's default and range, a stage's range, and the area.

use super::evaluator::Evaluator;
use super::syntax::Expression;
use crate::catalog::Name;
use crate::error::{Error, Result, Span};
use crate::graph::{Area, INPUTS, Id, Param};

/// Makes the error for what is no plain number.
type Refusal = fn(Span) -> Error;

impl Evaluator<'_> {
    /// The params of `param scale = 1 in 0.1..4`, at their defaults: one for each component. Also
    /// gives whether they are a colour.
    pub(super) fn params(
        &mut self,
        name: Name,
        default: &Expression,
        ends: Option<&[Expression; 2]>,
    ) -> Result<(Vec<Param>, bool)> {
        let refusal = |span| {
            Error::recipe(span, "a param's default and range must be plain, finite numbers")
                .with_help("anything else can be a stage: leave out `param`")
        };
        let argument = self.evaluate(default)?;
        let (whole, span) = (argument.value().map_err(|_| refusal(argument.span))?, argument.span);
        let plain = |&id| self.plain(id)?.ok_or_else(|| refusal(span));
        let defaults = whole.components().iter().map(plain).collect::<Result<Vec<_>>>()?;
        let is_shown = whole.is_color && defaults.iter().all(|level| (0.0..=1.0).contains(level));
        let mut range = is_shown.then_some(0.0..=1.0);
        if let Some(ends) = ends {
            let ([low, high], _) = self.plain_range(ends, refusal)?;
            let range = range.insert(low..=high);
            if let Some(default) = defaults.iter().find(|default| !range.contains(default)) {
                let message = format!("the default {default} is outside its range {low}..{high}");
                return Err(Error::recipe(span, message));
            }
        }
        let suffixes = match (defaults.len(), whole.is_color) {
            (1, _) => [""; 4],
            (_, true) => [".r", ".g", ".b", ".a"],
            (_, false) => [".x", ".y", ".z", ".w"],
        };
        let params = defaults.into_iter().zip(suffixes).map(|(default, suffix)| Param {
            name: [name.text, suffix].concat(),
            value: default,
            default,
            range: range.clone(),
            shapes_code: false,
            span: name.span.range(),
        });
        Ok((params.collect(), whole.is_color))
    }

    /// The ends of `height in -200..800`. Pictures scale by them in 32 bits.
    pub(super) fn stage_range(&mut self, ends: &[Expression; 2]) -> Result<[f64; 2]> {
        let ([low, high], span) = self.plain_range(ends, |span| {
            Error::recipe(span, "a stage's range must be plain, finite numbers")
                .with_help("black and white mean the same at every position and setting")
        })?;
        let width = high as f32 - low as f32;
        if !width.is_finite() {
            Err(Error::recipe(span, "this range is too wide for 32 bits"))
        } else if width < f32::MIN_POSITIVE {
            Err(Error::recipe(span, "this range has no width in 32 bits")
                .with_help("its ends are the values of black and of white"))
        } else {
            Ok([low, high])
        }
    }

    /// Declares the area of the statement at `span`.
    pub(super) fn area(
        &mut self,
        ends: &[[Expression; 2]; 2],
        size: Option<&Expression>,
        span: Span,
    ) -> Result<()> {
        const USUAL_SIZE: f64 = 1025.0;
        if self.graph.area.is_some() {
            return Err(Error::recipe(span, "the recipe already has an area")
                .with_help("a function takes a lattice of its own with `size=`"));
        }
        if self.graph.written_rasters > 0 {
            return Err(Error::recipe(span, "this area comes after a `quantile` or `uniform`")
                .with_help("move it above them, as it says where they measure"));
        }
        let mut area = Area { origin: [0.0; 2], extent: [0.0; 2], size: 0 };
        for (axis, [low, high]) in ends.iter().enumerate() {
            let ((low, first), (high, last)) = (self.area_number(low)?, self.area_number(high)?);
            // Its cells must be numbers in 32 bits too, and so must their areas.
            if !(1e-12..1e15).contains(&(high - low)) {
                let message = "an area's side runs from low to high, over 1e-12 to 1e15 units";
                return Err(Error::recipe(first.to(last), message));
            }
            (area.origin[axis], area.extent[axis]) = (low, high - low);
        }
        let (size, span) = size.map_or(Ok((USUAL_SIZE, span)), |size| self.area_number(size))?;
        self.graph.area = Some(area.with_size(size, span)?);
        Ok(())
    }

    fn area_number(&mut self, expression: &Expression) -> Result<(f64, Span)> {
        let argument = self.evaluate(expression)?;
        let value = self.graph.constant_f64(argument.scalar()?)?.filter(|value| value.is_finite());
        let refusal = || Error::recipe(argument.span, "an area takes finite numbers and params");
        Ok((value.ok_or_else(refusal)?, argument.span))
    }

    /// The error for the range of something that is no stage.
    pub(super) fn no_stage(&self, name @ Name { text, span }: Name) -> Error {
        if let Err(unknown) = self.scope.value(name) {
            return unknown;
        }
        let error =
            Error::recipe(span, format!("only a stage takes a range, and `{text}` is none"));
        if self.graph.params.iter().any(|param| param.declared_name() == text) {
            error.with_help(format!(
                "a param's range follows its default: `param {text} = 1 in 0..4`"
            ))
        } else if INPUTS.contains(&text) {
            error.with_help("the caller's grid says where the inputs lie")
        } else {
            error
        }
    }

    fn plain_range(
        &mut self,
        ends: &[Expression; 2],
        refusal: Refusal,
    ) -> Result<([f64; 2], Span)> {
        let (low, first) = self.plain_number(&ends[0], refusal)?;
        let (high, last) = self.plain_number(&ends[1], refusal)?;
        if low > high {
            let error = Error::recipe(first.to(last), "this range is empty");
            return Err(error.with_help(format!("write `{high}..{low}`")));
        }
        Ok(([low, high], first.to(last)))
    }

    /// The [plain](Self::plain) number that `expression` is, and its place.
    fn plain_number(&mut self, expression: &Expression, refusal: Refusal) -> Result<(f64, Span)> {
        let argument = self.evaluate(expression)?;
        let value = argument.scalar().map_or(Ok(None), |id| self.plain(id))?;
        Ok((value.ok_or_else(|| refusal(argument.span))?, argument.span))
    }

    /// What `id` works out to, if that is finite and no param is in it.
    fn plain(&mut self, id: Id) -> Result<Option<f64>> {
        if self.graph.node(id).has_param {
            return Ok(None);
        }
        Ok(self.graph.constant_f64(id)?.filter(|value| value.is_finite()))
    }
}
