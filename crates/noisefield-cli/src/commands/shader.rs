use std::io::Write;

use clap::{ArgGroup, Args, ValueEnum};
use noisefield::{Language, Record, ShaderOptions, Template};
use noisefield_bake::Spacing;

use crate::args::{RecipeArgs, Switch, numbers, set};
use crate::failure::{Failure, Result};

/// Prints the recipe as shader source that defines `field(p, seed)`
#[derive(Args)]
#[command(group = ArgGroup::new("target").required(true).multiple(true))]
pub(crate) struct Shader {
    /// The shading language
    #[arg(long, group = "target", ignore_case = true)]
    lang: Option<Lang>,

    /// Prints a whole file for this host, in its language
    #[arg(long, group = "target", value_name = "HOST", ignore_case = true)]
    template: Option<Host>,

    /// The function's name, which every other name begins with
    #[arg(long, default_value = "field")]
    name: String,

    /// Prints the slower form that keeps the CPU's bits
    #[arg(long)]
    exact: bool,

    /// How much of the recipe the source holds: `needed` (no comments, and no unused stages or params), `full` or `none`
    #[arg(long, value_name = "HOW_MUCH", default_value_t)]
    record: Record,

    /// Makes the field repeat over the extent, as `render --tile` does
    #[arg(long, switch = "true")]
    tile: Option<bool>,

    /// The width of that square tile [default: 8]
    #[arg(long, value_name = "WIDTH", requires = "tile", value_parser = numbers::finite, allow_hyphen_values = true)]
    extent: Option<f64>,

    #[command(flatten)]
    recipe: RecipeArgs,
}

#[derive(Clone, Copy, ValueEnum)]
enum Lang {
    /// GLSL 4.30
    Glsl,
    /// GLSL ES 3.00, for WebGL 2
    GlslEs,
    /// For WebGPU and wgpu
    Wgsl,
    /// For Direct3D and Slang
    Hlsl,
}

#[derive(Clone, Copy, ValueEnum)]
enum Host {
    /// The Image tab
    Shadertoy,
    /// A module with a material that displaces a plane
    Three,
    /// A canvas_item shader
    Godot,
    /// An unlit shader
    Unity,
}

impl Shader {
    pub fn run(self, out: &mut impl Write) -> Result {
        let options = self.target()?.name(self.name).exact(self.exact).record(self.record);
        let mut loaded = self.recipe.load()?;
        set(&mut loaded.settings.area.tile, self.tile);
        set(&mut loaded.settings.area.spacing, self.extent.map(Spacing::Extent));
        Ok(out.write_all(loaded.field()?.shader(&options)?.as_bytes())?)
    }

    fn target(&self) -> Result<ShaderOptions> {
        let template = match (self.template, self.lang) {
            (None, Some(Lang::Glsl)) => return Ok(ShaderOptions::new(Language::Glsl)),
            (None, Some(Lang::GlslEs)) => return Ok(ShaderOptions::new(Language::GlslEs)),
            (None, Some(Lang::Hlsl)) => return Ok(ShaderOptions::new(Language::Hlsl)),
            (None, _) => return Ok(ShaderOptions::new(Language::Wgsl)),
            (Some(Host::Unity), None | Some(Lang::Hlsl)) => Template::Unity,
            (Some(Host::Unity), _) => return Err(mismatch("HLSL")),
            (_, Some(Lang::Wgsl | Lang::Hlsl)) => return Err(mismatch("GLSL")),
            (Some(Host::Shadertoy), _) => Template::Shadertoy,
            (Some(Host::Three), _) => Template::Three,
            (Some(Host::Godot), _) => Template::Godot,
        };
        Ok(ShaderOptions::for_host(template))
    }
}

fn mismatch(language: &str) -> Failure {
    Failure::invalid(format!("that --template is written in {language}; leave out --lang"))
}
