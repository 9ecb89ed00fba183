//! Gabor noise by [blocks](super::blocks): the packets that may cover a block, added in the order of
//! each sample's own.

use super::blocks::Sites;
use super::table::{Ball, CAPACITY, Chosen, Table};
use crate::cpu::kernel::tables::broadcast;
use crate::lanes::{Float, Int, Jet, MAX_WIDTH, Strided, Vector, each, inlined, math};
use crate::noise::Sample;
use crate::noise::gabor::{Gabor, PACKETS, Packet, Waves, add, squeeze};

/// As many vectors as a column of notes holds.
const STAGED: usize = CAPACITY / MAX_WIDTH;

impl<const N: usize> Sites<N> for Gabor {
    type Kernel = Self;

    const PER_CELL: usize = PACKETS as usize;
    const HAS_ANGLE: bool = true;

    #[inline(always)]
    fn support(self) -> f32 {
        1.0
    }

    /// Its extras are its random direction, and its phase.
    #[inline(always)]
    fn site<V: Vector>(
        self,
        cell_hash: Int<V>,
        index: Int<V>,
        cell: [Float<V>; N],
        _: Float<V>,
    ) -> ([Float<V>; N], [Float<V>; 4]) {
        let packet = Packet::new(cell_hash, index);
        let (random, phase) = packet.wave::<N>();
        (each!(|a| packet.center(a, cell[a])), [random[0], random[1], random[N - 1], phase])
    }

    #[inline(always)]
    fn evaluate<V: Vector, J: Jet<V>>(
        self,
        table: &Table<N>,
        ball: &Ball<V, N>,
        sample: &Sample<V, J, N>,
    ) -> Option<J> {
        let mut chosen = Chosen::NONE;
        for at in table.vectors::<V>() {
            chosen.add(at, table.squares::<V>(at, ball.center).less((1.0 + ball.radius).powi(2)));
        }
        let waves = Waves::new(sample.controls);
        let add_all = inlined!(|direction: Option<([J; N], J)>| {
            let offset = inlined!(|site: usize| -> [J; N] {
                // Centers have so few digits that moving them by whole cells is exact.
                let center =
                    inlined!(|a: usize| broadcast::<V>(&table.positions[a][site]) - ball.cells[a]);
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
            for sites in table.list(&chosen).chunks(STAGED) {
                let [angles, turns] =
                    each!(|i| Strided::<V>::new(&table.notes[i], 0, V::WIDTH, sites.len()));
                for (index, site) in sites.iter().enumerate() {
                    angles.set(index, angle(usize::from(site.get()) % CAPACITY).plain());
                }
                for index in 0..sites.len() {
                    let (angle, quarters) = math::reduce_angle(angles.get(index), 1);
                    angles.set(index, angle);
                    turns.set(index, quarters.reinterpret());
                }
                for (index, site) in sites.iter().enumerate() {
                    let reduced =
                        angle(usize::from(site.get()) % CAPACITY).with_plain(angles.get(index));
                    let wave = math::turned_sin(reduced, turns.get(index).to_bits());
                    total = add(total, offset(usize::from(site.get()) % CAPACITY), wave);
                }
            }
            total
        });
        // With no freedom, a packet's own direction changes at most the signs of zeros, which the sum loses.
        let total = match V::proceed((!waves.freedom.plain().equal(0.0)).0) {
            true => add_all(None),
            false => add_all(Some(waves.direction(each!(|_| 0.0.into())))),
        };
        Some(squeeze(total, N))
    }
}
