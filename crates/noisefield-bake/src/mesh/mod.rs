//! Meshes: a height field, a displaced sphere and the surface of a 3D field, each made in patches
//! on the pipeline's threads and streamed into a `.glb`. Normals come from exact derivatives.
//! Imports `device`, `pipeline`, `tally` and the pictures' `Tone`; knows nothing of plans.

pub(crate) mod glb;
pub(crate) mod height;
mod nets;
pub(crate) mod sphere;
pub(crate) mod surface;

use crate::device::Sampler;
use crate::error::Result;
use crate::picture::{Tone, srgb_to_linear};
use crate::tally::Tally;

type Vector = [f64; 3];

/// What every kind of mesh is made from.
pub(crate) struct Shape<'a> {
    /// Gives the field's value, and its slopes along x, y and z.
    pub slopes: &'a dyn Sampler,
    /// Gives the vertices' colours.
    pub paint: Option<(&'a dyn Sampler, Tone)>,
    /// The displacement where the field is 1.
    pub height: f64,
    /// The place in the file that positions are measured from.
    pub anchor: Vector,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Vertex {
    position: [f32; 3],
    normal: [f32; 3],
    uv: [f32; 2],
    /// In linear light, as glTF wants it.
    color: [f32; 3],
}

/// A run of vertices, and triangles that may also use earlier ones.
#[derive(Default)]
pub(crate) struct Patch {
    vertices: Vec<Vertex>,
    triangles: Vec<[u32; 3]>,
    tally: Tally,
}

impl Shape<'_> {
    /// A vertex whose normal is `direction`, or `fallback` where that has no finite length.
    fn vertex(&self, position: Vector, direction: Vector, fallback: Vector) -> Vertex {
        let normal = unit(direction).or(unit(fallback)).unwrap_or([0.0, 1.0, 0.0]);
        Vertex {
            position: [0, 1, 2].map(|axis| (position[axis] - self.anchor[axis]) as f32),
            normal: normal.map(|part| part as f32),
            ..Vertex::default()
        }
    }

    /// The displacement and its gradient, from one sample of `slopes`. A file cannot hold what is
    /// not finite, so that counts as NaN and lies flat.
    fn displacement(&self, sample: &[f32], tally: &mut Tally) -> (f64, Vector) {
        let [lift, dx, dy, dz] =
            [0, 1, 2, 3].map(|channel| self.height * f64::from(sample[channel]));
        tally.values += 1;
        if (lift as f32).is_finite() {
            return (lift, [dx, dy, dz]);
        }
        tally.nans += 1;
        tally.flattened += 1;
        (0.0, [0.0; 3])
    }

    /// Colours a patch, if there is paint; `evaluate` samples it at the patch's vertices.
    fn color(
        &self,
        patch: &mut Patch,
        evaluate: impl FnOnce(&dyn Sampler) -> Result<Vec<f32>>,
    ) -> Result<()> {
        let Some((sampler, tone)) = self.paint else {
            return Ok(());
        };
        let (mut pixels, tally) = tone.paint(evaluate(sampler)?, sampler.channels());
        let channels = tone.channels(sampler.channels());
        tone.scale(&mut pixels, channels);
        patch.tally.add(&tally);
        for (vertex, pixel) in patch.vertices.iter_mut().zip(pixels.chunks_exact(channels)) {
            let stored = [0, 1, 2].map(|part| pixel[part]);
            vertex.color =
                stored.map(|part| if part > 0.0 { srgb_to_linear(part).min(1.0) } else { 0.0 });
        }
        Ok(())
    }
}

fn dot(a: Vector, b: Vector) -> f64 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

/// `a + scale · b`
fn add_scaled(a: Vector, scale: f64, b: Vector) -> Vector {
    [0, 1, 2].map(|axis| a[axis] + scale * b[axis])
}

fn unit(vector: Vector) -> Option<Vector> {
    let length = dot(vector, vector).sqrt();
    length.is_normal().then(|| vector.map(|part| part / length))
}
