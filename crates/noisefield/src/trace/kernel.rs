//! Running any kernel on the tracer.

use std::array::from_fn;

use super::code::NodeId;
use super::number::{Number, with_slopes};
use super::tracer::Tracer;
use crate::lanes::{Dual, Float, Real};
use crate::noise::{
    AxisMapping, Coordinate, Kernel, Noise, Order, Position, Sample, Seed, Visitor,
};

/// The operands of one run of a kernel.
pub(crate) struct Trace<'a> {
    pub order: Order,
    pub seed: Seed<Tracer>,
    pub axes: &'a [(AxisMapping<Tracer>, Position<Tracer>)],
    pub controls: &'a [NodeId],
}

impl Trace<'_> {
    /// Records `noise`, and gives the numbers of the order.
    pub(crate) fn of(&self, noise: Noise) -> Vec<NodeId> {
        let run = || noise.visit(self.axes.len(), Run(self));
        match self.order {
            Order::Value => vec![run().plain().0],
            Order::Gradient => {
                let result = with_slopes(&run);
                let slopes = (0..self.axes.len()).map(|axis| result.slope(axis).value.0);
                [result.plain().0].into_iter().chain(slopes).collect()
            }
            Order::Second(..) => {
                let result = with_slopes(&run);
                vec![result.value.slope(0).0, result.slope(0).slope(0).0]
            }
        }
    }

    /// An operand without slopes, and how fast it changes. Operands count from the coordinates on
    /// into the controls.
    fn operand(&self, index: usize) -> (Float<Tracer>, Float<Tracer>) {
        match self.axes.get(index) {
            Some((mapping, position)) => (position.fraction, mapping.scale),
            None => {
                let control = self.controls.get(index - self.axes.len());
                (control.map_or(0.0.into(), |&value| Float(value)), 1.0.into())
            }
        }
    }

    #[inline(never)]
    fn variable(&self, index: usize) -> Number {
        let (value, rate) = self.operand(index);
        let (inner, outer) = match self.order {
            Order::Value => return Number::constant(value),
            Order::Gradient => (false, (index < self.axes.len()).then_some(index)),
            Order::Second(first, second) => {
                (usize::from(first) == index, (usize::from(second) == index).then_some(0))
            }
        };
        let slopes = from_fn(|slot| (outer == Some(slot)).then_some(Real::constant(rate)));
        Number::of_dual(Dual::new(Dual::new(value, [inner.then_some(rate)]), slopes))
    }

    #[inline(never)]
    fn sample<const N: usize>(&self) -> Sample<Tracer, Number, N> {
        let axes = from_fn(|axis| {
            let (mapping, position) = self.axes[axis];
            Coordinate::new(axis, mapping, position.cell, self.variable(axis))
        });
        Sample { seed: self.seed, axes, controls: from_fn(|control| self.variable(N + control)) }
    }
}

struct Run<'a>(&'a Trace<'a>);

impl Visitor for Run<'_> {
    type Output = Number;

    #[inline(never)]
    fn any<K: Kernel<N>, const N: usize>(self, kernel: K) -> Number {
        kernel.at(&self.0.sample())
    }
}
