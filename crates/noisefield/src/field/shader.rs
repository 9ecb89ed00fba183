//! Printing a field as a shader.

use super::Field;
use crate::Record;
use crate::error::{Error, Result};
use crate::raster::Method;
use crate::shader::{
    HostedShader, ShaderOptions, Stored, Subject, Texture, hosted, hosted_texels, print,
};

impl Field {
    /// Shader source that defines `field(p, seed)`, where `p` is (x, y, z, t). It has no version
    /// line and no entry point, so that it can be pasted. Params that do not
    /// [shape the code](crate::Param::shapes_code) can be set through `field_with`. It holds only
    /// the stages and params that it needs, unless the [record](ShaderOptions::record) is full.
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
        Ok(self.shader_with_textures(options)?.0)
    }

    /// The [shader](Self::shader), and the textures that it declares for its images and rasters.
    ///
    /// ```
    /// use noisefield::{Field, Language, ShaderOptions};
    ///
    /// let field = Field::parse("area x=0..8, y=0..4, size=65; blur(perlin(x, y), 0.5)")?;
    /// let (source, textures) = field.shader_with_textures(&ShaderOptions::new(Language::Glsl))?;
    /// assert!(source.contains(&format!("sampler2D {};", textures[0].name)));
    /// assert_eq!(textures[0].image.size(), [65, 33]);
    /// # Ok::<(), noisefield::Error>(())
    /// ```
    pub fn shader_with_textures(&self, options: &ShaderOptions) -> Result<(String, Vec<Texture>)> {
        self.check_single_precision()?;
        // The names of stages and params reach the code too, so it is printed from the excerpt.
        let field = match options.record {
            Record::Full => self.clone(),
            _ => self.excerpted(self.height_stage().filter(|_| options.needs_surface()))?,
        };
        let surface = options.needs_surface().then(|| field.surface()).transpose()?;
        let surface = surface.as_ref().map(|surface| surface.subject(&[])).transpose()?;
        print(&field.subject(field.channel_ranges())?, surface.as_ref(), options)
    }

    /// For `noisefield-gpu`.
    #[doc(hidden)]
    pub fn hosted_shader(&self) -> Result<HostedShader> {
        self.check_single_precision()?;
        // Only a template shows a picture, and settling the ranges takes time.
        Ok(hosted(&self.subject(&[])?))
    }

    /// The rasters at this seed, as that shader reads them.
    #[doc(hidden)]
    pub fn hosted_texels(&self) -> Result<Vec<f32>> {
        Ok(hosted_texels(&self.stored()?))
    }

    fn stored(&self) -> Result<Vec<Stored>> {
        self.ready()?;
        let read = self.bindings.rasters.iter().flat_map(|rasters| rasters.read());
        let stored = read.map(|(raster, texels)| Stored {
            number: raster.number,
            texels: texels.clone(),
            is_table: raster
                .computation()
                .is_some_and(|it| matches!(it.method, Method::Quantiles(_))),
            uses_seed: raster.uses_seed(),
        });
        Ok(stored.collect())
    }

    fn check_single_precision(&self) -> Result<()> {
        if self.is_double() {
            return Err(Error::call("`precision double` works on the CPU only")
                .with_help("shaders and GPUs have 32-bit positions; remove that line"));
        }
        Ok(())
    }

    /// The stage that gives its shape to an output of several channels.
    fn height_stage(&self) -> Option<&str> {
        let height = self.stages().iter().find(|it| it.name == "height" && it.channels == 1)?;
        (self.channels() > 1).then_some(&height.name)
    }

    /// A height with its slopes: the output if that is a number, else the stage `height`, else 0.
    fn surface(&self) -> Result<Self> {
        const WITH_SLOPES: &str = "vec(output, gradient(output, x, y, z))";
        if self.channels() == 1 {
            return self.derive(WITH_SLOPES);
        }
        if let Some(height) = self.height_stage() {
            return self.outputs([height])?.derive(WITH_SLOPES);
        }
        self.derive("vec(0, 0, 0, 0)")
    }

    fn subject<'a>(&'a self, ranges: &'a [(f32, f32)]) -> Result<Subject<'a>> {
        let compiled = &*self.compiled;
        Ok(Subject {
            recipe: &compiled.recipe,
            graph: &compiled.graph,
            outputs: &compiled.outputs,
            chosen: compiled.chosen().unwrap_or_default(),
            stages: &compiled.stages,
            stage_nodes: &compiled.stage_nodes,
            params: &self.params,
            seed: self.seed,
            ranges,
            rasters: self.stored()?,
        })
    }
}
