//! Shaders, printed from the same kernels that the CPU runs. Imports `analysis`, `graph`,
//! `trace`, `raster`, `noise` and `lanes`.
//!
//! [`lower`] walks the graph and traces each noise as a function. [`export`] prints the code in one
//! language's [`syntax`], which a [`template`] may wrap for a host.
//! Unused work goes into [`branches`]: a side of a `select`, or a factor that one of the [`masks`] hides.
//! The GPU back end gets a [`HostedShader`].

mod body;
mod branches;
mod export;
mod guard;
mod hosted;
mod kernels;
mod locals;
mod lower;
mod masks;
mod names;
mod params;
mod plateaus;
mod reserved;
mod subject;
mod syntax;
mod target;
mod template;
mod textures;

use export::Export;
pub use hosted::{HostedShader, HostedTable};
pub(crate) use subject::{Stored, Subject};
use syntax::Syntax;
pub use target::{Language, Template};
pub use textures::Texture;
pub(crate) use textures::hosted_texels;

use crate::Record;
use crate::error::Result;
use crate::trace::record::Form;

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

    /// Whether the host wants a height with its slopes, besides the field.
    pub(crate) fn needs_surface(&self) -> bool {
        matches!(self.template, Some(Template::Three | Template::Tsl))
    }
}

pub(crate) fn hosted(subject: &Subject<'_>) -> HostedShader {
    let syntax = Syntax { language: Language::Wgsl, host: None, prefix: "field" };
    Export::new(subject, syntax, Form::Hosted).hosted()
}

/// `surface` is a height and its slopes along x, y and z, if the options need one.
pub(crate) fn print(
    subject: &Subject<'_>,
    surface: Option<&Subject<'_>>,
    options: &ShaderOptions,
) -> Result<(String, Vec<Texture>)> {
    let syntax =
        Syntax { language: options.language, host: options.template, prefix: &options.name };
    names::check(syntax)?;
    let export = Export::new(subject, syntax, options.form);
    let header = export.header(options.record);
    let Some(template) = options.template else {
        let textures = textures::textures(&subject.rasters, syntax);
        return Ok((format!("{header}\n{}", export.source()), textures));
    };
    let prefix = syntax.global("surface");
    let surface = surface
        .map(|surface| Export::new(surface, Syntax { prefix: &prefix, ..syntax }, options.form));
    let exports = [&export].into_iter().chain(&surface);
    let textures: Vec<_> =
        exports.flat_map(|it| textures::textures(&it.subject.rasters, it.syntax)).collect();
    // The recipe's own text stays outside the host's strings and blocks.
    let text = template.wrap(&export, surface.as_ref(), &textures)?;
    Ok((format!("{header}\n{text}"), textures))
}
