//! Makes an expression repeat, with no blending.
//!
//! The inputs are wrapped, which alone gives the same bits a tile on. What is left is to remove
//! the seam: each argument of a source is some slope times the inputs plus a rest that repeats,
//! so the slope is adjusted until a tile holds whole cells, and the source gets that period.

mod rasters;
mod snap;
mod stairs;
mod state;

use std::f64::consts::TAU;

use hashbrown::HashMap;

use self::snap::Period;
use self::state::{Advance, Blame, Shape, Stair, Tiled, Tiler};
use super::walk::Visit;
use super::{Graph, INPUTS, Id, Op, SourceNode, padded};
use crate::error::{Error, Result, Warning};
use crate::primitive::{Binary, Unary};

impl Graph {
    pub(super) fn tile(&mut self, root: Id, sizes: [Id; 4]) -> Result<Id> {
        let span = self.span;
        let sizes = sizes.map(|size| self.literal(size).expect("a tile's sizes are constants"));
        let mut wrapped = [0, 1, 2, 3].map(|input| self.input(input));
        let mut mask = 0;
        for input in (0..4).filter(|&input| sizes[input] != 0.0) {
            wrapped[input] = self.binary(Binary::Mod, wrapped[input], sizes[input]);
            mask |= 1 << input;
        }
        let order = self.gather(&[root], |node| match node.op {
            Op::Raster(_) => Visit::Skip,
            _ => Visit::all_if(node.inputs & mask != 0 || node.has_quantile),
        });
        let (zero, rounding) = (self.number(0.0), if self.double { 1e-14 } else { 4e-7 });
        let (done, stairs, warnings) =
            (HashMap::with_capacity(order.len()), HashMap::new(), HashMap::new());
        let mut tiler =
            Tiler { graph: self, sizes, wrapped, zero, rounding, done, stairs, warnings };
        for id in order {
            tiler.graph.check_fuel()?;
            tiler.graph.span = tiler.graph.node(id).span;
            let tiled = tiler.rule(id)?;
            tiler.done.insert(id, tiled);
        }
        tiler.graph.span = span;
        let result = tiler.settle(tiler.operand(root))?.map_err(|blame| {
            let help =
                "put it in a source's argument, or tile only the part of the recipe without it. \
                 A `floor` or `fract` needs a whole number of steps in the tile, and `bricks` an even number of rows";
            tiler.cannot_repeat(blame, "it is used outside any source", help)
        })?;
        let warnings = tiler.warnings.into_iter().map(|(span, text)| Warning::new(span, text));
        self.warnings.extend(warnings);
        Ok(result)
    }
}

