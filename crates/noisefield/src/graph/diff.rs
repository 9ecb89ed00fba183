//! Exact derivatives: the chain rule, forward through primitives, sources and loops.
//!
//! A field may be flat and finite where a part of it overflows, as `1 / (1 + exp(-200 * x))` is.
//! The chain rule then meets 0 · ∞. So the operations that can bring an infinity back, or that have
//! a pole, multiply with [`Binary::MulOrZero`]. The rest keep the plain product, which is faster.

use hashbrown::HashMap;

use super::walk::Visit;
use super::{Graph, Id, Node, Op, SourceNode, Variable};
use crate::error::{Error, Result, Span};
use crate::noise::cellular::{Cellular, Feature};
use crate::noise::{Noise, Partial, Source};
use crate::primitive::{Binary, Unary};
use crate::raster::Read;

/// The slots of a loop's slopes start here, above those of fractals.
pub(crate) const FIRST_SLOPE: u32 = 256;

/// A derivative, as a product. The factors that depend on no input gather in `fixed`, so an
/// octave's slope costs one multiply, as its value does.
#[derive(Clone, Copy)]
struct Product {
    fixed: Id,
    varying: Id,
    /// How further factors join: plainly, until one has come that may be infinite.
    times: Binary,
}

/// `None` is zero by the shape of the expression, never by the value of a number in it.
type Slope = Option<Product>;

struct Diff<'a> {
    graph: &'a mut Graph,
    variable: Variable,
    slopes: HashMap<Id, Product>,
    one: Id,
    /// Where the derivative was asked for.
    span: Span,
}

impl Graph {
    pub(super) fn diff(&mut self, root: Id, variable: Variable) -> Result<Id> {
        let order = self.gather(&[root], |node| visit(node, variable));
        let (one, span) = (self.number(1.0), self.span);
        let mut diff =
            Diff { graph: self, variable, slopes: HashMap::with_capacity(order.len()), one, span };
        for id in order {
            diff.graph.check_fuel()?;
            diff.graph.span = diff.graph.node(id).span;
            let served = diff.graph.serve_source(diff.graph.node(id).has_source);
            let slope = diff.rule(id);
            diff.graph.serve_source(served);
            if let Some(slope) = slope? {
                diff.slopes.insert(id, slope);
            }
        }
        diff.graph.span = span;
        Ok(diff.value(diff.slope(root), 0.0))
    }
}

/// Leaves out what does not depend on the variable, or only by steps.
fn visit(node: &Node, variable: Variable) -> Visit {
    match (node.op, variable) {
        (Op::Unary(Unary::Floor | Unary::Round) | Op::Table { .. }, _) => Visit::Skip,
        (Op::Binary(Binary::Less | Binary::LessEqual | Binary::Equal), _) => Visit::Skip,
        (Op::Source(source), _) if source.noise.facts().is_flat => Visit::Skip,
        (_, Variable::Input(input)) => Visit::all_if(node.inputs >> input & 1 == 1),
        (_, Variable::Mark { level, .. }) => Visit::all_if(node.varies_with(level)),
    }
}

