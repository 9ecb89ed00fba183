//! Printing a field as a shader.

use super::Field;
use super::compile::Edit;
use crate::error::{Error, Result};
use crate::shader::{ShaderOptions, Subject, print};

impl Field {
    /// Shader source that defines `field(p, seed)`, where `p` is (x, y, z, t). It has no version
    /// line and no entry point, so that it can be pasted. Params that do not
    /// [shape the code](crate::Param::shapes_code) can be set through `field_with`.
    ///
    /// ```
    /// use noisefield::{Field, Language, ShaderOptions};
    ///
    /// let field = Field::parse("fbm(perlin(x, y))")?;
    /// let source = field.shader(&ShaderOptions::new(Language::Wgsl).name("hills"))?;
    /// assert!(source.contains("fn hills(p: vec4f, seed: u32) -> f32"));
    ///
    /// let layers = Field::parse("h = perlin(x, y); n = normal(h)")?.outputs(["n", "h"])?;
    /// let source = layers.shader(&ShaderOptions::new(Language::Glsl))?;
    /// assert!(source.contains("The result has n in .x .y .z\n// The result has h in .w\n"));
    /// # Ok::<(), noisefield::Error>(())
    /// ```
    pub fn shader(&self, options: &ShaderOptions) -> Result<String> {
        if self.is_double() {
            return Err(Error::call("`precision double` works on the CPU only".into())
                .with_help("shaders and GPUs have 32-bit positions; remove that line"));
        }
        let surface = options.needs_surface().then(|| self.surface()).transpose()?;
        print(&self.subject(), surface.as_ref().map(Self::subject).as_ref(), options)
    }

    /// A height with its slopes: the output if that is a number, else the stage `height`, else 0.
    fn surface(&self) -> Result<Self> {
        const WITH_SLOPES: &str = "vec(output, gradient(output, x, y))";
        if self.channels() == 1 {
            return self.derive(WITH_SLOPES);
        }
        if self.stages().iter().any(|stage| stage.name == "height" && stage.channels == 1) {
            return self.outputs(["height"])?.derive(WITH_SLOPES);
        }
        self.derive("vec(0, 0, 0)")
    }

    fn subject(&self) -> Subject<'_> {
        let compiled = &*self.compiled;
        let keeps_channels = |edit: &Edit| matches!(edit, Edit::Tile(_));
        let chosen = match &compiled.edits[..] {
            [Edit::Outputs(names), later @ ..] if later.iter().all(keeps_channels) => &names[..],
            _ => &[],
        };
        Subject {
            recipe: &compiled.recipe,
            graph: &compiled.graph,
            outputs: &compiled.outputs,
            chosen,
            stages: &compiled.stages,
            stage_nodes: &compiled.stage_nodes,
            params: &self.params,
            seed: self.seed,
            range: self.default_range(),
        }
    }
}
