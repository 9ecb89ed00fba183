//! Lowers colours. All are sRGB; other spaces serve only to make them and to blend them.
//!
//! Oklab's matrices are Björn Ottosson's ("A perceptual color space for image processing", 2020).

use std::f64::consts::TAU;

use super::Value;
use super::call::Call;
use super::maths::fract;
use crate::error::{Error, Result, Span};
use crate::graph::{Graph, Id};
use crate::primitive::{Binary, Unary};

type Matrix = [[f64; 3]; 3];

const CONES_OF_LIGHT: Matrix = [
    [0.412_221_470_8, 0.536_332_536_3, 0.051_445_992_9],
    [0.211_903_498_2, 0.680_699_545_1, 0.107_396_956_6],
    [0.088_302_461_9, 0.281_718_837_6, 0.629_978_700_5],
];
const LAB_OF_ROOTS: Matrix = [
    [0.210_454_255_3, 0.793_617_785, -0.004_072_046_8],
    [1.977_998_495_1, -2.428_592_205, 0.450_593_709_9],
    [0.025_904_037_1, 0.782_771_766_2, -0.808_675_766],
];
const ROOTS_OF_LAB: Matrix = [
    [1.0, 0.396_337_777_4, 0.215_803_757_3],
    [1.0, -0.105_561_345_8, -0.063_854_172_8],
    [1.0, -0.089_484_177_5, -1.291_485_548],
];
const LIGHT_OF_CONES: Matrix = [
    [4.076_741_662_1, -3.307_711_591_3, 0.230_969_929_2],
    [-1.268_438_004_6, 2.609_757_401_1, -0.341_319_396_5],
    [-0.004_196_086_3, -0.703_418_614_7, 1.707_614_701],
];

/// Where sRGB's curve turns from a line into a power, as light and as a level.
const KNEE: [f64; 2] = [0.003_130_8, 0.040_45];

/// The colour that `text`, which starts with `#`, spells as CSS would.
pub(crate) fn hex_color(graph: &mut Graph, text: &str, span: Span) -> Result<Value> {
    let channels = hex_levels(text, span)?.into_iter().map(|level| graph.number(level));
    Ok(Value::new(&Vec::from_iter(channels)).colored(true))
}

/// Its channels, from 0 to 1.
pub(crate) fn hex_levels(text: &str, span: Span) -> Result<Vec<f64>> {
    let digits = text.strip_prefix('#').unwrap_or_default();
    let digits: Option<Vec<u32>> = digits.chars().map(|digit| digit.to_digit(16)).collect();
    let bytes: Vec<u32> = match digits {
        Some(digits) if matches!(digits.len(), 3 | 4) => {
            digits.iter().map(|digit| digit * 0x11).collect()
        }
        Some(digits) if matches!(digits.len(), 6 | 8) => {
            digits.chunks(2).map(|pair| pair[0] * 16 + pair[1]).collect()
        }
        _ => {
            return Err(Error::recipe(span, format!("\"{text}\" is not a colour")).with_help(
                "write six hexadecimal digits, as in \"#3f7a3a\", or eight with alpha",
            ));
        }
    };
    Ok(bytes.into_iter().map(|byte| f64::from(byte) / 255.0).collect())
}

pub(super) fn rgb(call: &mut Call) -> Result<Value> {
    Ok(call.components()?.colored(true))
}

pub(super) fn hsv(call: &mut Call) -> Result<Value> {
    let ([hue, saturation, value], graph) = (three(call)?, &mut *call.graph);
    let channels = [0.0, 2.0 / 3.0, 1.0 / 3.0].map(|lead| {
        let turned = graph.add(hue, lead);
        let within = fract(graph, [turned]);
        let from_middle = graph.mul_add(within, 6.0, -3.0);
        let distance = graph.abs(from_middle);
        let line = graph.sub(distance, 1.0);
        let pure = graph.clamp(line, 0.0, 1.0);
        let pale = graph.mix(1.0, pure, saturation);
        graph.mul(value, pale)
    });
    Ok(Value::new(&channels).colored(true))
}

pub(super) fn oklch(call: &mut Call) -> Result<Value> {
    let ([lightness, chroma, hue], graph) = (three(call)?, &mut *call.graph);
    let angle = graph.mul(hue, TAU);
    let [a, b] = [Unary::Cos, Unary::Sin].map(|op| {
        let part = graph.unary(op, angle);
        graph.mul(chroma, part)
    });
    Ok(Space::Oklab.leave(graph, Value::new(&[lightness, a, b])).colored(true))
}

fn three(call: &Call) -> Result<[Id; 3]> {
    Ok(call.components()?.components().try_into().expect("the arity counts components"))
}

/// Where colours are blended. Alpha is the same in all.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Space {
    Srgb,
    Linear,
    Oklab,
}

impl Space {
    /// The coordinates of the `color` that is written at `span`.
    pub(super) fn enter(self, graph: &mut Graph, color: Value, span: Span) -> Result<Value> {
        if self == Self::Srgb {
            return Ok(color);
        }
        let Some((&levels, alpha)) = color.components().split_first_chunk::<3>() else {
            return Err(Error::recipe(span, "this `space` blends colours, and this stop is none")
                .with_help("write it as \"#3f7a3a\", or with `rgb`"));
        };
        let mut coordinates = levels.map(|level| light_of(graph, level));
        if self == Self::Oklab {
            let roots = transform(graph, &CONES_OF_LIGHT, coordinates).map(|cone| {
                let cone = graph.max(cone, 0.0);
                graph.binary(Binary::Pow, cone, 1.0 / 3.0)
            });
            coordinates = transform(graph, &LAB_OF_ROOTS, roots);
        }
        Ok(Value::new(&[&coordinates, alpha].concat()))
    }

    /// The colour at `coordinates`, with each channel clipped to what sRGB can show.
    pub(super) fn leave(self, graph: &mut Graph, coordinates: Value) -> Value {
        let parts = coordinates.components().split_first_chunk::<3>();
        let Some((&(mut light), alpha)) = parts.filter(|_| self != Self::Srgb) else {
            return coordinates;
        };
        if self == Self::Oklab {
            let cones = transform(graph, &ROOTS_OF_LAB, light);
            let cones = cones.map(|root| graph.binary(Binary::Pow, root, 3.0));
            light = transform(graph, &LIGHT_OF_CONES, cones);
        }
        Value::new(&[&light.map(|light| level_of(graph, light)), alpha].concat())
    }
}

fn transform(graph: &mut Graph, matrix: &Matrix, vector: [Id; 3]) -> [Id; 3] {
    matrix.map(|row| {
        let row = row.map(|entry| graph.number(entry));
        graph.dot(&vector, &row)
    })
}

fn light_of(graph: &mut Graph, level: Id) -> Id {
    let (is_bright, bright) = (graph.less(KNEE[1], level), graph.max(level, KNEE[1]));
    let base = graph.mul_add(bright, 1.0 / 1.055, 0.055 / 1.055);
    let (curve, line) = (graph.binary(Binary::Pow, base, 2.4), graph.div(level, 12.92));
    graph.select(is_bright, curve, line)
}

fn level_of(graph: &mut Graph, light: Id) -> Id {
    let (is_bright, bright) = (graph.less(KNEE[0], light), graph.max(light, KNEE[0]));
    let root = graph.binary(Binary::Pow, bright, 1.0 / 2.4);
    let (curve, line) = (graph.mul_add(root, 1.055, -0.055), graph.mul(light, 12.92));
    let level = graph.select(is_bright, curve, line);
    graph.clamp(level, 0.0, 1.0)
}