impl Diff<'_> {
    fn rule(&mut self, id: Id) -> Result<Slope> {
        let unit = self.unit();
        Ok(match (self.graph.node(id).op, self.graph.operands(id)) {
            (Op::Input(_), _) => unit,
            (Op::Mark { level, axis }, _) if self.variable == (Variable::Mark { level, axis }) => {
                unit
            }
            (Op::Mark { .. } | Op::Cells, &[a]) | (Op::Surrogate, &[_, a]) => self.slope(a),
            (Op::Unary(op), &[a]) => self.unary(op, a, id),
            (Op::Binary(op), &[a, b]) => self.binary(op, a, b, id),
            (Op::Select, &[condition, yes, no]) => {
                self.choose(condition, self.slope(yes), self.slope(no))
            }
            (Op::Source(_) | Op::Center(_), _) => self.source(id)?,
            (Op::Read(read), &[u, v, raster]) => self.read(read, [u, v, raster]),
            (Op::State { level, .. }, _) => self.state(id, level),
            (Op::Fold { level, count }, _) => self.fold(id, level, count),
            _ => None,
        })
    }

    fn unary(&mut self, op: Unary, a: Id, result: Id) -> Slope {
        let slope = Some(self.slope(a)?);
        let slope = guarded_if(matches!(op, Unary::Exp | Unary::Log | Unary::Tanh), slope);
        let graph = &mut *self.graph;
        let factor = match op {
            Unary::Floor | Unary::Round => return None,
            Unary::Neg => graph.number(-1.0),
            Unary::Abs => {
                let is_negative = graph.less(a, 0.0);
                graph.select(is_negative, -1.0, 1.0)
            }
            // Zero at 0, where `length` has its tip and `sqrt(max(e, 0))` its floor.
            Unary::Sqrt => graph.div_or_zero(0.5, result),
            Unary::Exp => result,
            Unary::Log => graph.div(1.0, a),
            Unary::Sin => graph.unary(Unary::Cos, a),
            Unary::Cos => {
                let sine = graph.unary(Unary::Sin, a);
                graph.neg(sine)
            }
            Unary::Tanh => {
                let square = graph.mul(result, result);
                graph.sub(1.0, square)
            }
        };
        self.scale(slope, |_| factor)
    }

    fn binary(&mut self, op: Binary, a: Id, b: Id, result: Id) -> Slope {
        let may_be_singular = match op {
            Binary::Div | Binary::Mod => self.graph.node(b).inputs != 0,
            Binary::Pow => !is_plain_power(self.graph, b),
            _ => matches!(op, Binary::MulOrZero | Binary::Atan2),
        };
        let [da, db] = [a, b].map(|id| guarded_if(may_be_singular, self.slope(id)));
        let (by_a, by_b) = match op {
            Binary::Less | Binary::LessEqual | Binary::Equal => return None,
            Binary::Min | Binary::Max => {
                let takes_a =
                    if op == Binary::Min { self.graph.less(a, b) } else { self.graph.less(b, a) };
                return self.choose(takes_a, da, db);
            }
            Binary::AtLeast | Binary::AtMost => return da,
            Binary::Add => (da, db),
            Binary::Sub => (da, self.scale(db, |graph| graph.number(-1.0))),
            Binary::Mul | Binary::MulOrZero => (self.scale(da, |_| b), self.scale(db, |_| a)),
            Binary::Div => {
                let by_b = self.scale(db, |graph| {
                    let ratio = graph.div(result, b);
                    graph.neg(ratio)
                });
                (self.scale(da, |graph| graph.div(1.0, b)), by_b)
            }
            Binary::Mod => {
                let by_b = self.scale(db, |graph| {
                    let taken = graph.sub(result, a);
                    let times = graph.div(taken, b);
                    graph.unary(Unary::Round, times)
                });
                (da, by_b)
            }
            Binary::Pow => {
                let by_b = self.scale(db, |graph| {
                    let log = graph.unary(Unary::Log, a);
                    let factor = graph.binary(Binary::MulOrZero, result, log);
                    graph.select(a, factor, 0.0)
                });
                (self.scale(da, |graph| power_slope(graph, a, b)), by_b)
            }
            Binary::Atan2 => {
                let [by_a, by_b] = angle_slopes(self.graph, a, b);
                (self.scale(da, |_| by_a), self.scale(db, |_| by_b))
            }
        };
        self.sum(by_a, by_b)
    }

    /// The sum, over a source's arguments, of its own partial derivative times the argument's slope.
    fn source(&mut self, id: Id) -> Result<Slope> {
        let Some(mut call) = self.graph.call(id) else { return Ok(None) };
        if call.is_center {
            call = call.center_parts()[1];
        }
        // A cell's point moves with the jitter alone.
        let is_fraction =
            matches!(call.source.noise, Noise::Cellular(Cellular(Feature::CenterFraction(_), _)));
        let mut total = None;
        for (index, argument) in
            (0..).zip(call.arguments()).skip(if is_fraction { call.dimensions() } else { 0 })
        {
            let Some(slope) = self.slope(argument) else { continue };
            let partial = match call.source.partial {
                Partial::Value => Partial::First(index),
                Partial::First(other) => Partial::Second(index.min(other), index.max(other)),
                Partial::Second(..) => return Err(self.third_derivative()),
            };
            let source = Source { partial, ..call.source };
            let term =
                self.scale(Some(slope), |graph| graph.source(&SourceNode { source, ..call }));
            total = self.sum(total, term);
        }
        Ok(total)
    }

    fn read(&mut self, read: Read, operands: [Id; 3]) -> Slope {
        let [by_u, by_v] = [0, 1].map(|axis| {
            let partial = Op::Read(read.slope(axis)?);
            self.scale(self.slope(operands[axis]), |graph| graph.insert(partial, &operands))
        });
        self.sum(by_u, by_v)
    }

    fn third_derivative(&self) -> Error {
        let span = if self.span.known().is_some() { self.span } else { self.graph.span };
        Error::recipe(span, "this needs a third derivative of a noise, and only two exist")
            .with_help("`diff`, `gradient`, `normal`, `curl`, `eroded` and `gullies` each take one")
    }

    /// A loop variable's slope is another variable of the loop.
    fn state(&mut self, id: Id, level: u8) -> Slope {
        let witnesses = self.graph.operands(id).to_vec();
        witnesses.iter().find_map(|&witness| self.slope(witness))?;
        let variable = match self.variable {
            Variable::Input(input) => input,
            Variable::Mark { level, axis } => 4 + 4 * level + axis,
        };
        // It is named after the node and the variable.
        let slot = (id.0 + 1) * FIRST_SLOPE + u32::from(variable);
        let state = self.graph.insert(Op::State { level, slot }, &witnesses);
        self.whole(state)
    }

    fn fold(&mut self, id: Id, level: u8, count: u8) -> Slope {
        let old = self.graph.operands(id).as_chunks::<3>().0.to_vec();
        self.slope(old[0][0])?;
        let mut rows = Vec::new();
        for row in &old {
            if self.slope(row[0]).is_some() {
                rows.push(row.map(|id| self.value(self.slope(id), -0.0)));
            }
        }
        rows.extend(old);
        let result = self.graph.fold(level, count, rows);
        self.whole(result)
    }

    fn slope(&self, id: Id) -> Slope {
        self.slopes.get(&id).copied()
    }

    fn value(&mut self, slope: Slope, zero: f64) -> Id {
        match slope {
            Some(Product { fixed, varying, times }) => self.graph.binary(times, fixed, varying),
            None => self.graph.number(zero),
        }
    }

    fn unit(&self) -> Slope {
        Some(Product { fixed: self.one, varying: self.one, times: Binary::Mul })
    }

    fn whole(&mut self, id: Id) -> Slope {
        self.scale(self.unit(), |_| id)
    }

    fn scale(&mut self, slope: Slope, factor: impl FnOnce(&mut Graph) -> Id) -> Slope {
        let mut product = slope?;
        let factor = factor(self.graph);
        let is_fixed = self.graph.node(factor).inputs == 0;
        let part = if is_fixed { &mut product.fixed } else { &mut product.varying };
        *part = self.graph.binary(product.times, *part, factor);
        Some(product)
    }

    fn sum(&mut self, a: Slope, b: Slope) -> Slope {
        if a.is_none() || b.is_none() {
            return a.or(b);
        }
        let (a, b) = (self.value(a, 0.0), self.value(b, 0.0));
        let sum = self.graph.add(a, b);
        self.whole(sum)
    }

    fn choose(&mut self, condition: Id, yes: Slope, no: Slope) -> Slope {
        yes.or(no)?;
        let (yes, no) = (self.value(yes, 0.0), self.value(no, 0.0));
        let chosen = self.graph.select(condition, yes, no);
        self.whole(chosen)
    }
}

