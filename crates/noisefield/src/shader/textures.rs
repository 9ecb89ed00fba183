//! Rasters in a shader, which fetches texels and filters them itself, to keep the CPU's bits.

use super::subject::Stored;
use super::syntax::Syntax;
use crate::lanes::{Float, Int, Lanes, each};
use crate::raster::{Image, Read, Taps};
use crate::trace::code::{NodeId, Operator, Origin, Type};
use crate::trace::record::{self, Form, apply};
use crate::trace::tracer::Tracer;

/// What an exported shader reads an image or a raster from: see
/// [`Field::shader_with_textures`](crate::Field::shader_with_textures).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Texture {
    /// What the shader calls it.
    pub name: String,
    /// One channel, for a texture of 32-bit floats. Its first row is the texture's row 0.
    pub image: Image,
}

/// The numbers before a raster's texels in a host's buffer: the least of them, and the greatest.
const LIMITS: usize = 2;

/// Those of `rasters` that are not written into the code.
fn fetched(rasters: &[Stored], form: Form) -> impl Iterator<Item = &Stored> {
    rasters.iter().filter(move |raster| form == Form::Hosted || !raster.is_table)
}

pub(super) fn textures(rasters: &[Stored], syntax: Syntax<'_>) -> Vec<Texture> {
    let texture = |(index, raster): (usize, &Stored)| Texture {
        name: syntax.global(&format!("texture{index}")),
        image: Image::of(raster.texels.clone()),
    };
    fetched(rasters, Form::Plain).enumerate().map(texture).collect()
}

/// What a host's `field_texels` must hold.
pub(crate) fn hosted_texels(rasters: &[Stored]) -> Vec<f32> {
    let parts = rasters.iter().flat_map(|it| [&it.texels.limits[..], &it.texels.values]);
    parts.collect::<Vec<_>>().concat()
}

/// Each texture, with the function that fetches from it.
pub(super) fn declarations(rasters: &[Stored], syntax: Syntax<'_>, form: Form) -> Vec<String> {
    let (int, float) = (syntax.type_name(Type::Int), syntax.type_name(Type::Float));
    let (arguments, mut start) = (["column", "row"].map(|name| syntax.typed(name, &int)), 0);
    let declare = |(index, raster): (usize, &Stored)| {
        let (name, [width, height]) =
            (syntax.global(&format!("texture{index}")), raster.texels.size);
        let (texture, fetch) = if form == Form::Hosted {
            start += LIMITS + width * height;
            let (all, first) = (syntax.global("texels"), start - width * height);
            (String::new(), format!("{all}[{first}u + row * {width}u + column]"))
        } else {
            let texture = syntax.pick(
                format!("@group(1) @binding({index}) var {name}: texture_2d<f32>;"),
                format!("uniform highp sampler2D {name};"),
                format!("Texture2D<float> {name};"),
            );
            let fetch = syntax.pick(
                format!("textureLoad({name}, vec2u(column, row), 0).x"),
                // Godot makes an `ivec2` of signed numbers alone.
                format!("texelFetch({name}, ivec2(int(column), int(row)), 0).x"),
                format!("{name}.Load(int3(column, row, 0))"),
            );
            (format!("// {width} by {height} 32-bit floats, in one channel.\n{texture}\n"), fetch)
        };
        let function = syntax.global(&format!("texel{index}"));
        texture + &syntax.function(&function, &arguments, &float, &[format!("return {fetch};")])
    };
    fetched(rasters, form).enumerate().map(declare).collect()
}

/// Records `read` of the raster with this `number`.
pub(super) fn read(rasters: &[Stored], number: usize, read: Read, [u, v]: [NodeId; 2]) -> NodeId {
    let form = record::form();
    let index = fetched(rasters, form).position(|raster| raster.number == number);
    let texels = &rasters.iter().find(|raster| raster.number == number).expect("it is made").texels;
    let texel = |column: Int<Tracer>, row: Int<Tracer>| {
        Float::<Tracer>(match index {
            Some(index) => apply(Operator::Texel(index as u32), &[column.0, row.0]),
            None => {
                let entries = texels.values.iter().map(|value| value.to_bits()).collect();
                record::element("quantiles", Origin::Recipe, Type::Float, entries, column.0)
            }
        })
    };
    let body = |point: &[NodeId]| {
        // A host's code serves any seed, so nothing of the texels is written into it.
        let limits = [0, 1].map(|end| match form {
            Form::Hosted => texel(Int::splat(end as i32 - LIMITS as i32), Int::splat(0)),
            _ => Float(Tracer::float(texels.limits[end])),
        });
        let fetch = |columns: &Taps<Tracer>, row| each!(|tap| texel(columns.indices[tap], row));
        let point = [Float(point[0]), Float(point[1])];
        vec![read.at(&read.samplers(texels.size), point, limits, fetch).0]
    };
    // Outside a function, an entry of a table at a known place becomes a constant.
    let Some(index) = index else { return body(&[u, v])[0] };
    let Read { filter, edges: [across, down], shares_edges, is_limited, orders } = read;
    let mut name = format!("read{index}_{filter:?}_{across:?}_{down:?}").to_lowercase();
    name.extend(
        [(shares_edges, "_shared"), (is_limited, "_limited")]
            .map(|(is, word)| if is { word } else { "" }),
    );
    name += &("_dx".repeat(orders[0].into()) + &"_dy".repeat(orders[1].into()));
    record::call(&name, &[("u", u), ("v", v)], &body)[0]
}
