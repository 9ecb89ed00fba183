//! Adjusts a value until it advances by whole periods across a tile.
//!
//! The adjustment is a multiple of whatever makes the value advance. Mostly that is an
//! input, but a value that is level between [stairs](super::stairs) must stay so.

use super::state::{Advance, Stair, Tiler};
use crate::error::Result;
use crate::graph::Id;
use crate::graph::snap::{choose_period, complain, snap};
use crate::primitive::Binary;

/// What each advance must become a multiple of.
#[derive(Clone, Copy)]
pub(super) enum Period {
    Exactly(Id),
    /// One that suits the advances and divides this, if this is not 0.
    Dividing(Id),
}

pub(super) struct Snapped {
    pub id: Id,
    pub advance: Advance,
    pub period: Id,
}

/// A node that a value follows at a steady rate.
#[derive(Clone, Copy)]
struct Driver {
    node: Id,
    /// The node advances by a whole number of these across a tile.
    stride: Id,
    /// That number, along each input.
    strides: Advance,
    /// How far the value advances in a stride.
    cells: Id,
}

impl Tiler<'_> {
    /// Adjusts `id` to advance by multiples of a period. `stretch` is how much further a kernel
    /// moves the frequency to fit one. Unless it `must_advance`, it may lose whole periods.
    pub(super) fn snap(
        &mut self,
        id: Id,
        advance: Advance,
        period: Period,
        must_advance: bool,
        stretch: impl Fn(f64) -> f64,
    ) -> Result<Snapped> {
        let inputs = self.input_drivers(advance);
        let (mut snapped, mut complaint) = self.adjust(id, &inputs, period, &stretch)?;
        if snapped.id != id
            && let Some(rest) = self.beside_stairs(id, advance)?
        {
            let (mut level, mut drivers) = (id, self.stair_drivers(id, rest)?);
            if !must_advance {
                level = self.with_wrapped_stairs(id)?;
                for (driver, stair) in drivers.iter_mut().zip(self.stairs[&id].clone()) {
                    driver.node = self.wrapped_stair(stair)?;
                }
            }
            (snapped, complaint) = self.adjust(level, &drivers, period, &stretch)?;
        }
        if let Some(complaint) = complaint {
            self.warnings.entry(self.graph.span).or_insert(complaint);
        }
        Ok(snapped)
    }

    fn input_drivers(&mut self, advance: Advance) -> Vec<Driver> {
        let (zero, one) = (self.zero, self.graph.number(1.0));
        let moving = (0..4).filter(|&input| advance[input] != zero);
        let drivers = moving.map(|input| Driver {
            node: self.wrapped[input],
            stride: self.graph.number(self.sizes[input]),
            strides: std::array::from_fn(|along| if along == input { one } else { zero }),
            cells: advance[input],
        });
        drivers.collect()
    }

    /// The stairs of `id`, and the inputs that it follows besides.
    fn stair_drivers(&mut self, id: Id, rest: Advance) -> Result<Vec<Driver>> {
        let mut drivers = Vec::new();
        for Stair { node, advance, weight } in self.stairs[&id].clone() {
            let stride = self.graph.tabulate(advance, |all| all.into_iter().fold(0.0, gcd))?;
            let cells = self.apply(Binary::Mul, weight, stride)?;
            let strides = self.combine(advance, [stride; 4], |a, stride| a / stride.max(1.0))?;
            drivers.push(Driver { node, stride, strides, cells });
        }
        drivers.extend(self.input_drivers(rest));
        Ok(drivers)
    }

    /// Adds a multiple of each driver to `id`. Also gives the first thing that a user should hear.
    fn adjust(
        &mut self,
        id: Id,
        drivers: &[Driver],
        period: Period,
        stretch: impl Fn(f64) -> f64,
    ) -> Result<(Snapped, Option<String>)> {
        let (zero, rounding) = (self.zero, self.rounding);
        let cells_of = |group: &[Driver]| -> [Id; 4] {
            std::array::from_fn(|index| group.get(index).map_or(zero, |driver| driver.cells))
        };
        let period = match period {
            Period::Exactly(period) => period,
            Period::Dividing(existing) => {
                let [a, b, c, d] = cells_of(drivers);
                self.graph.tabulate([a, b, c, d, existing], |[cells @ .., existing]| {
                    choose_period(cells, existing)
                })?
            }
        };
        let (mut snapped, mut complaint) = (Snapped { id, advance: [zero; 4], period }, None);
        for group in drivers.chunks(4) {
            let [a, b, c, d] = cells_of(group);
            for (index, driver) in group.iter().enumerate() {
                let input = driver.strides.iter().position(|&count| count != zero).unwrap_or(0);
                let whole = self.graph.tabulate([a, b, c, d, period], |[cells @ .., period]| {
                    let whole = snap(cells, index, period);
                    if complaint.is_none() {
                        complaint = complain(cells, (index, input), whole, period, stretch(period));
                    }
                    whole
                })?;
                let gained = self.combine(driver.strides, [whole; 4], |a, b| a * b)?;
                snapped.advance = self.combine(snapped.advance, gained, |a, b| a + b)?;
                let known = [driver.cells, whole, driver.stride];
                let adjustment = self.graph.tabulate(known, |[cells, whole, stride]| {
                    let fits = (whole - cells).abs() <= rounding * whole.abs();
                    if fits { 0.0 } else { (whole - cells) / stride }
                })?;
                if adjustment != zero {
                    let correction = self.graph.mul(driver.node, adjustment);
                    snapped.id = self.graph.add(snapped.id, correction);
                }
            }
        }
        Ok((snapped, complaint))
    }
}

/// The greatest common divisor of two whole numbers.
fn gcd(mut a: f64, mut b: f64) -> f64 {
    while b.is_normal() {
        (a, b) = (b, a % b);
    }
    a.abs()
}
