//! One step over a tile, unless it is a source.

use super::arithmetic::Pass;
use super::tile::Tile;
use crate::cpu::buffer::{Axes, Broadcast, Generate, samples};
use crate::cpu::kernel::RasterPass;
use crate::cpu::plan::{ReadStep, Register, Step};
use crate::lanes::{MAX_WIDTH, each};

/// Sets a register to one of x, y, z and t.
pub(super) type Load<'a> = dyn Fn(u8, Register) + 'a;

impl Tile<'_> {
    #[inline(always)]
    pub(super) fn pass(&self, step: &Step, axes: Axes, load: &Load) {
        let Self { processor, memory, extent, .. } = *self;
        let count = samples(extent, axes);
        match *step {
            Step::Constant(index, to) => self.set(to, self.bindings.values[index as usize]),
            Step::Input(input, to) => load(input, to),
            Step::Broadcast(from, to) => {
                let (from_axes, to_axes) = (from.axes, to.axes);
                if to.is_f64 {
                    let (from, to) = (memory.f64s(from), memory.f64s(to));
                    processor.run(Broadcast { from, from_axes, to, to_axes, extent });
                } else {
                    let (from, to) = (memory.f32s(from), memory.f32s(to));
                    processor.run(Broadcast { from, from_axes, to, to_axes, extent });
                }
            }
            Step::Convert(from, to) if to.is_f64 => {
                let values = memory.f32s(from).iter().map(|slot| slot.get().into());
                processor
                    .run(Generate(&memory.f64s(to)[..count.next_multiple_of(MAX_WIDTH)], values));
            }
            Step::Convert(from, to) => {
                let values = memory.f64s(from).iter().map(|slot| slot.get() as f32);
                processor
                    .run(Generate(&memory.f32s(to)[..count.next_multiple_of(MAX_WIDTH)], values));
            }
            Step::Arithmetic(operation, operands, to) if to.is_f64 => {
                let operands = each!(|i| memory.stream_f64(operands[i]));
                processor.run(Pass { operation, operands, to: memory.f64s(to), count });
            }
            Step::Arithmetic(operation, operands, to) => {
                let operands = each!(|i| memory.stream(operands[i]));
                processor.run(Pass { operation, operands, to: memory.f32s(to), count });
            }
            Step::Read(ReadStep { read, raster, from, to, is_straight }) => {
                let counts = match is_straight {
                    true => (extent[0], Some(samples(extent, axes & !1))),
                    false => (count, None),
                };
                let (texels, to) = (self.bindings.texels(raster), memory.f32s(to));
                let coordinates = each!(|i| memory.stream(from[i]));
                processor.run(RasterPass { read, texels, coordinates, to, counts });
            }
            Step::Source(_) => unreachable!("a source has a kernel"),
        }
    }
}
