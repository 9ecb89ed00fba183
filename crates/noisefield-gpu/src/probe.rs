//! Tests whether a device keeps the CPU's bits.

use noisefield::{Field, Grid};

use crate::context::Context;
use crate::error::Result;
use crate::field::GpuField;

/// What compilers are known to fuse, regroup or approximate; what "fast maths" takes for granted,
/// which is that nothing is infinite and no zero has a sign; and a real noise. No value is NaN or
/// subnormal, since those may differ.
const AT_POINTS: &str = "
    fused = vec(x * y + z, x * y + x * z, 1 - x * y)
    regrouped = vec((x + y) - x, (x * 0.3) * 0.7, (x + 0.3) + 0.7)
    rough = vec(x / y, x / 3, sqrt(abs(z)), x * 0)
    huge = x * 1e38
    pole = 1 / floor(z / 4)
    infinite = vec(huge, pole, y / pole, select(abs(huge) > 3e38, y, z))
    chosen = vec(min(x, y), max(x, y), min(huge, z), max(x * 0, y * 0))
    functions = vec(exp(x + 10 * abs(y)), log(abs(floor(z / 4) * y)), sin(30 * x), x % y)
    noise = fbm(perlin(x, y), octaves=2)";

const STAGES: [&str; 7] =
    ["fused", "regrouped", "rough", "infinite", "chosen", "functions", "noise"];

/// So short that a thread does a square of samples, where a compiler can regroup to share more.
const ON_A_GRID: &str =
    "vec(x * 0.3 + y * 0.7, (x * y) * z, (x + y) + 0.3, min(x * 1e38, y) - max(x, z))";

const POINTS: usize = 512;

pub(crate) fn is_exact(gpu: &Context) -> Result<bool> {
    Ok(is_exact_on_a_grid(gpu)? && is_exact_at_points(gpu)?)
}

fn is_exact_on_a_grid(gpu: &Context) -> Result<bool> {
    let field = Field::parse(ON_A_GRID)?;
    let grid = Grid::new([131, 9], 0.02_f64.sqrt()).origin([-9.3, -0.7, 1.9]);
    let [mut on_cpu, mut on_gpu] = [(); 2].map(|()| vec![0.0; grid.len() * field.channels()]);
    field.fill(&grid, &mut on_cpu)?;
    GpuField::new(gpu, field)?.fill(&grid, &mut on_gpu)?;
    Ok(same_bits(&on_cpu, &on_gpu))
}

fn is_exact_at_points(gpu: &Context) -> Result<bool> {
    let (field, points) = (Field::parse(AT_POINTS)?.outputs(STAGES)?, points());
    let [mut on_cpu, mut on_gpu] = [(); 2].map(|()| vec![0.0; POINTS * field.channels()]);
    field.sample_many(&points, &mut on_cpu)?;
    GpuField::new(gpu, field)?.sample_many(&points, &mut on_gpu)?;
    Ok(same_bits(&on_cpu, &on_gpu))
}

/// Multiples of irrational numbers use every bit of a mantissa.
fn points() -> Vec<[f32; 3]> {
    let coordinate =
        |index: usize, root: f64| (((index + 1) as f64 * root.sqrt()).fract() * 20.0 - 10.0) as f32;
    (0..POINTS).map(|index| [2.0, 3.0, 5.0].map(|root| coordinate(index, root))).collect()
}

fn same_bits(a: &[f32], b: &[f32]) -> bool {
    bytemuck::cast_slice::<_, u32>(a) == bytemuck::cast_slice::<_, u32>(b)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::program::is_short;

    #[test]
    fn it_asks_for_infinities_but_nothing_that_may_differ() {
        let field = Field::parse(AT_POINTS).unwrap().outputs(STAGES).unwrap();
        let mut values = vec![0.0; POINTS * field.channels()];
        field.sample_many(&points(), &mut values).unwrap();
        assert!(values.contains(&f32::INFINITY) && values.contains(&f32::NEG_INFINITY));
        assert!(!values.iter().any(|value| value.is_nan() || value.is_subnormal()));
    }

    #[test]
    fn plain_noises_and_the_grid_probe_run_in_squares() {
        let short = |recipe| is_short(&Field::parse(recipe).unwrap().hosted_shader().unwrap());
        assert!(
            [ON_A_GRID, "perlin(x, y, z)", "simplex(x, y)", "x # for (a)"].into_iter().all(short)
        );
        assert!(![AT_POINTS, "cellular(x, y)", "simplex(x, y, z, t)"].into_iter().any(short));
    }

    /// Each stands in for a faulty driver, by spoiling every product.
    #[test]
    #[cfg(target_os = "linux")]
    fn it_finds_lost_infinities_unsigned_zeros_and_faults_of_grids_alone() {
        let mut gpu = Context::software();
        let sound = crate::form::Form::Masked.functions(true);
        for (product, is_sound) in [
            ("product", true),
            ("clamp(product, -3.4e38, 3.4e38)", false),
            ("masked(product + bitcast<f32>(job.zero))", false),
            ("select(product, product * 1.0000001, job.size.y > 1u)", false),
        ] {
            let spoiled = format!(
                "fn field_mul(a: f32, b: f32) -> f32 {{ let product = sound(a, b); return {product}; }}"
            );
            gpu.arithmetic = (sound.replace("field_mul", "sound") + &spoiled).into();
            assert_eq!(is_exact(&gpu).unwrap(), is_sound, "{product}");
        }
    }
}
