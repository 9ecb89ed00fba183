//! The images that a recipe declares, which its caller supplies.

use super::parser::parse;
use super::syntax::Statement;
use crate::catalog::Value;
use crate::error::{Error, Result, Span};
use crate::files::resolve;
use crate::graph::{Graph, Op, RasterNode};
use crate::raster::Image;

const MAX_IMAGES: usize = 60;

pub(crate) struct NamedImage {
    pub name: String,
    pub path: String,
    pub image: Image,
}

/// The name and the path of each, and where that path is written.
pub(crate) fn declared_images(text: &str) -> Result<Vec<(&str, String, Span)>> {
    let mut all = Vec::new();
    for statement in parse(text)?.statements {
        if let Statement::Image { name, path } = statement {
            if all.len() == MAX_IMAGES {
                let message = format!("the recipe passes the limit of {MAX_IMAGES} images");
                return Err(Error::limit(name.span, message));
            }
            all.push((name.text, resolve("", path.text), path.span));
        }
    }
    Ok(all)
}

/// A raster for each channel of the image called `name`, whose path is at `span`.
pub(super) fn planes(
    graph: &mut Graph,
    supplied: &[NamedImage],
    name: &str,
    span: Span,
) -> Result<Value> {
    let Some(NamedImage { image, .. }) = supplied.iter().find(|each| each.name == name) else {
        return Err(Error::recipe(
            span,
            format!("the image `{name}` was not given with the recipe"),
        )
        .with_help("text alone reads no picture: supply its pixels by that name"));
    };
    let number = graph.images.len() as u8;
    graph.images.push(image.clone());
    let channels = 0..image.channels().len() as u8;
    let planes = channels.map(|channel| Op::Raster(RasterNode::Image { number, channel }));
    let planes: Vec<_> = planes.map(|plane| graph.insert(plane, &[])).collect();
    Ok(Value::new(&planes).colored(image.is_color()))
}
