//! Shaders, printed from the same kernels that the CPU runs. Imports `graph`, `trace`, `noise`,
//! `lanes` and `primitive`.
//!
//! [`lower`] walks the graph and traces each noise as a function. [`export`] prints the code in one
//! language's [`syntax`].

mod body;
mod export;
mod kernels;
mod lower;
mod names;
mod syntax;
mod template;

use export::Export;
use syntax::Syntax;
pub use template::Template;

use crate::error::Result;
use crate::graph::{Graph, Id};
use crate::trace::record::Form;
use crate::{Param, Record, Stage};

/// A shading language.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Language {
    /// WebGPU's.
    Wgsl,
    /// GLSL 4.30.
    Glsl,
    /// GLSL ES 3.00, which is WebGL 2's.
    GlslEs,
    /// HLSL.
    Hlsl,
}

/// What [`Field::shader`](crate::Field::shader) is to print. See there for an example.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ShaderOptions {
    language: Language,
    template: Option<Template>,
    name: String,
    form: Form,
    pub(crate) record: Record,
}

impl ShaderOptions {
    /// Source in `language` that defines `field(p, seed)`, to be pasted into a shader.
    pub fn new(language: Language) -> Self {
        Self {
            language,
            template: None,
            name: "field".into(),
            form: Form::Plain,
            record: Record::Needed,
        }
    }

    /// A whole file for a host, in the language that the host has.
    pub fn for_host(template: Template) -> Self {
        Self { template: Some(template), ..Self::new(template.language()) }
    }

    /// What the function is called, and what every other name of the export begins with.
    #[must_use]
    pub fn name(self, name: impl Into<String>) -> Self {
        Self { name: name.into(), ..self }
    }

    /// Whether to print the slower form that keeps the CPU's bits.
    #[must_use]
    pub fn exact(self, exact: bool) -> Self {
        Self { form: if exact { Form::Exact } else { Form::Plain }, ..self }
    }

    /// How much of the recipe the header quotes. Unless that is all of it, the code too has only
    /// the params that it needs.
    #[must_use]
    pub fn record(self, record: Record) -> Self {
        Self { record, ..self }
    }

    /// For `noisefield-gpu`: WGSL that is exact if the `field_add`, `field_sub`, `field_mul` and
    /// `field_zero` beside it are.
    #[doc(hidden)]
    pub fn hosted_wgsl() -> Self {
        Self { form: Form::Hosted, record: Record::Full, ..Self::new(Language::Wgsl) }
    }

    /// Whether the host wants a height with its slopes, besides the field.
    pub(crate) fn needs_surface(&self) -> bool {
        self.template == Some(Template::Three)
    }
}

/// What a shader needs to know of a field.
pub(crate) struct Subject<'a> {
    pub recipe: &'a str,
    pub graph: &'a Graph,
    pub outputs: &'a [Id],
    /// The stages whose components the outputs are, if the caller chose them.
    pub chosen: &'a [String],
    pub stages: &'a [Stage],
    /// The components of all stages in turn.
    pub stage_nodes: &'a [Id],
    pub params: &'a [Param],
    pub seed: u32,
    /// The values that a picture shows as black and white, for each output.
    pub ranges: &'a [(f32, f32)],
}

/// `surface` is a height and its slopes along x and y, if the options need one.
pub(crate) fn print(
    subject: &Subject<'_>,
    surface: Option<&Subject<'_>>,
    options: &ShaderOptions,
) -> Result<String> {
    names::check(&options.name)?;
    let syntax = Syntax { language: options.language, prefix: &options.name };
    let export = Export::new(subject, syntax, options.form);
    let header = export.header(options.record);
    let Some(template) = options.template else {
        return Ok(format!("{header}\n{}", export.source()));
    };
    let prefix = syntax.global("surface");
    let surface = surface
        .map(|surface| Export::new(surface, Syntax { prefix: &prefix, ..syntax }, options.form));
    // The recipe's own text stays outside the host's strings and blocks.
    Ok(format!("{header}\n{}", template.wrap(&export, surface.as_ref())?))
}