impl Tiler<'_> {
    /// What `id` became, as an operand of the present node.
    fn operand(&self, id: Id) -> Tiled {
        let mut tiled = *self.done.get(&id).unwrap_or(&Tiled { id, shape: Shape::Repeats });
        if let Shape::Advances(_, Some(blame)) = &mut tiled.shape {
            blame.span.get_or_insert(self.graph.span);
        }
        tiled
    }

    fn rule(&mut self, id: Id) -> Result<Tiled> {
        let op = self.graph.node(id).op;
        if let Op::Input(input) = op {
            let mut advance = [self.zero; 4];
            advance[usize::from(input)] = self.graph.number(self.sizes[usize::from(input)]);
            let shape = Shape::Advances(advance, Some(Blame { input, span: None }));
            return Ok(Tiled { id: self.wrapped[usize::from(input)], shape });
        }
        if let Op::Read(read) = op {
            return self.read(read, padded(self.graph.operands(id)));
        }
        if let Some(call) = self.graph.call(id) {
            return self.source(call);
        }
        let operands: Vec<_> = self.graph.operands(id).iter().map(|&id| self.operand(id)).collect();
        let mut ids: Vec<_> = operands.iter().map(|operand| operand.id).collect();
        if let (Op::Binary(Binary::Mod), &[a, b]) = (op, &operands[..])
            && let Some(repeating) = self.remainder(a, b)?
        {
            return Ok(repeating);
        }
        if let (Op::Cells, &[Tiled { id, shape: Shape::Advances(advance, blame) }]) =
            (op, &operands[..])
        {
            let one = Period::Exactly(self.graph.number(1.0));
            let snapped = self.snap(id, advance, one, true, |_| 1.0)?;
            return Ok(Tiled { id: snapped.id, shape: Shape::Advances(snapped.advance, blame) });
        }
        if let Some(shape) = self.linear(op, &operands)? {
            let id = self.graph.insert(op, &ids);
            if let Shape::Advances(advance, _) = shape {
                self.follow_stairs(id, op, &operands, advance)?;
            }
            return Ok(Tiled { id, shape });
        }
        let mut shape = Shape::Repeats;
        for (id, operand) in ids.iter_mut().zip(operands).rev() {
            match self.settle(operand)? {
                Ok(settled) => *id = settled,
                Err(blame) => shape = Shape::Broken(blame),
            }
        }
        Ok(Tiled { id: self.graph.insert(op, &ids), shape })
    }

    /// The shape of an operation through which a steady advance stays one.
    fn linear(&mut self, op: Op, operands: &[Tiled]) -> Result<Option<Shape>> {
        use Shape::{Advances, Repeats};
        let rounding = self.rounding;
        let shape = |index: usize| operands.get(index).map_or(Repeats, |operand| operand.shape);
        let (left, right, blame) = match (shape(0), shape(1)) {
            // Its loop checks the values that a state takes.
            _ if matches!(op, Op::State { .. }) => return Ok(Some(Repeats)),
            (Advances(left, blame), Repeats) => (Some(left), None, blame),
            (Repeats, Advances(right, blame)) => (None, Some(right), blame),
            (Advances(left, first), Advances(right, second)) => {
                (Some(left), Some(right), first.or(second))
            }
            _ => return Ok(None),
        };
        let none = [self.zero; 4];
        let advance = match (op, left, right) {
            (Op::Mark { .. }, Some(advance), _) => advance,
            (Op::Unary(Unary::Neg), Some(advance), _) => self.combine(advance, none, |a, _| -a)?,
            (Op::Unary(Unary::Floor | Unary::Round), Some(advance), _) => {
                let Some(whole) = self.whole(advance, 1.0)? else { return Ok(None) };
                whole
            }
            // Whole turns, as in `spin=2 * pi * t / 10`, are how an angle repeats.
            (Op::Unary(Unary::Sin | Unary::Cos), Some(advance), _) => {
                return Ok(self.whole(advance, TAU)?.map(|_| Repeats));
            }
            (Op::Binary(op @ (Binary::Add | Binary::Sub)), ..) => {
                self.combine(left.unwrap_or(none), right.unwrap_or(none), |a, b| {
                    let result = op.apply_f64(a, b);
                    if result.abs() <= rounding * a.abs() { 0.0 } else { result }
                })?
            }
            (Op::Binary(op @ (Binary::Mul | Binary::Div)), Some(advance), None)
            | (Op::Binary(op @ Binary::Mul), None, Some(advance)) => {
                let other = operands[usize::from(left.is_some())].id;
                let Some(factor) = self.graph.evaluate(other)? else { return Ok(None) };
                let mut is_finite = true;
                let scaled = self.combine(advance, [factor; 4], |a, factor| {
                    let result = op.apply_f64(a, factor);
                    is_finite &= result.abs() < f32::MAX.into();
                    result
                })?;
                if !is_finite {
                    return Ok(None);
                }
                scaled
            }
            _ => return Ok(None),
        };
        Ok(Some(if advance == none { Repeats } else { Advances(advance, blame) }))
    }

    /// The advance in `unit`s, if it is a whole number of them along each input.
    fn whole(&mut self, advance: Advance, unit: f64) -> Result<Option<Advance>> {
        let (rounding, mut is_whole) = (self.rounding, true);
        let whole = self.combine(advance, [self.zero; 4], |along, _| {
            let units = along / unit;
            is_whole &= (units - units.round()).abs() <= rounding * units.abs();
            units.round()
        })?;
        Ok(is_whole.then_some(whole))
    }

    fn combine(
        &mut self,
        a: Advance,
        b: Advance,
        mut f: impl FnMut(f64, f64) -> f64,
    ) -> Result<Advance> {
        let mut result = a;
        for input in 0..4 {
            // Adding 0 leaves one kind of zero.
            result[input] = self.graph.tabulate([a[input], b[input]], |[a, b]| f(a, b) + 0.0)?;
        }
        Ok(result)
    }

    /// The value for a use that needs it to repeat. A centre does once it is wrapped too.
    fn settle(&mut self, tiled: Tiled) -> Result<std::result::Result<Id, Blame>> {
        Ok(match tiled.shape {
            Shape::Repeats => Ok(tiled.id),
            Shape::Advances(advance, None) => Ok(self.wrap(tiled.id, advance)?),
            Shape::Advances(_, Some(blame)) | Shape::Broken(blame) => Err(blame),
        })
    }

    /// Takes off whole advances, where those are along one input alone.
    fn wrap(&mut self, mut id: Id, advance: Advance) -> Result<Id> {
        // A whole number wraps without rounding as it is.
        let is_whole = matches!(self.graph.node(id).op, Op::Unary(Unary::Floor | Unary::Round));
        if !is_whole && self.beside_stairs(id, advance)?.is_some() {
            id = self.with_wrapped_stairs(id)?;
        }
        Ok(self.sole_advance(advance).map_or(id, |along| self.graph.binary(Binary::Mod, id, along)))
    }

    fn sole_advance(&self, advance: Advance) -> Option<Id> {
        let mut moving = advance.into_iter().filter(|&along| along != self.zero);
        moving.next().filter(|_| moving.next().is_none())
    }

    /// `a % b` repeats once `a` advances by a multiple of `b`.
    fn remainder(&mut self, a: Tiled, b: Tiled) -> Result<Option<Tiled>> {
        let (Shape::Advances(advance, _), Shape::Repeats) = (a.shape, b.shape) else {
            return Ok(None);
        };
        let Some(divisor) = self.graph.evaluate(b.id)? else { return Ok(None) };
        let mut is_usable = true;
        let period = self.graph.tabulate([divisor], |[divisor]| {
            is_usable &= divisor.is_normal();
            divisor.abs()
        })?;
        if !is_usable {
            return Ok(None);
        }
        let snapped = self.snap(a.id, advance, Period::Exactly(period), false, |_| 1.0)?.id;
        Ok(Some(Tiled { id: self.graph.binary(Binary::Mod, snapped, b.id), shape: Shape::Repeats }))
    }

    fn source(&mut self, mut call: SourceNode) -> Result<Tiled> {
        let (noise, dimensions) = (call.source.noise, call.dimensions());
        for control in &mut call.controls[..noise.controls()] {
            *control = self.settle(self.operand(*control))?.map_err(|blame| {
                self.cannot_repeat(
                    blame,
                    "it sets an option of a source",
                    "let a noise of it set the option",
                )
            })?;
        }
        let mut center = None;
        for axis in 0..dimensions {
            let written = call.coordinates[axis];
            let Tiled { id, shape } = self.operand(written);
            call.coordinates[axis] = match (shape, call.source.is_white()) {
                // White noise has no seam to hide, but its cells should not be cut in two.
                (Shape::Advances(advance, _), true) => self.wrap(id, advance)?,
                (Shape::Repeats, _) | (_, true) => id,
                _ if call.source.never_repeats() => {
                    let message = format!("cannot tile `{}`: its hash has no period", noise.name());
                    let help = "use a noise that tiles, such as `simplex`, `perlin` or `cellular`";
                    return Err(Error::recipe(self.graph.span, message).with_help(help));
                }
                (Shape::Broken(blame), _) => {
                    let reason = "it does not reach this source at a steady rate";
                    let help =
                        "an argument may add constant multiples of the inputs, and any noise";
                    return Err(self.cannot_repeat(blame, reason, help));
                }
                (Shape::Advances(advance, _), _) => {
                    let stretch = |period: f64| {
                        noise.fit(dimensions, axis, period as u32).scale
                            / noise.fit(dimensions, axis, 0).scale
                    };
                    let (period, is_center) =
                        (Period::Dividing(call.periods[axis]), call.center_axis() == Some(axis));
                    let snapped = self.snap(id, advance, period, is_center, stretch)?;
                    if is_center {
                        center = Some((written, [advance, snapped.advance]));
                    }
                    call.periods[axis] = snapped.period;
                    snapped.id
                }
            };
        }
        let id = self.graph.source(&call);
        match center {
            Some((written, advances)) => self.center_as_written(id, written, advances),
            None => Ok(Tiled { id, shape: Shape::Repeats }),
        }
    }

    /// Undoes the snapping on a cellular centre, about the tile's corner. `advances` are
    /// those of its coordinate before and after.
    fn center_as_written(
        &mut self,
        center: Id,
        written: Id,
        advances: [Advance; 2],
    ) -> Result<Tiled> {
        let [[a, b, c, d], snapped @ [e, f, g, h]] = advances;
        let ratio = self.graph.tabulate([a, b, c, d, e, f, g, h], |all| {
            let length =
                |advance: &[f64]| advance.iter().map(|along| along * along).sum::<f64>().sqrt();
            if length(&all[4..]) == 0.0 { 1.0 } else { length(&all[..4]) / length(&all[4..]) }
        })?;
        let stair = Stair { node: center, advance: snapped, weight: self.graph.number(1.0) };
        self.stairs.insert(center, vec![stair]);
        let mut id = center;
        if self.graph.literal(ratio) != Some(1.0) {
            // It is one place for a whole cell, but it drifts with time, as the cells may.
            let time = if self.sizes[3] == 0.0 { self.wrapped[3] } else { self.zero };
            let corner = [self.zero, self.zero, self.zero, time];
            let start = self.graph.substitute(written, corner)?;
            let from_start = self.graph.sub(center, start);
            let scaled = self.graph.mul(from_start, ratio);
            id = self.graph.add(scaled, start);
            self.stairs.insert(from_start, vec![stair]);
            for sum in [scaled, id] {
                self.stairs.insert(sum, vec![Stair { weight: ratio, ..stair }]);
            }
        }
        let advance = self.combine(snapped, [ratio; 4], |a, b| a * b)?;
        Ok(Tiled { id, shape: Shape::Advances(advance, None) })
    }

    fn cannot_repeat(&self, Blame { input, span }: Blame, reason: &str, help: &str) -> Error {
        let around = span.unwrap_or(self.graph.span);
        let mention =
            self.graph.mentions.iter().find(|mention| (mention.0, mention.1) == (around, input));
        let message = format!("cannot tile along `{}`: {reason}", INPUTS[usize::from(input)]);
        Error::recipe(mention.map_or(around, |mention| mention.2), message).with_help(help)
    }
}
