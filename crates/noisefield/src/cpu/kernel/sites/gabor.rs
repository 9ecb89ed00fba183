//! Gabor noise by [blocks](super::blocks): the packets that may cover a block, added in the order of
//! each sample's own.

use super::blocks::{Block, Sites};
use super::table::{CAPACITY, Chosen, Column, Table};
use crate::cpu::kernel::invocation::Invocation;
use crate::cpu::kernel::tables::{broadcast, take_arrays};
use crate::lanes::{Float, Jet, MAX_WIDTH, Strided, Vector, each, inlined, math};
use crate::noise::Sample;
use crate::noise::gabor::{Gabor, PACKETS, Packet, Waves, add, squeeze};

/// As many vectors as a column of notes holds.
const STAGED: usize = CAPACITY / MAX_WIDTH;

/// A site's extras are its random direction, and its phase.
pub(super) struct Packets<'a, const N: usize> {
    table: Table<'a, N>,
    /// The bits of the first `count` are the numbers of the sites that may cover the block.
    listed: &'a Column,
    count: usize,
}

impl<'a, const N: usize> Packets<'a, N> {
    pub(super) fn new(call: &Invocation<'a>) -> Self {
        let [listed] = take_arrays(call);
        Self { table: Table::new(call), listed, count: 0 }
    }
}

impl<const N: usize> Sites<N> for Packets<'_, N> {
    type Kernel = Gabor;

    const HAS_ANGLE: bool = true;

    #[inline(always)]
    fn cull<V: Vector>(&mut self, block: &Block<V, N>) -> bool {
        let site = inlined!(|cell_hash, index, cell: [Float<V>; N]| {
            let packet = Packet::new(cell_hash, index);
            let (random, phase) = packet.wave::<N>();
            (each!(|a| packet.center(a, cell[a])), [random[0], random[1], random[N - 1], phase])
        });
        let Some(ball) = block.ball::<Gabor>() else { return false };
        let Some(center) = self.table.cover(&ball, 1.0, PACKETS as usize, site) else {
            return false;
        };
        let (mut chosen, mut count) = (Chosen::NONE, 0);
        for at in self.table.vectors::<V>() {
            chosen.add(at, self.table.squares::<V>(at, center).less((1.0 + ball.radius).powi(2)));
        }
        chosen.each(
            self.table.count,
            inlined!(|site| {
                self.listed[count % CAPACITY].set(f32::from_bits(site as u32));
                count += 1;
            }),
        );
        self.count = count;
        true
    }

    #[inline(always)]
    fn evaluate<V: Vector, J: Jet<V>>(&mut self, sample: &Sample<V, J, N>) -> Option<J> {
        let (table, cells) = (&self.table, self.table.cells_of(sample));
        let waves = Waves::new(sample.controls);
        let add_all = inlined!(|direction: Option<([J; N], J)>| {
            let offset = inlined!(|site: usize| -> [J; N] {
                // Centers have so few digits that moving them by whole cells is exact.
                let center =
                    inlined!(|a: usize| broadcast::<V>(&table.positions[a][site]) - cells[a]);
                each!(|a| sample.axes[a].fraction - J::constant(center(a)))
            });
            let angle = inlined!(|site: usize| {
                let extra = inlined!(|index: usize| broadcast::<V>(&table.extras[index][site]));
                let direction = match direction {
                    Some(direction) => direction,
                    None => waves.direction(each!(|a| extra(a))),
                };
                waves.angle(offset(site), direction, extra(3))
            });
            let mut total = J::splat(0.0);
            total.settle();
            // A term is one long chain of steps. In three short loops, those of several sites overlap.
            for sites in self.listed[..self.count].chunks(STAGED) {
                let [angles, turns] =
                    each!(|i| Strided::<V>::new(&table.notes[i], 0, V::WIDTH, sites.len()));
                for (index, site) in sites.iter().enumerate() {
                    angles.set(index, angle(site.get().to_bits() as usize % CAPACITY).plain());
                }
                for index in 0..sites.len() {
                    let (angle, quarters) = math::reduce_angle(angles.get(index), 1);
                    angles.set(index, angle);
                    turns.set(index, quarters.reinterpret());
                }
                for (index, site) in sites.iter().enumerate() {
                    let reduced = angle(site.get().to_bits() as usize % CAPACITY)
                        .with_plain(angles.get(index));
                    let wave = math::turned_sin(reduced, turns.get(index).to_bits());
                    total = add(total, offset(site.get().to_bits() as usize % CAPACITY), wave);
                }
            }
            total
        });
        // With no freedom, a packet's own direction changes at most the signs of zeros, which the sum loses.
        let total = match (!waves.freedom.plain().equal(0.0)).any() {
            true => add_all(None),
            false => add_all(Some(waves.direction(each!(|_| 0.0.into())))),
        };
        Some(squeeze(total, N))
    }
}