fn guarded_if(may_be_singular: bool, slope: Slope) -> Slope {
    let guarded = slope.map(|product| Product { times: Binary::MulOrZero, ..product });
    if may_be_singular { guarded } else { slope }
}

/// Whether a power has no pole, and is infinite wherever its base is.
fn is_plain_power(graph: &Graph, exponent: Id) -> bool {
    graph.literal(exponent).is_some_and(|exponent| exponent >= 1.0)
}

/// The slopes of `atan2(y, x)` by y and by x: (x, −y) / (x² + y²), or 0 at the origin and at infinity.
fn angle_slopes(graph: &mut Graph, y: Id, x: Id) -> [Id; 2] {
    /// Brings a point whose squares would underflow or overflow into range, and rounds nothing.
    const RESCALE: f64 = (1u128 << 80) as f64;
    let plain = graph.dot(&[y, x], &[y, x]);
    let (is_tiny, is_huge) = (graph.less(plain, 1e-36), graph.less(1e36, plain));
    let scale = graph.select(is_huge, RESCALE.recip(), 1.0);
    let scale = graph.select(is_tiny, RESCALE, scale);
    let [y, x] = [y, x].map(|coordinate| graph.mul(coordinate, scale));
    let square = graph.dot(&[y, x], &[y, x]);
    let is_infinite = graph.less(1e36, square);
    let square = graph.select(is_infinite, 0.0, square);
    [x, graph.neg(y)].map(|leg| {
        let slope = graph.div_or_zero(leg, square);
        graph.mul(slope, scale)
    })
}

/// The slope of `base ** exponent` by its base. Where that has a pole at 0 it is 0, as `sqrt`'s is.
fn power_slope(graph: &mut Graph, base: Id, exponent: Id) -> Id {
    let lower = graph.sub(exponent, 1.0);
    let power = graph.binary(Binary::Pow, base, lower);
    let times = if is_plain_power(graph, exponent) { Binary::Mul } else { Binary::MulOrZero };
    let slope = graph.binary(times, exponent, power);
    let is_smooth = graph.binary(Binary::LessEqual, 1.0, exponent);
    let guarded = graph.select(base, slope, 0.0);
    graph.select(is_smooth, slope, guarded)
}
