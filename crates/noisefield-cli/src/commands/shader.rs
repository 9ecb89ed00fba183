use std::io::Write;
use std::path::PathBuf;

use clap::{ArgGroup, Args, ValueEnum};
use noisefield::{Language, Record, ShaderOptions, Template};
use noisefield_bake::{Spacing, save_shader, texture_path};

use crate::args::{RecipeArgs, Switch, numbers, set};
use crate::failure::{Failure, Result};
use crate::messages;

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

    /// The width of that square tile [default: the recipe's area, or 8]
    #[arg(long, value_name = "WIDTH", requires = "tile", value_parser = numbers::finite, allow_hyphen_values = true)]
    extent: Option<f64>,

    /// Writes this file instead of printing, and beside it the textures of any images and rasters
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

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
    /// A three.js module for WebGLRenderer, with a material that displaces a mesh
    Three,
    /// The same for WebGPURenderer, with a TSL node
    Tsl,
    /// A canvas_item shader
    Godot,
    /// An unlit shader
    Unity,
}

impl Shader {
    pub fn run(self, out: &mut impl Write) -> Result {
        let options = self.target()?.name(self.name).exact(self.exact).record(self.record);
        self.output.iter().try_for_each(|output| self.recipe.spare(output))?;
        let mut loaded = self.recipe.load()?;
        set(&mut loaded.settings.area.tile, self.tile);
        set(&mut loaded.settings.area.spacing, self.extent.map(Spacing::Extent));
        loaded.adopt_area()?;
        let field = loaded.field()?;
        loaded.prepare(&field)?;
        let (source, textures) = field.shader_with_textures(&options)?;
        let Some(path) = self.output else {
            if !textures.is_empty() {
                messages::warning("this shader reads textures; -o FILE writes them beside it");
            }
            return Ok(out.write_all(source.as_bytes())?);
        };
        let files = Vec::from_iter((0..textures.len()).map(|number| texture_path(&path, number)));
        files.iter().chain([&path]).try_for_each(|file| loaded.spare(file))?;
        save_shader(
            &path,
            &source,
            &textures,
            matches!(self.template, Some(Host::Three | Host::Unity)),
        )?;
        files
            .iter()
            .for_each(|file| messages::note(&format!("wrote the texture {}", file.display())));
        Ok(())
    }

    fn target(&self) -> Result<ShaderOptions> {
        let template = match (self.template, self.lang) {
            (None, Some(Lang::Glsl)) => return Ok(ShaderOptions::new(Language::Glsl)),
            (None, Some(Lang::GlslEs)) => return Ok(ShaderOptions::new(Language::GlslEs)),
            (None, Some(Lang::Hlsl)) => return Ok(ShaderOptions::new(Language::Hlsl)),
            (None, _) => return Ok(ShaderOptions::new(Language::Wgsl)),
            (Some(Host::Unity), None | Some(Lang::Hlsl)) => Template::Unity,
            (Some(Host::Unity), _) => return Err(mismatch("HLSL")),
            (Some(Host::Tsl), None) => Template::Tsl,
            (Some(Host::Tsl), _) => return Err(mismatch("JavaScript")),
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
