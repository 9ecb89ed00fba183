//! Linear-scan register allocation, with a pool of registers for each shape of value.

use super::step::{Register, Role, Step};
use crate::cpu::buffer::Axes;

/// Gives each value a register, using each again once its value is dead. Also says how many there
/// are, by `[is_f64][axes]`.
pub(super) fn allocate(
    steps: &mut [(Axes, Step)],
    outputs: &[Register],
    values: usize,
) -> (Vec<u32>, [[u32; 8]; 2]) {
    /// A step along more axes reads the value again for later tiles, so it has to stay.
    const KEPT: usize = usize::MAX;

    let mut last_use = vec![0; values];
    for (position, (axes, step)) in steps.iter_mut().enumerate() {
        step.values(|role, value| {
            let last = &mut last_use[value.index as usize];
            if role != Role::Result {
                *last = if value.axes == *axes { position.max(*last) } else { KEPT };
            }
        });
    }
    outputs.iter().for_each(|output| last_use[output.index as usize] = KEPT);

    let (mut assigned, mut counts) = (vec![0; values], [[0; 8]; 2]);
    let mut free: [[Vec<u32>; 8]; 2] = Default::default();
    let (mut dying, mut in_place) = (Vec::new(), Vec::new());
    for (position, (_, step)) in steps.iter_mut().enumerate() {
        step.overwrites(|operand, result| in_place.push((operand, result)));
        step.values(|role, value| {
            let (is_f64, axes, index) =
                (usize::from(value.is_f64), usize::from(value.axes), value.index as usize);
            if role == Role::Result {
                let own = dying.iter().position(|operand| in_place.contains(&(*operand, *value)));
                let reused = own.map(|own| assigned[dying.swap_remove(own).index as usize]);
                assigned[index] =
                    reused.or_else(|| free[is_f64][axes].pop()).unwrap_or_else(|| {
                        counts[is_f64][axes] += 1;
                        counts[is_f64][axes] - 1
                    });
            } else if last_use[index] == position && !dying.contains(value) {
                dying.push(*value);
            }
        });
        in_place.clear();
        for value in dying.drain(..) {
            free[usize::from(value.is_f64)][usize::from(value.axes)]
                .push(assigned[value.index as usize]);
        }
    }
    (assigned, counts)
}
